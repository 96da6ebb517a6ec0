// Setting a game up, and what its players and visitors are told.

import {
  api,
  button,
  chooseClock,
  deferred,
  dialog,
  expect,
  hint,
  invite,
  playMoves,
  playPerson,
  press,
  resign,
  search,
  seat,
  showMore,
  status,
  test,
} from "./support.js";

test("a game has a clock of its host's own, and the audience that they chose", async ({ visit }) => {
  const host = await visit("/");
  await playPerson(host, "A friend");
  await showMore(host);
  await host.getByLabel("Minutes each").fill("7.5");
  await host.getByLabel("Seconds added").fill("12");
  await host.getByRole("group", { name: "Who can watch" }).getByLabel("Anybody").check();
  await press(host, "Get a link");
  const friend = await visit(await host.getByLabel("The invitation's link").inputValue());
  await expect(friend.getByText("Anybody can watch")).toBeVisible();
  await press(friend, "Accept and play");
  await expect(friend.locator(".seat")).toHaveCount(2);
  await expect(host.locator(".near .clock")).toHaveText("7:30");
  const visitor = await visit("/");
  await expect(visitor.locator(".card")).toContainText("7 min 30 s, plus 12 s a move");
  await expect(visitor.getByText("3 people online")).toBeVisible();

  await host.goto("/");
  await expect(host.locator("main > section").first()).toContainText("Your games");
  await playPerson(host, "A friend");
  await expect(dialog(host).locator("summary")).toContainText("7 min 30 s");
  await host.getByRole("group", { name: "With whom" }).getByLabel("Anybody").check();
  await showMore(host);
  await host.getByRole("radio", { name: "No clock" }).check();
  await host.getByRole("radio", { name: "Only with its link" }).check();
  await press(host, "Find an opponent");
  await friend.goto("/");
  await press(friend, "Join");
  await expect(friend.getByText("Watched only by its link")).toBeVisible();
  expect((await api(visitor, "GET", "/games")).items).toHaveLength(1);
});

test("a friend is told that the host is away, and latecomers that the seat has gone", async ({ visit }) => {
  const host = await visit("/");
  const link = await invite(host, { name: "Fox" });
  await host.close();
  const [friend, slow] = [await visit(link), await visit(link)];
  await expect(button(slow, "Accept and play")).toBeVisible();
  await press(friend, "Accept and play");
  await expect(hint(friend)).toContainText("Fox is not here yet.");
  await expect(slow.locator("#notices")).toContainText("Somebody else has taken that invitation.");
  await expect((await visit(`${link}).`)).locator("#notices")).toContainText("Somebody else has taken");
  await expect(friend.locator("#notices")).toBeEmpty();
});

test("a player's page explains wins whose games it does not list", async ({ visit }) => {
  const players = await seat(visit, { name: "Fox" });
  await playMoves(players, [1, 4]);
  await resign(players[1]);
  await expect(status(players[0])).toHaveText("You won!");
  await players[1].locator(".seat").getByRole("link", { name: "Fox" }).click();
  await expect(players[1].locator(".game-row")).toContainText("Gangster won: Sheriff resigned");
  const stranger = await visit(players[1].url());
  await expect(stranger.getByText("1 won, 0 lost")).toBeVisible();
  await expect(stranger.getByText("This player's games are unlisted.")).toBeVisible();
});

test("a Russian page has no English in the names that the server gives", async ({ visit }) => {
  const page = await visit("/?play=computer", { locale: "ru" });
  await page.getByRole("combobox").first().selectOption("small");
  await page.locator("dialog button.primary").click();
  await expect(page.locator(".stage .label").first()).toBeAttached();
  const words = async () =>
    (await page.locator("main").textContent()) + (await page.locator("#account-link").textContent());
  expect((await words()).match(/[A-Za-z]{2,}/g)).toBeNull();
  await page.goto("/games");
  await expect(page.locator(".game-row")).toBeVisible();
  expect((await words()).match(/[A-Za-z]{2,}/g)).toBeNull();
});

test("a search can be changed, cancelled and begun again", async ({ visit }) => {
  const [fox, hare] = [await visit("/"), await visit("/")];
  for (const clock of ["3+2", "10+5"]) {
    await search(fox, clock);
    await press(fox, "Keep waiting");
  }
  await expect(hare.locator(".lobby-row")).toHaveText([/10 min, plus 5 s a move/]);
  await press(fox, "Cancel");
  await expect(fox.locator("#wait")).toBeEmpty();
  await expect(hare.getByText("Waiting for an opponent")).toHaveCount(0);
  for (const page of [fox, hare]) await search(page, "3+2");
  for (const page of [fox, hare]) await expect(page.locator(".seat")).toHaveCount(2);
});

test("the computer's dialog asks for three things, and gives a strong level's Gangster a head start", async ({
  visit,
}) => {
  const page = await visit("/?play=computer");
  await expect(dialog(page).locator("fieldset:visible, select:visible")).toHaveCount(3);
  for (const name of ["Rookie", "Gangster"]) await expect(page.getByRole("radio", { name })).toBeChecked();
  const summary = dialog(page).locator("summary");
  await expect(summary).toHaveText("More");
  await page.getByRole("radio", { name: "Marshal" }).check();
  await expect(summary).toContainText("Head start");
  await page.getByRole("radio", { name: "Sheriff" }).check();
  await expect(summary).toHaveText("More");
  await page.getByRole("radio", { name: "Gangster" }).check();
  await showMore(page);
  await page.getByLabel("A head start").uncheck();
  await expect(dialog(page)).toContainText("Try a head start");
  await chooseClock(page, "3+2");
  await press(page, "Start");
  await expect(status(page)).toHaveText("Your turn");
  const game = await api(page, "GET", new URL(page.url()).pathname);
  expect(game).toMatchObject({
    opening: [],
    time_control: { initial_s: 180 },
    players: { sheriff: { level: 5 } },
  });
});

test("a house too small for a head start is played without one", async ({ visit }) => {
  const page = await visit("/healthz", { prepare: (page) => api(page, "POST", "/guests", {}) });
  const { id } = await api(page, "POST", "/houses", "A");
  await page.goto(`/?play=computer&house=${id}`);
  await page.getByRole("radio", { name: "Marshal" }).check();
  await press(page, "Start");
  await expect(status(page)).toHaveText("Your turn");
});

test("a cancellation that comes too late still leads to the board", async ({ visit }) => {
  const { promise: cancelled, resolve } = deferred();
  // The page hears of its game only after it has tried to cancel.
  const prepare = (page) =>
    page.routeWebSocket(/\/ws\b/, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((message) => {
        server.send(message);
        if (message.includes("cancel_pairing")) resolve();
      });
      server.onMessage(async (message) => {
        if (JSON.parse(message).type === "snapshot") await cancelled;
        socket.send(message);
      });
    });
  const [fox, hare] = [await visit("/", { prepare }), await visit("/")];
  await search(fox, "10+5");
  await press(fox, "Keep waiting");
  await search(hare, "10+5");
  await expect(hare.locator(".seat")).toHaveCount(2);
  await press(fox, "Cancel");
  await expect(fox).toHaveURL(hare.url());
});
