// A whole game in Firefox and one in WebKit, against a host in Chromium.

import { mkdirSync } from "node:fs";
import { withFirefox, withWebKit } from "./browsers.js";
import { test as base, CLASSIC, expect, invite } from "./support.js";

const legal = (number) => `.wall.legal[aria-label^="Wall ${number},"] .number`;

/** Runs in the page: the centre of an element, once a press there would count. */
function aim(selector) {
  const element = document.querySelector(selector);
  if (!element || element.closest('[aria-disabled="true"], :disabled')) return null;
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return width > 0 ? [Math.round(x + width / 2), Math.round(y + height / 2)] : null;
}

for (const [name, withBrowser] of Object.entries({ Firefox: withFirefox, WebKit: withWebKit })) {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  const test = base.extend({ friend: ({}, use) => withBrowser(use) });

  test(`a friend in ${name} plays the classic game to its end`, async ({ visit, friend }) => {
    // A script fails while one page gives way to the next, and is then tried again.
    const eventually = (script, argument) =>
      expect.poll(() => friend.evaluate(script, argument).catch(() => null), { message: argument });
    async function click(selector) {
      let point;
      await expect(async () => {
        const before = point;
        point = await friend.evaluate(aim, selector);
        expect(point, `${selector} can be pressed`).not.toBeNull();
        expect(point, `${selector} is still`).toEqual(before);
      }).toPass({ intervals: [50], timeout: 30_000 });
      await friend.click(...point);
    }

    const host = await visit("/");
    await friend.open(await invite(host, { house: "five-rooms", clock: "10+5" }));
    await click(".stage form button.primary");

    for (const [ply, number] of CLASSIC.entries()) {
      if (ply % 2) await click(legal(number));
      else {
        const wall = host.locator(legal(number));
        await expect(wall).toBeVisible();
        const [x, y] = await host.evaluate(aim, legal(number));
        await host.mouse.click(x, y);
      }
      await expect(host.locator(".stage .wall.used")).toHaveCount(ply + 1);
      await eventually((it) => document.querySelectorAll(it).length, ".stage .wall.used").toBe(ply + 1);
      if (ply === 4 && process.env.SHOTS) {
        await eventually(() => document.getAnimations().length).toBe(0);
        mkdirSync(process.env.SHOTS, { recursive: true });
        await friend.screenshot(`${process.env.SHOTS}/${name.toLowerCase()}-game.png`);
      }
    }
    await expect(host.locator("main")).toContainText("The Gangster escapes");
    await eventually(() => document.querySelector("main").textContent).toContain("The Gangster escapes");

    const looks = () =>
      friend.evaluate(() => {
        const floors = [...document.querySelectorAll(".stage .floor")];
        const { width, height } = floors[0].ownerSVGElement.getBoundingClientRect();
        const { backgroundColor } = getComputedStyle(document.body);
        const fills = floors.map((floor) => getComputedStyle(floor).fill);
        return { side: Math.min(width, height), fills, backgroundColor, innerWidth };
      });
    const { side, fills, backgroundColor, innerWidth } = await looks();
    expect(side).toBeGreaterThan(200);
    expect(fills).not.toContain("rgb(0, 0, 0)");
    if (innerWidth <= 960) await click("#menu-button");
    await click("#theme-button");
    await expect.poll(async () => (await looks()).backgroundColor).not.toBe(backgroundColor);
  });
}
