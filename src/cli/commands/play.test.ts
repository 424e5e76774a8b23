import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CLI, fairfight, scratchFolder } from "../test-runner.js";

const gameFile = (fight, name = "test") =>
  `import { defineGame } from "fairfight";
export default defineGame({ name: ${JSON.stringify(name)}, outcomes: ["win"], start: () => (${fight}) });`;

const read = (folder, name) => readFileSync(join(folder, name), "utf8");

test("echoes piped answers, and writes what it prints to a new file each time", () => {
  const cwd = scratchFolder();
  const [first, second] = [0, 1].map(() => fairfight("play barrel --seed 7", { cwd, input: "\ufeffy\r\n no " }));
  expect(first).toMatchObject({ status: 0, stderr: "Seed 7. Transcript: barrel-7.txt\n" });
  expect(first.stdout).toMatch(/^STARTING GAME.*'no'\ny\n.*'no'\nno\n$/s);
  expect(second.stdout).toBe(first.stdout);
  expect(readdirSync(cwd).map((name) => read(cwd, name))).toEqual([first.stdout, first.stdout]);
});

test("the seed that it names replays the game", () => {
  const first = fairfight("play zombie --preset campaign --no-log");
  const [seed] = /\d+/.exec(first.stderr);
  expect(fairfight(`play zombie --preset campaign --no-log --seed ${seed}`).stdout).toBe(first.stdout);
});

test("overwrites a file only with --force, and only once there is a game", () => {
  const old = "old\n".repeat(1000);
  const cwd = scratchFolder({ "log.txt": old });
  expect(fairfight("play barrel --log log.txt", { cwd })).toMatchObject({ status: 2, stdout: "" });
  expect(fairfight("play barrel --log log.txt --force --set mario=9", { cwd }).status).toBe(2);
  expect(read(cwd, "log.txt")).toBe(old);
  const { stdout } = fairfight("play barrel --log log.txt --force", { cwd });
  expect(read(cwd, "log.txt")).toBe(stdout);
});

test.each([
  ["--log nowhere/log.txt", "Can't write nowhere/log.txt"],
  ["--strategy nonesuch", 'Unknown strategy "nonesuch"'],
  ["--seat mario", "no seat to take"],
  ["--set mario=9", "gorilla < mario < barrel"],
])("%s is refused before the game starts, and leaves no file", (flags, message) => {
  const cwd = scratchFolder();
  const run = fairfight(`play barrel ${flags}`, { cwd });
  expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(readdirSync(cwd)).toEqual([]);
});

test("a game's lines and name stay text", () => {
  const fight = `{ step({ say }) { say?.("a\\x1b[2Jb\\rc", { tone: "toString" }); this.won = "win"; }, outcome() { return this.won; } }`;
  const cwd = scratchFolder({ "game.js": gameFile(fight, "../my game") });
  const { stdout } = fairfight("play game.js --seed 1", { cwd });
  expect(stdout).toBe("a\ufffd[2Jb\ufffdc\nOutcome: win, after 1 step.\n");
  expect(read(cwd, "my-game-1.txt")).toBe(stdout);
});

test("a game that throws shows its lines so far, and the line at fault", () => {
  const cwd = scratchFolder({
    "game.js": gameFile(`{ n: 0, step({ say }) { say?.("so far"); if (++this.n > 1) null.hit; }, outcome() {} }`),
  });
  const run = fairfight("play game.js", { cwd });
  expect(run).toMatchObject({ status: 2, stdout: "so far\nso far\n", stderr: expect.stringContaining("game.js:2:") });
});

test("--hints shows each choice's odds", () => {
  const fight = `{ end: "", choices: () => ["a", "b"], outcome() { return this.end || undefined; },
    step({ dice, choice }) { this.end = dice.chance(choice === "a" ? 0.25 : 0.5) ? "win" : "lose"; } }`;
  const cwd = scratchFolder({ "game.js": gameFile(fight).replace('["win"]', '["win", "lose"]') });
  expect(fairfight("play game.js --hints", { cwd }).stdout).toContain("Chance of win: a 25%, b 50% (best)\n");
});

test("ends quietly when its reader leaves, and doesn't wait for its writer", async () => {
  const cwd = scratchFolder({
    "game.js": gameFile(`{ round: 0, step({ say }) { this.round++; say?.("on"); }, outcome() {} }`),
  });
  const endless = spawn(process.execPath, [CLI, "play", "game.js", "--no-log"], { cwd });
  endless.stdout.once("data", () => endless.stdout.destroy());
  expect(await once(endless, "exit")).toEqual([0, null]);

  const answered = spawn(process.execPath, [CLI, "play", "barrel", "--no-log"]);
  answered.stdin.write("no\n");
  expect(await once(answered, "exit")).toEqual([0, null]);
});

// util-linux's `script` lends a command a terminal.
const hasScript = String(spawnSync("script", ["--version"]).stdout).includes("util-linux");

