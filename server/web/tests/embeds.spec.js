// Games and studies in another site's frame. That site is another port of the same host, so the browser
// sends the reader's cookies with the frame's requests.

import { once } from "node:events";
import { createServer } from "node:http";
import {
  api,
  ask,
  button,
  expect,
  guest,
  inspect,
  press,
  startGame,
  TIMED,
  test as withServer,
} from "./support.js";

const test = withServer.extend({
  /** Gives the address of a blog whose page holds this HTML. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  blog: async ({}, use) => {
    let page = "";
    const site = createServer((_, response) => response.setHeader("content-type", "text/html").end(page));
    await once(site.listen(0, "127.0.0.1"), "listening");
    await use((html) => {
      page = `<!doctype html><meta charset="utf-8"><title>Blog</title><link rel="icon" href="data:,">${html}`;
      return `http://127.0.0.1:${site.address().port}/`;
    });
    site.close().closeAllConnections();
  },
});

const framed = (address) => `<iframe src="${address}" width="600" height="450"></iframe>`;
const frameOf = (page) => page.frameLocator("iframe");
const used = (frame) => frame.locator(".wall.used");

/** Makes the game's next moves, from the version `from`. */
async function move(players, game_id, walls, from = 0) {
  for (const [index, wall] of walls.entries()) {
    const version = from + index;
    await ask(players[version % 2], { type: "move", game_id, version, wall });
  }
}

/** Makes a player present at a game, without its page, which would set cookies of its own. */
const sitAt = (page, game_id) =>
  page.evaluate(
    (game_id) =>
      new Promise((resolve) => {
        const socket = new WebSocket(`ws://${location.host}/api/v1/ws?follow=asked`);
        socket.onopen = () => socket.send(JSON.stringify({ type: "watch", game_id }));
        socket.onmessage = ({ data }) => JSON.parse(data).type === "snapshot" && resolve();
        window.seat = socket;
      }),
    game_id,
  );

const saveStudy = (author) =>
  api(author, "POST", "/studies", {
    title: "The <b>first</b> lesson",
    house_id: "five-rooms",
    positions: [
      { moves: [1, 4, 8] },
      { moves: [], comment: "Start <i>here</i>.", marks: [{ at: "A" }, { at: 1, to: "A", colour: "red" }] },
      { moves: [1, 2], comment: "The other way in. ".repeat(40) },
      { moves: [1, 2, 5] },
    ],
  });

test("a live game is followed to its end as nobody, in its own player's browser", async ({
  visit,
  server,
  blog,
}) => {
  const players = [await guest(visit, "Fox", "/healthz"), await guest(visit, "Hare", "/healthz")];
  const id = await startGame(...players, TIMED);
  // The clocks start only while both players are at the board.
  for (const player of players) await sitAt(player, id);
  await move(players, id, [1, 2]);
  const context = players[0].context();
  const cookies = await context.cookies();
  const page = await context.newPage();
  await page.addInitScript(() => {
    window.touched = [];
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get: () => window.touched.push(name) });
    }
  });
  const heard = [];
  const socket = page.waitForEvent("websocket").then((socket) => {
    socket.on("framereceived", ({ payload }) => heard.push(JSON.parse(payload).type));
    return socket;
  });
  await page.goto(blog(framed(`${server.url}/embed/games/${id}`)));
  const frame = frameOf(page);
  await expect(frame.locator(".player b")).toHaveText(["Fox", "Hare"]);
  await expect(frame.locator(".moving .time")).toHaveText(/^9:5\d$/);
  await expect.poll(() => heard).toContain("snapshot");

  await move(players, id, [8], 2);
  await expect(used(frame)).toHaveCount(3);
  await press(frame, "One move back");
  await move(players, id, [6], 3);
  await expect(frame.locator(".count")).toHaveText("2/4");
  await expect(frame.getByRole("link")).toHaveAttribute("href", `/games/${id}#2`);
  await page.keyboard.press("End");
  await expect(frame.getByRole("status")).toHaveText("Live The Gangster to move");

  await ask(players[1], { type: "resign", game_id: id });
  await expect(frame.getByRole("status")).toContainText("resigned");
  await expect.poll(async () => (await socket).isClosed()).toBe(true);
  expect(heard).not.toContain("your_games");
  expect(await page.frames()[1].evaluate(() => window.touched)).toEqual([]);
  expect(await context.cookies()).toEqual(cookies);
});

