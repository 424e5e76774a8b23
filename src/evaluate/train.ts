// Trains a player to keep. Practice goes in rounds, each twice as long as the last. In a round every thread goes on from
// the strongest player so far, on dice of its own, so there is always one to save.
import { highest } from "../base/collections.js";
import { FairfightError } from "../base/error.js";
import { parseNumber } from "../base/values.js";
import type { Game } from "../game/define-game.js";
import { runGameCode } from "../game/game-fault.js";
import {
  hasView,
  isSaved,
  isWorkedOut,
  LEARNED,
  type Players,
  seatsThatChoose,
  strategiesOf,
  withStrategy,
} from "../game/players.js";
import type { Report } from "../game/report.js";
import { checkPlayer, type SavedPlayer } from "../game/saved-player.js";
import { skillOf, withSkill } from "../game/skill.js";
import type { Trial } from "../learn/learned.js";
import { SECOND } from "../learn/meter.js";
import { learnedIn, recognize, savePlayer } from "../learn/saved/saving.js";
import type { Rules } from "../rules/rule.js";
import { evaluate } from "./evaluate.js";
import type { Lesson } from "./job.js";
import { deliver, poseQuestion, type Question, type QuestionOptions } from "./question.js";

/** A seat that is given `random` or one of the game's strategies follows that in practice. All the others learn. */
export interface TrainOptions<R extends Rules = Rules> extends QuestionOptions<R> {
  /** About how long to practise, at most. By default, one. */
  minutes?: number;
  /** A saved player to go on from. */
  from?: unknown;
  /** What the report calls the player. */
  name?: string;
  /** Gets the player as soon as practice is over, before its odds are found. */
  onTrained?(player: SavedPlayer): void;
}

export interface Training<R extends Rules = Rules, Outcome extends string = string> {
  player: SavedPlayer;
  /** Its odds, on dice that it never practised on. */
  report: Report<R, Outcome>;
  /** The signal cut practice short, and this is the strongest player until then. */
  stopped?: true;
}

type Pupil = Lesson["learned"];

const FIRST_ROUND = SECOND;
const FROM = "The player to go on from";
const MOST_MINUTES = 7 * 24 * 60;

export async function train<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: TrainOptions<NoInfer<R>> = {},
): Promise<Training<R, Outcome>> {
  const question = poseTraining(game, options);
  const { player, stopped } = await trainPlayer(game, { ...options, seed: question.seed });
  options.onTrained?.(player);

  const name = options.name !== undefined && isSaved(game, options.name) ? options.name : "player.json";
  // An opponent that was named, such as `best`, is met now.
  const isNamed = (given: string): boolean => !given.startsWith(LEARNED) && given === options.rival;
  const seated = withEachPupil(question, (given) => (isNamed(given) ? given : withSkill(name, skillOf(given))));
  const players = { ...seated, saved: { ...seated.saved, [name]: player } };
  const answer = await evaluate({ ...question, players, watch: { onProgress: options.onProgress } });
  const report = deliver(answer, options) as Report<R, Outcome>;
  return { player, report, ...(stopped && { stopped }) };
}

/** The same, without finding its odds. */
export async function trainPlayer(game: Game, options: TrainOptions): Promise<Omit<Training, "report">> {
  const question = poseTraining(game, options);
  const minutes = parseNumber(options.minutes ?? 1, "The minutes");
  if (minutes <= 0 || minutes > MOST_MINUTES)
    throw new FairfightError(`The minutes must be more than 0 and at most ${MOST_MINUTES}, not ${minutes}.`);
  const from = options.from === undefined ? undefined : checkPlayer(options.from, FROM);
  if (from !== undefined) runGameCode(() => recognize(game, from, FROM));
  const players = withEachPupil(question, () => LEARNED);
  const learned = await practise({ ...question, players }, 60_000 * minutes, from && learnedIn(from));
  const player = savePlayer(game, question.rules, players, learned);
  return { player, ...(options.signal?.aborted && { stopped: true }) };
}

function poseTraining(game: Game, options: TrainOptions): Question {
  return poseQuestion(game, { ...options, strategy: options.strategy ?? LEARNED });
}

/** Gives another strategy to each seat that learns. */
function withEachPupil({ game, players }: Question, change: (given: string) => string): Players {
  const names = strategiesOf(game, players);
  if (!seatsThatChoose(game).some((seat) => isWorkedOut(game, names[seat]))) {
    throw new FairfightError(
      seatsThatChoose(game).length === 0
        ? "The game has no decisions, so there is nothing to learn. Offer some with choices()."
        : "Every seat has been given a strategy, so nobody learns. Leave out the one that should.",
    );
  }
  return names.reduce(
    (seated, name, seat) => (isWorkedOut(game, name) ? withStrategy(game, seated, seat, change(name)) : seated),
    players,
  );
}

/** Only the length of the last round follows the clock. A small game stops sooner, once a round has added nothing. */
async function practise(question: Question, milliseconds: number, from?: Pupil): Promise<Pupil> {
  const { game, rules, players, seed, runner, watch } = question;
  const began = performance.now();
  const timeLeft = (): number => began + milliseconds - performance.now();
  const onProgress = (): void => {
    const done = Math.min(100, Math.floor(100 * (1 - timeLeft() / milliseconds)));
    watch.onProgress?.({ unit: "practice", done, total: 100 });
  };
  // Players that read a view have no measure of strength to choose among them by.
  const length = hasView(game, rules) ? 1 : runner.threads;
  let best = from;
  // A round that is much shorter than a player's last would only unsettle it.
  const all = (SECOND * milliseconds) / 1000;
  let effort = Math.min(all, Math.max(FIRST_ROUND, Math.min(from?.effort ?? 0, all / 3)));
  for (let runs = 0, isLast = false; ; ) {
    const roundBegan = performance.now();
    const job = { kind: "learn", rules, players, seed, effort, start: best } as const;
    const lessons = await Promise.allSettled(
      Array.from({ length }, () => runner.run({ ...job, run: runs++ }, { ...watch, onProgress })),
    );
    const finished = lessons.flatMap((lesson) => (lesson.status === "fulfilled" ? lesson.value.learned : []));
    const failure = lessons.find((lesson) => lesson.status === "rejected");
    if (failure && !(watch.signal?.aborted && (best ?? finished[0]))) throw failure.reason;
    // Each run has already been held to the player that it began as.
    const strongest =
      finished.length > 0 ? highest(finished, (run) => trialOf(run)?.strength.mean ?? 0) : (best as Pupil);
    const isSpent = finished.every((run) => run.effort < effort / 2 && !trialOf(run)?.isImproving);
    const affordable = (strongest.effort * timeLeft()) / (performance.now() - roundBegan);
    if (failure || isLast || isSpent || affordable < effort / 2) return strongest;
    best = strongest;
    // With no time for two more rounds, the next takes all that is left.
    isLast = affordable < 6 * effort;
    effort = isLast ? affordable * Math.min(1, effort / strongest.effort) : 2 * effort;
  }
}

function trialOf(pupil: Pupil): Trial | undefined {
  return "trial" in pupil ? pupil.trial : undefined;
}
