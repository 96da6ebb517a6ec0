import {
  api,
  button,
  CLASSIC,
  crossed,
  cuttable,
  expect,
  hint,
  invite,
  openLobby,
  PHONE,
  playMoves,
  press,
  seat,
  status,
  test,
  wall,
} from "./support.js";

test("two people play the classic game while a third watches, and all go on to a rematch", async ({
  visit,
}) => {
  const players = await seat(visit, { clock: "5+3" });
  const [gangster, sheriff] = players;
  const watcher = await visit(gangster.url());
  await expect(gangster).toHaveTitle(/^Your turn/);
  await expect(gangster.getByText("1 watching")).toBeVisible();
  await playMoves(players, CLASSIC.slice(0, 4));
  await expect(crossed(watcher)).toHaveCount(4);
  await expect(watcher.locator("#announcer")).toContainText("Sheriff: wall 5, to B.");

  await watcher.keyboard.press("ArrowLeft");
  await playMoves(players, CLASSIC.slice(4));
  await expect(status(gangster)).toHaveText("You won!");
  await expect(status(sheriff)).toHaveText("You lost");
  await expect(watcher.locator(".moves .ending")).toHaveText(/The Gangster escapes/);
  await expect(crossed(watcher)).toHaveCount(3);
  await watcher.keyboard.press("End");
  for (const page of [...players, watcher]) await expect(hint(page)).toHaveText(/escape[sd]/);
  await expect(watcher.locator(".moves li").nth(2)).toHaveText("3.GangsterA → Dwall 8");

  const first = gangster.url();
  await press(gangster, "Rematch");
  await press(sheriff, "Accept");
  await wall(sheriff, 2).click();
  await expect(crossed(watcher)).toHaveCount(1);
  await expect(watcher).toHaveURL(sheriff.url());
  await watcher.goBack();
  await expect(watcher).toHaveURL(first);
  await expect(crossed(watcher)).toHaveCount(11);
});

test("a move made on a dead link stays pending, and lands after the server is back", async ({
  visit,
  server,
}) => {
  const players = await seat(visit, { clock: "5+3" });
  await playMoves(players, CLASSIC.slice(0, 4));
  await expect(status(players[0])).toHaveText("Your turn");
  await players[0].evaluate(() => Object.assign(window, { neverReloaded: true }));
  await server.kill();
  await expect(players[0].getByText("Reconnecting")).toBeVisible();
  await wall(players[0], 13).click();
  await expect(status(players[0])).toHaveText("Sending your move…");

  await server.start();
  await playMoves(players, CLASSIC.slice(5), 5);
  await expect(hint(players[0])).toHaveText(/escape[sd]/);
  expect(await players[0].evaluate(() => window.neverReloaded)).toBe(true);
});

test("a silent link is noticed, and a move that came too late is visibly undone", async ({ visit }) => {
  const link = cuttable();
  const [gangster, sheriff] = await seat(visit, {}, [{ prepare: link.prepare }]);
  link.isCut = true;
  await wall(gangster, 1).click();
  await press(sheriff, "Abort");
  await expect(gangster.getByText("Your move was not made.")).toBeVisible();
  await expect(crossed(gangster)).toHaveCount(0);
});

test("the board asks before a needless walk into the Sheriff, and works by keyboard alone", async ({
  visit,
}) => {
  const [gangster, sheriff] = await seat(visit);
  await gangster.keyboard.type("1\n");
  await wall(sheriff, 2).click();
  await expect(wall(gangster, 4)).toBeFocused();
  await gangster.keyboard.press("Tab");
  await gangster.keyboard.press("Enter");
  await expect(gangster.getByRole("dialog")).toContainText("Wall 5 leads straight to the Sheriff");
  await gangster.keyboard.press("Enter");
  await expect(crossed(sheriff)).toHaveCount(2);
  await wall(gangster, 5).click();
  await press(gangster, "Cross anyway");
  await expect(hint(sheriff)).toHaveText("The Gangster walked right into you.");
});

test("a friend on a Russian phone plays the largest house by touch", async ({ visit }) => {
  const [host, phone] = await seat(visit, { house: "castle" }, [{}, { ...PHONE, locale: "ru-RU" }]);
  for (let round = 1; round <= 4; round++) {
    const box = await host.locator(".wall.legal").last().getAttribute("aria-label");
    await host.getByRole("button", { name: box }).click();
    if (await button(host, "Cross anyway").isVisible()) break;
    await expect(status(phone)).toHaveText("Ваш ход");
    const target = phone.locator(".wall.legal").first();
    const [number, badge] = [
      await target.locator("text").textContent(),
      await target.locator("circle").boundingBox(),
    ];
    expect(badge.width).toBeGreaterThanOrEqual(20);
    // A finger lands beside the number, not on it.
    await phone.touchscreen.tap(badge.x + badge.width / 2 + 7, badge.y + badge.height / 2 + 7);
    await expect(host.getByRole("img", { name: `Wall ${number}, crossed by the Sheriff` })).toBeAttached();
  }
  expect(await crossed(phone).count()).toBeGreaterThan(1);
});

