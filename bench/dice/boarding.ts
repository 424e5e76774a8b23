// Two crews shoot by turns, a rank at a time, and each side chooses whom its hits fall on.
import { defineGame, type Fight, type Turn } from "fairfight";

const RANKS = {
  gunner: { health: 3, shots: 1, needs: 5 },
  deckhand: { health: 1, shots: 1, needs: 6 },
  mate: { health: 2, shots: 1, needs: 5 },
  captain: { health: 3, shots: 2, needs: 5 },
};
type Rank = keyof typeof RANKS;
type Side = "pirates" | "navy";

const VOLLEYS: [Side, Rank, number][] = [
  ["navy", "gunner", 1],
  ["pirates", "deckhand", 3],
  ["pirates", "mate", 2],
  ["navy", "captain", 2],
  ["pirates", "captain", 1],
];

class Boarding implements Fight {
  sailors = VOLLEYS.flatMap(([side, rank, count]) =>
    Array.from({ length: count }, (_, at) => ({ side, rank, name: `${rank} ${at + 1}`, health: RANKS[rank].health })),
  );
  volley = 0;
  hits = 0;
  shooting: Side = "navy";

  choices(): string[] {
    return this.hits > 0 ? this.standing(this.shooting, false).map(({ name }) => name) : [];
  }

  rivalChooses(): boolean {
    return this.shooting === "navy";
  }

  step({ dice, choice }: Turn): void {
    if (this.hits > 0) {
      for (const sailor of this.standing(this.shooting, false)) if (sailor.name === choice) sailor.health--;
      this.hits--;
      return;
    }
    const [side, rank] = VOLLEYS[this.volley];
    this.volley = (this.volley + 1) % VOLLEYS.length;
    this.shooting = side;
    for (const sailor of this.standing(side).filter((each) => each.rank === rank)) {
      const { shots, needs } = RANKS[sailor.rank];
      for (let shot = 0; shot < shots; shot++) if (dice.roll("d6") >= needs) this.hits++;
    }
  }

  outcome(): Side | undefined {
    return (["pirates", "navy"] as const).find((side) => this.standing(side, false).length === 0);
  }

  private standing(side: Side, isOnIt = true): Boarding["sailors"] {
    return this.sailors.filter((sailor) => sailor.health > 0 && (sailor.side === side) === isOnIt);
  }
}

export default defineGame({ name: "boarding", outcomes: ["pirates", "navy"], start: () => new Boarding() });
