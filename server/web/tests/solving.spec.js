// Puzzles, homework and the course.

import { readFileSync } from "node:fs";
import {
  api,
  button,
  CLASSIC,
  crossed,
  dialog,
  expect,
  guest,
  hint,
  hold,
  inspect,
  PASSWORD,
  PHONE,
  playMoves,
  press,
  register,
  seat,
  status,
  test,
  wall,
} from "./support.js";

const CHAPTERS = JSON.parse(readFileSync(new URL("../assets/course.json", import.meta.url)));
const EXERCISES = CHAPTERS.flatMap(({ exercises }) => exercises);

/**
 * Easy puzzles, each with its solution and a wrong first wall. They are fetched without a token, so that no
 * player has seen the solutions.
 */
async function easyPuzzles(server, count) {
  const ask = async (path, body) =>
    (
      await fetch(`${server.url}/api/v1${path}`, body && { method: "POST", body: JSON.stringify(body) })
    ).json();
  const { items } = await ask(`/puzzles?grade=easy&role=sheriff&limit=${count}`);
  const know = async (puzzle) => {
    const { line } = await ask(`/puzzles/${puzzle.id}/solution`, {});
    const { moves } = await ask("/analysis", { house_id: puzzle.house_id, moves: puzzle.moves });
    return { ...puzzle, line, wrong: moves.find(({ winner }) => winner !== puzzle.role).wall };
  };
  return Promise.all(items.map(know));
}

async function win(page, line) {
  for (const [index, number] of line.entries()) {
    if (index % 2) await expect(page.locator(`.wall.used[data-wall="${number}"]`)).toBeAttached();
    else await wall(page, number).click();
  }
  await expect(page.locator(".callout.over")).toBeVisible();
}

const figure = (page, name) => page.locator(`.progress .${name} dd`);
const link = (page, name) => page.getByRole("link", { name, exact: true });

test("a puzzle's next move can be tapped before the reply has come", async ({ visit, server }) => {
  const { id, line } = (await easyPuzzles(server, 10)).find((puzzle) => puzzle.line.length > 2);
  const page = await visit(`/puzzles/${id}`);
  const { first } = await hold(page, "**/moves");
  await wall(page, line[0]).click();
  await page.getByRole("button", { name: `Premove by wall ${line[2]},` }).click();
  await expect(page.locator(".wall.premove")).toHaveCount(1);
  await (await first).continue();
  await expect(page.locator(`.wall.used[data-wall="${line[2]}"]`)).toBeAttached();
});

test("a wrong move is refuted on the board, and a win after the solution does not count", async ({
  visit,
  server,
}) => {
  const [{ id, moves, line, wrong }] = await easyPuzzles(server, 1);
  const page = await visit(`/puzzles/${id}`);
  await wall(page, wrong).click();
  await expect(status(page)).toContainText(`Wall ${wrong} loses`);
  await page.keyboard.press("End");
  await expect(hint(page)).toContainText("The Gangster escapes");
  await expect(figure(page, "rating")).toContainText("−");
  await inspect(page, "refuted");
  await press(page, "Try again");
  await expect(wall(page, wrong)).toHaveAccessibleName(/loses$/);

  await press(page, "Show the solution");
  await expect(crossed(page)).toHaveCount(moves.length + line.length, { timeout: 20_000 });
  await press(page, "One move back");
  await expect(crossed(page)).toHaveCount(moves.length + line.length - 1);
  await page.keyboard.press("Home");
  await expect(crossed(page)).toHaveCount(moves.length);
  await page.reload();
  await expect(hint(page)).toContainText("for practice");
  await win(page, line);
  await expect(hint(page)).toContainText("Only a first try counts");
  await expect(figure(page, "solved")).toHaveText(/^0 of/);
});