test("a live game catches up after a restart, and a finished one asks for nothing", async ({
  visit,
  server,
  blog,
}) => {
  const players = [await guest(visit, "Fox", "/healthz"), await guest(visit, "Hare", "/healthz")];
  const id = await startGame(...players);
  const page = await visit(blog(framed(`${server.url}/embed/games/${id}`)));
  await move(players, id, [1]);
  await expect(used(frameOf(page))).toHaveCount(1);
  await server.kill();
  await expect(frameOf(page).getByRole("alert")).toBeVisible();
  await server.start();
  await move(players, id, [2, 5], 1);
  await expect(frameOf(page).getByRole("status")).toContainText("The Sheriff wins");

  const asked = [];
  page.on("request", (request) => request.url().includes("/api/") && asked.push(request.url()));
  page.on("websocket", (socket) => asked.push(socket.url()));
  await page.goto(blog(framed(`${server.url}/embed/games/${id}#1`)));
  await expect(used(frameOf(page))).toHaveCount(1);
  const opening = page.context().waitForEvent("page");
  expect([asked, await page.context().cookies()]).toEqual([[], []]);
  await frameOf(page).getByRole("link", { name: "Open on the site" }).click();
  await expect(await opening).toHaveURL(`${server.url}/games/${id}#1`);
});

test("a study shows its comments and marks, and its variations can be walked", async ({
  visit,
  server,
  blog,
}) => {
  const { id } = await saveStudy(await guest(visit, "Fox", "/healthz"));
  const page = await visit(blog(framed(`${server.url}/embed/studies/${id}`)));
  const frame = frameOf(page);
  await expect(frame.getByRole("heading")).toHaveText("The <b>first</b> lesson");
  await expect(frame.locator(".comment")).toHaveText("Start <i>here</i>.");
  await expect(frame.locator(".board .drawing")).toHaveCount(2);

  await press(frame, "One move forward");
  await page.keyboard.press("ArrowDown");
  await expect(frame.locator(".choice[aria-current] b")).toHaveText("2");
  await page.keyboard.press("ArrowRight");
  await expect(frame.locator(".comment")).toContainText("The other way in.");
  await page.keyboard.press("End");
  await expect(frame.locator(".comment")).toContainText("The Sheriff wins");
  await press(frame, "Main line");
  await expect(frame.locator(".choice[aria-current] b")).toHaveText("4");
  await expect(button(frame, "Main line")).toHaveCount(0);
  await expect(used(frame)).toHaveCount(1);
});

test("embeds fit the smallest and the largest frame, and a refusal is one line", async ({ visit }) => {
  const players = [
    await guest(visit, "Fox of the Long Name", "/healthz"),
    await guest(visit, "Hare", "/healthz"),
  ];
  const game = await startGame(...players, TIMED);
  const study = (await saveStudy(players[0])).id;
  const page = await visit("/embed/games/none");
  await expect(page.locator("main")).toHaveText("There is no such game. Open on the site");
  for (const [width, height, query] of [
    [300, 300, "?lang=ru&theme=dark"],
    [900, 600, ""],
  ]) {
    await page.setViewportSize({ width, height });
    for (const path of [`games/${game}${query}`, `studies/${study}${query}#1`]) {
      await page.goto(`/embed/${path}`);
      await expect(page.locator(".wall")).toHaveCount(16);
      for (const control of await page.locator("button, a").all()) {
        await expect(control).toBeInViewport({ ratio: 1 });
      }
      expect((await page.locator(".board").boundingBox()).height).toBeGreaterThan(height * 0.45);
      await inspect(page, `embed-${path.split("/")[0]}-${width}`);
    }
  }
});

test("an embed works under a base path, and asks for what it lacks without cookies", async ({
  visit,
  server,
  blog,
}) => {
  const players = [await guest(visit, "Fox", "/healthz"), await guest(visit, "Hare", "/healthz")];
  const id = await startGame(...players);
  await server.kill();
  await server.start(["--public-url", `${server.url}/play`]);
  const page = await players[0].context().newPage();
  await page.addInitScript(() => {
    const find = document.getElementById.bind(document);
    document.getElementById = (id) => (id === "first-answers" ? null : find(id));
  });
  const reading = page.waitForRequest(`${server.url}/play/api/v1/games/${id}`);
  await page.goto(blog(framed(`${server.url}/play/embed/games/${id}`)));
  expect((await (await reading).allHeaders()).cookie).toBeUndefined();
  await expect(frameOf(page).getByRole("link")).toHaveAttribute("href", `/play/games/${id}`);
  await move(players, id, [1]);
  await expect(used(frameOf(page))).toHaveCount(1);
});
