// The analysis board: its tree, verdicts, comments and marks, and what can be done with a position.

import { readFileSync } from "node:fs";
import {
  api,
  button,
  CLASSIC,
  crossed,
  dialog,
  enter,
  expect,
  hint,
  inspect,
  PHONE,
  playMoves,
  press,
  seat,
  status,
  test,
  wall,
} from "./support.js";
import { createTournament, endTournament, enterPlayers, Puppet, startRound } from "./tournament-support.js";

const boardAt = (moves) => `/analysis?house=five-rooms&moves=${moves}`;
const comment = (page) => page.getByRole("textbox", { name: "A comment on this position" });
const current = (page) => page.locator(".stepper [aria-current]");
const variations = (page) => page.getByRole("group", { name: "Variation" });
const verdicts = (page) => page.getByRole("region", { name: "Verdicts" });

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), enter(page, name)]);
  return file.path();
}

test("variations are kept, walked by keyboard, promoted and deleted, and outlast a reload", async ({
  visit,
}) => {
  const page = await visit(boardAt([1, 4, 8]));
  await expect(crossed(page)).toHaveCount(3);
  for (const other of [2, 3]) {
    await page.keyboard.press("Home");
    await page.keyboard.press("ArrowRight");
    await wall(page, other).press("Enter");
  }
  await expect(variations(page)).toHaveText([/\(2\)/, /\(3\)/]);
  await page.keyboard.press("ArrowUp");
  await expect(current(page)).toContainText("(2)");
  await comment(page).fill("Worth a <b>look</b>");
  await enter(page, "Promote the variation");
  await expect(variations(page)).toHaveText([/\(4\).*\(8\)/, /\(3\)/]);

  await expect(page).toHaveURL(/#0-1-2$/);
  await page.reload();
  await expect(hint(page)).toHaveText("Worth a <b>look</b>");
  await inspect(page, "analysis");
  await enter(page, "Delete from here");
  await enter(dialog(page), "Delete from here");
  await expect(variations(page)).toHaveText([/\(3\)/]);
  await expect(crossed(page)).toHaveCount(1);
});

test("a thumb walks the variations and draws marks, without scrolling away from the board", async ({
  visit,
}) => {
  const page = await visit(`${boardAt([1, 4])}#0-1-2`, PHONE);
  await expect(current(page)).toContainText("(2)");
  await expect(button(page, "Another variation")).toBeInViewport();
  await button(page, "Another variation").tap();
  await expect(current(page)).toContainText("wall 4");
  await button(page, "Draw").tap();
  await page.touchscreen.tap(...(await middleOf(page.locator('[data-wall="8"] .number'))));
  await expect(page.locator(".drawing.hoop.green")).toHaveCount(1);
  await expect(crossed(page)).toHaveCount(2);
  await inspect(page, "analysis-drawing");
});

test("the right button draws an arrow and rubs it out, and a form does the same", async ({ visit }) => {
  const page = await visit(boardAt([1, 4]));
  const from = await middleOf(page.locator(".floor").nth(4));
  const to = await middleOf(page.locator('[data-wall="7"] .number'));
  for (const arrows of [1, 0]) {
    await page.mouse.move(...from);
    await page.mouse.down({ button: "right" });
    await page.mouse.move(...to);
    await page.mouse.up({ button: "right" });
    await expect(page.locator(".drawing.arrow")).toHaveCount(arrows);
  }
  await page.getByText("Marks: 0").click();
  await page.getByRole("combobox", { name: "Mark", exact: true }).selectOption("outside");
  await enter(page, "Red");
  await enter(page, "Draw the mark");
  await expect(page.locator(".drawing.shade.red")).toHaveCount(1);
  await expect(page.getByText("Red: outside")).toBeVisible();
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".drawing")).toHaveCount(0);
});

test("each wall gets its verdict and distance, an estimate says so, and the switch hides them all", async ({
  visit,
}) => {
  const moves = CLASSIC.slice(0, 9);
  const page = await visit(boardAt(moves));
  const analysis = await api(page, "POST", "/analysis", { house_id: "five-rooms", moves });
  await expect(verdicts(page).getByRole("listitem")).toHaveCount(analysis.moves.length);
  await expect(verdicts(page).getByRole("listitem").first()).toHaveText(/wins in \d+proved$/);
  await expect(verdicts(page).getByRole("button", { name: /^2, to B/ })).toContainText("loses in 2");
  const tags = analysis.moves.map(({ winner, plies }) => `${winner === "sheriff" ? "+" : "−"}${plies}`);
  await expect(page.locator(".verdict")).toHaveText(tags);
  await enter(page, "Add the best line");
  await expect(page.locator(".stepper li")).toHaveCount(moves.length + analysis.line.length);
  await page.keyboard.press("v");
  await expect(page.locator(".verdict, .verdicts, .wall.wins, .wall.loses")).toHaveCount(0);
  await expect(status(page)).toHaveText("After move 9");

  await page.goto("/analysis?house=castle");
  await expect(status(page)).toContainText("Estimate");
  await expect(verdicts(page).getByRole("listitem").first()).toHaveText(/may (win|lose)estimate$/);
  await expect(verdicts(page)).toContainText("may be wrong");
});

