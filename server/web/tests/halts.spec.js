// A tournament's game on its page: being taken to it, pauses, waits for a player, an arena's time, and the
// zip of its games.

import {
  button,
  crossed,
  deferred,
  expect,
  guest,
  hint,
  inspect,
  PHONE,
  press,
  status,
  test,
  wall,
} from "./support.js";
import { callAs, createTournament, enterPlayers, Puppet, playOut, startRound } from "./tournament-support.js";

const GAME = /\/games\/[\w-]+$/;
const CLOCK = { initial_s: 300, increment_s: 3 };

const pathOf = ({ id }) => `/tournaments/${id}`;

async function organised(server, terms) {
  const teacher = await Puppet.create(server, "Teacher");
  return [await createTournament(teacher, { clock: CLOCK, ...terms }), teacher];
}

/** A duel between two pages, in which both have moved. Returns the Gangster's page and the Sheriff's. */
async function duelUnderWay(visit, event, teacher, options) {
  const pages = [];
  for (const name of ["Anna", "Boris"]) {
    const page = await guest(visit, name, "/learn", options);
    await callAs(page, "POST", `${pathOf(event)}/players`, { name });
    pages.push(Object.assign(page, { name }));
  }
  const { pairings } = await startRound(teacher, event);
  if (pairings[0].player_ids[0] !== pages[0].id) pages.reverse();
  for (const page of pages) await expect(page).toHaveURL(GAME);
  await wall(pages[0], 1).click();
  await expect(crossed(pages[1])).toHaveCount(1);
  await wall(pages[1], 4).click();
  await expect(crossed(pages[0])).toHaveCount(2);
  return pages;
}

test("a late entrant is taken to their game, however late the entry's answer is", async ({
  visit,
  server,
}) => {
  const [event, teacher] = await organised(server, { system: "arena" });
  await enterPlayers(server, event, 3);
  await startRound(teacher, event);
  const page = await visit(pathOf(event), PHONE);
  await page.route("**/players", async (route) => {
    await route.fetch();
    await deferred().promise;
  });
  await page.getByLabel("Your name").fill("Petya");
  await press(page, "Enter the tournament");
  await expect(page).toHaveURL(GAME);
});

test("a reader whom a form holds back goes to their game once it no longer does", async ({
  visit,
  server,
}) => {
  const [event, teacher] = await organised(server);
  await enterPlayers(server, event, 1);
  const page = await guest(visit, "Petya", "/records");
  await callAs(page, "POST", `${pathOf(event)}/players`, { name: "Petya" });
  await page.getByLabel("The record's text").fill("half");
  await startRound(teacher, event);
  await expect(page.locator(".call")).toBeVisible();
  await page.getByLabel("The record's text").fill("");
  await expect(page).toHaveURL(GAME);
});

test("a game waits for a player, who is taken to it on another tablet whoever is to move", async ({
  visit,
  server,
}) => {
  const [event, teacher] = await organised(server);
  const [gangster, sheriff] = await duelUnderWay(visit, event, teacher, PHONE);
  const onNewTablet = async (page) => {
    const cookies = await page.context().cookies();
    return visit("/puzzles", { prepare: (fresh) => fresh.context().addCookies(cookies) });
  };
  await sheriff.goto("about:blank");
  await expect(gangster.locator(".seat.far .tag")).toBeVisible();
  const second = await onNewTablet(sheriff);
  await expect(second).toHaveURL(gangster.url());

  await second.goto("about:blank");
  await wall(gangster, 8).click();
  await expect(status(gangster)).toHaveText(`Waiting for ${sheriff.name}`);
  await expect(hint(gangster)).toContainText("The teacher or organiser can decide");
  await inspect(gangster, "game-waiting");
  await expect(status(await onNewTablet(sheriff))).toHaveText("Your turn");
  await expect(status(gangster)).not.toContainText("Waiting");
});

test("a pause is shown to all, drops a premove, and leaves no wall to press", async ({ visit, server }) => {
  const [event, teacher] = await organised(server);
  const [gangster, sheriff] = await duelUnderWay(visit, event, teacher, PHONE);
  const spectator = await visit(gangster.url(), { ...PHONE, locale: "ru" });
  await sheriff.getByRole("button", { name: "Premove by wall 5," }).click();
  await expect(hint(sheriff)).toContainText("Premove: wall 5");

  await teacher.call("PATCH", pathOf(event), { paused: true });
  for (const page of [gangster, sheriff]) await expect(status(page)).toHaveText("Paused by the organiser");
  await expect(status(spectator)).toHaveText("Организатор поставил паузу");
  await inspect(spectator, "game-paused");
  await gangster.reload();
  await expect(status(gangster)).toHaveText("Paused by the organiser");
  await expect(wall(gangster, 8)).toHaveCount(0);

  await teacher.call("PATCH", pathOf(event), { paused: false });
  await wall(gangster, 8).click();
  await expect(status(sheriff)).toHaveText("Your turn");
  await expect(crossed(sheriff)).toHaveCount(3);
});

test("an arena's game shows the time left and Pause without scrolling on a phone", async ({
  visit,
  server,
}) => {
  const [event, teacher] = await organised(server, { system: "arena" });
  const [gangster] = await duelUnderWay(visit, event, teacher, { ...PHONE, locale: "ru" });
  await expect(gangster.locator(".callout").getByRole("timer")).toHaveText(/До конца (30:00|29:)/);
  await expect(button(gangster, "Пауза после этой дуэли")).toBeInViewport({ ratio: 1 });
  await inspect(gangster, "game-arena");
  await press(gangster, "Пауза после этой дуэли");
  await expect(button(gangster, "Отменить паузу")).toBeInViewport({ ratio: 1 });
});

test("a tournament's zip lists its games, and opens the one that is chosen", async ({ visit, server }) => {
  const [event, teacher] = await organised(server);
  const puppets = await enterPlayers(server, event, 4);
  const { pairings } = await startRound(teacher, event);
  await teacher.call("POST", `${pathOf(event)}/rulings`, {
    pairing: 1,
    winner_id: pairings[0].player_ids[0],
  });
  await playOut(event, puppets);
  const page = await visit("/records", PHONE);
  const buffer = await (await page.request.get(`/api/v1${pathOf(event)}/games.zip`)).body();
  const choose = (buffer) =>
    page
      .locator("input[type=file]")
      .setInputFiles({ name: "games.zip", mimeType: "application/zip", buffer });

  await choose(buffer.subarray(0, 200));
  await expect(page.locator(".refusal")).toContainText("This zip is damaged");
  await choose(buffer);
  const rows = page.locator(".zipped button");
  await expect(rows).toHaveCount(4);
  await inspect(page, "records-zip");
  await rows.filter({ hasText: "organiser's ruling" }).click();
  await expect(hint(page)).toContainText("The Gangster wins by the organiser's ruling.");
  await press(page, "All games");
  await rows.last().click();
  await expect(page.locator(".seat")).toHaveCount(2);
  await page.goBack();
  await expect(rows).toHaveCount(4);
});
