import type { Fight } from "../game/fight.js";
import type { Appraiser } from "./appraiser.js";
import { Consolation } from "./consolation.js";
import { admit } from "./encoding.js";
import { LookAhead } from "./look-ahead.js";
import { Patience } from "./patience.js";
import { drawMove, planFor, worthOfPlan } from "./plan.js";
import type { Sandbox } from "./sandbox.js";
import type { Survey } from "./survey.js";
import type { Lesson, Trainer } from "./trainer.js";

/**
 * Plays games, and makes a lesson of each position. The look-ahead says by how much the network misjudged it. Adding
 * the misjudgments that follow, ever fainter, carries news back from the ending with none of the dice's luck in it.
 */
export class Practice {
  /** Those played from the start. */
  games = 0;
  private consolation: Consolation | undefined;
  private decisionsPerGame = 1;
  private mostMoves: number;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly appraiser: Appraiser,
    private readonly trainer: Trainer,
    private readonly survey: Survey,
  ) {
    this.mostMoves = 100 + 2 * survey.longestGame;
    this.consolation = Consolation.for(sandbox, appraiser.reader, survey);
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

  /** Gives the number of positions that it went through. */
  playGame(): number {
    const { sandbox, appraiser, trainer } = this;
    const { dice } = sandbox;
    const { outposts } = this.survey;
    const outpost = outposts.length > 0 && dice.uniform() < OUTPOST_SHARE ? dice.pick(outposts) : undefined;
    outpost?.snapshot.restore();
    const fight = outpost?.fight ?? sandbox.start();
    const { low, span, isBounded } = appraiser.network;
    const patience = new Patience(span);
    const visits: Visit[] = [];
    while (visits.length < this.mostMoves && !sandbox.isOver(fight)) visits.push(this.makeMove(fight, patience));

    // At first the network knows nothing, so news must travel the whole way. Later a short way is less noisy.
    const horizon = SHORTEST_HORIZON + (visits.length * EARLY_GAMES) / (EARLY_GAMES + this.games);
    let later = 0;
    for (const { lesson, misjudgment, isDetour } of visits.toReversed()) {
      later = misjudgment + (isDetour ? 0 : later - later / horizon);
      lesson.worth += later;
      if (isBounded) lesson.worth = Math.max(low, Math.min(low + span, lesson.worth));
      trainer.remember(lesson);
    }
    if (outpost === undefined) this.review(fight, visits);
    return visits.length + 1;
  }

  private makeMove(fight: Fight, patience: Patience): Visit {
    const { sandbox, appraiser } = this;
    const { dice } = sandbox;
    const { reader, encoding } = appraiser;
    const worth = appraiser.worthOf(fight);
    const position = appraiser.digest;
    admit(encoding, reader.values, reader.layout.inputs);
    const lesson = { terms: this.trainer.termsOf(reader.values), worth };

    const moves = sandbox.movesAt(fight);
    const isChoice = moves.count > 1;
    const prospects = new LookAhead(sandbox, fight, moves).tryAll(
      appraiser,
      isChoice ? BREADTH : BREADTH_WITH_NO_CHOICE,
    );
    const worths = prospects.map((prospect) => prospect.worth);
    const plan = planFor(moves, patience.discount(position, moves, prospects));
    const planned = drawMove(plan, dice.uniform);
    const isCurious = dice.uniform() < Math.min(EPS, DETOURS / this.decisionsPerGame);
    const move = isCurious ? dice.between(0, moves.count - 1) : planned;
    patience.note(position, moves, move, prospects[move]);
    sandbox.move(fight, moves, move);
    return { lesson, misjudgment: worthOfPlan(plan, worths) - worth, isDetour: move !== planned, isChoice };
  }

  private review(fight: Fight, visits: readonly Visit[]): void {
    const share = Math.max(0.02, 1 / ++this.games);
    this.decisionsPerGame += share * (visits.filter(({ isChoice }) => isChoice).length - this.decisionsPerGame);
    const ending = this.sandbox.endingOf(fight);
    if (ending === undefined) return;
    this.mostMoves = Math.max(this.mostMoves, 2 * visits.length);
    this.consolation?.note(ending);
  }
}

interface Visit {
  readonly lesson: Lesson;
  readonly misjudgment: number;
  /** The move was made out of curiosity, so what followed says nothing of the plan. */
  readonly isDetour: boolean;
  readonly isChoice: boolean;
}

const BREADTH = 8;
const BREADTH_WITH_NO_CHOICE = 3;
const SHORTEST_HORIZON = 5;
const EARLY_GAMES = 100;
const EPS = 0.25;
const DETOURS = 2;
const OUTPOST_SHARE = 0.1;
