// A real server for each test, and people who each have a browser of their own.

import { test as base, expect } from "@playwright/test";
import { Server } from "../tools/server.js";

export { expect };
export const CLASSIC = [1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9];
export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };
export const PASSWORD = "correct horse";

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = await new Server().start();
    await use(server);
    await server.remove();
  },

  /** Opens `path` in a new browser. Any script error, missing message or CSP report fails the test. */
  visit: async ({ browser, server }, use) => {
    const [contexts, faults] = [[], []];
    await use(async (path, { prepare, ...options } = {}) => {
      const context = await browser.newContext({ baseURL: server.url, ...options });
      contexts.push(context);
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
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const wall = (page, number) =>
  page.getByRole("button", { name: new RegExp(`^(Wall|Стенка) ${number},`) });
export const status = (page) => page.locator(".status");
export const hint = (page) => page.locator(".hint");
export const dialog = (page) => page.getByRole("dialog");
export const crossed = (page) => page.locator(".stage .wall.used");

/** The host invites as the Gangster, and returns the link. */
export async function invite(host, { house = "five-rooms", clock = "No clock", name, duel, listed } = {}) {
  await press(host, "Play a friend");
  await host.getByRole("combobox", { name: "House" }).selectOption(house);
  await host.getByRole("radio", { name: "Gangster" }).check();
  await host.getByRole("radio", { name: clock }).check();
  if (duel) await host.getByLabel("A duel:").check();
  if (listed) await host.getByRole("radio", { name: "Anybody" }).check();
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

/** Lets a test cut a page's sockets off without closing them. A new socket mends the link. */
export function cuttable() {
  const link = {
    isCut: false,
    prepare: (page) =>
      page.routeWebSocket(/ws$/, (socket) => {
        const server = socket.connectToServer();
        link.isCut = false;
        socket.onMessage((message) => link.isCut || server.send(message));
        server.onMessage((message) => link.isCut || socket.send(message));
      }),
  };
  return link;
}

export async function register(page, name) {
  const form = page.locator("section", { has: button(page, "Register") });
  await form.getByLabel("Name", { exact: true }).fill(name);
  await form.getByLabel("New password").fill(PASSWORD);
  await press(page, "Register");
  await expect(button(page, "Sign out")).toBeVisible();
}
