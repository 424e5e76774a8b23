import type { Job, JobResult, JobResults } from "../evaluate/job.js";
import type { Runner, Watch } from "../evaluate/runner.js";
import type { Budget } from "../explore/model.js";
import type { Game } from "../game/define-game.js";

/** With less than this each, so many solves would have to run again that it is quicker to run fewer at once. */
const LEAST_SHARE = 512 * 2 ** 20;
const FAILURES_TO_GIVE_UP = 2;

type Result = JobResults[keyof JobResults];

/**
 * Lets the solves of many points run side by side in one memory budget. One that fails in its share runs again
 * alone, so company never costs a point its exact answer.
 */
export class SharingRunner implements Runner {
  readonly threads: number;
  private readonly shares: number;
  private freeShares: number;
  private readonly waiting: { shares: number; start(): void }[] = [];
  /** Some point needed more than its share, so the others are likely to as well. */
  private isCrowded = false;
  private readonly families = new Map<string, { failures: Result[]; hasSucceeded: boolean }>();

  constructor(
    private readonly game: Game,
    private readonly runner: Runner,
    readonly memory: number,
  ) {
    this.threads = runner.threads;
    this.shares = Math.max(1, Math.min(runner.threads, Math.floor(memory / LEAST_SHARE)));
    this.freeShares = this.shares;
  }

  async run<J extends Job>(job: J, watch?: Watch): Promise<JobResult<J>> {
    if (job.kind !== "solve") return this.runner.run(job, watch);
    const { budget } = job;
    const family = this.familyOf(job, budget);
    if (!family.hasSucceeded && family.failures.length >= FAILURES_TO_GIVE_UP) {
      return { notices: (family.failures[0] as JobResults["solve"]).notices };
    }

    const shares = this.isCrowded ? this.shares : 1;
    let result = await this.runIn(shares, job, budget, watch);
    if (!succeeded(result) && shares < this.shares) {
      result = await this.runIn(this.shares, job, budget, watch);
      this.isCrowded ||= succeeded(result);
    }
    if (succeeded(result) || cameNear(result)) family.hasSucceeded = true;
    else family.failures.push(result);
    return result;
  }

  /**
   * Points that differ only in chances, none of them 0 or 1, have the same states. When a few of them have
   * spent seconds to prove too large, the rest need not.
   */
  private familyOf(
    { kind, rules, players }: Job,
    { maxStates }: Budget,
  ): { failures: Result[]; hasSucceeded: boolean } {
    const shape = Object.entries(rules).map(([name, value]) =>
      this.game.rules[name].kind === "chance" && value !== 0 && value !== 1 ? null : value,
    );
    const key = JSON.stringify([kind, players, maxStates, shape]);
    const family = this.families.get(key) ?? { failures: [], hasSucceeded: false };
    this.families.set(key, family);
    return family;
  }

  private async runIn<J extends Job>(shares: number, job: J, budget: Budget, watch?: Watch): Promise<JobResult<J>> {
    await new Promise<void>((start) => {
      this.waiting.push({ shares, start });
      this.admit();
    });
    try {
      const memory = Math.floor((this.memory * shares) / this.shares);
      return await this.runner.run({ ...job, budget: { ...budget, memory } }, watch);
    } finally {
      this.freeShares += shares;
      this.admit();
    }
  }

  private admit(): void {
    while (this.waiting.length > 0 && this.waiting[0].shares <= this.freeShares) {
      const [next] = this.waiting.splice(0, 1);
      this.freeShares -= next.shares;
      next.start();
    }
  }
}

function succeeded(result: Result): boolean {
  return ("report" in result && result.report !== undefined) || ("sample" in result && result.sample !== undefined);
}

/** Bounds that are merely loose may be tight at other chances. */
function cameNear(result: Result): boolean {
  const outcomes = ("looseReport" in result && result.looseReport?.outcomes) || {};
  return Object.values(outcomes).some(({ low, high }) => high - low < 0.5);
}
