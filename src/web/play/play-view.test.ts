import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fairfight, ROOT, scratchFolder } from "../../cli/test-runner.js";
import { accessibilityFaults, describeInBrowser, scrollsSideways } from "../testing/browser.js";
import { SLOW_TOSS } from "../testing/coin-game.js";
import { eventually } from "../testing/host.js";

// Without motion the scenes cost the machine little, and they must work that way too.
const STILL = { reducedMotion: "reduce" };
const PHONE = { ...STILL, viewport: { width: 375, height: 700 }, hasTouch: true, colorScheme: "dark" };

const button = (page, name) => page.getByRole("button", { name, exact: true });
const textOf = (page, selector) => page.locator(selector).innerText();

/** What the built command prints for these words and answers. */
function inTerminal(words, answers = [], cwd = ROOT) {
  const input = answers.map((answer) => `${answer}\n`).join("");
  const { stdout, stderr, status } = fairfight(`play ${words} --no-log`, { input, cwd });
  expect(status, stderr).toBe(0);
  return stdout;
}

async function downloaded(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  return readFileSync(await file.path(), "utf8");
}

/** Skips ahead, and gives the heading over the choices that come next. */
async function skip(page) {
  await page.locator(".caption, .guard-chart, .page").first().waitFor();
  // A game that has got there by itself has nothing to skip, and a click would wait for ever.
  await button(page, "Skip").dispatchEvent("click");
  return page.locator(".choices:not(:has([aria-disabled=true])) legend").last().textContent();
}

async function declineAnother(page) {
  await button(page, "no").click();
  await button(page, "New game").waitFor();
}

function draftOf(fight) {
  return `import { defineGame } from "fairfight";
export default defineGame({ name: "mine", outcomes: ["win"],
  start: () => ({ n: 0, ${fight} }),
});`;
}

