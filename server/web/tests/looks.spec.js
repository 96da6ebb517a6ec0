// Every page in both themes, languages and sizes. With SHOTS set to a folder, each is saved there.

import {
  AXE,
  api,
  ask,
  CLASSIC,
  challenge,
  expect,
  guest,
  hint,
  inspect,
  invite,
  openInbox,
  PHONE,
  playMoves,
  playPerson,
  press,
  register,
  seat,
  startGame,
  TIMED,
  test,
} from "./support.js";
import { createTournament, enterPlayers, playOut, startRound } from "./tournament-support.js";

const DESKTOP = { viewport: { width: 1280, height: 800 } };
const READERS = {
  "desktop-light-en": { ...DESKTOP, colorScheme: "light", locale: "en" },
  "desktop-dark-ru": { ...DESKTOP, colorScheme: "dark", locale: "ru" },
  "phone-dark-en": { ...PHONE, colorScheme: "dark", locale: "en" },
  "phone-light-ru": { ...PHONE, colorScheme: "light", locale: "ru" },
};

/**
 * Fills the server with players, games and a tournament, and returns the pages to inspect. Each page is a
 * name, an address, a selector that matches once the page is ready, and perhaps a step to take first.
 */
async function furnish(visit, server) {
  const players = await seat(visit, { clock: "10+5", name: "Fox" });
  const [host] = players;
  await playMoves(players, CLASSIC);
  await expect(hint(host)).toHaveText(/escape[sd]/);
  const over = host.url();
  await host.goto("/account");
  await register(host, "Fox");
  await host.goto("/");
  const invitation = await invite(host, { house: "manor" });

  const open = await visit("/");
  await playPerson(open, "Anybody");
  await open.getByRole("radio", { name: "No clock" }).check();
  await open.getByRole("combobox", { name: "House" }).selectOption("castle");
  await open.getByRole("radio", { name: "Sheriff" }).check();
  await press(open, "Find an opponent");
  await host.goto("/");
  await press(host, "Join");
  await playMoves([host, open], [4, 60]);
  const live = host.url();
  const me = await (await host.request.get("/api/v1/me")).json();
  const [hare, owl] = [
    await guest(visit, "Hare", "/learn"),
    await guest(visit, "Wolfgang Amadeus Owl", "/healthz"),
  ];
  for (const { id } of [hare, owl]) await api(host, "PUT", `/me/following/${id}`);
  const slow = await startGame(Object.assign(host, { id: me.id }), hare, { days_per_move: 3 });
  await hare.goto(`/games/${slow}`);
  await ask(owl, { type: "cancel_lobby", lobby_id: await challenge(host, owl) });
  const [sent, received] = [await challenge(host, hare), await challenge(owl, host, { duel: true })];
  const event = await createTournament(host, { name: "The autumn cup of Class 5B", private: false });
  const pupils = await enterPlayers(server, event, [
    "Anna",
    "Boris",
    "Vera",
    "Gleb",
    "Wolfgang Amadeus Mozart",
  ]);
  await startRound(host, event);
  await playOut(event, pupils);
  const storageState = await host.context().storageState();
  for (const page of [...players, open]) await page.context().close();
  let timedGame;
  /** A player can be in only one timed game, and all their tabs are called to it. */
  const callToGame = (tab) => (timedGame ??= startGame(Object.assign(tab, { id: me.id }), owl, TIMED));
  const asPlayer = [
    ["home", "/", ".card .wall"],
    ["invitation", invitation, ".qr"],
    ["game", live, ".wall.legal"],
    ["review", `${over}#9`, ".strip"],
    ["community", "/community", ".card .wall"],
    ["tv", "/tv", ".wall"],
    ["history", `/games?player=${me.id}`, ".game-row"],
    ["player", `/players/${me.id}`, ".game-row"],
    ["houses", "/houses", ".card .wall"],
    ["house", "/houses/lighthouse", ".split"],
    ["sheet", "/houses/cottage/sheet", ".wall"],
    ["editor", "/editor?from=chapel", ".split"],
    ["local", "/local?house=farm", ".wall.legal"],
    ["street", "/learn", ".street"],
    ["stop", "/learn/two-ways", ".wall.legal"],
    ["classic", "/learn/classic", ".wall.legal"],
    ["puzzles", "/puzzles", ".wall.legal"],
    ["record", "/records", "h1"],
    ["teach", "/teach", "form"],
    ["account", "/account", "form"],
    ["setup", "/?play=friend", "dialog .wall"],
    ["people", "/people?q=o", ".contact"],
    ["rival", `/players/${hare.id}`, ".reach"],
    ["challenge-sent", `/lobbies/${sent}`, ".wall"],
    ["challenge", `/lobbies/${received}`, ".wall"],
    ["slow", `/games/${slow}`, ".clock.slow"],
    ["inbox", "/houses", ".alerts button", openInbox],
    ["organise", "/tournaments/new", "form"],
    ["tournament", `/tournaments/${event.id}`, ".organiser"],
    ["entrant", `/tournaments/${event.id}`, "dialog form", (page) => press(page, "Anna")],
    ["missing", "/games/nothing", "h1"],
    ["call", "/editor", ".call", callToGame],
  ];
  return {
    storageState,
    asPlayer,
    asStranger: [
      ["invited", invitation, "form"],
      ["bystander", `/lobbies/${sent}`, ".wall"],
      ["spectator", `/games/${slow}`, ".contact"],
      ["sign-in", "/account", "form"],
      ["join", "/join", "form"],
      ["entry", `/tournaments/${event.id}`, ".own-card form"],
    ],
  };
}

