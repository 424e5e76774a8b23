import type { Choice } from "../../../game/fight.js";
import type { Progress } from "../../../game/report.js";
import type { Prompt } from "../../../play/screen.js";
import type { RuleValues } from "../../../rules/rule.js";
import type { Problem } from "../../source/problem.js";
import type { Batch, Decision, Line, PlayEvent, PlayNotice, Stop } from "./batch.js";
import type { Script } from "./script.js";

/** How far a player has come. Plain data: a new Playback of the same order catches up with it. */
export interface Bookmark {
  answers: Choice[];
  /** How many events have been shown, and a checksum of their text. */
  seen: number;
  checksum: number;
  isRunning: boolean;
}

interface Wiring {
  /** Lets the worker go on from a stop, with the answer if it asked for one. */
  reply(answer?: Choice): void;
  /** Ends the worker in the middle of its work. */
  interrupt(): void;
  /** Something that the page shows has changed. */
  onChange(): void;
}

/** Shows a game's events beat by beat: on a timer, one at a time, or all at once. */
export class Playback<Picture> {
  picture: Picture;
  /** The transcript, as far as it has been shown. */
  readonly lines: Line[] = [];
  readonly notices: PlayNotice[] = [];
  /** How many beats have been shown. As a key, it restarts an animation. */
  beats = 0;
  /** It caught up with a bookmark, but by another game than the one that was marked. */
  hasStrayed = false;
  /** How far the worker has come with solving the best play, while it does. */
  progress: Progress | undefined;

