// For tests: a game whose cards are told apart only by their classes, and whose objects keep the dice from `start`.
// The fixture beside it was trained on this text, so its fields and its rolls must stay as they are.
export const SKIRMISH = `import { Deck, defineGame, rule } from "fairfight";
class Jab { play(fight) { fight.ogre -= 2; } }
class Swing { play(fight) { if (fight.luck() < 0.5) fight.ogre -= 6; } }
class Trap { play(fight) { fight.hero -= 3; } }
export default defineGame({
  name: "skirmish",
  outcomes: ["win", "lose"],
  rules: { ogre: rule.integer(12) },
  faceUp: true,
  start: (rules, dice) => ({
    hero: 9,
    ogre: rules.ogre,
    hand: [new Jab(), new Swing()],
    bag: new Deck([0, 0, 0, 0, 1, 1, 1, 1, 2]),
    luck: () => dice.random(),
    choices: () => [0, 1],
    step({ choice, dice }) {
      this.hand[choice].play(this);
      this.hand[choice] = new [Jab, Swing, Trap][this.bag.draw(dice)]();
      if (this.ogre > 0) this.hero -= Math.floor(Math.random() * 3) + 1;
    },
    outcome() { return this.ogre <= 0 ? "win" : this.hero <= 0 || this.bag.size === 0 ? "lose" : undefined; },
  }),
  strategies: { left: () => 0 },
});`;

/** A coin is seen and then covered, so only a player that remembers can call it. It has a fixture too. */
export const GLIMPSE = `import { defineGame } from "fairfight";
export default defineGame({
  name: "glimpse",
  outcomes: ["win", "lose"],
  start: (rules, dice) => ({
    coin: dice.pick(["heads", "tails"]),
    isCovered: false,
    result: undefined,
    view() { return { coin: this.isCovered ? "?" : this.coin }; },
    choices() { return this.isCovered ? ["heads", "tails"] : []; },
    step({ choice }) {
      if (this.isCovered) this.result = choice === this.coin ? "win" : "lose";
      this.isCovered = true;
    },
    outcome() { return this.result; },
  }),
});`;
