// A tournament on the big screen, and its results. With SHOTS set to a folder, each scene is saved there.

import { readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import {
  api,
  button,
  dialog,
  expect,
  guest,
  hint,
  hold,
  inspect,
  PHONE,
  press,
  test,
  wall,
} from "./support.js";
import {
  CLASS,
  createTournament,
  endTournament,
  enterPlayers,
  Puppet,
  playOut,
  readTournament,
  startRound,
} from "./tournament-support.js";

const PROJECTOR = { viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" };
const CLOCK = { initial_s: 600, increment_s: 5 };

const tiles = (page) => page.locator(".tile");
const link = (page, name) => page.getByRole("link", { name, exact: true });
const pathOf = ({ id }, page) => `/tournaments/${id}/${page}`;
const nameOf = ({ player }) => player.name;

/** A tournament that a puppet runs, with its players entered. */
async function gather(server, names, terms) {
  const teacher = await Puppet.create(server, "Teacher");
  const tournament = await createTournament(teacher, terms);
  return { teacher, tournament, pupils: await enterPlayers(server, tournament, names) };
}

/** Plays all the rounds, and returns the finished tournament. */
async function playAll({ teacher, tournament, pupils }) {
  let now;
  do {
    await startRound(teacher, tournament);
    now = await playOut(tournament, pupils);
  } while (now.round < now.rounds);
  await expect.poll(async () => (await readTournament(teacher, tournament)).status).toBe("finished");
  return readTournament(teacher, tournament);
}

/** Leaves the boards out: they have tests of their own, and would take most of axe's time. */
const inspectScene = (page, name) => inspect(page, `wall-${name}`, { except: ".board" });

const expectNoScrolling = async (page) =>
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(page.viewportSize().height);

test("a teacher runs a class from the projector, from the first name to the podium", async ({
  visit,
  server,
}) => {
  const page = await guest(visit, "Teacher", "/healthz", PROJECTOR);
  const tournament = await createTournament(page, { rounds: 2 });
  await page.goto(pathOf(tournament, "projector"));
  await expect(page.locator(".way-address")).toHaveText(`${new URL(server.url).host}/join`);
  expect((await page.locator(".way-code").textContent()).replace(/\s/, "")).toBe(tournament.code);
  await expect
    .poll(() => page.locator(".way-qr img").evaluate((image) => image.naturalWidth))
    .toBeGreaterThan(0);
  await expect(page.getByText("Other devices cannot open this address")).toBeVisible();
  await expect(button(page, "Start round 1")).toBeDisabled();

  const names = [...CLASS.slice(0, 12), "<b>Nikita</b>"];
  const pupils = await enterPlayers(server, tournament, names);
  await expect(page.locator(".names li")).toHaveText(names);
  await expectNoScrolling(page);
  await inspectScene(page, "entry");
  await button(page, "Close entry").dblclick();
  await expect(page.getByText("Entry is closed.")).toBeVisible();
  await press(page, "Open entry");
  await expect(page.getByText("and enter the code")).toBeVisible();

  await button(page, "Start round 1").dblclick();
  await expect(tiles(page)).toHaveCount(6);
  const { pairings } = await readTournament(page, tournament);
  const [odd] = pairings.find(({ players }) => players.length === 1).players;
  await expect(page.locator(".footnote")).toHaveText(`No opponent this round: ${odd.name}`);
  await expect(button(page, "Start round 2")).toHaveCount(0);
  // A look at the standings must not stop the projector from moving on by itself.
  await press(page, "Standings");
  await expect(page.locator(".leaders li")).toHaveCount(13);
  await press(page, "Boards");

  const { standings } = await playOut(tournament, pupils);
  await expect(page.locator(".leaders bdi")).toHaveText(standings.map(nameOf));
  const widths = await page.locator(".leaders li").evaluateAll((all) => all.map((row) => row.clientWidth));
  expect(new Set(widths).size).toBe(1);
  await inspectScene(page, "leaders");
  await page.reload();
  await press(page, "Boards");
  await expect(page.locator(".tile.over")).toHaveCount(6);
  await press(page, "Start round 2");
  await expect(page.getByText("Round 2 of 2", { exact: true })).toBeVisible();
  await expect(page.locator(".tile:not(.over)")).toHaveCount(6);

  const final = await playOut(tournament, pupils);
  await expect(page.locator(".place-1")).toContainText(nameOf(final.standings[0]));
  await inspectScene(page, "podium");
  await press(page, "Standings");
  await expect(page.locator(".leaders bdi")).toHaveText(final.standings.map(nameOf));
  await press(page, "Podium");
  await expect(page.locator(".podium")).toBeVisible();
  await link(page, "Results and questions").click();
  await expect(page.getByRole("heading", { name: "Final table" })).toBeVisible();
});

test("only an organiser can start, and a press that is slow to arrive starts no later round", async ({
  visit,
  server,
}) => {
  const page = await guest(visit, "Teacher", "/healthz", PROJECTOR);
  const tournament = await createTournament(page, { rounds: 3 });
  const pupils = await enterPlayers(server, tournament, 4);
  await page.goto(pathOf(tournament, "projector"));
  const stranger = await visit(pathOf(tournament, "projector"), { ...PHONE, locale: "ru" });

  const held = await hold(page, "**/rounds");
  await press(page, "Start round 1");
  await expect(button(page, "Start round 1")).toHaveAttribute("aria-busy", "true");
  await expect(stranger.getByText("4 участника")).toBeVisible();
  await inspectScene(stranger, "entry-phone-ru");

  await startRound(page, tournament);
  await playOut(tournament, pupils);
  await expect(stranger.getByText("Тур 1 из 3 сыгран")).toBeVisible();
  await expect(stranger.getByRole("button", { name: "Начать" })).toHaveCount(0);
  await (await held.first).continue();
  await expect(button(page, "Start round 2")).toBeEnabled();
  expect((await readTournament(page, tournament)).round).toBe(1);
});

test("a projector shows the network's address once the server listens there", async ({ visit, server }) => {
  const own = Object.values(networkInterfaces())
    .flat()
    .filter(({ family, internal }) => family === "IPv4" && !internal);
  test.skip(!own.length, "This machine is on no network.");
  const { tournament } = await gather(server, 0);
  const page = await visit(pathOf(tournament, "projector"), PROJECTOR);
  const { port } = new URL(server.url);
  await expect(page.locator(".warning code")).toHaveText(`--listen 0.0.0.0:${port}`);
  const picture = await page.locator(".way-qr img").getAttribute("src");

  await server.kill();
  server.url = `http://0.0.0.0:${port}`;
  await server.start();
  await expect(page.locator(".warning")).toHaveCount(0);
  const shown = await page.locator(".way-address").textContent();
  expect(own.map(({ address }) => `${address}:${port}/join`)).toContain(shown);
  await expect(page.locator(".way-qr img")).not.toHaveAttribute("src", picture);
});

test("a pupil at the wall is taken to their game, and a teacher who plays is only called", async ({
  visit,
}) => {
  const page = await guest(visit, "Teacher", "/healthz", PROJECTOR);
  const tournament = await createTournament(page);
  const pupil = await guest(visit, "Anna", pathOf(tournament, "wall"), PHONE);
  await api(page, "POST", pathOf(tournament, "players"), { name: "Teacher" });
  await api(pupil, "POST", pathOf(tournament, "players"), { name: "Anna" });
  await expect(pupil.getByText("2 players")).toBeVisible();
  await page.goto(pathOf(tournament, "projector"));
  await press(page, "Start round 1");
  await expect(pupil).toHaveURL(/\/games\//);
  await expect(page.locator(".call")).toContainText("Anna");
  // A teacher who sees their own board on the projector has not yet come to their game.
  await expect(page.locator(".tile-news")).toHaveText("Waiting for Teacher");
  await expect(page).toHaveURL(pathOf(tournament, "projector"));
});

test("fifteen boards are legible at once, keep their results, and outlast a restart", async ({
  visit,
  server,
}) => {
  const { teacher, tournament, pupils } = await gather(server, 30, { clock: CLOCK });
  await startRound(teacher, tournament);
  const page = await visit(pathOf(tournament, "wall"), PROJECTOR);
  for (const pupil of pupils) pupil.playTo(2);
  await expect(page.locator(".tile .wall.used")).toHaveCount(15 * 2);
  await expectNoScrolling(page);
  const sizes = await tiles(page).evaluateAll((all) =>
    all.map((tile) => ({
      board: tile.querySelector(".board").getBoundingClientRect().toJSON(),
      letters: Number.parseFloat(getComputedStyle(tile).fontSize),
      isCut: [...tile.querySelectorAll("bdi")].some((name) => name.scrollWidth > name.clientWidth),
    })),
  );
  for (const { board, letters, isCut } of sizes) {
    expect(board.width).toBeGreaterThan(220);
    expect(board.height).toBeGreaterThan(150);
    expect(letters).toBeGreaterThan(18);
    expect(isCut).toBe(false);
  }

  const { pairings } = await readTournament(teacher, tournament);
  for (const pupil of pupils) if (pairings[1].player_ids.includes(pupil.id)) pupil.playTo(Infinity);
  await expect(tiles(page).nth(1)).toContainClass("over");
  const { points } = (await readTournament(teacher, tournament)).pairings[1];
  await expect(tiles(page).nth(1).locator(".tile-news")).toHaveText(points.join("–"));
  await expect(tiles(page)).toHaveCount(15);
  await inspectScene(page, "fifteen");

  await tiles(page).first().dblclick();
  await expect(page.locator(".enlarged .wall.used")).toHaveCount(2);
  await expect(link(page, "Open the game")).toHaveAttribute("href", `/games/${pairings[0].game_ids[0]}`);
  await expect(button(page, "End the game")).toHaveCount(0);

  await server.kill();
  await expect(page.locator(".offline")).toBeVisible();
  await server.start();
  for (const pupil of pupils) {
    await pupil.connect();
    pupil.playTo(3);
  }
  await expect(page.locator(".enlarged .wall.used")).toHaveCount(3);
  await page.keyboard.press("Escape");
  await expect(tiles(page).first()).toBeFocused();
  await expect(page.locator(".tile:not(.over) .wall.used")).toHaveCount(14 * 3);
});

test("an organiser ends a dragging game from the wall, which goes on to the duel's second", async ({
  visit,
  server,
}) => {
  const page = await guest(visit, "Учитель", "/healthz", { ...PROJECTOR, locale: "ru", colorScheme: "dark" });
  const tournament = await createTournament(page, { name: "Кружок 5 «Б»", clock: CLOCK });
  const pupils = await enterPlayers(server, tournament, ["Аня", "Боря", "Вера", "Глеб"]);
  await startRound(page, tournament);
  await page.goto(pathOf(tournament, "wall"));
  for (const pupil of pupils) pupil.playTo(3);
  await tiles(page).filter({ hasText: "Аня" }).click();
  await expect(page.locator(".enlarged .wall.used")).toHaveCount(3);
  await inspectScene(page, "enlarged-ru");

  await press(page, "Завершить партию");
  await page.keyboard.press("Escape");
  await expect(dialog(page)).toHaveCount(0);
  await press(page, "Завершить партию");
  await press(page, "Побеждает Аня");
  await expect(page.locator(".commentary")).toContainText("2 из 2");
  await expect(page.locator(".duellist", { hasText: "Аня" }).locator(".wins")).toHaveText("1");
  await press(page, "Все доски");
  await expect(tiles(page)).toHaveCount(2);
});

test("a large round has pages of boards", async ({ visit, server }) => {
  const { teacher, tournament, pupils } = await gather(server, 40);
  await startRound(teacher, tournament);
  for (const pupil of pupils) pupil.playTo(2);
  const page = await visit(pathOf(tournament, "wall"), PROJECTOR);
  await expect(tiles(page)).toHaveCount(15);
  await press(page, "Next page");
  await expect(page.locator(".tile .wall.used")).toHaveCount(5 * 2);
  const { pairings } = await readTournament(teacher, tournament);
  const names = pairings.slice(15).flatMap(({ players }) => players.map(({ name }) => name));
  await expect(page.locator(".tile bdi")).toHaveText(names);
  await expect(button(page, "Next page")).toBeDisabled();
});

test("an arena's duels keep their places while others come and go", async ({ visit, server }) => {
  const { teacher, tournament, pupils } = await gather(server, 6, { system: "arena", clock: CLOCK });
  await startRound(teacher, tournament);
  for (const pupil of pupils) pupil.playTo(2);
  const page = await visit(pathOf(tournament, "projector"), PROJECTOR);
  await expect(page.locator(".tile .wall.used")).toHaveCount(3 * 2);
  await expect(page.locator(".screen-bar")).toContainText(/Ends in \d+:\d\d/);

  const ids = () => tiles(page).evaluateAll((all) => all.map(({ id }) => id));
  const [before, names] = [await ids(), await tiles(page).first().locator("bdi").allTextContents()];
  const quick = pupils.filter(({ name }) => names.includes(name));
  for (const pupil of quick) pupil.playTo(Infinity);
  await expect(tiles(page).first()).not.toHaveId(before[0]);
  for (const pupil of quick) pupil.playTo(2);
  expect((await ids()).slice(1)).toEqual(before.slice(1));
  await expect(page.locator(".footnote")).toContainText(new RegExp(`^1\\. (${names.join("|")})`));
  await inspectScene(page, "arena");

  await endTournament(teacher, tournament);
  await link(page, "Results and questions").click();
  const { standings } = await readTournament(teacher, tournament);
  await page.getByRole("button", { name: `The duels of ${nameOf(standings[0])}` }).click();
  await expect(page.locator(".unfolded a").first()).toHaveAttribute("href", /^\/games\//);
  await inspectScene(page, "arena-results");
});

test("the results have a podium and a table that leads to the games, and go home", async ({
  visit,
  server,
}) => {
  const event = await gather(server, 13, { rounds: 3 });
  const page = await visit(pathOf(event.tournament, "results"), PROJECTOR);
  await expect(page.getByRole("heading", { name: "The table so far" })).toBeVisible();
  const { standings, pairings } = await playAll(event);

  await expect(page.locator(".place-1")).toContainText(nameOf(standings[0]));
  await expect(page.getByRole("rowheader")).toHaveText(standings.map(nameOf));
  for (const figure of ["points", "buchholz", "sonneborn_berger"])
    await expect(page.locator(`td.${figure}`)).toHaveText(standings.map((row) => String(row[figure])));
  await expect(page.locator("a.outcome")).toHaveCount(3 * 12);
  await expect(page.locator("span.outcome")).toHaveText(["1bye", "1bye", "1bye"]);
  await expect(page.getByText("With equal points, whoever met stronger opponents is ahead")).toBeVisible();
  await expect(page.getByText("The answer stays hidden")).toBeVisible();
  await inspectScene(page, "results");

  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), link(page, name).click()]);
    return readFileSync(await download.path(), "utf8");
  };
  expect(await saved("Table (CSV)")).toContain(nameOf(standings[0]));
  expect(await saved("All games (zip)")).toMatch(/^PK/);

  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("table")).toBeVisible();
  await expect(link(page, "Table (CSV)")).toBeHidden();
  await expect(page.getByText("Questions for the class")).toBeHidden();
  const paper = await page.pdf({
    format: "A4",
    path: process.env.SHOTS && `${process.env.SHOTS}/wall-results.pdf`,
  });
  expect(paper.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
  await page.emulateMedia({ media: "screen" });

  const { players, points, game_ids } = pairings.find(({ players }) => players.length === 2);
  await link(page, `${players[1].name} v ${players[0].name}: ${points[1]}–${points[0]}`).click();
  await expect(page).toHaveURL(new RegExp(`/games/${game_ids[0]}`));
});