test("a longer search replaces an estimate with a proof", async ({ visit }) => {
  // This house is proved at once, so the quick answer is made to look like a large one's.
  const prepare = (page) =>
    page.route("**/api/v1/analysis", async (route) => {
      const analysis = await (await route.fetch()).json();
      for (const each of [analysis, ...analysis.moves]) Object.assign(each, { exact: false, plies: null });
      await route.fulfill({ json: analysis });
    });
  const page = await visit(boardAt([1, 4]), { prepare });
  await expect(page.locator(".verdict").first()).toHaveText("−?");
  await press(page, "Search longer");
  await expect(status(page)).toContainText("The Sheriff wins in");
  await expect(verdicts(page)).toContainText("Every verdict here is proved");
  await expect(button(page, "Search longer")).toBeDisabled();
});

test("in a sealed house, moves can be tried and nothing is said of them", async ({ visit, server }) => {
  const organiser = await Puppet.create(server, "Teacher");
  const tournament = await createTournament(organiser);
  await enterPlayers(server, tournament, 2);
  await startRound(organiser, tournament);
  const page = await visit(boardAt([1, 4]));
  await wall(page, 8).press("Enter");
  await expect(crossed(page)).toHaveCount(3);
  await expect(verdicts(page)).toContainText(/being played/);
  await expect(page.locator(".verdict, .wall.wins, .wall.loses")).toHaveCount(0);
  await endTournament(organiser, tournament);
  await page.keyboard.press("ArrowLeft");
  await expect(status(page)).toContainText("wins in");
});

test("on a projector the board is alone, and a verdict is shown only when asked for", async ({ visit }) => {
  const page = await visit(boardAt([1, 4]));
  await expect(page.locator(".verdict").first()).toBeVisible();
  await press(page, "For a projector");
  await expect(page).toHaveURL(/view=projector/);
  await page.reload();
  await expect(status(page)).toHaveText("The Gangster to move");
  await expect(page.locator(".masthead")).toBeHidden();
  await expect(page.locator(".verdict, .wall.loses, .moves")).toHaveCount(0);
  expect((await page.locator(".board").boundingBox()).width).toBe(page.viewportSize().width);
  await inspect(page, "projector");
  await enter(page, "Verdicts");
  await expect(status(page)).toContainText("wins in");
  await wall(page, 8).press("Enter");
  await expect(status(page)).toHaveText("The Sheriff to move");
  await expect(page.locator(".verdict")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(comment(page)).toBeVisible();
});

test("a found line is followed, and a game's variations go to its analysis board and into its record", async ({
  visit,
}) => {
  const players = await seat(visit);
  await playMoves(players, CLASSIC);
  const [, page] = players;
  await enter(page.getByRole("region", { name: "Sheriff" }), "Try again");
  await wall(page, 12).press("Enter");
  await enter(page, "Follow the line");
  await expect(current(page)).toContainText("(12)");
  await page.keyboard.press("End");
  await expect(status(page)).toHaveText("Here the game ends");
  await expect(page.locator(".token.sheriff.won")).toBeVisible();

  await page.getByRole("link", { name: "Analyse and annotate" }).press("Enter");
  await expect(page).toHaveURL(/\/analysis\?game=/);
  await expect(status(page)).toHaveText("Here the game ends");
  await comment(page).fill("So he is caught.");
  await expect(page.getByText("wall 2 threw the win away")).toBeVisible();
  const record = await download(page, "Download the record");
  expect(readFileSync(record, "utf8")).toMatch(/^Catch Me If You Can record 2\n/);

  const reader = await visit("/records");
  await reader.getByLabel("Choose a record").setInputFiles(record);
  await expect(variations(reader)).toContainText("So he is caught.");
});

test("a position in a house that the server lacks is linked to, played on, set as homework and pictured", async ({
  visit,
}) => {
  const record = `Catch Me If You Can record 1
    | # Far away
    | AABBCC
    | DDDEEE
    1. Gangster 1 to A | took 1.000
    Result: unfinished`;
  const page = await visit("/records", { colorScheme: "dark" });
  await page.getByLabel("The record's text").fill(record);
  await press(page, "Open it");
  await expect(crossed(page)).toHaveCount(1);

  const png = readFileSync(await download(page, "Save as a picture"));
  const colours = await page.evaluate(async (bytes) => {
    const painter = new OffscreenCanvas(1600, 1200).getContext("2d");
    painter.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    return [
      [4, 4],
      [300, 200],
    ].map(([x, y]) => [...painter.getImageData(x, y, 1, 1).data]);
  }, Array.from(png));
  // They are the lawn and the first room's floor, in the light theme.
  expect(colours).toEqual([
    [228, 234, 217, 255],
    [255, 246, 220, 255],
  ]);

  await enter(page, "Link to this position");
  const friend = await visit(await dialog(page).getByRole("textbox").inputValue());
  await expect(crossed(friend)).toHaveCount(1);
  await enter(page, "Close");
  await enter(page, "Play on from here");
  await page.getByRole("link", { name: "Two on one device" }).press("Enter");
  await expect(status(page)).toHaveText("The Sheriff to move");
  await page.goBack();
  await enter(page, "Add to homework");
  await expect(page).toHaveURL(/\/homework\/add\?house=.+&moves=1$/);
  const me = await api(page, "GET", "/me");
  const { items } = await api(page, "GET", `/houses?author=${me.id}`);
  expect(items.map(({ name, published }) => [name, published])).toEqual([["Far away", false]]);
});

test("a finished game on one device is reviewed, and an illegal line in a link is refused", async ({
  visit,
}) => {
  const page = await visit(`/local?house=five-rooms&moves=${CLASSIC}`);
  await press(page, "Review");
  await expect(page.getByText("Move 10: the Sheriff's wall 2 threw the win away.")).toBeVisible();
  await page.goto(boardAt([1, 1]));
  await expect(page.getByText("The board shows the start instead.")).toBeVisible();
  await expect(crossed(page)).toHaveCount(0);
});
