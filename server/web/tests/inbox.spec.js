// What reaches a player who is on another page, in another tab, or away.

import {
  api,
  ask,
  button,
  challenge,
  crossed,
  dialog,
  expect,
  guest,
  hint,
  inboxCount,
  inspect,
  invite,
  listening,
  openInbox,
  PHONE,
  playMoves,
  press,
  recordNotes,
  resign,
  search,
  seat,
  setHidden,
  startGame,
  status,
  TIMED,
  test,
  wall,
} from "./support.js";

const banner = (page) => page.locator(".call");
const away = (page) => page.locator(".seat.far .tag");
const idOf = (page) => page.url().split("/").at(-1);

/** Two people at a game that the Sheriff has resigned. */
async function finished(visit, terms) {
  const players = await seat(visit, { name: "Fox", ...terms });
  await playMoves(players, [1, 4]);
  await resign(players[1]);
  await expect(status(players[0])).toHaveText("You won!");
  return players;
}

/** Opens a page, and waits until its inbox is being watched. */
async function settle(page, path) {
  const wire = listening();
  wire.prepare(page);
  await page.goto(path);
  await wire.heard("inbox");
  return wire;
}

test("a host reading puzzles is taken to their timed game, and Back does not bounce", async ({ visit }) => {
  const host = await visit("/");
  const friend = await visit(await invite(host, { clock: "10+5" }));
  // At the board the host's socket is never answered, as if Back were pressed before it has opened.
  await host.routeWebSocket(/\/ws\b/, (socket) => host.url().includes("/games/") || socket.connectToServer());
  await settle(host, "/puzzles");
  await press(friend, "Accept and play");
  await expect(status(host)).toHaveText("Your turn");
  await expect(host).toHaveURL(friend.url());

  await host.goBack();
  await expect(banner(host)).toContainText("Your game with Guest");
  await press(host, "Not now");
  await expect(host).toHaveURL(/puzzles/);
  await host.reload();
  await expect(inboxCount(host)).toHaveText("1");
  await expect(banner(host)).toHaveCount(0);
});

test("a host reading puzzles is told of their slow game, and left in peace", async ({ visit }) => {
  const host = await visit("/");
  const friend = await visit(await invite(host));
  const wire = await settle(host, "/puzzles");
  await friend.getByLabel("Your name").fill("Hare");
  await press(friend, "Accept and play");
  await expect(inboxCount(host)).toHaveText("1");
  await expect(host).toHaveTitle(/^\(1\) The \w+ to move and win/);
  await expect(away(friend)).toBeVisible();
  expect(wire.sockets).toHaveLength(1);
  await host.getByRole("link", { name: "Your turn against Hare" }).click();
  await expect(status(host)).toHaveText("Your turn");
});

for (const [where, path, begin] of [
  ["in the editor", "/editor", (page) => page.locator("summary").click()],
  ["in a dialog", "/", (page) => press(page, "Play the computer")],
  ["typing", "/account", (page) => page.getByLabel("Name").first().pressSequentially("Fo")],
]) {
  test(`a player who is ${where} is called loudly, and the game waits for them`, async ({ visit }) => {
    const fox = await guest(visit, "Fox", "/healthz", { ...PHONE, prepare: recordNotes });
    const hare = await guest(visit, "Hare");
    const id = await challenge(fox, hare, { ...TIMED, role: "sheriff" });
    await settle(fox, path);
    await begin(fox);
    await hare.goto(`/lobbies/${id}`);
    await press(hare, "Accept");
    await expect(banner(fox)).toContainText("Your game with Hare is on!");
    await expect(fox).toHaveTitle(/^\(1\) Game on!/);
    await expect.poll(() => fox.evaluate(() => window.notes)).toContain(1047);
    await expect(status(hare)).toHaveText("Waiting for your opponent");
    await expect(hint(hare)).toContainText("Fox is not here yet. No clock runs until you both are.");
    await press(fox, "Go to it");
    await expect(status(hare)).toHaveText("Your turn");
    await expect(banner(fox)).toHaveCount(0);
  });
}

test("a hidden tab is never at the board, whichever player it is that waits", async ({ visit }) => {
  const host = await visit("/");
  const friend = await visit(await invite(host, { clock: "10+5", name: "Fox" }));
  await setHidden(host, true);
  await press(friend, "Accept and play");
  await expect(host).toHaveTitle(/Game on!/);
  await expect(hint(friend)).toContainText("Fox is not here yet.");
  await expect(host).toHaveURL(/lobbies/);

  await setHidden(friend, true);
  const stranger = await visit("/healthz");
  const isThere = async () =>
    (await ask(stranger, { type: "watch", game_id: idOf(friend) })).game.presence.present.sheriff;
  await expect.poll(isThere).toBe(false);
  await setHidden(host, false);
  await expect(status(host)).toHaveText("Waiting for your opponent");
  await expect(friend).toHaveTitle(/Game on!/);
  await setHidden(friend, false);
  await expect(status(host)).toHaveText("Your turn");
  await expect(friend).not.toHaveTitle(/Game on!/);
  await playMoves([host, friend], [1, 4]);
  await expect(crossed(host)).toHaveCount(2);
});

