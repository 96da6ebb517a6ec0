// The journey: a newcomer's first minute, each kind of stop, the street, and the teacher's view.

import { readFileSync } from "node:fs";
import { makeClass, pupilAt, teacherAt } from "./class-support.js";
import {
  api,
  button,
  crossed,
  expect,
  hint,
  inspect,
  PHONE,
  press,
  resign,
  status,
  test,
  wall,
} from "./support.js";

const STOPS = JSON.parse(readFileSync(new URL("../../src/features/journey/stops.json", import.meta.url)));

const onward = (page) => page.locator("button.onward");
const earned = (page) => page.locator(".earned .filled");
const stopOnStreet = (page, id) => page.locator(`.street a[href="/learn/${id}"]`);

/** Taps the place that the hand points at, as a child would who reads nothing. */
async function followTheHand(page) {
  await expect(page.locator(".cue svg")).toBeVisible();
  await expect(page.locator(".board [aria-disabled]")).toHaveCount(0);
  const { x, y } = await page.locator(".cue > div").evaluate((it) => it.getBoundingClientRect().toJSON());
  await page.touchscreen.tap(x, y);
}

/** Makes the engine's move in the position after `moves`, and adds it to them. */
async function playBest(page, house_id, moves) {
  const { line } = await api(page, "POST", "/analysis", { house_id, moves });
  await wall(page, line[0]).press("Enter");
  moves.push(line[0]);
}

