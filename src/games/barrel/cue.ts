import type { Cue } from "fairfight";

/** What a picture needs: what happened, and how things stand after it. Blank lines and locations carry no cue. */
export interface BarrelCue extends Cue {
  /**
   * `start`, `move`: the characters are displayed. `jump`: Mario leaps, and `miss` or `win` follows.
   * `hurt`: Barrel hits Mario, who lives. `lose`: it kills him.
   */
  readonly event: "start" | "move" | "jump" | "miss" | "win" | "hurt" | "lose";
  readonly move: number;
  /** The three locations. Mario's is on the ground: after a winning jump, it is where he took off. */
  readonly gorilla: number;
  readonly mario: number;
  readonly barrel: number;
  readonly health: number;
}
