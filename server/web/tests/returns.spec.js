// Pages after a reload, a late answer or the Back button, and things that are done a second time.

import {
  api,
  button,
  CLASSIC,
  crossed,
  cuttable,
  deferred,
  dialog,
  expect,
  hint,
  hold,
  openInbox,
  playMoves,
  press,
  resign,
  seat,
  status,
  test,
  wall,
} from "./support.js";

/** Plays and calls off that many games against the computer, as the page's reader. */
const abortGames = (page, count) =>
  page.evaluate(async (left) => {
    const socket = new WebSocket(`ws://${location.host}/api/v1/ws`);
    const send = (message) => socket.send(JSON.stringify(message));
    const begin = () => send({ type: "play_computer", level: 1, house_id: "five-rooms", role: "gangster" });
    socket.onopen = begin;
    await new Promise((resolve, reject) => {
      socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.type === "error") reject(new Error(data));
        if (message.type === "snapshot") send({ type: "abort", game_id: message.game.id });
        if (message.type === "ended") (--left ? begin : resolve)();
      };
    });
    socket.close();
  }, count);

test("a reload between a duel's games leads to the second", async ({ visit }) => {
  const players = await seat(visit, { clock: "10+5", duel: true });
  const [gangster, sheriff] = players;
  const first = sheriff.url();
  await playMoves(players, [1, 4]);
  await resign(gangster);
  await expect(status(sheriff)).toHaveText("You won game 1 of 2");
  await sheriff.goto("/healthz");
  await sheriff.goto(`${first}#1`);
  await wall(sheriff, 1).click();
  await expect(status(gangster)).toHaveText("Your turn");
  await expect(sheriff).toHaveURL(gangster.url());
});

test("a ply in the address does not reopen a live game in the past", async ({ visit }) => {
  const players = await seat(visit);
  await playMoves(players, CLASSIC.slice(0, 4));
  const address = players[0].url();
  await players[0].goto("/healthz");
  await players[0].goto(`${address}#2`);
  await expect(wall(players[0], 13)).toBeVisible();
  await expect(players[0]).toHaveURL(address);
});

/** Runs in the page. Sets `window.noticed` once the page has said that its link is dead, however briefly. */
function noteOfflineBanner() {
  const look = () => (window.noticed ||= !!document.querySelector(".offline"));
  new MutationObserver(look).observe(document.body, { childList: true });
}

test("a dead link is noticed within four seconds of a running clock", async ({ visit }) => {
  const link = cuttable();
  const prepare = (page) => Promise.all([link.prepare(page), page.clock.install()]);
  const players = await seat(visit, { clock: "10+5" }, [{ prepare }]);
  const [page] = players;
  await playMoves(players, [1, 4]);
  await expect(crossed(page)).toHaveCount(2);
  await page.evaluate(noteOfflineBanner);
  link.isCut = true;
  // Whatever was already on its way arrives before the clock is wound on.
  await page.evaluate(() => fetch("/healthz").then(() => {}));
  await page.clock.runFor(4000);
  expect(await page.evaluate(() => window.noticed)).toBe(true);
});

test("a move is one message, and without an answer it shows a dead link in four seconds", async ({
  visit,
}) => {
  const link = cuttable();
  const prepare = (page) => Promise.all([link.prepare(page), page.clock.install()]);
  const players = await seat(visit, {}, [{ prepare }]);
  const [page] = players;
  await expect(page.getByLabel("Say something")).toBeVisible();
  // With the page's timers stopped, only a request could cause a ping.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await playMoves(players, [1, 4]);
  await expect(crossed(page)).toHaveCount(2);
  expect(link.sent.slice(link.sent.indexOf("move"))).toEqual(["move"]);

  await page.evaluate(noteOfflineBanner);
  link.isCut = true;
  await wall(page, 8).click();
  await page.clock.runFor(4000);
  expect(await page.evaluate(() => window.noticed)).toBe(true);
});

