// Open pages stay up to date over their sockets, and make no request while nobody does anything.

import {
  api,
  ask,
  expect,
  guest,
  listening,
  PASSWORD,
  setHidden,
  startGame,
  test,
  withoutFirstAnswers,
} from "./support.js";

/** Runs in the page: counts the pongs that its script has been given, and its fetches that are under way. */
function countInPage() {
  Object.assign(window, { pongs: 0, fetches: 0 });
  const { fetch, WebSocket } = window;
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => (window.pongs += Number(data.includes('"pong"'))));
    }
  };
  window.fetch = async (...request) => {
    window.fetches++;
    try {
      const response = await fetch(...request);
      await response.clone().text();
      return response;
    } finally {
      window.fetches--;
    }
  };
}

/** Notes a page's requests and messages. The page gets a clock that a test can move. */
function observed() {
  const wire = listening();
  const requests = [];
  const prepare = async (page) => {
    page.on("request", (request) => requests.push(request.url()));
    wire.prepare(page);
    await page.addInitScript(countInPage);
    await page.clock.install();
  };

  /** Waits until the page has started, and has made no request during a whole trip to the server. */
  async function untilQuiet(page) {
    await wire.heard("inbox");
    await expect(page.getByText("Loading…").filter({ visible: true })).toHaveCount(0);
    for (let count = -1; count !== requests.length; await passTime(page, "00:07")) {
      await expect.poll(() => page.evaluate(() => window.fetches)).toBe(0);
      count = requests.length;
    }
  }
  return { wire, requests, prepare, untilQuiet };
}

/**
 * Moves the clock on, which fires each overdue timer once. It waits for the answer to the page's ping, or
 * the next jump would make the link count as dead.
 */
async function passTime(page, time) {
  const pongs = await page.evaluate(() => window.pongs);
  await page.clock.fastForward(time);
  await expect.poll(() => page.evaluate(() => window.pongs)).toBeGreaterThan(pongs);
}

const countOf = (messages, type) => messages.filter((message) => message.type === type).length;

/** Waits until each path of the latest list has been answered. */
async function untilWatching({ sent, got }) {
  const isAnswered = (path) => got.some((message) => message.path === path);
  await expect.poll(() => sent.findLast(({ paths }) => paths)?.paths.every(isAnswered)).toBe(true);
}

async function setHomework(teacher) {
  const [puzzle] = (await api(teacher, "GET", "/puzzles?limit=1")).items;
  return api(teacher, "POST", "/homework", { title: "Week one", task: { puzzle_id: puzzle.id } });
}

test("no page makes a request, reads anything twice or hears news while minutes pass", async ({
  visit,
  server,
}) => {
  const { wire, requests, prepare, untilQuiet } = observed();
  const hare = await guest(visit, "Hare", "/privacy");
  const fox = await guest(visit, "Fox", "/privacy", { prepare });
  await api(fox, "POST", "/accounts", { name: "Fox", password: PASSWORD });
  server.operate("add-moderator", "Fox");
  await api(fox, "PUT", `/me/following/${hare.id}`);
  const game = await startGame(fox, hare);
  const lobby = await ask(hare, {
    type: "create_lobby",
    house_id: "five-rooms",
    role: "gangster",
    private: true,
  });
  const set = await setHomework(fox);
  const terms = { name: "Circle", system: "swiss", clock: null, house_id: "five-rooms" };
  const tournament = await api(fox, "POST", "/tournaments", terms);

  const watching = [
    "/",
    "/people?q=Hare",
    `/players/${hare.id}`,
    `/homework/${set.id}`,
    `/lobbies/${lobby.lobby_id}`,
    "/moderation",
    "/moderation/log",
  ];
  const others = [
    "/community",
    "/tv",
    `/tournaments/${tournament.id}`,
    `/games/${game}`,
    "/games",
    "/houses",
    "/teach",
    "/account",
  ];
  for (const path of [...watching, ...others]) {
    await fox.goto("about:blank");
    for (const list of [requests, wire.sent, wire.got]) list.length = 0;
    await fox.goto(path);
    if (watching.includes(path)) await untilWatching(wire);
    await untilQuiet(fox);
    const reads = requests.filter((address) => address.includes("/api/"));
    expect(reads, path).toEqual([...new Set(reads)]);

    requests.length = 0;
    const updates = countOf(wire.got, "update");
    for (let minute = 0; minute < 3; minute++) await passTime(fox, "01:00");
    expect(requests, path).toEqual([]);
    expect(countOf(wire.got, "update"), path).toBe(updates);
  }
});

test("a teacher sees pupils come without a request, and catches up after the tab was hidden", async ({
  visit,
}) => {
  const { wire, requests, prepare, untilQuiet } = observed();
  const teacher = await guest(visit, "Teacher", "/privacy", { prepare });
  const { id } = await setHomework(teacher);
  const pupil = await guest(visit, "Pupil", "/privacy");
  await teacher.goto(`/homework/${id}`);
  await untilWatching(wire);
  await untilQuiet(teacher);
  requests.length = 0;
  await api(pupil, "POST", `/homework/${id}/pupils`, { name: "Ann" });
  await expect(teacher.getByRole("rowheader", { name: "Ann" })).toBeVisible();
  expect(requests).toEqual([]);

  await setHidden(teacher, true);
  await expect.poll(() => wire.sent.findLast(({ paths }) => paths).paths).toEqual([]);
  await api(pupil, "POST", `/homework/${id}/pupils`, { name: "Annabel" });
  await setHidden(teacher, false);
  await expect(teacher.getByRole("rowheader", { name: "Annabel" })).toBeVisible();
});

test("the home page catches up after a restart", async ({ visit, server }) => {
  const hare = await guest(visit, "Hare", "/privacy");
  const fox = await guest(visit, "Fox");
  await api(fox, "PUT", `/me/following/${hare.id}`);
  await expect(fox.locator(".friends")).toContainText("Hare");
  await server.kill();
  await hare.goto("about:blank");
  await server.start();
  await expect(fox.locator(".friends .is-online")).toHaveCount(0);
  await hare.goto("/privacy");
  await expect(fox.locator(".friends .is-online")).toHaveCount(1);
});

test("a tab whose socket is silent notices the next person in another tab", async ({ visit }) => {
  const page = await guest(visit, "Ann", "/privacy");
  const silent = await page.context().newPage();
  await silent.routeWebSocket(/\/ws\b/, (socket) => socket.onMessage(() => socket.send('{"type":"pong"}')));
  await silent.goto("/people");
  await expect(silent.getByRole("heading", { name: "Leaders" })).toBeVisible();
  await page.context().clearCookies();
  await api(page, "POST", "/guests", { name: "Bob" });
  await page.reload();
  await expect(silent.locator("#account-link")).toHaveText("Bob");
});

test("a page whose reads fail shows its heading, says so, and tries again", async ({ visit }) => {
  const page = await guest(visit, "Fox", "/privacy");
  const { id } = await setHomework(page);
  await withoutFirstAnswers(page);
  for (const path of ["/", "/people", `/players/${page.id}`, `/homework/${id}`, "/community"]) {
    await page.route("**/api/v1/**", (route) => route.abort());
    await page.goto(path);
    await expect(page.getByRole("heading", { level: 1 })).not.toBeEmpty();
    await expect(page.getByText("Trying again…").first()).toBeVisible();
    await page.unroute("**/api/v1/**");
    await expect(page.getByText(/Trying again…|Loading…/)).toHaveCount(0);
  }
});
