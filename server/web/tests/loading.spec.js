// How pages come up: from what the server has put into them, and in spite of failures.

import { readdirSync } from "node:fs";
import { makeClass, pupilAt } from "./class-support.js";
import {
  api,
  challenge,
  crossed,
  deferred,
  expect,
  guest,
  inspect,
  PHONE,
  playMoves,
  press,
  register,
  resign,
  seat,
  startGame,
  status,
  test,
  wall,
  withoutFirstAnswers,
} from "./support.js";
import { createTournament, enterPlayers, startRound } from "./tournament-support.js";

/** Leaves the page with nothing but its HTML and its script: no request and no socket is ever answered. */
async function cutOffApi(page) {
  await page.route("**/api/v1/**", () => {});
  await page.routeWebSocket(/\/ws\b/, () => {});
}

test("every page is drawn from what it holds, before any request is answered", async ({ visit, server }) => {
  const fox = await guest(visit, "Fox", "/account");
  await register(fox, "Fox");
  server.operate("add-moderator", "Fox");
  const hare = await guest(visit, "Hare", "/healthz");
  const over = await startGame(fox, hare);
  await fox.goto(`/games/${over}`);
  await hare.goto(`/games/${over}`);
  await playMoves([fox, hare], [1, 4]);
  await resign(fox);
  await expect(status(hare)).toContainText("You won");
  const live = await startGame(fox, hare, { house_id: "manor" });
  const lobby = await challenge(fox, hare);
  const puzzle = (await api(fox, "GET", "/puzzles/daily")).puzzle.id;
  const set = (await api(fox, "POST", "/homework", { title: "Week one", task: { puzzle_id: puzzle } })).id;
  const event = await createTournament(fox, { private: false });
  await enterPlayers(server, event, 4);
  await startRound(fox, event);
  const { code } = await api(fox, "POST", "/moderation/invitations", { label: "Class 5B" });
  const { id: classId, pupils } = await makeClass(fox, ["Ann"]);
  const schoolClass = `/classes/${classId}`;
  await api(fox, "PATCH", schoolClass, { open: true });
  await api(fox, "POST", "/homework", { title: "Week two", class_id: classId, task: { puzzle_id: puzzle } });
  const study = await api(fox, "POST", "/studies", { title: "Trap", house_id: "farm", positions: [] });
  await hare.goto("/healthz");

  const text = (words) => `:text("${words}")`;
  const forPlayer = [
    ["/", `section:has(${text("Your games")}) .card .wall`],
    [`/games/${live}`, ".stage .wall.legal"],
    [`/games/${over}`, ".stage .wall.used"],
    [`/lobbies/${lobby}`, ".wall"],
    ["/games", `option${text("Hare")}`],
    [`/games?player=${hare.id}&opponent=${fox.id}&house=manor`, ".game-row"],
    [`/players/${hare.id}`, ".game-row"],
    ["/people?q=ha", ".contact"],
    ["/account", text("Sign out")],
    ["/houses", ".card .wall"],
    ["/houses?q=castle", ".card .wall"],
    ["/houses/lighthouse", ".wall"],
    ["/houses/cottage/sheet", ".wall"],
    ["/editor?from=chapel", "h1"],
    ["/records", "h1"],
    ["/analysis?house=farm&moves=1", ".wall.legal"],
    ["/studies", ".study-row .wall"],
    [`/studies/${study.id}`, ".wall"],
    ["/local?house=five-rooms&moves=1,4", ".wall.legal"],
    ["/learn", ".street"],
    ["/learn/next", ".wall.legal"],
    ["/learn/farm-sheriff", ".wall"],
    ["/learn/classic", ".wall"],
    ["/puzzles", ".wall.legal"],
    ["/puzzles/daily", ".wall.legal"],
    ["/learn/mistakes", ".insights"],
    ["/puzzles/mine", ".run-rest"],
    ["/puzzles/run", ".run-start"],
    [`/puzzles/${puzzle}`, ".wall.legal"],
    ["/teach", `.class-row:has(${text("Week one")})`],
    [`/homework/add?puzzle=${puzzle}`, ".wall"],
    ["/homework/add?house=five-rooms&moves=1,4", ".wall"],
    [`/homework/${set}`, ".wall"],
    [`/homework/${set}/solve`, ".wall.legal"],
    [`/homework/${set}/sheet`, ".wall"],
    [`/homework/new?class=${classId}`, ".task-card"],
    [schoolClass, ".register"],
    [`${schoolClass}/lesson`, ".way-in"],
    [`${schoolClass}/cards`, text("New cards for all")],
    [`${schoolClass}/table`, ".term"],
    [`${schoolClass}/pupils/${pupils[0].player.id}`, ".pupil-figures"],
    ["/community", ".tournament-row"],
    ["/tournaments/new", "form"],
    [`/tournaments/${event.id}`, ".duellists"],
    [`/tournaments/${event.id}/display`, ".display"],
    [`/tournaments/${event.id}/paper`, ".wall"],
    [`/tournaments/${event.id}/results`, text("Anna")],
    ["/moderation", "nav"],
    ["/moderation/players?q=ha", text("Hare")],
    [`/moderation/players/${hare.id}`, text("Hare")],
    ["/moderation/log", "nav"],
    ["/moderation/invitations", text("Class 5B")],
    ["/moderation/status", ".mod-facts"],
  ];
  const forStranger = [
    ["/", ".card .wall"],
    ["/community", ".card .wall"],
    ["/tv", ".stage .wall"],
    [`/games/${live}`, ".stage .wall"],
    [`/tournaments/${event.id}`, ".duellists"],
    ["/join", "form"],
    [`/invite/${code}`, "form"],
    ["/privacy", "article"],
  ];
  const modules = new Set();
  const check = async (page, addresses) => {
    await cutOffApi(page);
    for (const [address, ready] of addresses) {
      await page.goto(address);
      await expect(page.locator("main").locator(ready).first(), address).toBeAttached();
      await expect(page.locator("#loading"), address).toHaveCount(0);
      modules.add(await page.evaluate(() => `${JSON.parse(document.body.dataset.context).page}.js`));
    }
  };
  await check(fox, forPlayer);
  await check(await visit("/healthz"), forStranger);
  await check(await pupilAt(visit, pupils[0], "/healthz"), [["/", ".class-row"]]);
  await api(hare, "DELETE", "/sessions");
  await check(hare, [["/", text("Hare")]]);
  const filesIn = (folder) => readdirSync(new URL(`../assets/js/${folder}`, import.meta.url));
  expect([...modules].sort()).toEqual(["pages", "rare-pages"].flatMap(filesIn).sort());
});

