// Waiting for an opponent: who is listed, who meets whom, and the wait going on from page to page.

import { makeClass, pupilAt, teacherAt } from "./class-support.js";
import {
  api,
  button,
  crossed,
  dialog,
  expect,
  guest,
  inspect,
  listening,
  openLobby,
  PASSWORD,
  PHONE,
  playPerson,
  press,
  search,
  setHidden,
  showMore,
  test,
  wall,
} from "./support.js";

const strip = (page) => page.locator("#wait");
const rows = (page) => page.locator(".lobby-row");
const gameOf = (page) => api(page, "GET", new URL(page.url()).pathname);
const account = (visit, name) =>
  visit("/", { prepare: (page) => api(page, "POST", "/accounts", { name, password: PASSWORD }) });

async function expectAtOneBoard(one, other) {
  await expect(one.locator(".seat")).toHaveCount(2);
  await expect(other).toHaveURL(one.url());
  for (const page of [one, other]) await expect(strip(page)).toBeEmpty();
}

test("an account and a guest who both keep the defaults meet, unrated", async ({ visit }) => {
  const pages = [await account(visit, "Fox"), await visit("/")];
  for (const page of pages) {
    await press(page, "Play a person");
    await press(page, "Find an opponent");
  }
  await expectAtOneBoard(...pages);
  expect((await gameOf(pages[0])).duel.rated).toBe(false);
});

test("an account that insists on a rated duel is listed so, and is joined by another account", async ({
  visit,
}) => {
  const [fox, hare, visitor] = [await account(visit, "Fox"), await account(visit, "Hare"), await visit("/")];
  await playPerson(fox, "Anybody");
  await showMore(fox);
  await fox.getByLabel("Rated only").check();
  await press(fox, "Find an opponent");
  await expect(rows(visitor)).toHaveText([/Fox.*Rated duel.*Sign in/]);
  await press(hare, "Join");
  await expectAtOneBoard(hare, fox);
  expect((await gameOf(fox)).duel.rated).toBe(true);
});

test("somebody plays the computer while they wait, is taken to their opponent, and keeps that game", async ({
  visit,
}) => {
  const fox = await guest(visit, "Fox", "/", PHONE);
  await search(fox, "5+3");
  await expect(button(fox, "Keep waiting")).toBeVisible();
  await inspect(fox, "waiting");
  await dialog(fox).getByRole("link", { name: "Play the computer" }).click();
  await showMore(fox);
  await expect(dialog(fox)).toContainText("this game has no clock");
  await press(fox, "Start");
  await wall(fox, 1).click();
  await expect(crossed(fox)).toHaveCount(2);
  await fox.reload();
  await expect(strip(fox)).toContainText("Looking for an opponent");
  await inspect(fox, "waiting-at-a-board");
  const pastime = new URL(fox.url()).pathname;

  const hare = await visit("/", PHONE);
  await expect(rows(hare)).toHaveText([/Fox.*5 min, plus 3 s a move/]);
  await inspect(hare, "who-waits");
  await press(hare, "Join");
  await expectAtOneBoard(hare, fox);
  expect(await api(fox, "GET", pastime)).toMatchObject({ result: null, version: 2 });
  expect((await gameOf(fox)).clock.running).toBeNull();
});

test("a search meets an open lobby, whose host has gone on to the puzzles", async ({ visit }) => {
  const [fox, hare] = [await guest(visit, "Fox"), await guest(visit, "Hare")];
  await openLobby(fox, "farm");
  await fox.getByRole("link", { name: "Solve puzzles" }).click();
  await expect(strip(fox)).toContainText("Farm");
  await search(hare, "No clock");
  await expectAtOneBoard(hare, fox);
  expect(await gameOf(fox)).toMatchObject({ house_id: "farm", players: { gangster: { name: "Fox" } } });
});

test("a search and a lobby both outlast a restart", async ({ visit, server }) => {
  const [fox, owl] = [await guest(visit, "Fox"), await guest(visit, "Owl")];
  await search(fox, "3+2");
  const lost = await openLobby(owl);
  await expect(strip(owl)).toContainText("Five rooms");
  await server.kill();
  await server.start();
  await expect(owl.getByLabel("The invitation's link")).not.toHaveValue(lost);
  const hare = await guest(visit, "Hare");
  await expect(rows(hare)).toHaveText([/Fox|Owl/, /Fox|Owl/]);
  await button(rows(hare).filter({ hasText: "Owl" }), "Join").click();
  await expectAtOneBoard(hare, owl);
  await expect(strip(fox)).toContainText("3 min");
});

test("a lobby is cancelled from the strip on its own page", async ({ visit }) => {
  const fox = await guest(visit, "Fox");
  await openLobby(fox);
  await button(strip(fox), "Cancel").click();
  await expect(button(fox, "Play a person")).toBeVisible();
  expect((await api(fox, "GET", "/lobbies")).items).toEqual([]);
});

test("a second tab takes the search over, and a hidden one calls its reader", async ({ visit }) => {
  const first = await guest(visit, "Fox");
  await search(first, "3+2");
  await expect(strip(first)).toContainText("3 min");
  const second = await first.context().newPage();
  await second.goto("/");
  await search(second, "10+5");
  await expect(strip(first)).toBeEmpty();
  await expect(dialog(first)).toHaveCount(0);
  await first.close();
  await setHidden(second, true);
  const hare = await visit("/");
  await expect(rows(hare)).toHaveText([/10 min/]);
  await press(hare, "Join");
  await expect(second).toHaveTitle(/Game on!/);
  await setHidden(second, false);
  await expectAtOneBoard(hare, second);
});

test("the next person at the device does not inherit the wait", async ({ visit }) => {
  const wire = listening();
  const page = await guest(visit, "Fox", "/", { prepare: wire.prepare });
  await search(page, "3+2");
  await press(page, "Keep waiting");
  await Promise.all([page.waitForEvent("load"), page.locator("#not-me-button").click()]);
  await api(page, "POST", "/guests", { name: "Hare" });
  wire.got.length = wire.sent.length = 0;
  await page.goto("/");
  await wire.heard("inbox");
  await expect(strip(page)).toBeEmpty();
  expect(wire.sent.map(({ type }) => type)).not.toContain("quick_pair");
});

test("a pupil waits for any classmate, and is listed for nobody else", async ({ visit }) => {
  const { pupils } = await makeClass(await teacherAt(visit, "/healthz"), ["Ann", "Bob"]);
  const ann = await pupilAt(visit, pupils[0]);
  await playPerson(ann, "Any classmate");
  await expect(ann.getByRole("combobox", { name: "House" })).toHaveCount(0);
  await press(ann, "Find an opponent");
  const bob = await pupilAt(visit, pupils[1]);
  await expect(rows(bob)).toHaveText([/Ann/]);
  expect((await api(await visit("/healthz"), "GET", "/overview")).searches).toEqual([]);
  await press(bob, "Join");
  await expectAtOneBoard(bob, ann);
});
