// The main flows with every press doubled, on a link with a round trip of 100 ms.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import {
  api,
  test as base,
  button,
  challenge,
  crossed,
  dialog,
  expect,
  guest,
  hint,
  inboxCount,
  PHONE,
  press,
  status,
  wall,
} from "./support.js";

const ONE_WAY_MS = 50;

const test = base.extend({
  /** Opens a path on a phone, through a relay that delays every byte by `ONE_WAY_MS`. */
  visitSlowly: async ({ server, visit }, use) => {
    const sockets = new Set();
    const relay = createServer({ noDelay: true }, (near) => {
      const far = connect({ port: new URL(server.url).port, host: "127.0.0.1", noDelay: true });
      for (const [from, to] of [
        [near, far],
        [far, near],
      ]) {
        sockets.add(from);
        from.on("data", (bytes) => setTimeout(() => to.write(bytes), ONE_WAY_MS));
        from.on("close", () => setTimeout(() => to.end(), ONE_WAY_MS));
        from.on("error", () => {});
      }
    }).listen(0, "127.0.0.1");
    await once(relay, "listening");
    const baseURL = `http://127.0.0.1:${relay.address().port}`;
    await use((path, options) => visit(path, { ...options, ...PHONE, baseURL }));
    relay.close();
    for (const socket of sockets) socket.destroy();
  },
});

/** The second tap lands on whatever is there by then. Taps carry their own times, as a finger's do. */
async function doubleTap(target, apartMs) {
  const page = target.page();
  await target.tap({ trial: true });
  const { x, y, width, height } = await target.boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = (timestamp) =>
    Promise.all([
      session.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        timestamp,
        touchPoints: [{ x: x + width / 2, y: y + height / 2 }],
      }),
      session.send("Input.dispatchTouchEvent", { type: "touchEnd", timestamp, touchPoints: [] }),
    ]);
  // Chromium never confirms a touch on a page that is being replaced, so a new page ends the wait.
  const tap = (timestamp) =>
    Promise.race([new Promise((resolve) => page.once("domcontentloaded", resolve)), touch(timestamp)]);
  const began = Date.now();
  const first = tap(began / 1000);
  await new Promise((resolve) => setTimeout(resolve, apartMs));
  await Promise.all([first, tap((began + apartMs) / 1000)]);
}

/** The page's requests of that method and path, as they are made. */
function requests(page, method, path) {
  const made = [];
  page.on(
    "request",
    (request) => request.method() === method && request.url().includes(path) && made.push(request),
  );
  return made;
}

for (const apartMs of [110, 250]) {
  const twice = (page, name) => doubleTap(button(page, name), apartMs);

  test(`a lobby is opened, joined, played and left, ${apartMs} ms apart`, async ({ visitSlowly }) => {
    const pages = [await visitSlowly("/"), await visitSlowly("/")];
    const [host, friend] = pages;
    const guests = pages.map((page) => requests(page, "POST", "/guests"));
    await twice(host, "Play a person");
    await expect(dialog(host)).toHaveCount(1);
    await host.getByRole("combobox", { name: "House" }).selectOption("five-rooms");
    await host.getByRole("radio", { name: "Gangster" }).check();
    await twice(host, "Find an opponent");
    await expect(button(friend, "Join")).toHaveCount(1);
    await twice(friend, "Join");
    for (const [ply, number] of [1, 4, 8, 5].entries()) {
      await doubleTap(wall(pages[ply % 2], number).locator(".number"), apartMs);
      await expect(crossed(pages[1 - (ply % 2)])).toHaveCount(ply + 1);
    }
    expect(guests.map((made) => made.length)).toEqual([1, 1]);

    await twice(host, "Resign");
    await doubleTap(button(dialog(host), "Resign"), apartMs);
    await twice(host, "Rematch");
    await expect(hint(friend)).toHaveText("Your opponent offers a rematch.");
    await twice(host, "Withdraw");
    await expect(hint(friend)).toHaveText("Your opponent has withdrawn the rematch offer.");
    await press(friend, "Rematch");
    await twice(host, "Decline");
    await expect(hint(friend)).toHaveText("Your opponent has declined a rematch.");
    await expect(friend.locator("#announcer")).toContainText("declined a rematch");
    await expect(status(host)).toHaveText("You lost");
  });

  test(`two newcomers are paired, and one blocks the other, ${apartMs} ms apart`, async ({ visitSlowly }) => {
    const pages = [await visitSlowly("/"), await visitSlowly("/")];
    const guests = pages.map((page) => requests(page, "POST", "/guests"));
    await twice(pages[0], "Play a person");
    await twice(pages[0], "Find an opponent");
    await expect(button(pages[0], "Keep waiting")).toBeVisible();
    await twice(pages[1], "Join");
    for (const page of pages) await expect(button(page, "Abort")).toBeVisible();
    expect(guests.map((made) => made.length)).toEqual([1, 1]);

    const [page] = pages;
    await page.locator(".seat.far a").click();
    await twice(page, "Block");
    await button(page, "Unblock").tap({ trial: true });
    expect((await api(page, "GET", "/me/ignored")).items).toMatchObject([{ distance: "blocked" }]);
  });

  test(`a player is followed and challenged, and declines only once, ${apartMs} ms apart`, async ({
    visit,
    visitSlowly,
  }) => {
    const hare = await guest(visitSlowly, "Hare", "/learn");
    const fox = await visitSlowly(`/players/${hare.id}`);
    await twice(fox, "Follow");
    await twice(fox, "Challenge");
    await twice(fox, "Send the challenge");
    await expect(inboxCount(hare)).toHaveText("1");
    await challenge(await guest(visit, "Owl", "/healthz"), hare);
    await expect(inboxCount(hare)).toHaveText("2");
    await doubleTap(hare.locator("#inbox-button"), apartMs);
    await doubleTap(button(hare.locator(".entry", { hasNotText: "Owl" }), "Decline"), apartMs);
    await expect(fox.locator("h1")).toHaveText("Hare declined your challenge");
    await expect(inboxCount(hare)).toHaveText("1");
    await doubleTap(button(hare.locator(".entry", { hasText: "Owl" }), "Accept"), apartMs);
    await expect(hare.locator(".seat.far")).toContainText("Owl");
    expect((await api(fox, "GET", "/me/following")).items).toHaveLength(1);
  });

  test(`an invitation is accepted, and a house is saved, ${apartMs} ms apart`, async ({ visitSlowly }) => {
    const host = await visitSlowly("/editor?from=five-rooms");
    await twice(host, "Save");
    await twice(host, "Play a friend");
    await twice(host, "Get a link");
    const friend = await visitSlowly(await host.getByLabel("The invitation's link").inputValue());
    expect((await api(host, "GET", "/me/lobbies")).items).toHaveLength(1);
    await twice(friend, "Accept and play");
    for (const page of [host, friend]) await expect(button(page, "Abort")).toBeVisible();
    const { id } = await api(host, "GET", "/me");
    expect((await api(host, "GET", `/houses?author=${id}`)).items).toHaveLength(1);
  });
}
