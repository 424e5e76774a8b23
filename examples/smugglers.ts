// A race for three, each for itself. Try: fairfight play smugglers.ts --seat green --set raids=yes
// Row in a sure three barrels, or sail for up to six and risk landing none. The first to fill the cellar wins.
import { defineGame, type Fight, rule, type Turn } from "fairfight";

const CREWS = ["red", "green", "blue"] as const;

type Crew = (typeof CREWS)[number];
type Move = "row" | "sail" | `raid ${Crew}`;

class Smugglers implements Fight {
  turn: Crew = "red";

  constructor(
    readonly barrels: Record<Crew, number>,
    readonly cellar: number,
    readonly raids: boolean,
  ) {}

  toMove(): Crew {
    return this.turn;
  }

  choices(): Move[] {
    return ["row", "sail", ...this.victims().map((crew) => `raid ${crew}` as const)];
  }

  step({ dice, choice, say }: Turn<Move>): void {
    const { barrels, turn } = this;
    const victim = this.victims().find((crew) => choice === `raid ${crew}`);
    if (victim) {
      const taken = Math.min(barrels[victim], dice.roll("d3"));
      barrels[victim] -= taken;
      barrels[turn] += taken;
      say?.(`The ${turn} crew steals ${taken} from ${victim}, and has ${barrels[turn]}.`, { tone: "warning" });
    } else {
      const load = choice === "row" ? 3 : dice.roll("d6");
      if (load >= 3) barrels[turn] += load;
      say?.(`The ${turn} crew ${load >= 3 ? `lands ${load}` : "meets the coastguard"}, and has ${barrels[turn]}.`);
    }
    this.turn = CREWS[(CREWS.indexOf(turn) + 1) % CREWS.length];
  }

  outcome(): Crew | undefined {
    return CREWS.find((crew) => this.barrels[crew] >= this.cellar);
  }

  /** Only a crew that is ahead can be raided. */
  private victims(): Crew[] {
    return CREWS.filter((crew) => this.raids && this.barrels[crew] > this.barrels[this.turn]);
  }
}

export default defineGame({
  name: "smugglers",
  about: "Three crews race to fill a cellar. Row for a sure 3 barrels, or sail for a d6, where a 1 or 2 lands none.",
  rules: {
    cellar: rule.integer(20, { min: 1, max: 60, about: "Barrels that win" }),
    greenStart: rule.integer(0, { min: 0, max: 6, about: "Green's head start, for going second" }),
    blueStart: rule.integer(0, { min: 0, max: 6, about: "Blue's head start, for going last" }),
    raids: rule.flag(false, { about: "A crew may steal d3 barrels from one that is ahead" }),
  },
  outcomes: CREWS,
  faceUp: true,
  start: ({ cellar, greenStart, blueStart, raids }) =>
    new Smugglers({ red: 0, green: greenStart, blue: blueStart }, cellar, raids),
  showTable: ({ barrels, cellar }) => ({ barrels, "to win": cellar }),
  strategies: { "always-row": () => "row", "always-sail": () => "sail" },
});
