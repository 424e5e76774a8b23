// The strategy `learned`. A small network learns a value function, what each position is worth, by TD(λ). A move is
// chosen by trying every option on many rolls and asking the network about the results.
import { seededRandom } from "../dice/steering.js";
import { FIRST_NAMED, type FixedSeats, PLAYER, RIVAL, type Seat } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import { runGameCode } from "../game/game-fault.js";
import { type Players, resolveGoal } from "../game/players.js";
import { STEPS } from "../game/referee.js";
import { type Team, teamsOf } from "../game/seats.js";
import type { RuleValues } from "../rules/rule.js";
import { type Encoding, hasOutgrown } from "./encoding.js";
import { GreedyPolicy, NARROWEST } from "./greedy-policy.js";
import type { Critic, Learned } from "./learned.js";
import { effortOfGame, lookAsFarAsAffordable } from "./look-ahead-budget.js";
import { SECOND } from "./meter.js";
import { firstNetwork } from "./network.js";
import { payoffOf } from "./payoff.js";
import { emptyLayout, Reader } from "./reader.js";
import { soleCause } from "./regression.js";
import { checkRewinding } from "./rewind-check.js";
import { Sandbox } from "./sandbox.js";
import { SelfPlay } from "./self-play.js";
import { type Survey, surveyGame } from "./survey.js";
import { Examiner, isClearlyAbove } from "./trial.js";
import { ValueFunction } from "./value-function.js";

export const FULL_EFFORT = 10 * SECOND;

export interface LearnOptions extends Pick<Players, "goal" | "isGoalForAll" | "restriction"> {
  /** The open ones learn. */
  readonly seats: FixedSeats;
  readonly seed: number;
  /** Runs with the same seed and different numbers practise on different dice. */
  readonly run?: number;
  /** The most work to spend on practice. A small game takes less. */
  readonly effort?: number;
  /** What was learned for this goal before, perhaps under other rules. Practice goes on from there. */
  readonly start?: Learned;
}

/** Learns a game by playing it. `onProgress` is given the share of the effort that has been spent. */
export function learn(
  game: Game,
  rules: RuleValues,
  options: LearnOptions,
  onProgress?: (share: number) => void,
): Learned {
  const { seats, restriction } = options;
  return runGameCode(() => learnIn(new Sandbox(game, rules, seats, restriction), options, onProgress));
}

/** No game that is played or measured rolls this stream, or those after it. */
const LEARNING_STREAM = 2 ** 31;
/** Of the effort, for the survey and for each trial. */
const SHARE_TO_LOOK = 1 / 25;

function learnIn(sandbox: Sandbox, options: LearnOptions, onProgress?: (share: number) => void): Learned {
  const { seed, run = 0, effort = FULL_EFFORT } = options;
  const { game, meter, fan } = sandbox;
  const earlier = structuredClone(options.start);
  fan.random = seededRandom(seed, LEARNING_STREAM + run);
  checkRewinding(sandbox, () => sandbox.anyMove);

  const reader = new Reader(earlier?.layout ?? emptyLayout(), sandbox.tables);
  const survey = surveyGame(sandbox, reader, Math.min(effort / 8, FULL_EFFORT * SHARE_TO_LOOK));
  const teams = teamsToTrain(sandbox, options, survey);
  const canGoOn = earlier && areSameTeams(earlier.critics, teams) && !hasOutgrown(earlier.encoding, survey.scales);
  const start = canGoOn ? earlier : undefined;
  const encoding = start?.encoding ?? { scales: survey.scales, rows: new Map() };
  const first = start?.critics ?? teams.map((team) => firstCritic(sandbox, team, encoding, survey));

  const selfPlay = new SelfPlay(sandbox, reader, encoding, first, survey);
  const halfway = survey.hasChoices ? selfPlay.practise(effort, onProgress) : first;
  reader.isOpen = false;

  const policyOf = (critics: readonly Critic[]): GreedyPolicy => {
    const valueFunctions = critics.map((critic) => new ValueFunction(sandbox, reader, encoding, critic));
    return new GreedyPolicy(sandbox, valueFunctions, NARROWEST);
  };
  // Good play reaches parts of the game that random play did not.
  checkRewinding(sandbox, () => policyOf(selfPlay.critics).newGame());
  // A player that never ends a game is refused before it is tried at length.
  effortOfGame(sandbox, policyOf(selfPlay.critics));

  // Practice can go wrong, so the last player must prove no worse than those before it.
  const examiner = new Examiner(sandbox, meter.effort * SHARE_TO_LOOK);
  const sides = sidesThatLearn(sandbox, teams, survey);
  const tried = [selfPlay.critics, halfway, ...(start ? [first] : [])].map((critics) => {
    const policy = policyOf(critics);
    return { critics, policy, strength: examiner.strengthOf(policy, sides) };
  });
  const scale = tried[0].strength.mean;
  const { critics, policy, strength } = tried.reduce((a, b) => (isClearlyAbove(b.strength, a.strength, scale) ? b : a));
  const isImproving = critics === tried[0].critics && isClearlyAbove(strength, tried[1].strength, scale);
  const trial = {
    worth: sides.length < 2 && sides[0]?.[0] !== RIVAL ? strength : examiner.worthOf(policy),
    strength,
    isImproving,
  };

  const effortPerGame = lookAsFarAsAffordable(sandbox, policy);
  const goal = resolveGoal(game, options.goal, [STEPS, ...survey.measures]);
  const [{ layout }, { broadest, depth }, { keepsDice, restriction }] = [reader, policy, sandbox];
  const efforts = { effort: meter.effort, effortPerGame };
  return { goal, ...efforts, layout, encoding, critics, broadest, depth, keepsDice, restriction, trial };
}

function teamsToTrain({ game, seats }: Sandbox, options: LearnOptions, { seated, measures }: Survey): Team[] {
  const open = seated.filter((seat) => seat >= FIRST_NAMED && !seats[seat]);
  const teams =
    open.length > 0 ? teamsOf(game, options, seated, open) : [{ seats: [PLAYER, RIVAL], goal: options.goal }];
  return teams.map((team) => ({ ...team, goal: resolveGoal(game, team.goal, [STEPS, ...measures]) }));
}

function sidesThatLearn({ seats }: Sandbox, teams: readonly Team[], { seated }: Survey): (readonly Seat[])[] {
  if (!teams[0].seats.includes(RIVAL)) return teams.map((team) => team.seats);
  return seated.filter((seat) => !seats[seat]).map((seat) => [seat]);
}

function areSameTeams(a: readonly Team[], b: readonly Team[]): boolean {
  const [first, second] = [a, b].map((teams) => JSON.stringify(teams.map(({ seats, goal }) => [seats, goal])));
  return first === second;
}

function firstCritic({ game, fan }: Sandbox, team: Team, encoding: Encoding, { endings }: Survey): Critic {
  const { sign, scores, measure } = payoffOf(game, team.goal);
  const network = firstNetwork(encoding, scores, fan.random);
  if (measure === undefined) return { ...team, network };
  const scored = endings.map(({ inputs, measures }) => ({ inputs, result: sign * Number(measures[measure] ?? 0) }));
  const baseline = soleCause(scored);
  return { ...team, network, ...(baseline && { baseline }) };
}
