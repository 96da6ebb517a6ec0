// An organiser puts things right: results, replays, pauses, missing players, and the bell.

import { api, button, dialog, expect, guest, inspect, PASSWORD, PHONE, press, test } from "./support.js";
import {
  CLOCK,
  card,
  endTournament,
  enter,
  enterPlayers,
  expectNoScrolling,
  gather,
  inspectScene,
  link,
  nameOf,
  organisedOnPage,
  PROJECTOR,
  pathOf,
  playOut,
  readTournament,
  rowOf,
  startRound,
  tiles,
} from "./tournament-support.js";

const duelOf = (page, name) => page.locator("main .duel-list li", { hasText: name });
const pointsOf = (page, name) => rowOf(page, name).locator(".points");
const namesIn = ({ players }) => players.map(({ name }) => name);

/** Presses the button that opens a duel's dialog, and then one in the dialog. */
async function decide(page, name, choice) {
  await duelOf(page, name).getByRole("button").click();
  await button(dialog(page), choice).click();
}

test("from a phone, a mis-tapped result is corrected, in an earlier round and after the end", async ({
  visit,
  server,
}) => {
  const [event, teacher] = await organisedOnPage(visit, { rounds: 2 }, PHONE);
  const pupils = await enterPlayers(server, event, 4);
  await press(teacher, "Start round 1");
  await expect(teacher.getByText("2 duels are being played.")).toBeVisible();
  const [one, other] = namesIn((await readTournament(teacher, event)).pairings[0]);
  await inspect(teacher, "organiser-phone");
  await duelOf(teacher, one).getByRole("button").click();
  await inspect(teacher, "duel-dialog-phone");
  await button(teacher, `${one} 0–2 ${other}`).dblclick();
  await expect(duelOf(teacher, one)).toContainText("organiser's ruling");
  await expect(pointsOf(teacher, other)).toHaveText("2");
  await playOut(event, pupils);

  await press(teacher, "Start round 2");
  const watcher = await visit(pathOf(event, "results"), PROJECTOR);
  await expect(watcher.getByRole("heading", { name: "The table so far" })).toBeVisible();
  await press(teacher, "Previous");
  await expect(duelOf(teacher, one)).toContainText(other);
  await decide(teacher, one, `${one} 2–0 ${other}`);
  await expect(duelOf(teacher, one).locator("strong")).toHaveText("2–0");
  await expect(pointsOf(teacher, other)).toHaveText("0");
  await expect(watcher.getByTitle(`${one} v ${other}: 2–0, organiser's ruling`)).toHaveText(`2–0R${other}`);
  await expect(watcher.locator(".legend li")).toHaveText(["R Ruling: decided or corrected by the organiser"]);

  const before = (await playOut(event, pupils)).standings.find((row) => nameOf(row) === other).points;
  await expect(teacher.getByText("You can still correct any result")).toBeVisible();
  await press(teacher, other);
  await button(dialog(teacher), "Correct").first().click();
  await press(teacher, `${one} 1–1 ${other}`);
  await expect(pointsOf(teacher, other)).toHaveText(String(before + 1));
  await expect(watcher.getByTitle(`${one} v ${other}: 1–1, organiser's ruling`)).toBeVisible();
  await expect(watcher.locator(".cross-table button"), "only an organiser corrects").toHaveCount(0);
});