describeInBrowser("Play", (open) => {
  test("Zombie Attack, set up in the lobby, is the terminal's game, and the link holds it", async () => {
    const page = await open("#play/zombie", STILL);
    await page.getByRole("radio", { name: /balanced/ }).check();
    await page.getByLabel("Seed").fill("7");
    await page.getByLabel("People in CBT").fill("6");
    await page.keyboard.press("Enter");
    expect(await skip(page)).toMatch(/^Play again/);
    await declineAnother(page);

    const expected = inTerminal("zombie --preset balanced --set people=6 --seed 7", ["no"]);
    expect(await downloaded(page)).toBe(expected);
    expect(await textOf(page, ".banner h2")).toBe(expected.includes("You win") ? "Rescued" : "CBT has fallen");
    expect(await page.locator(".roster .living").count()).toBe(Number(/Survivors: (\d+)/.exec(expected)[1]));
    await page.waitForURL(/#play\/zombie\?preset=balanced&seed=7&set\.people=6$/);
  });

  test("the campaign shows each morning's offers and risks, and is played by keys to its end", async () => {
    const page = await open("#play/zombie?preset=campaign&seed=3&set.nights=4&set.foodRunDeath=30%25", STILL);
    await button(page, "Start the siege").click();
    await skip(page);
    expect(await page.getByRole("button", { name: /Food run/ }).innerText()).toMatch(/Send Jonas.*30% risk/s);
    expect(await page.locator(".roster b").allInnerTexts()).toHaveLength(10);
    expect(await accessibilityFaults(page)).toEqual([]);

    const answers = [];
    while (!(await skip(page)).startsWith("Play again")) {
      answers.push(["food", "ammo", "stay"][answers.length % 3]);
      await page.keyboard.press(answers.at(-1)[0]);
    }
    await declineAnother(page);
    const words = "zombie --preset campaign --set people=10 --set nights=4 --set foodRunDeath=30% --seed 3";
    expect(await downloaded(page)).toBe(inTerminal(words, [...answers, "no"]));
  });

  test("a siege of 1,000 people fits a phone, and its transcript turns back page by page", async () => {
    const page = await open("#play/zombie?seed=1&set.people=1000&set.food=100000&set.nights=1000", PHONE);
    await button(page, "Start the siege").tap();
    await page.getByText("and 991 more").waitFor();
    await skip(page);
    await declineAnother(page);
    const words = "zombie --preset classic --set people=1000 --set food=100000 --set nights=1000 --seed 1";
    const expected = inTerminal(words, ["no"]);
    expect(await downloaded(page)).toBe(expected);

    const lines = expected.split("\n").slice(0, -1);
    const shown = () => page.getByRole("log").locator("p").allTextContents();
    expect(await shown()).toEqual(lines.slice(-400));
    await button(page, "Earlier").tap();
    expect(await shown()).toEqual(lines.slice(-800, -400));
    expect(await scrollsSideways(page)).toBe(false);
  });

  test("Mario jumps only when a key is pressed, and plays again", async () => {
    const page = await open("#play/barrel?seed=1", STILL);
    await page.getByLabel("Speed").selectOption("16");
    await button(page, "Start the chase").focus();
    await page.keyboard.press("Enter");
    const expected = inTerminal("barrel --seed 1", ["yes", "no"]);
    const canJump = page.locator(".jump[aria-disabled=false]");
    await canJump.waitFor();
    expect(await page.getByRole("log").innerText()).not.toContain("Random movement");
    expect(await accessibilityFaults(page)).toEqual([]);

    for (const [index, game] of expected.split("Play Again?").slice(0, 2).entries()) {
      for (const _ of game.match(/Random movement/g)) {
        await canJump.waitFor();
        await page.keyboard.press("Space");
      }
      expect(await textOf(page, ".banner h2")).toBe(game.includes("Gorilla is hit") ? "Mario wins" : "Flattened");
      await page.keyboard.press(index === 0 ? "y" : "n");
    }
    await button(page, "New game").waitFor();
    expect(await downloaded(page)).toBe(expected);
  });

  test("Step moves along a track of 1,000 with Mario in sight", async () => {
    const page = await open("#play/barrel?seed=2&set.mario=900&set.barrel=1000", PHONE);
    await button(page, "Step").tap();
    await page.getByRole("log").getByText("STARTING GAME").waitFor();
    for (let step = 0; step < 3; step++) await button(page, "Step").tap();
    expect(await page.locator(".art").getAttribute("aria-label")).toContain("Mario at 897");
    const { x, width } = await page.locator(".mario").boundingBox();
    expect(x > 0 && x + width < 375).toBe(true);

    await button(page, "Replay").tap();
    await page.getByRole("log").getByText("PLAYING MOVE 3").waitFor({ state: "detached" });
    await skip(page);
    await declineAnother(page);
    expect(await downloaded(page)).toBe(inTerminal("barrel --set mario=900 --set barrel=1000 --seed 2", ["no"]));
  });

  test("the duel takes strikes by key and by touch, and shows the expert's reading", async () => {
    const page = await open("#play/duel?seed=5&set.rounds=21", PHONE);
    await page.getByRole("radio", { name: /expert/ }).check();
    await button(page, "Fight it yourself").tap();
    await page.locator("[data-voice=decision]").waitFor({ state: "attached" });
    const strikes = Array.from({ length: 21 }, (_, round) => ["high", "medium", "low"][round % 3]);
    for (const [round, strike] of strikes.entries()) {
      if (round === 20) expect(await textOf(page, ".reading")).toContain("You repeat every 3 rounds");
      if (strike === "medium") await button(page, strike).tap();
      else await page.keyboard.press(strike === "high" ? "h" : "ArrowDown");
      await page.getByText(`Round ${round + 1} of 21`).waitFor();
    }
    await button(page, "New game").waitFor();

    const expected = inTerminal("duel --set rounds=21 --set attacker=human --set defender=expert --seed 5", strikes);
    expect(await downloaded(page)).toBe(expected);
    expect(await textOf(page, ".banner h2")).toBe("The defender wins");
    const hidden = await page.getByRole("log").evaluate((log) => log.scrollHeight - log.scrollTop - log.clientHeight);
    expect(hidden).toBeLessThan(2);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await scrollsSideways(page)).toBe(false);
  });

  test("a watched mix of 100 rounds charts the defender adapting", async () => {
    const page = await open("#play/duel?seed=2&set.rounds=100", STILL);
    await page.getByRole("slider", { name: /low/ }).fill("100");
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, "Watch the mix").click();
    expect(await skip(page)).toBe("Game over");

    const words = "duel --set rounds=100 --set high=0 --set medium=0 --set low=1 --set defender=adaptive --seed 2";
    expect(await downloaded(page)).toBe(inTerminal(words));
    // A third through the warm-up, and then every strike that it has seen was low.
    const lows = await page
      .locator(".guard-rounds [data-height=low]")
      .evaluateAll((bands) => bands.map((band) => Math.round(Number.parseFloat(band.style.height))));
    expect(lows).toEqual([33, 33, 33, ...Array(97).fill(100)]);
  });

  test("a user's game is narrated with choice buttons, against a solved rival", async () => {
    const page = await open("#play/draft?seed=5&set.target=20", {
      ...STILL,
      draft: readFileSync(join(ROOT, "examples/pig.ts"), "utf8"),
    });
    await button(page, "Start the game").click();
    const answers = [];
    while ((await skip(page)) !== "Game over") {
      answers.push(answers.length % 3 === 2 ? "hold" : "roll");
      await button(page, answers.at(-1)).click();
    }
    expect(answers.length).toBeGreaterThan(0);
    expect(await downloaded(page)).toBe(inTerminal("examples/pig.ts --set target=20 --seed 5", answers));
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("a user's questions, choices and lines stay text, and each choice can show its odds", async () => {
    const markup = "<img src=x onerror=alert(1)>";
    const draft = `import { defineGame } from "fairfight";
export default defineGame({
  name: "bet",
  outcomes: ["win", "lose"],
  async setup({ ask, say }) { say("Hello, " + (await ask("<b>Name?</b>", { help: "<b>Any</b> will do." }))); return {}; },
  start: () => ({
    end: undefined,
    choices: () => ["${markup}", "safe"],
    step({ dice, choice, say }) {
      this.end = dice.chance(choice === "safe" ? 0.75 : 0.25) ? "win" : "lose";
      say?.("You took " + choice, { tone: "good", unpostable() {} });
    },
    outcome() { return this.end; },
  }),
});`;
    const page = await open("#play/draft?seed=1", { ...STILL, draft });
    await page.getByLabel("Show each choice's odds").check();
    await button(page, "Start the game").click();
    await page.getByText("<b>Any</b> will do.").waitFor();
    await page.getByLabel("<b>Name?</b>").fill("<i>Al</i>");
    await page.keyboard.press("Enter");
    await page.locator(".choice-odds").first().waitFor();
    const odds = await page.locator(".choice-odds").allInnerTexts();
    expect(odds).toEqual([expect.stringMatching(/win: 25(\.0+)?%$/), expect.stringMatching(/win: 75.*best/)]);
    await page.getByRole("button", { name: markup }).click();
    expect(await skip(page)).toBe("Game over");
    expect(await textOf(page, ".page .latest")).toBe(`You took ${markup}`);
    expect(await page.locator(".theater :is(img, b, i)").count()).toBe(0);
    const folder = scratchFolder({ "bet.ts": draft });
    expect(await downloaded(page)).toBe(inTerminal("bet.ts --seed 1", ["<i>Al</i>", markup], folder));
  });

  test("a game with secrets seats you where you pick, and shows your view and nothing more", async () => {
    const draft = `import { defineGame } from "fairfight";
export default defineGame({ name: "notes", outcomes: ["ann", "bob", "cy"],
  start: (_, dice) => ({ notes: ["ann", "bob", "cy"].map((name) => name + "-note-" + dice.roll("d6")), turn: 0,
    toMove() { return ["ann", "bob", "cy"][this.turn]; },
    view(seat) { return { note: this.notes.find((note) => note.startsWith(seat)), turn: this.turn }; },
    choices() { return ["-keeps", "-burns"].map((deed) => this.toMove() + deed); },
    step({ say }) { this.turn++; say?.("A note is dealt with."); },
    outcome() { return this.turn === 3 ? "cy" : undefined; } }),
});`;
    const page = await open("#play/draft?seed=1&rival=random", { ...PHONE, draft });
    await page.getByLabel("Your seat").selectOption("bob");
    await button(page, "Start the game").click();
    expect(await skip(page)).toBe("Your choice");
    expect(await textOf(page, ".in-sight")).toMatch(/^note\sbob-note-\d\sturn\s1$/);
    expect(page.url()).toContain("seat=bob");
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await scrollsSideways(page)).toBe(false);

    await page.reload();
    await page.getByRole("button", { name: "bob-burns" }).click();
    await button(page, "New game").waitFor();
    expect(await textOf(page, ".theater")).not.toMatch(/(ann|cy)-/);
    const folder = scratchFolder({ "notes.ts": draft });
    expect(await downloaded(page)).toBe(
      inTerminal("notes.ts --seed 1 --rival random --seat bob", ["bob-burns"], folder),
    );
  });

  test("a fault in a user's game is shown at its line, after what it had said", async () => {
    const draft = draftOf(`outcome() {}, step({ say }) { this.n++; say?.("Turn " + this.n);
      if (this.n === 2) throw new Error("Out of cheese"); }`);
    const page = await open("#play/draft", { ...STILL, draft });
    await button(page, "Start the game").click();
    expect(await skip(page)).toBe("The game stopped");
    expect(await page.getByRole("alert").innerText()).toMatch(/^Line 4: .*Out of cheese/s);
    expect(await downloaded(page)).toBe("Turn 1\nTurn 2\n");
  });

  test("a step that takes days can be stopped", async () => {
    const page = await open("#play/draft", {
      ...STILL,
      draft: draftOf("outcome() {}, step() { for (let lap = 0; lap < 1e15; lap++); }"),
    });
    await button(page, "Start the game").click();
    await page.getByRole("link", { name: "Balance" }).click();
    await page.getByRole("region", { name: "Still working" }).getByText("Play for mine").waitFor();
    await page.goBack();
    await page.locator(".scene").getByRole("button", { name: "Stop" }).click();
    await button(page, "Go on").waitFor();
    await eventually(() => page.workers().length).toBe(0);
    await button(page, "New game").click();
    await button(page, "Start the game").waitFor();
  });

  test("a reload solves no hints for past decisions, and a game outlasts Stop", async () => {
    // Only the solver finds the thirty choices that lead to the step that takes days.
    const draft = draftOf(`choices: () => ["walk", "run"], outcome() { return this.n < 0 ? "win" : undefined; },
      step({ choice, say }) { say?.("Day " + this.n);
        this.n = (choice === "walk") === (this.n % 3 === 0) ? this.n + 1 : -1;
        if (this.n === 30) ${SLOW_TOSS} }`);
    const page = await open("#play/draft?seed=3", { ...STILL, draft });
    await button(page, "Start the game").click();
    await button(page, "walk").click();
    await page.locator("[data-voice=answer]").waitFor();
    await skip(page);
    const sofar = await downloaded(page);
    // As if the odds had been shown all along, without waiting for them.
    await page.addInitScript(() => {
      for (const key of Object.keys(sessionStorage))
        sessionStorage[key] = sessionStorage[key].replaceAll('"hints":false', '"hints":true');
    });
    await page.reload();
    await page.locator("[data-voice=answer]").waitFor();
    await button(page, "Stop").click();
    await button(page, "Go on without the odds").click();
    expect(await skip(page)).toBe("Your choice");
    expect(await downloaded(page)).toBe(sofar);
  });

  test("a double click is one choice, and the other seats play as was picked in Balance", async () => {
    const draft = `import { defineGame } from "fairfight";
export default defineGame({ name: "calls", outcomes: ["ann", "bob", "cy"],
  strategies: { shy: () => "pass", loud: () => "call" },
  start: () => ({ turn: 0,
    toMove() { return ["ann", "bob", "cy"][this.turn % 3]; },
    choices: () => ["wait", "pass", "call"],
    step({ choice, say }) { say?.(this.toMove() + ": " + choice); this.turn++; },
    outcome() { return this.turn === 6 ? "cy" : undefined; } }),
});`;
    const page = await open("#play/draft?strategy=shy&strategy.ann=loud&strategy.cy=loud", { ...STILL, draft });
    await page.getByText("loud as cy, and otherwise shy").waitFor();
    await button(page, "Start the game").click();
    await skip(page);
    await button(page, "wait").click();
    await page.locator("[data-voice=answer]").waitFor();
    await skip(page);
    // The second click of a pair, once the next decision is open.
    await button(page, "wait").dispatchEvent("click", { detail: 2 });
    await button(page, "pass").click();
    await page.locator("[data-voice=answer]").nth(1).waitFor();
    expect(await skip(page)).toBe("Game over");
    const turns = (await downloaded(page)).match(/^(ann|bob|cy): \w+$/gm);
    expect(turns).toEqual(["ann: wait", "bob: pass", "cy: call", "ann: pass", "bob: pass", "cy: call"]);
  });

  test("a campaign outlasts a change of rules and a reload, and its transcript outlasts its end", async () => {
    const page = await open("#play/zombie?preset=campaign&seed=3&set.nights=4", STILL);
    await button(page, "Start the siege").click();
    await skip(page);
    await page.keyboard.press("f");
    await page.locator("[data-voice=answer]").waitFor();
    await skip(page);
    const sofar = await downloaded(page);

    await page.getByRole("link", { name: "Balance" }).click();
    await page.getByRole("slider", { name: "nights" }).fill("2");
    await page.getByRole("link", { name: "Play these rules" }).click();
    await page.getByText("This game goes on under earlier settings: nights was 4").waitFor();
    await page.reload();
    await page.locator(".plans").waitFor();
    expect(await downloaded(page)).toBe(sofar);

    const answers = ["food"];
    while (!(await skip(page)).startsWith("Play again")) {
      answers.push("stay");
      await page.keyboard.press("s");
    }
    await page.keyboard.press("n");
    await button(page, "New game").waitFor();
    await page.keyboard.press("n");
    await button(page, "New game").click();
    await button(page, "Start the siege").waitFor();
    const words = "zombie --preset campaign --set people=10 --set nights=4 --seed 3";
    expect(await downloaded(page)).toBe(inTerminal(words, [...answers, "no"]));
  });

  test("keys reach the game after a click on Replay or Speed, and after Enter in Seed", async () => {
    const page = await open("#play/barrel?seed=1", STILL);
    await page.getByLabel("Speed").selectOption("16");
    await button(page, "Start the chase").click();
    const moved = page.getByRole("log").getByText("Random movement");
    for (const key of ["Space", "ArrowUp"]) {
      await button(page, "Replay").click();
      await moved.waitFor({ state: "detached" });
      await page.locator(".jump[aria-disabled=false]").waitFor();
      if (key === "ArrowUp")
        await page
          .getByLabel("Speed")
          .locator("..")
          .click({ position: { x: 5, y: 15 } });
      await page.keyboard.press(key);
      await moved.waitFor();
    }
    expect(await page.getByLabel("Speed").inputValue()).toBe("16");

    await page.getByRole("link", { name: "Duel" }).click();
    await button(page, "Fight it yourself").click();
    await page.getByLabel("Seed").fill("8");
    await page.keyboard.press("Enter");
    await page.waitForURL(/seed=8/);
    await page.keyboard.press("h");
    await page.getByText("The defender's chances in round 1").waitFor();
  });

  test("a Space too many at Mario's last jump presses no control", async () => {
    const page = await open("#play/barrel?seed=1&set.jumpChance=1", STILL);
    await page.getByLabel("Speed").selectOption("16");
    await button(page, "Start the chase").click();
    await button(page, "Replay").click();
    await page.locator(".jump[aria-disabled=false]").waitFor();
    await page.keyboard.press("Space");
    await page.getByText("Mario wins").waitFor();
    await button(page, "Replay").focus();
    await page.keyboard.press("Space");
    await declineAnother(page);
    expect(await downloaded(page)).toBe(inTerminal("barrel --set jumpChance=1 --seed 1", ["no"]));
  });

  test("a bad seed starts no game", async () => {
    const page = await open("#play/barrel", STILL);
    await page.getByLabel("Seed").fill("lucky");
    for (const name of ["Start the chase", "Start the chase", "Run"]) await button(page, name).click();
    await page.getByRole("alert").waitFor();
    expect(await page.locator(".gauges").count()).toBe(0);
  });

  test("on a phone, ten survivors are in the picture, and the duel's table and ending hide nothing", async () => {
    const page = await open("#play/zombie?seed=1", PHONE);
    const boxes = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    await button(page, "Start the siege").waitFor();
    const [stage] = await boxes(".stage");
    const survivors = await boxes(".fighter, .waiting");
    expect(survivors.filter(({ left }) => left >= stage.left)).toHaveLength(10);

    await page.goto(new URL("#play/duel?seed=2&set.defender=expert", page.url()).href);
    await button(page, "Watch the mix").tap();
    await skip(page);
    const [banner] = await boxes(".banner");
    for (const fighter of await boxes(".attacker, .defender")) {
      expect(banner.bottom <= fighter.top || banner.top >= fighter.bottom).toBe(true);
    }
    expect(await page.getByRole("log").evaluate((log) => log.scrollWidth - log.clientWidth)).toBe(0);
  });

  test("bad settings get a message and start nothing", async () => {
    const page = await open("#play/zombie?set.hordeMin=60", STILL);
    await page.getByLabel("People in CBT").fill("lots");
    await page.keyboard.press("Enter");
    expect(await page.getByRole("alert").innerText()).toContain('not "lots"');
    expect(await textOf(page, ".changed-rules code")).toBe("hordeMin=60");
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.getByLabel("People in CBT").fill("3");
    await page.keyboard.press("Enter");
    await page.getByText("hordeMin (60) can't be more than hordeMax (50).").waitFor();
  });
});
