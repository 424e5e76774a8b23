import type { Model } from "../explore/model.js";
import type { Advisor } from "../game/advisor.js";
import type { Choice, Fight } from "../game/fight.js";
import type { Solution } from "../solve/solution.js";

/** Looks up live fights in a solved graph. */
export function advisorFor({ index, graph }: Model, { goal, values }: Solution): Advisor {
  /** The fight's state, if its choices were solved. */
  const stateOf = (fight: Fight, choices: readonly Choice[]): number | undefined => {
    const state = index.find(fight);
    return state >= 0 && graph.firstAction[state] > 0 && graph.actionCount(state) === choices.length
      ? state
      : undefined;
  };
  return {
    goal,
    choose(fight: Fight, choices: readonly Choice[]): Choice {
      const state = choices.length === 1 ? undefined : stateOf(fight, choices);
      return choices[state === undefined || values === undefined ? 0 : values.policy[state] - graph.firstAction[state]];
    },
    weigh(fight: Fight, choices: readonly Choice[]): (number | null)[] | undefined {
      const state = stateOf(fight, choices);
      if (state === undefined || values === undefined) return undefined;
      return choices.map((_, choice) => {
        const { good, bad } = values.weighOnce(graph.firstAction[state] + choice, { good: 0, bad: 0 });
        if (Number.isNaN(good)) return null;
        return values.aim.isMeasure ? good - bad : Math.min(1, good);
      });
    },
  };
}