  private speed = 1;
  private isWatched = true;
  /** How far it has come through the bookmark's events and answers. */
  private shown = 0;
  private answered = 0;
  private checksum = 0;
  /** The events still to show, last first. */
  private queue: PlayEvent[] = [];
  /** Why the worker waits. Undefined while it works. */
  private waitsAt: Stop | undefined;
  /** The beats to show as soon as they arrive. */
  private owed: number;
  private beatLength = 0;
  private beatStart = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly script: Script<Picture>,
    rules: RuleValues,
    private readonly wiring: Wiring,
    readonly bookmark: Bookmark = { answers: [], seen: 0, checksum: 0, isRunning: true },
  ) {
    this.picture = script.opening(rules);
    this.owed = bookmark.seen === 0 ? 1 : 0;
  }

  get isRunning(): boolean {
    return this.bookmark.isRunning;
  }

  /** The question that the player must answer now. */
  get prompt(): Prompt | undefined {
    return this.reached?.kind === "ask" ? this.reached.prompt : undefined;
  }

  get decision(): Decision | undefined {
    const stop = this.reached;
    if (stop?.kind !== "ask" || stop.prompt.kind !== "decision") return undefined;
    return { choices: stop.prompt.choices, table: stop.prompt.table, hints: stop.hints };
  }

  get problem(): Problem | undefined {
    return this.reached?.kind === "failed" ? this.reached.problem : undefined;
  }

  get isOver(): boolean {
    return this.reached?.kind === "over" || this.reached?.kind === "failed";
  }

  /** Its worker was ended. Another playback can go on from the bookmark. */
  get isStopped(): boolean {
    return this.reached?.kind === "stopped";
  }

  /** While the worker is busy. */
  get work(): { progress?: Progress } | undefined {
    return this.waitsAt === undefined ? { progress: this.progress } : undefined;
  }

  /** Everything has been shown, and the game's code is still working on what comes next. */
  get isWorking(): boolean {
    return this.queue.length === 0 && this.waitsAt === undefined;
  }

  /** The next beat is one that the player sets off. */
  get isHeld(): boolean {
    const { script, queue, picture } = this;
    if (script.waitsBefore === undefined) return false;
    const opener = queue.findLast((event) => script.beat(event, picture) !== undefined);
    return opener !== undefined && script.waitsBefore(opener);
  }

  receive({ events, stop }: Batch): void {
    this.queue = events.toReversed().concat(this.queue);
    this.waitsAt = stop;
    this.progress = undefined;
    this.settle();
  }

  /** Shows the next beat now. */
  advance(): void {
    this.owed = 1;
    this.settle();
  }

  step(): void {
    this.bookmark.isRunning = false;
    this.advance();
  }

  /** Shows everything up to the next question, or the end. */
  skip(): void {
    this.owed = Number.POSITIVE_INFINITY;
    this.settle();
  }

  stop(): void {
    this.wiring.interrupt();
  }

  setRunning(isRunning: boolean): void {
    this.bookmark.isRunning = isRunning;
    this.owed = Math.min(this.owed, 1);
    this.settle();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.settle();
  }

  /** Nothing is shown to nobody: the game waits while its view is away. */
  setWatched(isWatched: boolean): void {
    this.isWatched = isWatched;
    this.settle();
  }

  answer(answer: Choice): void {
    if (this.prompt !== undefined) this.answerAhead(answer);
  }

  /** Answers the next question that has no answer yet, and hurries to it. */
  answerAhead(answer: Choice): void {
    this.bookmark.answers.push(answer);
    this.settle();
  }

  /** The worker's stop, once the picture has caught up with it. */
  private get reached(): Stop | undefined {
    return this.queue.length === 0 ? this.waitsAt : undefined;
  }

  private settle(): void {
    const { bookmark, queue } = this;
    const hasAnswer = this.answered < bookmark.answers.length;
    while (queue.length > 0 && (hasAnswer || this.shown < bookmark.seen)) this.showBeat();
    for (; this.owed > 0 && queue.length > 0; this.owed--) this.showBeat();

    if (this.reached?.kind === "more") this.resumeWorker();
    else if (this.reached?.kind === "ask" && hasAnswer) {
      this.owed = this.shown < bookmark.seen ? 0 : 1;
      this.resumeWorker(bookmark.answers[this.answered++]);
    } else if (this.reached !== undefined) this.owed = 0;

    clearTimeout(this.timer);
    if (this.isRunning && this.isWatched && queue.length > 0 && !this.isHeld) {
      // Before the first beat this is decades overdue, which a timer would wrap round to some days ahead.
      const wait = Math.max(0, this.beatStart + this.beatLength / this.speed - Date.now());
      this.timer = setTimeout(() => this.advance(), wait);
    }
    this.wiring.onChange();
  }

  private resumeWorker(answer?: Choice): void {
    this.waitsAt = undefined;
    this.wiring.reply(answer);
  }

  /** Shows the first event that opens a beat, and all around it up to the second. */
  private showBeat(): void {
    const { queue, script } = this;
    let length: number | undefined;
    while (queue.length > 0) {
      const opens = script.beat(queue[queue.length - 1], this.picture);
      if (opens !== undefined && length !== undefined) break;
      length ??= opens;
      this.show(queue.pop() as PlayEvent);
    }
    if (length === undefined) return;
    this.beats++;
    this.beatLength = length;
    this.beatStart = Date.now();
  }

  /** Moves the bookmark on, or checks it on reaching it. */
  private mark(text: string): void {
    for (let index = 0; index < text.length; index++) this.checksum = (31 * this.checksum + text.charCodeAt(index)) | 0;
    const { bookmark, checksum } = this;
    if (++this.shown > bookmark.seen) Object.assign(bookmark, { seen: this.shown, checksum });
    else if (this.shown === bookmark.seen) this.hasStrayed = checksum !== bookmark.checksum;
  }

  private show(event: PlayEvent): void {
    // Notices come and go with the hints, so the bookmark doesn't count them.
    if (event.kind === "notice") this.notices.push(event.notice);
    else this.mark(event.kind === "line" ? event.line.text : "");
    if (event.kind === "line") this.lines.push(event.line);
    const { script } = this;
    this.picture = event.kind === "begin" ? script.opening(event.rules) : script.next(this.picture, event);
  }
}