test("a child who reads nothing wins as each side, earns stars, and wins a first game", async ({ visit }) => {
  const page = await visit("/learn/next", PHONE);
  for (const { id, steps } of STOPS.slice(0, 3)) {
    await expect(page).toHaveURL(`/learn/${id}`);
    for (const [index] of steps.entries()) {
      await followTheHand(page);
      await expect(onward(page)).toBeVisible();
      if (id === "two-ways")
        await expect(page.locator(`.token.${["gangster", "sheriff"][index]}.won`)).toBeVisible();
      if (index === steps.length - 1) await expect(earned(page)).toHaveCount(3);
      await onward(page).click();
    }
  }

  await expect(status(page)).toHaveText("Catch the Rookie");
  await inspect(page, "journey-game-stop");
  await press(page, "Play");
  await expect(page).toHaveURL(/\/games\//);
  const address = page.url();
  await page.goto("/learn/next");
  await press(page, "Continue");
  await expect(page).toHaveURL(address);
  const [legal, over] = [page.locator(".wall.legal").first(), page.locator(".callout.over")];
  for (;;) {
    await expect(page.locator(".status", { hasText: "Your turn" }).or(over)).toBeVisible();
    if (await over.isVisible()) break;
    const before = await crossed(page).count();
    await legal.press("Enter");
    await expect.poll(() => crossed(page).count()).toBeGreaterThan(before);
  }
  await expect(earned(page)).toHaveCount(3);
  await page.reload();
  await press(page, "Next stop");
  await expect(page).toHaveURL("/learn/one-move");
});

test("a lost game offers another try at the same stop", async ({ visit }) => {
  const page = await visit("/learn/five-rooms-sheriff");
  await press(page, "Play");
  await wall(page, 9).press("Enter");
  await expect(crossed(page)).toHaveCount(5);
  await resign(page);
  const address = page.url();
  await expect(page.getByRole("img", { name: "Stars: 0 of 3" })).toBeVisible();
  await page.locator(".callout").getByRole("button", { name: "Try again" }).click();
  await expect(page).not.toHaveURL(address);
  await expect(crossed(page)).toHaveCount(3);
});

test("a reload forgets no mistake, and after two the hand helps", async ({ visit }) => {
  const page = await visit("/learn/counting");
  await press(page, "4");
  await expect(hint(page)).toContainText("Not 4.");
  await press(page, "5");
  await press(page, "Next");
  await press(page, "3");
  await expect(onward(page)).toBeVisible();
  await page.reload();
  await wall(page, 13).press("Enter");
  await expect(hint(page)).toContainText("Wall 13 loses");
  await press(page, "Try again");
  await expect(page.locator(".cue svg")).toBeVisible();
  for (const number of [8, 5, 2]) await wall(page, number).press("Enter");
  await expect(earned(page)).toHaveCount(1);
  await press(page, "Try again");
  await expect(hint(page)).toContainText("How many walls has room B?");
  await expect(page.locator(".pips .done")).toHaveCount(0);
});

for (const locale of ["en", "ru"]) {
  test(`every idea can be finished on a phone, with no text cut off: ${locale}`, async ({ visit }) => {
    test.slow();
    const page = await visit("/learn", { ...PHONE, locale, reducedMotion: "reduce" });
    // The pause before each reply would make this test take minutes.
    await page.addInitScript(() => {
      const { setTimeout } = window;
      window.setTimeout = (action, ms) => setTimeout(action, ms <= 1000 ? 0 : ms);
    });
    const isWhole = async (name) =>
      expect.soft(await hint(page).evaluate((it) => it.scrollHeight - it.clientHeight), name).toBeLessThan(3);
    for (const { id, steps } of STOPS.filter(({ kind }) => kind === "idea")) {
      await page.goto(`/learn/${id}`);
      for (const [index, { name, house, moves, task, cue }] of steps.entries()) {
        await expect(page.locator(".pips i").nth(index)).toHaveClass("present");
        await isWhole(name);
        const played = [...moves];
        for (let isSolved = false; !isSolved; ) {
          const judged = page.waitForResponse("**/answers");
          if (task?.count) await press(page, String(task.count.right));
          else if (cue) await wall(page, cue).press("Enter");
          else await playBest(page, house, played);
          const { solved, judgement } = await (await judged).json();
          expect(judgement.correct, name).toBe(true);
          played.push(...judgement.line);
          if (!solved) await expect(crossed(page)).toHaveCount(played.length);
          isSolved = solved;
        }
        await expect(onward(page)).toBeVisible();
        await isWhole(`${name}, done`);
        if (["posts", "watch"].includes(name)) await inspect(page, `journey-${name}-${locale}`);
        if (steps[index + 1]) await onward(page).press("Enter");
      }
      await expect(earned(page)).toHaveCount(3);
    }
    await page.goto("/learn/five-rooms-sheriff");
    await isWhole("a game");
    await page.goto("/learn");
    await expect(page.locator(".street .filled")).toHaveCount(30);
    await inspect(page, `journey-street-${locale}`);
  });
}

test("the street and a stop are drawn from what their pages hold", async ({ visit }) => {
  const page = await visit("/learn", { prepare: (page) => page.route("**/api/v1/**", () => {}) });
  await expect(page.locator(".street a")).toHaveCount(STOPS.length);
  await stopOnStreet(page, "drawbridge").click();
  await expect(page.locator(".wall.legal").first()).toBeAttached();
  await page.goto("/learn/castle-sheriff");
  await expect(button(page, "Play")).toBeVisible();
});

test("what the browser remembered of the course is carried over", async ({ visit }) => {
  const page = await visit("/healthz");
  const solved = ["posts", "unused", "dead-end", "odd-rooms"];
  await page.evaluate((names) => localStorage.setItem("catchme:course", JSON.stringify(names)), solved);
  await page.goto("/learn/course#5");
  await expect(stopOnStreet(page, "counting").locator(".filled")).toHaveCount(1);
  await page.evaluate(() => localStorage.clear());
  await stopOnStreet(page, "parity").click();
  await expect(page.getByRole("img", { name: "Step 2 of 3" })).toBeVisible();
});

test("a teacher watches a pupil's stars arrive", async ({ visit }) => {
  const teacher = await teacherAt(visit, "/healthz");
  const { id, pupils } = await makeClass(teacher, ["Ann"]);
  await teacher.goto(`/classes/${id}`);
  const ann = await pupilAt(visit, pupils[0], "/healthz");
  for (const [step, number] of [3, 7].entries()) {
    await api(ann, "POST", "/journey/stops/two-ways/answers", { step, moves: [number] });
  }
  await expect(teacher.locator(".term tbody td").last()).toHaveText("3");
  await teacher.locator(".term").getByRole("link", { name: "Ann" }).click();
  await expect(teacher.locator(".stop-list li")).toHaveText(["1. Two ways to win"]);
  await inspect(teacher, "journey-pupil");
});