test("a hidden tab that is paired calls its reader, and sits down when it is shown", async ({ visit }) => {
  const [fox, hare] = [await visit("/"), await visit("/")];
  await search(fox, "10+5");
  await expect(button(fox, "Keep waiting")).toBeVisible();
  await setHidden(fox, true);
  await search(hare, "10+5");
  await expect(fox).toHaveTitle(/Game on!/);
  await expect(away(hare)).toBeVisible();
  await setHidden(fox, false);
  await expect(fox).toHaveURL(hare.url());
  await expect(away(hare)).toHaveCount(0);
});

test("a slow rematch offer waits, and its maker hears of the start at another game", async ({ visit }) => {
  const [fox, friend] = await finished(visit);
  await press(fox, "Rematch");
  await expect(hint(fox)).toContainText("The offer waits, even if you leave.");
  const { game } = await ask(fox, { type: "play_computer", level: 1, house_id: "cottage", role: "gangster" });
  await friend.goto("/houses");
  await settle(fox, `/games/${game.id}`);
  await openInbox(friend);
  await expect(dialog(friend)).toContainText("Fox offers a rematch");
  await press(friend, "Accept");
  await expect(status(friend)).toHaveText("Your turn");
  await expect(away(friend)).toBeVisible();
  await expect(inboxCount(fox)).toHaveText("1");
  await fox.getByRole("link", { name: /^Your game with Guest \d+ has started$/ }).click();
  await expect(fox).toHaveURL(friend.url());
  await expect(away(friend)).toHaveCount(0);
});

test("a rematch does not start unseen in the tab that its maker has left for another", async ({ visit }) => {
  const [fox, friend] = await finished(visit);
  await press(fox, "Rematch");
  await expect(hint(friend)).toHaveText("Your opponent offers a rematch.");
  await setHidden(fox, true);
  const tab = await fox.context().newPage();
  await settle(tab, "/learn");
  await press(friend, "Accept");
  await expect(status(friend)).toHaveText("Your turn");
  await expect(inboxCount(tab)).toHaveText("1");
  await expect(away(friend)).toBeVisible();
  await setHidden(fox, false);
  await expect(fox).toHaveURL(friend.url());
  await expect(away(friend)).toHaveCount(0);
});

test("a timed rematch offer lapses once its maker has left, and both are told", async ({ visit }) => {
  const [fox, friend] = await finished(visit, { clock: "10+5" });
  await press(fox, "Rematch");
  await expect(hint(fox)).toContainText("The offer lapses if you leave.");
  await expect(button(friend, "Accept")).toBeVisible();
  await fox.goto("/puzzles");
  await expect(hint(friend)).toHaveText("Your opponent has left, so the rematch offer has lapsed.");
  await expect(button(friend, "Accept")).toHaveCount(0);
  await fox.goto(friend.url());
  await expect(hint(fox)).toHaveText("Your rematch offer lapsed while you were away.");
});

test("a duel's second game follows on the same page, without a call", async ({ visit }) => {
  const players = await seat(visit, { clock: "10+5", duel: true });
  const [gangster, sheriff] = players;
  await playMoves(players, [1, 4]);
  await sheriff.evaluate(() => {
    window.calls = 0;
    new MutationObserver(() => window.calls++).observe(document.getElementById("call"), { childList: true });
  });
  await resign(gangster);
  await expect(sheriff.getByText("Duel, game 2 of 2")).toBeVisible();
  expect(await sheriff.evaluate(() => window.calls)).toBe(0);
});

test("slow games are worked through by their deadlines", async ({ visit }) => {
  const [fox, hare] = [await guest(visit, "Fox", "/learn", PHONE), await guest(visit, "Hare", "/learn")];
  const later = await startGame(fox, hare, { days_per_move: 7 });
  const sooner = await startGame(fox, hare, { days_per_move: 1 });
  await expect(inboxCount(fox)).toHaveText("2");
  await openInbox(fox);
  await expect(fox.locator(".entry")).toHaveText([/1 day a moveMove due by/, /7 days a moveMove due by/]);
  await press(fox, "Next game");
  await expect(fox).toHaveURL(`/games/${sooner}`);
  await expect(fox.locator(".near .clock")).toHaveText(/^(1 d|23 h 5\d min)$/);
  await expect(fox).toHaveTitle(/^\(1\) Your turn/);
  await expect(button(fox, "Next game")).toHaveCount(0);
  await wall(fox, 1).click();
  await expect(fox.locator(".far .clock")).toHaveText("1 d");
  await press(fox, "Next game");
  await expect(fox).toHaveURL(`/games/${later}`);
  await wall(fox, 1).click();
  await expect(status(fox)).toHaveText("The Sheriff to move");
  await expect(button(fox, "Next game")).toHaveCount(0);
  await expect(inboxCount(fox)).toBeEmpty();
});

