// A real server for each test, and people who each have a browser of their own.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test as base, expect } from "@playwright/test";
import { Server } from "../tools/server.js";
import { lag } from "./lag.js";

export { expect };
export const CLASSIC = [1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9];
export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };
export const PASSWORD = "correct horse";

export const test = base.extend({
  /** What `new Server` is given. A file or a group of tests changes it with `test.use`. */
  serverOptions: [{}, { option: true }],

  server: async ({ serverOptions }, use) => {
    const server = await new Server(serverOptions).start();
    await use(server);
    await server.remove();
  },

  /** Opens `path` in a new browser. Any script error, missing message or CSP report fails the test. */
  visit: async ({ browser, server }, use, testInfo) => {
    const [contexts, faults] = [[], []];
    await use(async (path, { prepare, ...options } = {}) => {
      const context = await browser.newContext({ baseURL: server.url, ...options });
      contexts.push(context);
      if (process.env.LAG_MS) await context.addInitScript(lag, Number(process.env.LAG_MS));
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("console", (message) => {
        const isNetwork = /Failed to load resource|WebSocket connection to/.test(message.text());
        if (message.type() === "error" && !isNetwork) faults.push(message.text());
      });
      await prepare?.(page);
      await page.goto(path);
      return page;
    });
    if (testInfo.errors.length > 0 || faults.length > 0) await savePictures(contexts, testInfo);
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

/** Keeps a picture of each open page beside a failed test's trace. */
async function savePictures(contexts, testInfo) {
  const pages = contexts.flatMap((context) => context.pages());
  for (const [index, page] of pages.entries()) {
    const path = testInfo.outputPath(`page-${index + 1}.png`);
    try {
      await page.screenshot({ path, timeout: 5000 });
      await testInfo.attach(page.url(), { path });
    } catch {
      // A page that has crashed or hangs must not hide the test's own failure.
    }
  }
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
/** Presses a button by keyboard. Unlike a click, a key press does not wait by itself until the button is ready. */
export async function enter(page, name) {
  await expect(button(page, name)).toBeEnabled();
  await button(page, name).press("Enter");
}
export const wall = (page, number) =>
  page.getByRole("button", { name: new RegExp(`^(Wall|Стенка) ${number},`) });
export const status = (page) => page.locator(".status");
export const hint = (page) => page.locator(".hint");
export const dialog = (page) => page.getByRole("dialog");
export const crossed = (page) => page.locator(".stage .wall.used");

/** The script that defines `window.axe`, the checker of accessibility. */
export const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Runs in the page: the serious faults that axe finds outside the selector `except`. */
async function findSeriousFaults(except) {
  // Describing every element that passes would take axe longer than checking them.
  // Its preloading fetches imported style sheets from the wrong folder, which the page's policy refuses.
  const options = { resultTypes: ["violations"], preload: false };
  const { violations } = await window.axe.run({ exclude: except ? [except] : [] }, options);
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

/**
 * Checks that the page is no wider than its screen, and that axe finds nothing serious outside the
 * selector `except`. With `SHOTS` set to a folder, a picture of the page is saved there.
 */
export async function inspect(page, name, { except } = {}) {
  if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${name}.png`, fullPage: true });
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, name).toBe(page.viewportSize().width);
  if (await page.evaluate(() => !window.axe)) await page.evaluate(AXE);
  expect.soft(await page.evaluate(findSeriousFaults, except), name).toEqual([]);
}

/** Chooses a clock in an open dialog. It is "No clock", or minutes and increment such as "10+5". */
export function chooseClock(page, clock) {
  const minutes = Number.parseInt(clock, 10);
  return page.getByRole("radio", { name: minutes ? new RegExp(`^${minutes} minute`) : clock }).check();
}

/** Unfolds the rest of an open dialog's fields. */
export const showMore = (page) => dialog(page).locator("summary").click();

/** Opens the dialog for playing a person, with "Anybody" or "A friend" chosen. A house's page has its own button. */
export async function playPerson(page, whom) {
  await page.getByRole("button", { name: /^Play a (person|friend)$/ }).click();
  await page.getByRole("group", { name: "With whom" }).getByRole("radio", { name: whom }).check();
}

/** Looks for anybody who wants this clock. */
export async function search(page, clock) {
  await playPerson(page, "Anybody");
  await chooseClock(page, clock);
  await press(page, "Find an opponent");
}

/** Opens a public lobby without a clock, as the Gangster. */
export async function openLobby(host, house = "five-rooms") {
  await playPerson(host, "Anybody");
  await chooseClock(host, "No clock");
  await host.getByRole("combobox", { name: "House" }).selectOption(house);
  await host.getByRole("radio", { name: "Gangster" }).check();
  await press(host, "Find an opponent");
  return host.getByLabel("The invitation's link").inputValue();
}

/** The host invites as the Gangster, and returns the link. */
export async function invite(host, { house = "five-rooms", clock = "No clock", name, duel, listed } = {}) {
  await playPerson(host, "A friend");
  await host.getByRole("combobox", { name: "House" }).selectOption(house);
  await host.getByRole("radio", { name: "Gangster" }).check();
  await chooseClock(host, clock);
  if (duel || listed) await showMore(host);
  if (duel) await host.getByLabel("A duel:").check();
  if (listed) await host.getByRole("group", { name: "Who can watch" }).getByLabel("Anybody").check();
  if (name) await host.getByLabel("Your name").fill(name);
  await press(host, "Get a link");
  return host.getByLabel("The invitation's link").inputValue();
}

/** Two people seated at a game: the Gangster's page and the Sheriff's. */
export async function seat(visit, terms = {}, [hostOptions, friendOptions] = []) {
  const host = await visit(terms.from ?? "/", hostOptions);
  const friend = await visit(await invite(host, terms), friendOptions);
  await friend.locator(".stage form button").click();
  await expect(status(host)).toHaveText("Your turn");
  await expect(friend.locator(".seat")).toHaveCount(2);
  return [host, friend];
}

export async function playMoves(pages, walls, from = 0) {
  for (const [index, number] of walls.entries()) await wall(pages[(from + index) % 2], number).click();
}

export async function resign(page) {
  await press(page, "Resign");
  await button(dialog(page), "Resign").click();
}

/** Calls the HTTP API as the page's reader. */
export async function api(page, method, path, data) {
  const response = await page.request.fetch(`/api/v1${path}`, { method, data, failOnStatusCode: true });
  return response.status() === 204 ? null : response.json();
}

/** Holds up the page's requests to `pattern`. The promise `first` gives the first request's route. */
export async function hold(page, pattern) {
  const { promise: first, resolve } = deferred();
  await page.route(pattern, resolve);
  return { first };
}

/** Makes the tab's later pages ask for their first answers, as they do when the server has left those out. */
export const withoutFirstAnswers = (page) =>
  page.addInitScript(() => {
    const find = document.getElementById.bind(document);
    document.getElementById = (id) => (id === "first-answers" ? null : find(id));
  });

export function deferred() {
  let resolve;
  const promise = new Promise((done) => (resolve = done));
  return { promise, resolve };
}

/** Lets a test cut a page's sockets off without closing them. A new socket mends the link. */
export function cuttable() {
  const link = {
    isCut: false,
    /** The type of each message that the page has sent. */
    sent: [],
    prepare: (page) =>
      page.routeWebSocket(/\/ws\b/, (socket) => {
        const server = socket.connectToServer();
        link.isCut = false;
        socket.onMessage((message) => {
          link.sent.push(JSON.parse(message).type);
          if (!link.isCut) server.send(message);
        });
        server.onMessage((message) => link.isCut || socket.send(message));
      }),
  };
  return link;
}

export async function register(page, name, answer = "is me") {
  const form = page.locator("section", { has: button(page, "Register") });
  await form.getByLabel("Name", { exact: true }).fill(name);
  await form.getByLabel("New password").fill(PASSWORD);
  // Only a guest is asked whether the games so far are their own.
  for (const choice of await form.getByRole("radio", { name: answer }).all()) await choice.check();
  await press(page, "Register");
  await expect(button(page, "Sign out")).toBeVisible();
}

/** A new guest of that name, who then opens `path`. The page gets the guest's `id`. */
export async function guest(visit, name, path = "/", { prepare, ...options } = {}) {
  let id;
  const signUp = async (page) => {
    id = (await api(page, "POST", "/guests", { name })).player.id;
    await prepare?.(page);
  };
  return Object.assign(await visit(path, { ...options, prepare: signUp }), { id });
}

/** Sends one message as the page's reader, on a socket that then closes, and returns the answer. */
export const ask = (page, message) =>
  page.evaluate(
    (message) =>
      new Promise((resolve, reject) => {
        const socket = new WebSocket(`ws://${location.host}/api/v1/ws?follow=asked`);
        socket.onopen = () => socket.send(JSON.stringify({ ...message, ref: 1 }));
        socket.onmessage = ({ data }) => {
          const answer = JSON.parse(data);
          if (answer.ref !== 1) return;
          socket.onclose = () => (answer.type === "error" ? reject(new Error(data)) : resolve(answer));
          socket.close();
        };
      }),
    message,
  );

export const TIMED = { clock: { initial_s: 600, increment_s: 5 } };

/** Challenges as the Gangster, without the dialog, and returns the lobby's id. */
export async function challenge(from, to, terms = {}) {
  const usual = { house_id: "five-rooms", role: "gangster", private_game: false };
  return (await ask(from, { type: "create_lobby", opponent_id: to.id, ...usual, ...terms })).lobby_id;
}

/** A game that has begun with neither player at its board. */
export async function startGame(gangster, sheriff, terms) {
  const lobby_id = await challenge(gangster, sheriff, terms);
  await ask(sheriff, { type: "join_lobby", lobby_id });
  return lobby_id;
}

/** Puts a tab in the background, or brings it back. A headless browser hides none by itself. */
export const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

/** Notes a page's sockets, and the messages that they send and get. */
export function listening() {
  const wire = {
    sockets: [],
    sent: [],
    got: [],
    prepare: (page) =>
      page.on("websocket", (socket) => {
        wire.sockets.push(socket);
        socket.on("framesent", ({ payload }) => wire.sent.push(JSON.parse(payload)));
        socket.on("framereceived", ({ payload }) => wire.got.push(JSON.parse(payload)));
      }),
    heard: (type) => expect.poll(() => wire.got.map((message) => message.type)).toContain(type),
  };
  return wire;
}

/** Makes a page keep the frequency of each note that it plays in `window.notes`. */
export const recordNotes = (page) =>
  page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    window.notes = [];
    OscillatorNode.prototype.start = function (when) {
      window.notes.push(this.frequency.value);
      start.call(this, when);
    };
  });

export const inboxCount = (page) => page.locator("#inbox-count");
export const openInbox = (page) => page.locator("#inbox-button").click();
