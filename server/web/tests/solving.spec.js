// Puzzles and homework.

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

/** Asks without a token, so that no player has seen a solution. */
const ask = async (server, path, body) =>
  (await fetch(`${server.url}/api/v1${path}`, body && { method: "POST", body: JSON.stringify(body) })).json();

/** A puzzle, with its solution and a wrong first wall. */
async function know(server, puzzle) {
  const { line } = await ask(server, `/puzzles/${puzzle.id}/solution`, {});
  const { moves } = await ask(server, "/analysis", { house_id: puzzle.house_id, moves: puzzle.moves });
  return { ...puzzle, line, wrong: moves.find(({ winner }) => winner !== puzzle.role).wall };
}

/** Easy puzzles that take the Sheriff more than one move. */
async function easyPuzzles(server, count) {
  const { items } = await ask(server, "/puzzles?grade=easy&role=sheriff&theme=chase&limit=100");
  const longer = items.filter(({ depth }) => depth > 2).slice(0, count);
  return Promise.all(longer.map((puzzle) => know(server, puzzle)));
}

async function win(page, line) {
  for (const [index, number] of line.entries()) {
    if (index % 2) await expect(page.locator(`.wall.used[data-wall="${number}"]`)).toBeAttached();
    else await wall(page, number).click();
  }
  await expect(page.locator(".callout.won")).toBeVisible();
}

const figure = (page, name) => page.locator(`.progress .${name} dd`);
const link = (page, name) => page.getByRole("link", { name, exact: true });

test("a puzzle's next move can be tapped before the reply has come", async ({ visit, server }) => {
  const [{ id, line }] = await easyPuzzles(server, 1);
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
  await expect(page.locator(".callout.lost")).toBeVisible();
  await page.keyboard.press("End");
  await expect(hint(page)).toContainText("The Gangster escapes");
  await expect(figure(page, "rating")).toContainText("−");
  await inspect(page, "refuted");
  await press(page, "Try again");
  await expect(wall(page, wrong)).toHaveAccessibleName(/, loses/);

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
  await expect(link(laptop, "Today")).toHaveAttribute("aria-current", "page");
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
  await expect(status(page)).toContainText("Escape the Sheriff in 2 moves");
  await page.getByLabel("Theme").selectOption("chase");
  await expect(hint(page)).toContainText("No puzzle has");
  await page.goto("/puzzles");
  await expect(page.getByLabel("Theme")).toHaveValue("chase");
  await expect(page).toHaveURL(/puzzles\/\w+$/);
  const before = page.url();
  await page.getByLabel("Role").selectOption("sheriff");
  await expect(page).not.toHaveURL(before);
  await expect(status(page)).toContainText("Catch the Gangster in");
  await press(page, "Show the solution");
  await expect(page.locator(".facts")).toContainText("The chase");
});

test("today's puzzle is that of the reader's own date, and the next page holds it", async ({
  visit,
  server,
}) => {
  // At any time, one of these has another date than UTC.
  for (const [timezoneId, minutes] of [
    ["Etc/GMT+12", -720],
    ["Pacific/Kiritimati", 840],
  ]) {
    const { puzzle } = await ask(server, `/puzzles/daily?utc_offset=${minutes}`);
    const page = await visit("/puzzles/daily", { timezoneId });
    await win(page, (await know(server, puzzle)).line);
    await expect(figure(page, "days")).toHaveText("1");
    const asked = [];
    page.on("request", (request) => request.url().includes("/api/v1/puzzles") && asked.push(request.url()));
    await page.reload();
    await expect(link(page, "Today: solved")).toBeVisible();
    expect(asked).toEqual([]);
    await page.close();
  }
});

/** The puzzle that the reader's run has reached, once it is on the board. */
async function puzzleOfRun(page, server) {
  await expect(status(page)).toContainText("Catch the Gangster");
  return know(server, (await api(page, "GET", "/puzzles/run")).run.puzzle);
}

test("a run scores, outlasts a reload, and ends with the missed puzzles", async ({ visit, server }) => {
  const page = await visit("/puzzles", PHONE);
  await expect(status(page)).toContainText("Catch the Gangster in 1 move");
  await link(page, "3-minute run").click();
  await expect(page.locator(".run-rules")).toBeVisible();
  await inspect(page, "run-rules-phone");
  await button(page, "Start").dblclick();
  // The puzzle is drawn at random. If its wall lies where the button was, a quick click is a double tap's half.
  await wall(page, (await puzzleOfRun(page, server)).line[0]).press("Enter");
  await expect(page.locator(".run-score")).toHaveText("Solved1");
  const missed = await puzzleOfRun(page, server);
  await inspect(page, "run-phone");
  await wall(page, missed.wrong).click();
  await expect(page.getByRole("timer")).toHaveText(/^([01]:|2:[0-4]|2:50)/);

  await page.reload();
  await expect(page.locator(".run-score")).toHaveText("Solved1");
  await expect(page.getByRole("timer")).toHaveText(/^([01]:|2:[0-4]|2:50)/);
  await press(page, "End the run");
  await expect(page.locator(".callout.won")).toContainText("A new record!");
  await inspect(page, "run-result-phone");
  await expect(page.getByRole("link", { name: "Analyse" })).toHaveCount(2);
  await page.locator(".cards .card").click();
  await expect(page).toHaveURL(new RegExp(`/puzzles/${missed.id}$`));
  await win(page, missed.line);
  await expect(figure(page, "solved")).toHaveText(/^1 of/);
  await page.goBack();
  await expect(hint(page)).toHaveText("1 puzzle solved.");
  await press(page, "Run again");
  await expect(page.locator(".run-bar")).toContainText("best 1");
});

test("a run ends by itself when its time is up", async ({ visit, server }) => {
  const page = await guest(visit, "Fox", "/puzzles/run");
  await expect(button(page, "Start")).toBeVisible();
  // Misses take the clock down to its last 20 seconds.
  let run = await api(page, "POST", "/puzzles/run");
  while (run.ms_left > 20_000) {
    const { id, wrong } = await know(server, run.puzzle);
    ({ run } = await api(page, "POST", "/puzzles/run/moves", { puzzle_id: id, moves: [wrong] }));
  }
  await page.reload();
  await expect(page.locator(".clock.hurry")).toBeVisible();
  await expect(status(page)).toHaveText("The run is over");
  await expect(page.locator(".cards .card")).toHaveCount(run.missed.length);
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
  await expect(author.locator(".class-row")).toHaveCount(1);
  await inspect(author, "homework-phone");
});

test("a link that names no position says why", async ({ visit }) => {
  const page = await guest(visit, "Fox", "/homework/add?game=nothing&ply=3");
  await expect(page.getByText("There is no such game.")).toBeVisible();
  await page.goto("/homework/add?game=nothing&ply=-1");
  await expect(page.getByText("A task needs a puzzle")).toBeVisible();
});