/** Runs in the page. The light Chromium refuses notifications, and the inbox would then offer no alerts. */
function allowNotifications() {
  Object.defineProperty(Notification, "permission", { value: "granted" });
}

test("every page fits, and axe finds nothing serious, for each reader", async ({ visit, server }) => {
  test.setTimeout(900_000);
  // Alerts are then offered. Nobody subscribes.
  await server.kill();
  await server.start(["--push-origin", server.url]);
  const { storageState, asPlayer, asStranger } = await furnish(visit, server);

  /** Shows each page to all the readers before the next, so that the game is still on when they come to it. */
  async function inspectAll(pages, storageState) {
    const prepare = async (tab) => {
      await tab.addInitScript(allowNotifications);
      // Otherwise `inspect` would send axe again for every page.
      await tab.addInitScript(AXE);
    };
    const tabs = new Map();
    for (const [reader, options] of Object.entries(READERS))
      tabs.set(reader, await visit("/healthz", { ...options, storageState, prepare }));
    for (const [name, address, ready, begin] of pages) {
      for (const tab of tabs.values()) {
        await tab.goto(address);
        if (begin) await expect(tab.locator("#inbox-count")).not.toBeEmpty();
      }
      for (const [reader, tab] of tabs) {
        await begin?.(tab);
        await expect(tab.locator(ready).first(), `${reader}-${name}`).toBeAttached();
        await inspect(tab, `${reader}-${name}`);
      }
    }
    for (const tab of tabs.values()) await tab.context().close();
  }

  await inspectAll(asPlayer, storageState);
  await inspectAll(asStranger);
});

test("the language and the theme can be switched, and are remembered", async ({ visit }) => {
  const page = await visit("/houses/five-rooms", { colorScheme: "light" });
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await paper();
  await press(page, "Theme");
  await press(page, "Русский");
  await expect(page.getByText("5 комнат, 16 стенок")).toBeVisible();
  expect(await paper()).not.toBe(light);
  await page.goto("/houses/first-lesson");
  await expect(page.getByText("3 комнаты, 8 стенок")).toBeVisible();
  await page.goto("/local?house=five-rooms&moves=1,1");
  await expect(page.locator("#notices")).toContainText(/^Ход 2/);
});
