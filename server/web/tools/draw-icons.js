// Draws assets/icons/ from assets/icon.svg. Run it with `node` after changing that picture.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions } from "../playwright.config.js";

const ASSETS = new URL("../assets/", import.meta.url);
const svg = readFileSync(new URL("icon.svg", ASSETS), "utf8");
const ground = `body { background: ${/<rect[^>]* fill="(.+?)"/.exec(svg)?.[1]} }`;

/** Turns bright colours white, and cuts the dark outlines out. */
const STENCIL = `<svg height="0"><filter id="stencil" color-interpolation-filters="sRGB">
  <feColorMatrix values="0 0 0 0 1  0 0 0 0 1  0 0 0 0 1  6 6 0 0 -3"/></filter></svg>`;

/** Each one's name, side and style. A maskable icon keeps to the circle that no launcher cuts into. @type {[string, number, string][]} */
const ICONS = [
  ["192", 192, ""],
  ["512", 512, ""],
  ["maskable", 512, `${ground} svg { scale: 0.74 }`],
  ["apple", 180, `${ground} svg { scale: 0.92 }`],
  // Android's status bar takes only the shape.
  ["badge", 96, "rect { display: none } svg { filter: url(#stencil) }"],
];

const browser = await chromium.launch(launchOptions);
for (const [name, side, style] of ICONS) {
  const page = await browser.newPage({ viewport: { width: side, height: side } });
  await page.setContent(
    `<style>body { margin: 0; overflow: hidden } svg { display: block } ${style}</style>${svg}${STENCIL}`,
  );
  await page.screenshot({ path: fileURLToPath(new URL(`icons/${name}.png`, ASSETS)), omitBackground: true });
}
await browser.close();