test("from the display's cross-table, a duel is replayed after the end", async ({ visit, server }) => {
  const [event, teacher] = await organisedOnPage(visit, { rounds: 1 }, PROJECTOR);
  const pupils = await enterPlayers(server, event, 2);
  await link(teacher, "Show on the projector").click();
  await press(teacher, "Start round 1");
  await expect(tiles(teacher)).toHaveCount(1);
  const [played] = (await playOut(event, pupils)).pairings;
  await teacher.locator("button.outcome").first().click();
  await expect(link(dialog(teacher), "Game 2")).toHaveAttribute("href", `/games/${played.game_ids[1]}`);
  await press(teacher, "Replay the duel");
  await expect(dialog(teacher)).toContainText("Open the tournament again");
  await button(teacher, "Replay the duel").dblclick();
  await expect(teacher.locator(".tile:not(.over)")).toHaveCount(1);
  const [again] = (await playOut(event, pupils)).pairings;
  expect(again.game_ids.filter((id) => !played.game_ids.includes(id))).toHaveLength(2);
  await expect(teacher.getByRole("heading", { name: "Final table" })).toBeVisible();
  await expect(teacher.locator(".legend")).toHaveCount(0);
});

test("all clocks are paused from the display, and resumed from the page", async ({ visit, server }) => {
  const [event, teacher] = await organisedOnPage(visit, { system: "arena", clock: CLOCK }, PHONE);
  const pupils = await enterPlayers(server, event, 4);
  await press(teacher, "Start the arena");
  const display = await teacher.context().newPage();
  await display.setViewportSize(PROJECTOR.viewport);
  await display.clock.install();
  await display.goto(pathOf(event, "display"));
  for (const pupil of pupils) pupil.playTo(2);
  await expect(display.locator(".tile .wall.used")).toHaveCount(2 * 2);
  await button(display, "Pause all clocks").dblclick();
  await expect(display.locator(".stopped")).toHaveText("Paused: all clocks are stopped");
  await expect(teacher.locator(".stopped")).toBeVisible();
  await expectNoScrolling(display);
  await inspectScene(display, "paused");

  const times = () => display.locator(".time, .countdown").allTextContents();
  const before = await times();
  expect(before).toHaveLength(5);
  await display.clock.runFor(3000);
  expect(await times()).toEqual(before);
  await press(teacher, "Resume all clocks");
  await expect(display.locator(".stopped")).toHaveCount(0);
  await expect.poll(times).not.toEqual(before);
});

test("the organiser sees who is missing, and rules a forfeit", async ({ visit, server }) => {
  const [event, teacher] = await organisedOnPage(
    visit,
    { clock: CLOCK, rounds: 2 },
    { ...PHONE, locale: "ru" },
  );
  await enterPlayers(server, event, ["Аня"]);
  const asleep = await guest(visit, "Боря", "/healthz");
  await api(asleep, "POST", pathOf(event, "players"), { name: "Боря" });
  await press(teacher, "Начать тур 1");
  await expect(teacher.locator(".missing li")).toHaveText(["Боря"]);
  const display = await visit(pathOf(event, "display"), PROJECTOR);
  await expect(display.locator(".tile-news")).toHaveText("Waiting for Боря");
  await inspect(teacher, "missing-phone-ru");

  await button(teacher.locator(".missing"), "Боря").click();
  await expect(dialog(teacher).locator(".primary")).toHaveText("Неявка: Боря");
  await inspect(teacher, "forfeit-phone-ru");
  await press(teacher, "Неявка: Боря");
  await expect(teacher.locator(".missing")).toHaveCount(0);
  await expect(duelOf(teacher, "Аня").locator(".tag")).toHaveText("неявка");
  await expect(pointsOf(teacher, "Аня")).toHaveText("2");
  await expect(display.locator(".leaders li")).toHaveText(["1Аня2", "2Боряpaused0"]);
  await press(display, "Boards");
  await expect(display.locator(".tile-news .tag")).toHaveText("forfeit");
  await press(display, "Results");
  await expect(display.locator(".outcome")).toHaveText(["2–0FБоря", "0–2FАня"]);
  await expect(display.locator(".legend")).toContainText("F Forfeit");
});

