import { type Dice, defineGame, type Fight, openTerminal, type Tone, type Turn } from "fairfight";
import { Barrel } from "./barrel.js";
import type { BarrelCue } from "./cue.js";
import { Gorilla } from "./gorilla.js";
import { Mario } from "./mario.js";
import { type BarrelRules, checkOrder, rules } from "./rules.js";

const MISSED = "Mario's attack was unsuccessful. Gorilla not dead. Try again but hurry the barrel is still moving.";
const WON = "Gorilla is hit by Mario and dies. Game over.";
const LOST = "Mario is hit by barrel and dies. Game over.";
const hurt = (health: number): string => `Mario is hit by barrel and has ${health} health left. Barrel starts again.`;

// The first game's start comes before move 1. Later games show their start as move 1.
const BEFORE_FIRST_MOVE = 0;
const FIRST_MOVE = 1;

type BarrelTurn = Turn<undefined, BarrelCue>;

/*
 * The application. It places Gorilla, Mario and Barrel on a line, and shows where they are after every move. Mario
 * runs up to Gorilla with Barrel rolling after him, and then jumps until a random 1 lands him on Gorilla or Barrel
 * kills him. After each game it resets the characters and the move counter, and asks whether to play again.
 */
export class MarioAndTheBarrel implements Fight {
  private readonly rules: BarrelRules;
  readonly mario = new Mario();
  readonly barrel = new Barrel();
  readonly gorilla = new Gorilla();
  private move = BEFORE_FIRST_MOVE;
  private hasBegun = false;
  // Each move is handed these two. `say` prints a line, and is undefined while the odds are worked out.
  private dice!: Dice;
  private say: BarrelTurn["say"];

  constructor(rules: BarrelRules) {
    this.rules = rules;
    this.resetCharacters(this.mario, this.barrel, this.gorilla);
  }

  // Sets up and runs the game.
  static async main(args: string[]): Promise<void> {
    const terminal = await openTerminal(barrelGame, args);
    const game = new MarioAndTheBarrel(await terminal.askRules());
    do {
      while (game.mario.alive && game.gorilla.alive) {
        game.step(await terminal.nextTurn());
      }
      game.restart();
    } while ((await terminal.askToPlayAgain()) === "yes");
    await terminal.close();
  }

  drawZeroOrOne(): number {
    return this.dice.chance(this.rules.jumpChance) ? 1 : 0;
  }

  placeCharacters(mario: Mario, barrel: Barrel, gorilla: Gorilla): void {
    mario.location = this.rules.mario;
    barrel.location = this.rules.barrel;
    gorilla.location = this.rules.gorilla;
  }

  displayCharacters(mario: Mario, barrel: Barrel, gorilla: Gorilla): void {
    const { say } = this;
    if (this.move !== BEFORE_FIRST_MOVE) say?.("");
    const heading = this.move === BEFORE_FIRST_MOVE ? "STARTING GAME" : `PLAYING MOVE ${this.move}`;
    say?.(`${heading} CHARACTER LOCATIONS`, this.cue(this.hasBegun ? "move" : "start", "title"));
    say?.(gorilla.toString());
    say?.(mario.toString());
    say?.(barrel.toString());
  }

  resetCharacters(mario: Mario, barrel: Barrel, gorilla: Gorilla): void {
    mario.alive = true;
    barrel.alive = true;
    gorilla.alive = true;
    mario.health = this.rules.health;
    this.placeCharacters(mario, barrel, gorilla);
  }

  // Mario jumps with this number. If he misses, Barrel moves on, and may reach him.
  checkAttack(mario: Mario, barrel: Barrel, gorilla: Gorilla, randomNumber: number): void {
    const { say } = this;
    mario.attack(gorilla, randomNumber);
    if (mario.location === gorilla.location) {
      gorilla.alive = false;
      say?.(WON, this.cue("win", "good"));
      return;
    }

    say?.(MISSED, this.cue("miss", "warning"));
    barrel.move();
    if (barrel.location > mario.location) return;

    mario.health -= 1;
    if (mario.alive) {
      say?.(hurt(mario.health), this.cue("hurt", "bad"));
      barrel.location = this.rules.barrel;
    } else {
      say?.(LOST, this.cue("lose", "bad"));
    }
  }

  // Gives the number that the move counter goes back to.
  resetMoveCounter(): number {
    return FIRST_MOVE;
  }

  // Makes ready for another game.
  restart(): void {
    this.resetCharacters(this.mario, this.barrel, this.gorilla);
    this.move = this.resetMoveCounter();
    this.hasBegun = false;
  }

  // Plays one move. `main` calls this in a loop, and fairfight calls it to work out the odds.
  step({ dice, say }: BarrelTurn): void {
    const { mario, barrel, gorilla } = this;
    this.dice = dice;
    this.say = say;
    if (!this.hasBegun) this.displayCharacters(mario, barrel, gorilla);
    this.hasBegun = true;

    if (mario.location > gorilla.location + 1) {
      mario.move();
      barrel.move();
    } else {
      const randomNumber = this.drawZeroOrOne();
      say?.("");
      say?.(`Random movement number: ${randomNumber}`, this.cue("jump", "plain"));
      this.checkAttack(mario, barrel, gorilla, randomNumber);
    }

    if (mario.alive && gorilla.alive) {
      this.move += 1;
      this.displayCharacters(mario, barrel, gorilla);
    } else {
      say?.("");
    }
  }

  outcome(): "win" | "lose" | undefined {
    if (!this.gorilla.alive) return "win";
    if (!this.mario.alive) return "lose";
    return undefined;
  }

  toString(): string {
    return [this.gorilla, this.mario, this.barrel].join("\n");
  }

  // What goes with a line, for the browser to draw.
  private cue(event: BarrelCue["event"], tone: Tone): BarrelCue {
    const { move, gorilla, mario, barrel } = this;
    const footing = event === "win" ? gorilla.location + 1 : mario.location;
    const locations = { gorilla: gorilla.location, mario: footing, barrel: barrel.location };
    return { tone, event, move, ...locations, health: mario.health };
  }
}

// What fairfight needs to play, solve and balance the game.
export const barrelGame = defineGame({
  name: "barrel",
  about: "Mario and the Barrel: jump on the gorilla before the barrel catches up",
  rules,
  outcomes: ["win", "lose"],
  start(rules, _dice, { gamesPlayed }) {
    const game = new MarioAndTheBarrel(rules);
    if (gamesPlayed > 0) game.restart();
    return game;
  },
  check: checkOrder,
  playAgain: "Play Again? Response with 'yes' or 'no'",
});
