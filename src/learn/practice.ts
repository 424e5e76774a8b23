import type { Choice, Fight } from "../game/fight.js";
import type { Appraiser } from "./appraiser.js";
import { Consolation } from "./consolation.js";
import { admit } from "./encoding.js";
import { LookAhead } from "./look-ahead.js";
import type { Example } from "./memory.js";
import { SECOND } from "./meter.js";
import { Patience } from "./patience.js";
import { drawMove, equilibriumOf, expectedWorth } from "./profile.js";
import { type Moves, type Sandbox, soleSeat } from "./sandbox.js";
import type { Survey } from "./survey.js";
import type { Trainer } from "./trainer.js";

/**
 * Plays games, and makes an example of each position. The look-ahead says by how much the network misjudged it. Adding
 * the misjudgments that follow, ever fainter, carries news back from the ending with none of the dice's luck in it.
 */
export class Practice {
  examples = 0;
  /** The digests of the positions met, until there are too many to matter. */
  readonly positions = new Set<number>();
  private consolation: Consolation | undefined;
  private decisionsPerGame = 1;
  private mostMoves: number;
  /** The last choice, if it was made out of curiosity. */
  private whim: Choice | undefined = undefined;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly appraiser: Appraiser,
    private readonly trainer: Trainer,
    private readonly survey: Survey,
  ) {
    this.mostMoves = 100 + 2 * survey.longestGame;
    this.consolation = Consolation.for(sandbox, appraiser, survey);
    sandbox.soften = this.consolation?.soften;
  }

  /** What is being learned is not yet the true goal. */
  get isConsoled(): boolean {
    return Boolean(this.consolation?.weight);
  }

  stopConsoling(): void {
    this.consolation = undefined;
    this.sandbox.soften = undefined;
  }

  playGame(): void {
    const { sandbox } = this;
    const { dice, meter } = sandbox;
    const { outposts } = this.survey;
    const isFresh = outposts.length === 0 || !dice.chance(OUTPOST_SHARE);
    const fight = isFresh ? sandbox.start() : dice.pick(outposts).revisit();
    const patience = new Patience(this.appraiser.network.span);
    const visits: Visit[] = [];
    const end = meter.effort + SECOND / 2;
    while (visits.length < this.mostMoves && meter.effort < end && !sandbox.isOver(fight)) {
      visits.push(this.makeMove(fight, patience));
    }
    this.remember(visits);
    if (isFresh) this.review(fight, visits);
  }

  private makeMove(fight: Fight, patience: Patience): Visit {
    const { sandbox, appraiser } = this;
    const { reader, encoding } = appraiser;
    const worth = appraiser.worthOf(fight);
    const position = appraiser.digest;
    if (this.positions.size < MOST_POSITIONS) this.positions.add(position);
    admit(encoding, reader.values, reader.layout.inputs);
    const example = this.trainer.exampleOf(reader.values, worth);

    const moves = sandbox.movesAt(fight);
    const isChoice = moves.count > 1;
    const prospects = new LookAhead(sandbox, fight, moves).tryAll(appraiser, BREADTH);
    const worths = prospects.map((prospect) => prospect.worth);
    const profile = equilibriumOf(moves, patience.discount(position, moves, prospects));
    const planned = drawMove(profile, sandbox.dice.uniform);
    const move = (isChoice ? this.detour(moves) : undefined) ?? planned;
    patience.note(position, moves, move, prospects[move]);
    sandbox.move(fight, moves, move);
    return { example, misjudgment: expectedWorth(profile, worths) - worth, isChoice, isDetour: move !== planned };
  }

  /** Now and then any move, and often the same again: some choices pay only if they are kept up. */
  private detour(moves: Moves): number | undefined {
    const { dice } = this.sandbox;
    const seat = soleSeat(moves);
    const options: readonly (Choice | undefined)[] = seat === undefined ? [] : moves.options[seat];
    const again = seat !== undefined && dice.chance(0.5) ? options.indexOf(this.whim) : -1;
    const isCurious = dice.chance(Math.min(MOST_CURIOSITY, DETOURS_PER_GAME / this.decisionsPerGame));
    const move = again >= 0 ? again : isCurious ? dice.between(0, moves.count - 1) : undefined;
    this.whim = move === undefined ? undefined : options[move];
    return move;
  }

  private remember(visits: readonly Visit[]): void {
    const { low, span, isBounded, experience } = this.appraiser.network;
    // At first the network knows nothing, so news must travel the whole way. Later a short way is less noisy.
    const horizon = SHORTEST_HORIZON + visits.length / (1 + experience / (EARLY_GAMES * visits.length));
    let later = 0;
    for (const { example, misjudgment, isDetour } of visits.toReversed()) {
      later = misjudgment + (isDetour ? 0 : later - later / horizon);
      example.worth += later;
      if (isBounded) example.worth = Math.max(low, Math.min(low + span, example.worth));
      this.trainer.memory.add(example);
    }
    // A game that was over from its start must count too, or practice might never end.
    this.examples += Math.max(1, visits.length);
  }

  private review(fight: Fight, visits: readonly Visit[]): void {
    this.decisionsPerGame += (visits.filter(({ isChoice }) => isChoice).length - this.decisionsPerGame) / 10;
    const ending = this.sandbox.endingOf(fight);
    if (ending === undefined) return;
    this.mostMoves = Math.max(this.mostMoves, 2 * visits.length);
    this.consolation?.note(ending);
  }
}

interface Visit {
  readonly example: Example;
  readonly misjudgment: number;
  readonly isChoice: boolean;
  /** The move was made out of curiosity, so what followed says nothing of the plan. */
  readonly isDetour: boolean;
}

const BREADTH = 8;
/** In moves. */
const SHORTEST_HORIZON = 5;
const EARLY_GAMES = 100;
const DETOURS_PER_GAME = 1.5;
const MOST_CURIOSITY = 0.2;
const OUTPOST_SHARE = 0.1;
const MOST_POSITIONS = 100_000;