test("a slow game's page warns as its deadline nears", async ({ visit }) => {
  const fox = await guest(visit, "Fox", "/healthz");
  const id = await startGame(fox, await guest(visit, "Hare", "/healthz"), { days_per_move: 1 });
  await fox.goto(`/games/${id}`);
  await expect(fox.locator(".clock.slow")).toBeVisible();
  await expect(fox.locator(".clock.hurry")).toHaveCount(0);
  await fox.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 19.5 * 3_600_000;
  });
  await expect(hint(fox)).toHaveText(/^Only 4 h \d+ min left for this move/);
  await expect(fox.locator(".clock.hurry")).toBeVisible();
});

test("the server is told when nobody is looking, also after a restart", async ({ visit, server }) => {
  const wire = listening();
  const prepare = (page) => Promise.all([wire.prepare(page), page.clock.install()]);
  const page = await guest(visit, "Fox", "/learn", { prepare });
  const told = () => wire.sent.filter(({ type }) => type === "attention").map(({ looking }) => looking);
  await wire.heard("inbox");
  await page.clock.fastForward("02:01");
  await expect.poll(() => told().at(-1)).toBe(false);
  await page.keyboard.press("Shift");
  await expect.poll(() => told().at(-1)).toBe(true);
  await setHidden(page, true);
  await expect.poll(() => told().at(-1)).toBe(false);
  await server.kill();
  wire.sent.length = 0;
  await server.start();
  await expect.poll(told).toEqual([false]);
});

test("the inbox goes on working after a change of password", async ({ visit }) => {
  const prepare = (page) => api(page, "POST", "/accounts", { name: "Fox", password: "correct horse" });
  const [fox, hare] = [await visit("/account", { prepare }), await guest(visit, "Hare")];
  await fox.evaluate(() => Object.assign(window, { neverReloaded: true }));
  await fox.getByLabel("Password", { exact: true }).first().fill("correct horse");
  await fox.getByLabel("New password").fill("battery staple");
  await press(fox, "Change the password");
  await expect(fox.locator("#notices")).toContainText("The password is changed");
  await challenge(hare, await api(fox, "GET", "/me"));
  await expect(inboxCount(fox)).toHaveText("1");
  expect(await fox.evaluate(() => window.neverReloaded)).toBe(true);
});

test("endings and withdrawn invitations wait in the inbox, and lists have the days", async ({ visit }) => {
  const [fox, hare] = [await guest(visit, "Fox", "/games", PHONE), await guest(visit, "Hare", "/learn")];
  const ids = [await startGame(fox, hare, { days_per_move: 3 }), await startGame(hare, fox)];
  await ask(fox, { type: "move", game_id: ids[0], version: 0, wall: 1 });
  await ask(hare, { type: "move", game_id: ids[0], version: 1, wall: 4 });
  await ask(hare, { type: "abort", game_id: ids[1] });
  await ask(hare, { type: "resign", game_id: ids[0] });
  await expect(fox.locator("#notices")).toHaveText("You won against Hare");
  await fox.reload();
  await expect(fox.locator(".game-row").last()).toContainText("3 days a move");

  // A page of the site would take its reader to the timed game.
  for (const page of [fox, hare]) await page.goto("/healthz");
  await ask(fox, { type: "create_lobby", house_id: "five-rooms", private: true, ...TIMED });
  await challenge(fox, hare, TIMED);
  await ask(hare, { type: "abort", game_id: await startGame(hare, fox, TIMED) });
  await fox.goto("/learn");
  await openInbox(fox);
  const rows = dialog(fox).locator(".entry:not(.gone)");
  await expect(rows).toContainText([
    /You won against Hare.*Sheriff resigned.*3 days a move/,
    "Your game with Hare was called off",
    /Your challenge to Hare was withdrawn.*another game with a clock/,
    "Your invitation was withdrawn",
  ]);
  await inspect(fox, "inbox-endings");
  for (const left of [3, 2, 1]) {
    await button(rows.last(), "Dismiss").click();
    await expect(rows).toHaveCount(left);
  }
  await press(fox, "Open");
  await expect(status(fox)).toHaveText("You won!");
  await fox.goto("/learn");
  await openInbox(fox);
  await expect(dialog(fox)).toContainText("Nothing is waiting for you.");
});