test("a device's puzzles are carried over, and progress follows its player", async ({ visit, server }) => {
  const [old, fresh] = await easyPuzzles(server, 2);
  await register(await visit("/account"), "Fox");
  const phone = await visit("/healthz", PHONE);
  await phone.evaluate((id) => localStorage.setItem("catchme:puzzles", JSON.stringify([id, "gone"])), old.id);
  await phone.route("**/me/puzzles", (route) => route.abort(), { times: 1 });
  await phone.goto(`/puzzles/${fresh.id}`);
  await expect(phone.locator("#notices")).toContainText("kept for your next visit");
  await phone.reload();
  await expect(figure(phone, "solved")).toHaveText(/^1 of/);
  await win(phone, fresh.line);
  await expect(figure(phone, "rating")).toContainText("+");
  await inspect(phone, "solved-phone");
  await api(phone, "POST", "/sessions", { name: "Fox", password: PASSWORD, bring_guest: true });

  const prepare = (page) => api(page, "POST", "/sessions", { name: "Fox", password: PASSWORD });
  const laptop = await visit("/puzzles/daily", { prepare });
  await expect(hint(laptop)).toContainText("Today's puzzle");
  for (const [name, value] of [
    ["solved", /^2 of/],
    ["streak", "1"],
    ["days", "1"],
  ])
    await expect(figure(laptop, name)).toHaveText(value);
});

test("a role and a theme are chosen and remembered, and a choice that nothing fits is explained", async ({
  visit,
}) => {
  const page = await visit("/puzzles");
  await page.getByLabel("Role").selectOption("gangster");
  await expect(status(page)).toHaveText("The Gangster to move and win");
  await page.getByLabel("Theme").selectOption("chase");
  await expect(hint(page)).toContainText("No puzzle has");
  await page.goto("/puzzles");
  await expect(page.getByLabel("Theme")).toHaveValue("chase");
  await expect(page).toHaveURL(/puzzles\/\w+$/);
  const before = page.url();
  await page.getByLabel("Role").selectOption("sheriff");
  await expect(page).not.toHaveURL(before);
  await expect(status(page)).toHaveText("The Sheriff to move and win");
  await press(page, "Show the solution");
  await expect(page.locator(".facts")).toContainText("The chase");
});

