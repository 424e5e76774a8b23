import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Playback } from "./playback.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Capitals open a beat of one second, and J waits for the player. The picture is the letters so far. */
const script = {
  opening: () => "",
  beat: ({ line }) => (/[A-Z]/.test(line.text) ? 1000 : undefined),
  next: (picture, { line }) => picture + line.text,
  waitsBefore: ({ line }) => line.text === "J",
};

const OVER = { kind: "over" };
const MORE = { kind: "more" };
const ASK = { kind: "ask", prompt: { kind: "decision", text: "?", choices: ["left", "right"] } };

function start(letters, stop, bookmark) {
  const replies = [];
  const playback = new Playback(script, {}, { reply: (reply) => replies.push(reply), onChange() {} }, bookmark);
  playback.receive(batch(letters, stop));
  return { playback, replies };
}

function batch(letters, stop) {
  return { events: [...letters].map((text) => ({ kind: "line", line: { text, voice: "game" } })), stop };
}

test("runs one beat at a time, at the chosen speed", () => {
  const { playback } = start("aBcDeF", OVER);
  vi.advanceTimersByTime(999);
  expect(playback.picture).toBe("aBc");
  vi.advanceTimersByTime(1);
  expect(playback.picture).toBe("aBcDe");
  playback.setSpeed(4);
  vi.advanceTimersByTime(249);
  expect(playback.isOver).toBe(false);
  vi.advanceTimersByTime(1);
  expect([playback.picture, playback.isOver]).toEqual(["aBcDeF", true]);
});

test("a step shows one beat and pauses", () => {
  const { playback } = start("ABCD", OVER);
  playback.step();
  vi.advanceTimersByTime(60_000);
  expect(playback.picture).toBe("AB");
});

test("a question is put only once the picture has caught up, and is answered once", () => {
  const { playback, replies } = start("AB", ASK);
  playback.answer("too early");
  expect(playback.decision).toBeUndefined();
  vi.advanceTimersByTime(1000);
  expect(playback.decision.choices).toEqual(["left", "right"]);
  playback.answer("left");
  playback.answer("right");
  expect(replies).toEqual(["left"]);
});

test("a running game waits for a beat that the player sets off", () => {
  const { playback } = start("AJB", OVER);
  vi.advanceTimersByTime(60_000);
  expect([playback.picture, playback.isHeld]).toEqual(["A", true]);
  playback.advance();
  vi.advanceTimersByTime(1000);
  expect(playback.picture).toBe("AJB");
});

test("skipping crosses batches and ends at a question", () => {
  const { playback } = start("AJ", MORE);
  playback.skip();
  playback.receive(batch("CD", ASK));
  expect(playback.picture).toBe("AJCD");
  playback.answer("left");
  playback.receive(batch("EFG", OVER));
  expect(playback.picture).toBe("AJCDE");
});

test("a fault is told after the lines that came before it", () => {
  const problem = { kind: "input", message: "Broken." };
  const { playback } = start("AB", { kind: "failed", problem });
  expect(playback.problem).toBeUndefined();
  playback.skip();
  expect([playback.picture, playback.problem]).toEqual(["AB", problem]);
});

test("however the controls are used, every line is shown once and in order", () => {
  const moves = {
    step: (playback) => playback.step(),
    skip: (playback) => playback.skip(),
    run: (playback) => playback.setRunning(true),
    pause: (playback) => playback.setRunning(false),
    wait: () => vi.advanceTimersByTime(700),
  };
  const batches = fc.array(fc.stringMatching(/^[ABJab]{0,6}$/), { minLength: 1, maxLength: 5 });
  const used = fc.array(fc.constantFrom(...Object.keys(moves)));
  const law = fc.property(batches, used, (parts, names) => {
    const { playback, replies } = start("", MORE);
    let sent = 0;
    for (const name of [...names, ...parts.map(() => "skip"), "skip"]) {
      moves[name](playback);
      if (sent < replies.length) playback.receive(batch(parts[sent], ++sent < parts.length ? MORE : OVER));
    }
    expect(playback.lines.map(({ text }) => text).join("")).toBe(parts.join(""));
    expect(playback.isOver).toBe(true);
  });
  fc.assert(law, { seed: 1 });
});

test("answers given ahead are taken in order, and a bookmark brings another playback to the same place", () => {
  const parts = ["AB", "cDE", "FgH", "IK"];
  const feed = ({ playback, replies }) => {
    for (let sent = 0; sent < replies.length; ) playback.receive(batch(parts[++sent], ASK));
  };
  const first = start(parts[0], ASK);
  first.playback.answerAhead("left");
  first.playback.answerAhead("right");
  feed(first);
  expect([first.replies, first.playback.picture]).toEqual([["left", "right"], "ABcDEFg"]);

  const second = start(parts[0], ASK, structuredClone(first.playback.bookmark));
  feed(second);
  expect(second.playback.hasStrayed).toBe(false);
  expect([second.replies, second.playback.picture]).toEqual([["left", "right"], "ABcDEFg"]);
});

test("a game that doesn't repeat is found out at its bookmark", () => {
  const { bookmark } = start("Ab", OVER).playback;
  expect(start("Ac", OVER, bookmark).playback.hasStrayed).toBe(true);
});

test("a game waits while nobody watches", () => {
  const { playback } = start("ABC", OVER);
  playback.setWatched(false);
  vi.advanceTimersByTime(60_000);
  expect(playback.picture).toBe("A");
});

test("what follows a batch with no beat in it is shown at once", () => {
  const { playback } = start("a", undefined);
  const timers = vi.spyOn(globalThis, "setTimeout");
  playback.receive(batch("b", ASK));
  expect(timers.mock.calls.map(([, wait]) => wait)).toEqual([0]);
  vi.advanceTimersByTime(0);
  expect(playback.decision).toBeDefined();
});