test("clocks are right on a device whose own clock is a year out", async ({ visit }) => {
  const prepare = (page) => page.clock.setFixedTime(new Date("2030-01-01"));
  const players = await seat(visit, { clock: "10+5" }, [{}, { prepare }]);
  await playMoves(players, [1, 4]);
  await expect(players[1].locator(".seat.gangster .clock")).toHaveText(/^9:[3-5]\d$/);
  await expect(players[1].locator(".seat.sheriff .clock")).toHaveText("10:00");
});

test("markup in names, houses and chat stays text", async ({ visit }) => {
  const markup = '<img src=x onerror="alert(1)">';
  const host = await visit("/");
  await host.request.post("/api/v1/guests", { data: { name: markup } });
  const rooms = [
    {
      id: "<b>",
      name: markup,
      outline: [
        [0, 0],
        [9, 0],
        [0, 4],
      ],
    },
  ];
  const house = await (
    await host.request.post("/api/v1/houses", { data: JSON.stringify({ name: markup, rooms }) })
  ).json();
  await host.reload();
  const friend = await visit(await invite(host, { house: house.id }));
  await expect(friend.getByRole("heading", { level: 1 })).toHaveText(`${markup} invites you to a game`);
  await press(friend, "Accept and play");
  await wall(host, 1).click();
  await host.getByLabel("Say something").fill(markup);
  await press(host, "Send");
  await expect(friend.getByRole("log")).toContainText(`${markup} ${markup}`);
  await expect(friend.locator("main img")).toHaveCount(0);
  for (const path of [`/houses/${house.id}`, `/players/${house.author.id}`]) {
    await friend.goto(path);
    await expect(friend.getByRole("heading", { level: 1 })).toHaveText(markup);
    await expect(friend.locator("main img")).toHaveCount(0);
  }
});

test("an invitation warns about loopback, and is copied over plain HTTP on a LAN", async ({
  visit,
  server,
}) => {
  const local = await visit("/");
  await invite(local);
  await expect(local.getByText("--listen 0.0.0.0")).toBeVisible();

  const lan = await visit(server.url.replace("127.0.0.1", "lan.test"));
  const link = await invite(lan);
  expect(await lan.evaluate(() => isSecureContext)).toBe(false);
  await expect(lan.getByText("--listen")).toBeHidden();
  await press(lan, "Copy");
  const friend = await visit(link);
  await friend.getByLabel("Your name").press("ControlOrMeta+v");
  await expect(friend.getByLabel("Your name")).toHaveValue(link);
});

test("an open lobby is joined from the list, and the wall and the TV follow the games", async ({ visit }) => {
  const [host, guest, tv, watcher] = [
    await visit("/"),
    await visit("/", { prepare: (page) => api(page, "POST", "/guests", { name: "Hare" }) }),
    await visit("/tv"),
    await visit("/watch"),
  ];
  for (const first of [1, 2]) {
    await openLobby(host);
    await press(guest, "Join");
    await expect(host.locator(".seat.far")).toContainText("Hare");
    await wall(host, first).click();
    await expect(tv.getByRole("img", { name: `Wall ${first}, crossed by the Gangster` })).toBeAttached();
    await expect(watcher.locator(".card .wall.used")).toHaveCount(1);
    await expect(status(guest)).toHaveText("Your turn");
    await guest.goto("/");
    await expect(guest.locator("section", { hasText: "Your games" }).getByText("Your turn")).toBeVisible();
    await press(host, "Abort");
    await expect(host.locator(".callout.over")).toBeVisible();
    await host.goto("/");
  }
});

test("the computer answers, and takes a move back", async ({ visit }) => {
  const page = await visit("/houses/five-rooms");
  await press(page, "Play the computer");
  await page.getByRole("radio", { name: "Gangster" }).check();
  await press(page, "Start");
  await wall(page, 1).click();
  await expect(crossed(page)).toHaveCount(2);
  await press(page, "Take back");
  await expect(crossed(page)).toHaveCount(0);
});

test("two people share one device, and a reload loses no move", async ({ visit }) => {
  const page = await visit("/local?house=five-rooms");
  await playMoves([page, page], CLASSIC.slice(0, 5));
  await expect(crossed(page)).toHaveCount(5);
  await page.reload();
  await playMoves([page, page], CLASSIC.slice(5));
  await expect(hint(page)).toHaveText(/escape[sd]/);
});