test("homework is gathered, done, marked, downloaded and printed", async ({ visit, server }) => {
  test.slow();
  const players = await seat(visit);
  await playMoves(players, CLASSIC);
  await expect(hint(players[1])).toHaveText(/escapes/);
  const game = players[0].url().match(/games\/(\w+)/)[1];
  await players[1].close();

  const author = players[0];
  await author.goto(`/homework/add?game=${game}&ply=8`);
  await author.getByLabel("The set's name").fill("<b>Week one</b>");
  await press(author, "Add");
  await expect(author.getByRole("alert")).toContainText("no win to find");
  await press(author, "One move forward");
  await button(author, "Add").dblclick();
  await expect(link(author, "<b>Week one</b>")).toBeVisible();
  await inspect(author, "assign");
  await link(author, "<b>Week one</b>").click();
  await press(author, "Add puzzles");
  for (const count of [2, 3]) {
    await button(dialog(author), "Add").first().click();
    await expect(dialog(author)).toContainText(`${count} tasks`);
  }
  await inspect(author, "picker");
  await press(author, "Done");
  await expect(author.getByAltText("QR code of the link")).not.toHaveJSProperty("naturalWidth", 0);
  const address = await author.getByLabel("The set's link").inputValue();

  const pupil = await visit(address, { ...PHONE, colorScheme: "dark" });
  await pupil.getByLabel("Your name").fill("Anna");
  await inspect(pupil, "start-phone");
  await press(pupil, "Start");
  await wall(pupil, 2).click();
  await expect(hint(pupil)).toContainText("The Gangster escapes");
  await press(pupil, "Try again");
  await win(pupil, [12, 2, 15, 3, 7]);
  await inspect(pupil, "task-phone");
  await press(pupil, "Next task");
  await expect(hint(pupil)).toContainText("Task 2 of 3");
  await press(pupil, "Show the solution");
  await button(dialog(pupil), "Show the solution").click();
  await expect(status(pupil)).toHaveText("The solution");
  await pupil.goto(address);
  await expect(pupil.getByText("Solved: 1 of 3")).toBeVisible();
  await inspect(pupil, "set-phone");
  await pupil.goto(`${address}/sheet`);
  await expect(pupil.locator("figure")).toHaveCount(3);
  await expect(pupil.locator(".answers")).toHaveCount(0);

  await expect(author.getByRole("row", { name: /Anna/ })).toContainText(/solved, wall 2.*saw the solution/, {
    timeout: 20_000,
  });
  await inspect(author, "set");
  const [download] = await Promise.all([
    author.waitForEvent("download"),
    link(author, "Download as CSV").click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toContain("Anna,,1,solved,wall 2,saw the solution,,,");
  const path = new URL(address).pathname;
  for (const { id } of await easyPuzzles(server, 9))
    await api(author, "POST", `${path}/tasks`, { puzzle_id: id });
  await link(author, "Print").click();
  await expect(author.locator("figure").first()).toBeVisible();
  await expect(author.locator(".answers")).toHaveCount(0);
  await author.getByLabel("With the answers").check();
  await expect(author.locator(".answers li").first()).toContainText("Any of walls 12, 15.");
  await inspect(author, "worksheet");
  const paper = await author.pdf({
    format: "A4",
    margin: { top: "1cm", bottom: "1cm", left: "1cm", right: "1cm" },
    path: process.env.SHOTS && `${process.env.SHOTS}/worksheet.pdf`,
  });
  // Twelve positions take three pages, and the answers a fourth.
  expect(paper.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(4);

  await author.setViewportSize(PHONE.viewport);
  await author.emulateMedia({ colorScheme: "dark" });
  await author.goto(address);
  await press(author, "Remove task 1");
  await button(dialog(author), "Remove").click();
  await expect(author.getByRole("row", { name: /Anna/ })).not.toContainText("wall 2");
  await inspect(author, "set-author-phone");
  await author.goto("/homework");
  await expect(author.locator(".set-row")).toHaveCount(1);
  await inspect(author, "homework-phone");
});

test("a link that names no position says why", async ({ visit }) => {
  const page = await guest(visit, "Fox", "/homework/add?game=nothing&ply=3");
  await expect(page.getByText("There is no such game.")).toBeVisible();
  await page.goto("/homework/add?game=nothing&ply=-1");
  await expect(page.getByText("A task needs either")).toBeVisible();
});

for (const [locale, next, retry] of [
  ["en", "Next", "Try again"],
  ["ru", "Дальше", "Ещё раз"],
]) {
  test(`the course can be finished on a phone, with no text cut off: ${locale}`, async ({ visit }) => {
    test.slow();
    const page = await visit("/learn/course#3", { ...PHONE, locale });
    const isWhole = async (name) =>
      expect.soft(await hint(page).evaluate((it) => it.scrollHeight - it.clientHeight), name).toBeLessThan(3);
    await wall(page, 13).click();
    await expect(crossed(page)).toHaveCount(9);
    await press(page, retry);
    await page.goto("/learn/course#1");
    await press(page, "4");
    await expect(page.locator(".task")).toContainText("4.");
    for (const [index, { name, moves, choices, right }] of EXERCISES.entries()) {
      await expect(page.locator(".chapters a").nth(index)).toHaveAttribute("aria-current");
      await expect(crossed(page)).toHaveCount(moves.length);
      await isWhole(name);
      await (choices ? button(page, String(right[0])) : wall(page, right[0])).click();
      await expect(page.locator(".callout.over")).toBeVisible();
      await page.keyboard.press("End");
      await isWhole(`${name}, done`);
      if (["posts", "deeper"].includes(name)) await inspect(page, `course-${name}-${locale}`);
      if (EXERCISES[index + 1]) await press(page, next);
    }
    await page.reload();
    await expect(page.locator(".chapters .solved")).toHaveCount(EXERCISES.length);
  });
}