test("a round robin has a column for each player, in Russian and on a phone", async ({ visit, server }) => {
  const event = await gather(server, ["Аня", "Боря", "Вера", "Глеб", "Даша"], { system: "round_robin" });
  const { standings } = await playAll(event);
  const page = await visit(pathOf(event.tournament, "results"), {
    ...PHONE,
    locale: "ru",
    colorScheme: "dark",
  });
  await expect(page.locator("thead .duel")).toHaveText(standings.map(nameOf));
  await expect(page.locator("a.outcome")).toHaveCount(5 * 4);
  await expect(link(page, "Таблица (CSV)")).toHaveAttribute("href", /language=ru$/);
  await expect(page.getByText("Ответ скрыт")).toBeVisible();
  await inspectScene(page, "round-robin-phone-ru");
});

test("a mistake is a question for the class, whose answer is hidden until asked for", async ({
  visit,
  server,
}) => {
  const event = await gather(server, 4, { system: "round_robin" });
  await playAll(event);
  const other = await gather(server, 2);
  await startRound(other.teacher, other.tournament);
  const page = await visit(pathOf(event.tournament, "results"), PROJECTOR);
  await expect(page.getByText("a round of a tournament is being played in this house")).toBeVisible();
  await endTournament(other.teacher, other.tournament);
  await press(page, "Try again");
  await expect(page.getByText("The answer stays hidden")).toBeVisible();
  const [first, second] = (await event.teacher.call("GET", pathOf(event.tournament, "questions"))).items;
  const answerOf = ({ winning }) => `What wins: ${winning.join(", ")}.`;

  await page.getByRole("button", { name: "Question 1" }).dblclick();
  await expect(page.locator(".wall.used")).toHaveCount(first.moves.length);
  await expect(hint(page)).toContainText("Which wall would you cross?");
  await expect(page.locator(".wall.wins, .wall.loses")).toHaveCount(0);
  await expect(button(page, "One move forward")).toBeDisabled();
  await expect(link(page, "The game it came from")).toHaveCount(0);
  await inspectScene(page, "question");
  await wall(page, first.played).click();
  await expect(hint(page)).toContainText(`Wall ${first.played} lets the win slip.`);
  await expect(page.locator(".wall.wins")).toHaveCount(0);

  await press(page, "Show the answer");
  await expect(hint(page)).toContainText(answerOf(first));
  await expect(page.locator(".wall.wins")).toHaveCount(first.winning.length);
  await inspectScene(page, "answer");
  await page.keyboard.press("End");
  await expect(page.locator(".wall.used")).toHaveCount(first.moves.length + first.line.length);
  await expect(page.locator(".token.won")).toContainClass(first.role);

  await press(page, "Next question");
  await expect(page.getByText("Question 2 of")).toBeVisible();
  await page.reload();
  await expect(hint(page)).toContainText("Which wall would you cross?");
  await wall(page, second.winning[0]).click();
  await expect(hint(page)).toContainText(`Right! ${answerOf(second)}`);
  await page.goBack();
  await expect(page.getByText("Question 1 of")).toBeVisible();
  await expect(page.locator(".wall.wins")).toHaveCount(0);
  await press(page, "Back to the results");
  await expect(page.getByRole("table")).toBeVisible();
});

test("a tournament that ended before anybody played has no winner and no questions", async ({
  visit,
  server,
}) => {
  const { teacher, tournament } = await gather(server, 2);
  const page = await visit(pathOf(tournament, "projector"), PROJECTOR);
  await expect(page.getByText("2 players")).toBeVisible();
  await endTournament(teacher, tournament);
  await link(page, "Results and questions").click();
  await expect(page.getByText("there are no questions")).toBeVisible();
  await expect(page.getByText("Nobody scored, so there is no winner.")).toBeVisible();
});
