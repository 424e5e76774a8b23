import { FairfightError, parseRuleValue, type Setup, type SetupAnswers } from "fairfight";
import { type presets, rules } from "./rules.js";

type ZombieSetup = Setup<typeof rules>;

export const SCENARIOS: Record<keyof typeof presets, string> = {
  classic: "Poor shots against huge hordes. See how long they last.",
  balanced: "The same siege, with an even chance.",
  campaign: "Supplies are scarce. Each morning you stay in, or go out for more.",
};

const BEYOND_CLASSIC =
  "Nobody wins classic. The balanced scenario is an even fight, and in campaign your choices count.";

/** Asks for the scenario and then the head count, unless they were given. */
export async function askScenario({ ask, say, given }: ZombieSetup): Promise<SetupAnswers<typeof rules>> {
  let { preset } = given;
  if (preset === undefined) {
    for (const [index, [name, about]] of Object.entries(SCENARIOS).entries()) {
      say(`${index + 1}. ${name.padEnd(9)} ${about}`);
    }
    preset = await ask("Which scenario?", { options: Object.keys(SCENARIOS), default: "classic" });
  }
  const people = given.rules.people ?? (await askHeadCount(ask, say));
  const isHopeless = preset === "classic" && Object.keys(given.rules).every((name) => name === "people");
  return { preset, rules: { people }, advice: isHopeless ? BEYOND_CLASSIC : undefined };
}

async function askHeadCount(ask: ZombieSetup["ask"], say: ZombieSetup["say"]): Promise<number> {
  // A mistake is explained, and the question is put again.
  while (true) {
    const answer = await ask("How many people shelter in CBT?", { default: String(rules.people.value) });
    try {
      return Number(parseRuleValue(rules.people, answer, "The head count"));
    } catch (error) {
      if (!(error instanceof FairfightError)) throw error;
      say(error.message, { tone: "warning" });
    }
  }
}