test("history drops a slow answer to an earlier filter, and Back finds the place again", async ({
  visit,
}) => {
  const [page] = await seat(visit, { name: "Fox" });
  await page.goto("/people");
  await abortGames(page, 45);
  await page.goto("/games");
  const rows = page.locator(".game-row");
  const held = await hold(page, "**/api/v1/games?*status=finished*");
  await page.getByLabel("Status").selectOption("finished");
  const route = await held.first;
  await page.getByLabel("Status").selectOption("live");
  await expect(rows).toHaveCount(1);
  await Promise.all([page.waitForEvent("requestfinished"), route.continue()]);
  await api(page, "GET", "/me");
  await expect(rows).toHaveCount(1);

  await page.getByLabel("Status").selectOption("");
  await page.getByLabel("Role").selectOption("sheriff");
  await expect(page.getByText("No such games yet.")).toBeVisible();
  await page.getByLabel("Role").selectOption("gangster");
  await page.getByLabel("Opponent").selectOption({ label: "Rookie" });
  await press(page, "Show more");
  await rows.nth(38).click();
  await expect(status(page)).toHaveText("Called off");
  await page.goBack();
  await expect(rows.nth(38)).toBeInViewport();
  await expect(page.getByLabel("Role")).toHaveValue("gangster");
});

test("the header's buttons show as pending until they work", async ({ visit }) => {
  const { promise: released, resolve: release } = deferred();
  const prepare = (page) => page.route("**/main.js", (route) => released.then(() => route.continue()));
  const page = await visit("/healthz", { prepare });
  await page.goto("/houses", { waitUntil: "commit" });
  const controls = page.locator(".masthead button");
  await expect(controls.and(page.locator('[aria-busy="true"][aria-disabled="true"]'))).toHaveCount(4);
  release();
  await openInbox(page);
  await expect(dialog(page)).toBeVisible();
  await expect(controls.and(page.locator("[aria-busy]"))).toHaveCount(0);
});

test("a review that fails is asked for again", async ({ visit }) => {
  const prepare = (page) => page.route("**/review", (route) => route.abort(), { times: 2 });
  const players = await seat(visit, {}, [{ prepare }]);
  await playMoves(players, CLASSIC);
  await expect(players[0].getByText("wall 2 threw the win away")).toBeVisible();
});

test("on one device, Undo and New game work after stepping back, and New game asks", async ({ visit }) => {
  const page = await visit(`/local?house=five-rooms&moves=${CLASSIC}`);
  const stepBack = async () => {
    await expect(hint(page)).toHaveText(/escapes/);
    await page.getByRole("slider").fill("3");
    await expect(status(page)).toHaveText("After move 3");
  };
  await stepBack();
  await press(page, "Undo");
  await wall(page, 9).click();
  await stepBack();
  await press(page, "New game");
  await button(dialog(page), "Cancel").click();
  await expect(crossed(page)).toHaveCount(3);
  await press(page, "New game");
  await button(dialog(page), "New game").click();
  await wall(page, 2).click();
  await expect(page).toHaveURL(/moves=2$/);
});

test("the TV keeps nothing of the games that it has shown", async ({ visit }) => {
  const tv = await visit("/tv");
  const session = await tv.context().newCDPSession(tv);
  const listeners = async () => {
    const { objectId } = (await session.send("Runtime.evaluate", { expression: "document" })).result;
    return (await session.send("DOMDebugger.getEventListeners", { objectId })).listeners.length;
  };
  const counts = [];
  for (const number of [1, 2, 3]) {
    const [host] = await seat(visit, { listed: true, house: number % 2 ? "five-rooms" : "first-lesson" });
    await wall(host, number).click();
    await expect(tv.getByRole("img", { name: `Wall ${number}, crossed by the Gangster` })).toBeAttached();
    counts.push(await listeners());
    await press(host, "Abort");
  }
  expect(counts).toEqual([counts[0], counts[0], counts[0]]);
});
