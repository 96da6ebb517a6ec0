// Measures how smoothly the board moves on a phone's screen, in Chromium with the processor slowed sixfold.
//
// It taps through a whole game and watches its last scene, on the rich board and on the plain one. A frame's
// time is the gap between two animation frames, which is 16.7 ms at best. "Tap to paint" runs from the tap's
// click until the frame that shows the move has been painted.

import { chromium } from "@playwright/test";
import { launchOptions } from "../playwright.config.js";
import { Server } from "./server.js";

const SLOWDOWN = 6;
/** Long enough for a move's run and slam. */
const MOVE_MS = 750;
const SCENE_MS = 3000;
/** A frame that takes this long has skipped at least one refresh of the screen. */
const LATE_MS = 25;
const PHONE = { viewport: { width: 360, height: 720 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const GAMES = {
  "five-rooms": "1 4 8 5 13 10 11 14 6 2 9",
  castle:
    "3 50 11 52 17 57 25 1 29 13 30 21 27 6 24 16 2 18 10 9 51 38 55 44 54 46 48 40 42 33 45 23 41 14 39 19 " +
    "47 22 53 15 58 20 4 37 5 49 34 59 28 8",
};

/** Runs in the page, and notes its frames and taps from now on. */
function startRecording() {
  const times = { frames: /** @type {number[]} */ ([]), taps: /** @type {number[]} */ ([]) };
  let last = 0;
  requestAnimationFrame(function onFrame(now) {
    if (last) times.frames.push(now - last);
    last = now;
    requestAnimationFrame(onFrame);
  });
  addEventListener("click", ({ timeStamp }) => {
    // A message that is sent during a frame arrives once that frame has been painted.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => times.taps.push(performance.now() - timeStamp);
    requestAnimationFrame(() => port2.postMessage(null));
  });
  return times;
}

/** @param {number[]} values @param {number} share */
const percentile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1].toFixed(0);

/** @param {string} house @param {string[]} walls @param {boolean} plain */
async function measure(house, walls, plain) {
  const page = await browser.newPage({ ...PHONE, baseURL: server.url });
  await page.goto(`/local?house=${house}`);
  await page.getByLabel("Plain board").setChecked(plain);
  await page.evaluate(() => scrollTo(0, 0));
  // The walls are found beforehand, since searching the page would itself cost frames.
  const places = [];
  for (const wall of walls) {
    const box = await page.locator(`[data-wall="${wall}"] .number`).boundingBox();
    if (!box) throw new Error(`wall ${wall} of ${house} is not on the screen`);
    places.push([box.x + box.width / 2, box.y + box.height / 2]);
  }
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.waitForTimeout(MOVE_MS);
  const recording = await page.evaluateHandle(startRecording);
  for (const [x, y] of places) {
    await page.touchscreen.tap(x, y);
    await page.waitForTimeout(MOVE_MS);
  }
  await page.waitForTimeout(SCENE_MS);
  const { frames, taps } = await recording.jsonValue();
  await page.locator(".callout.over").waitFor();
  await page.close();

  const late = (100 * frames.filter((ms) => ms > LATE_MS).length) / frames.length;
  const cells = [
    house,
    plain ? "plain" : "rich",
    [0.5, 0.95, 0.99].map((share) => percentile(frames, share)).join(" / "),
    `${late.toFixed(1)}%`,
    [0.5, 1].map((share) => percentile(taps, share)).join(" / "),
  ];
  console.log(`| ${cells.join(" | ")} |`);
}

const server = await new Server().start();
const browser = await chromium.launch(launchOptions);
try {
  console.log(
    "| House | Board | Frame, ms: median / 95% / 99% | Late frames | Tap to paint, ms: median / worst |",
  );
  console.log("|---|---|---|---|---|");
  for (const [house, walls] of Object.entries(GAMES)) {
    for (const plain of [false, true]) await measure(house, walls.split(" "), plain);
  }
} finally {
  await browser.close();
  await server.remove();
}
