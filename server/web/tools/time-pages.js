// Measures how soon pages can be used, in Chromium behind a slow link. docs/performance.md has the figures.
//
// The number of round trips is how much later a page is ready on a slow link than on one with no delay,
// divided by the slow link's round trip. Every load begins without an open connection.

import { chromium } from "@playwright/test";
import { launchOptions } from "../playwright.config.js";
import { Server } from "./server.js";
import { SlowLink } from "./slow-link.js";

const PHONE_MS = 150;
/** So long that the machine's own unevenness hardly counts. */
const COUNTING_MS = 600;
const RUNS = 3;
const IDLE_MS = 35_000;

/** @typedef {import("@playwright/test").BrowserContext} Context */
/** @typedef {{name: string, path: string, ready: string}} Target `ready` matches once the page can be used. */

const server = await new Server().start();
const link = await new SlowLink().start(server.url);
const browser = await chromium.launch(launchOptions);

/** Makes a guest with a game against the computer and a tournament. */
async function furnish() {
  const context = await browser.newContext({ baseURL: link.url });
  const post = async (/** @type {string} */ path, /** @type {object} */ data) =>
    (await context.request.post(`/api/v1${path}`, { data, failOnStatusCode: true })).json();
  const { player } = await post("/guests", {});
  const terms = { name: "Cup", system: "swiss", house_id: "five-rooms", clock: null };
  const tournament = await post("/tournaments", terms);
  const page = await context.newPage();
  await page.goto("/?play=computer&house=manor");
  await page.getByRole("radio", { name: "Gangster" }).check();
  await page.locator("dialog button.primary").click();
  await page.locator(".stage .wall.legal").first().waitFor();
  /** @type {Target[]} */
  const targets = [
    { name: "A live game", path: new URL(page.url()).pathname, ready: ".stage .wall.legal" },
    { name: "The home page", path: "/", ready: ".card .wall" },
    { name: "A puzzle", path: "/puzzles", ready: ".stage .wall.legal" },
    { name: "The journey", path: "/learn", ready: ".street" },
    { name: "A stop", path: "/learn/next", ready: ".stage .wall.legal" },
    { name: "A tournament", path: `/tournaments/${tournament.id}`, ready: ".tournament-state" },
    { name: "A player", path: `/players/${player.id}`, ready: ".game-row" },
  ];
  const storageState = await context.storageState();
  await context.close();
  return { targets, storageState };
}

/**
 * Runs in the page. Notes in `window.readyAt` when something first matches `selector`.
 * @param {string} selector
 */
function noteReadiness(selector) {
  const observer = new MutationObserver(() => {
    if (!document.querySelector(selector)) return;
    Object.assign(window, { readyAt: performance.now() });
    observer.disconnect();
  });
  observer.observe(document, { childList: true, subtree: true, attributes: true });
}

/** Runs in the page. Counts what was asked of the network until the page was ready. */
function readFigures() {
  const ms = Number(Reflect.get(window, "readyAt"));
  const entries = [
    ...performance.getEntriesByType("navigation"),
    ...performance.getEntriesByType("resource"),
  ];
  const fetched = /** @type {PerformanceResourceTiming[]} */ (entries).filter(
    ({ startTime, transferSize }) => startTime < ms && transferSize > 0,
  );
  return { ms, requests: fetched.length, bytes: fetched.reduce((sum, it) => sum + it.transferSize, 0) };
}

/** @param {Context} context @param {Target} target */
async function timeLoad(context, { path, ready }) {
  link.hangUp();
  const page = await context.newPage();
  await page.addInitScript(noteReadiness, ready);
  await page.goto(path, { waitUntil: "commit" });
  await page.locator(ready).first().waitFor({ state: "attached" });
  // A request is listed only once it has ended.
  await page.waitForLoadState("networkidle");
  const figures = await page.evaluate(readFigures);
  await page.close();
  return figures;
}

const { targets, storageState } = await furnish();
const newContext = () => browser.newContext({ baseURL: link.url, storageState });

/**
 * The median load with an empty cache, and the median load straight after such a one.
 * @param {Target} target
 * @param {number} roundTripMs
 */
async function timeLoads(target, roundTripMs) {
  link.roundTripMs = roundTripMs;
  const [cold, warm] = [[], []].map((list) => /** @type {ReturnType<typeof readFigures>[]} */ (list));
  for (let run = 0; run < RUNS; run++) {
    const context = await newContext();
    cold.push(await timeLoad(context, target));
    warm.push(await timeLoad(context, target));
    await context.close();
  }
  return [cold, warm].map((loads) => loads.sort((a, b) => a.ms - b.ms)[Math.floor(RUNS / 2)]);
}

/** Opens every page at once, and counts each one's requests while nobody touches it. */
async function countIdleRequests() {
  link.roundTripMs = 0;
  const count = async (/** @type {Target} */ { name, path }) => {
    const page = await (await newContext()).newPage();
    await page.goto(path, { waitUntil: "networkidle" });
    /** @type {string[]} */
    const requests = [];
    page.on("request", (request) => requests.push(new URL(request.url()).pathname));
    await page.waitForTimeout(IDLE_MS);
    console.log(`${name}: ${requests.length} requests in ${IDLE_MS / 1000} idle seconds`, ...requests);
  };
  await Promise.all(targets.map(count));
}

try {
  for (const target of targets) {
    const direct = await timeLoads(target, 0);
    const phone = await timeLoads(target, PHONE_MS);
    const slow = await timeLoads(target, COUNTING_MS);
    for (const [index, cache] of ["empty", "warm"].entries()) {
      const trips = (slow[index].ms - direct[index].ms) / COUNTING_MS;
      const { ms, requests, bytes } = phone[index];
      console.log(
        `${target.name}, ${cache} cache: ${trips.toFixed(1)} round trips, ${requests} requests, ` +
          `${Math.round(bytes / 1000)} KB, ${Math.round(ms)} ms at ${PHONE_MS} ms a round trip`,
      );
    }
  }
  await countIdleRequests();
} finally {
  await browser.close();
  link.stop();
  await server.remove();
}