test("ending in mid-round says what will count, and the table agrees", async ({ visit, server }) => {
  for (const isOneFinished of [false, true]) {
    const [event, teacher] = await organisedOnPage(visit, {}, PROJECTOR);
    const pupils = await enterPlayers(server, event, 5);
    await press(teacher, "Start round 1");
    await expect(teacher.getByText("2 duels are being played.")).toBeVisible();
    if (isOneFinished) {
      const { pairings } = await readTournament(teacher, event);
      const { player_ids } = pairings.find(({ players }) => players.length === 2);
      for (const pupil of pupils) if (player_ids.includes(pupil.id)) pupil.playTo(Infinity);
      await expect(teacher.getByText("1 duel is being played.")).toBeVisible();
    }
    await press(teacher, "End the tournament");
    await expect(dialog(teacher)).toContainText(
      isOneFinished
        ? "1 unfinished duel is called off, and each of those players gets 1 point"
        : "this round will count for nothing",
    );
    await button(dialog(teacher), "End the tournament").click();
    await link(teacher, "See the results").click();
    if (isOneFinished) {
      await expect(teacher.locator(".outcome.called_off b")).toHaveText(["1–1", "1–1"]);
      await expect(teacher.locator(".legend")).toHaveText("C Called off before its end");
    } else {
      await expect(teacher.locator("td.points")).toHaveText(Array(5).fill("0"));
      await expect(teacher.locator(".outcome.void")).toHaveCount(5);
      await expect(teacher.getByText("Nobody scored")).toBeVisible();
    }
    await inspectScene(teacher, isOneFinished ? "called-off" : "void");
  }
});

test("a removed or banned winner is marked on the podium and in the table", async ({ visit, server }) => {
  const { teacher, tournament, pupils } = await gather(server, 4);
  await startRound(teacher, tournament);
  const { pairings } = await readTournament(teacher, tournament);
  for (const { number } of pairings)
    await teacher.call("POST", pathOf(tournament, "corrections"), { pairing: number, points: [2, 0] });
  const [removed, banned] = pairings.map(({ player_ids }) => pupils.find(({ id }) => id === player_ids[0]));
  await teacher.call("DELETE", pathOf(tournament, "players", removed.id));
  await endTournament(teacher, tournament);
  const page = await visit(pathOf(tournament, "display"), PROJECTOR);
  server.operate("ban", banned.id);
  for (const part of [".place-1", ".cross-table"]) {
    await expect(page.locator(part)).toContainText(`${removed.name} removed`);
    await expect(page.locator(part)).toContainText(`${banned.name} banned`);
  }
  await inspectScene(page, "marked-winners");
});

test("a late pupil is told when they play, and adds no round unless the organiser does", async ({
  visit,
  server,
}) => {
  const [event, teacher] = await organisedOnPage(visit);
  await enterPlayers(server, event, 4);
  await press(teacher, "Start round 1");
  await expect(teacher.getByText("Round 1 of 2")).toBeVisible();
  const late = await enter(await visit(pathOf(event), PHONE), "Petya");
  await expect(card(late)).toContainText("you play from the next one");
  await expect(late.getByText("Round 1 of 2")).toBeVisible();
  await teacher.getByRole("combobox", { name: "Rounds" }).selectOption("3");
  await expect(late.getByText("Round 1 of 3")).toBeVisible();
});

test("a rated duel can only be called off", async ({ visit }) => {
  const [event, teacher] = await organisedOnPage(visit, {
    rated: true,
    fresh_house: "medium",
    clock: CLOCK,
    rounds: 2,
  });
  for (const name of ["Owl", "Fox"]) {
    const player = await guest(visit, name, "/healthz");
    await api(player, "POST", "/accounts", { name, password: PASSWORD });
    await api(player, "POST", pathOf(event, "players"), {});
  }
  await press(teacher, "Start round 1");
  await press(teacher, "Decide");
  await expect(dialog(teacher).getByRole("button")).toHaveText(["Call the duel off", "Cancel"]);
  await press(teacher, "Call the duel off");
  await expect(duelOf(teacher, "Owl").locator(".tag")).toBeVisible();
  await expect(button(teacher, "Correct")).toBeHidden();
});