test("a move that is tapped before the socket has opened is played", async ({ visit }) => {
  const [host, friend] = await seat(visit, { clock: "10+5" });
  const { promise: released, resolve: release } = deferred();
  await host.routeWebSocket(/\/ws\b/, async (socket) => {
    await released;
    socket.connectToServer();
  });
  await host.reload();
  await wall(host, 1).click();
  await expect(crossed(friend)).toHaveCount(0);
  release();
  await expect(crossed(friend)).toHaveCount(1);
});

test("a page whose script fails to come says so, and fetches it again", async ({ visit }) => {
  let isFailing = true;
  const prepare = (page) =>
    page.route("**/main.js*", (route) => (isFailing ? route.abort() : route.continue()));
  const page = await visit("/houses", { ...PHONE, prepare });
  await expect(page.getByText("Check your connection. Trying again…")).toBeVisible();
  await page.waitForEvent("requestfailed");
  await inspect(page, "script-failed");
  isFailing = false;
  await expect(page.locator(".card .wall").first()).toBeAttached();
});

test("a page whose script hangs says that it is loading, and then offers a reload", async ({ visit }) => {
  const page = await visit("/healthz");
  await page.clock.install();
  await page.route("**/main.js", () => {}, { times: 1 });
  await page.goto("/houses", { waitUntil: "commit" });
  await expect(page.getByText("Loading…")).toBeVisible();
  await page.clock.runFor(10_000);
  await press(page, "Try again");
  await expect(page.locator(".card .wall").first()).toBeAttached();
});

test("a first read that the page does not hold is tried until it works", async ({ visit }) => {
  let isFailing = true;
  const page = await visit("/healthz", { prepare: withoutFirstAnswers });
  await page.route("**/houses/*", (route) => (isFailing ? route.abort() : route.continue()));
  await page.goto("/learn/next");
  await expect(page.locator("main")).toContainText("Check your connection. Trying again…");
  isFailing = false;
  await expect(page.locator(".wall.legal").first()).toBeAttached();
});