describe.skipIf(!hasScript)("in a terminal", () => {
  function open(words, columns = 80) {
    const cwd = scratchFolder();
    const command = `stty cols ${columns}; "$NODE" "$CLI" ${words}; echo "exit $?"; stty -a`;
    const env = { ...process.env, NODE: process.execPath, CLI, TERM: "xterm", NO_COLOR: "", SHELL: "/bin/sh" };
    const child = spawn("script", ["--quiet", "--command", command, "/dev/null"], { cwd, env });
    onTestFinished(() => child.kill());
    // A key may be pressed as the command ends.
    child.stdin.on("error", () => {});
    let shown = "";
    child.stdout.on("data", (chunk) => {
      shown += chunk;
    });
    let seen = 0;
    /** Waits for a text that comes after the last one seen. */
    const see = async (text) => {
      await vi.waitFor(() => expect(shown.slice(seen)).toContain(text), { timeout: 60_000 });
      seen = shown.indexOf(text, seen) + text.length;
    };
    // A prompt is wiped by going back to the first column and clearing what follows.
    const rows = () => shown.split("\r\n").map((row) => stripVTControlCharacters(row.split("\x1b[0J").at(-1)));
    const answer = async (prompt, keys) => {
      await see(prompt);
      child.stdin.write(keys);
    };
    return { cwd, see, answer, rows, press: (key) => child.stdin.write(key) };
  }

  test("one key makes a decision, and so does a whole word", async () => {
    const { cwd, see, answer } = open(
      "play duel --set attacker=human --set rounds=4 --set defender=unskilled --log log",
    );
    await answer("Your choice?", "hxMlow\rh");
    await answer("> ", "no\r");
    await see("exit 0");
    expect(read(cwd, "log").match(/^(high|medium|low)$/gm)).toEqual(["high", "medium", "low", "high"]);
  });

  test("at 60 columns the duel offers the expert, keeps its table in rows, and offers a rematch", async () => {
    const { cwd, see, answer, rows } = open("play duel --seed 1 --log log", 60);
    await see("Strike at the expert");
    await answer("> ", "me\r");
    await answer("> ", "2\r");
    await see("Reads your habits");
    await answer("> ", "\r");
    await answer("Your choice?", "ll");
    await see("Play again?");
    await answer("> ", "yes\r");
    await answer("Your choice?", "\x04");
    await see("exit 0");

    const shown = rows().slice(0, rows().indexOf("exit 0"));
    expect(shown.filter((row) => row.length > 60)).toEqual([]);
    expect(shown).toContain("Round  Attack  Defense  Result   Guard high   medium     low");
    expect(shown).toContain("    2  low     low      block         0.00%    0.00% 100.00%");
    // The transcript has whole lines and none of the help, and Ctrl-D played no round.
    const log = read(cwd, "log");
    expect(log).not.toContain("Reads your habits");
    expect(log).toMatch(/0.00% {2}100.00%\n.*\nyes\nYour choice\? \(high, medium, low\)\n$/s);
  });

  test("narration breaks between words, and a lost classic leads to another scenario", async () => {
    const { cwd, see, answer, rows } = open("play zombie --preset classic --set people=1 --seed 1 --log log", 40);
    await see("Survivors: 0");
    await see("balanced");
    await answer("> ", "change\r");
    await answer("> ", "campaign\r");
    await answer("> ", "2\r");
    await see("Inside: Ada and Bruno.");
    await answer("Your choice?", "\x04");
    await see("exit 0");

    const shown = rows().slice(0, rows().indexOf("exit 0"));
    expect(shown.filter((row) => row.length > 40)).toEqual([]);
    const words = (text) => text.split(/\s+/).join(" ");
    expect(words(shown.join("\n"))).toContain(words(read(cwd, "log").split("Play again?")[0]));
  });

  test("Ctrl-D leaves a game that is telling its story", async () => {
    const cwd = scratchFolder({
      "game.js": gameFile(`{ round: 0, step({ say }) { this.round++; say?.("on ".repeat(99)); }, outcome() {} }`),
    });
    const { see, press } = open(`play ${join(cwd, "game.js")} --no-log`);
    await see("on on");
    press("\x04");
    await see("exit 0");
  });

  test("Ctrl-D isn't lost while nothing listens for keys", async () => {
    const { see, press } = open("play duel --set attacker=human --set rounds=4 --set defender=unskilled --no-log");
    press("\x04");
    await see("exit 0");
  });

  test("the menu starts a game in color, and Ctrl-C leaves a sane terminal and the transcript", async () => {
    const { cwd, see, answer } = open("");
    await answer("Press a key", "b");
    await answer("STARTING GAME", " ");
    await see("\x1b[36m");
    await answer("> ", "\x03");
    await see("exit 130");
    await see(" icanon");
    expect(read(cwd, readdirSync(cwd)[0])).toMatch(/Game over.\n\nPlay Again.*\n$/);
  });
});

test("with no terminal, a bare fairfight prints help", () => {
  expect(fairfight("")).toMatchObject({ status: 0, stdout: expect.stringContaining("Usage: fairfight") });
});
