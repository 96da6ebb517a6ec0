// A review's words are shown whole, also in Russian on the narrowest phone.

import { api, ask, expect, guest, PHONE, startGame, test } from "./support.js";

/** Plays a whole game by a fixed rule that gives both players bad moves, and returns its id and length. */
async function playBadly(players, house_id, stride) {
  const game_id = await startGame(...players, { house_id });
  for (let version = 0; ; version++) {
    const { legal, surrenders = [], result } = await api(players[0], "GET", `/games/${game_id}`);
    if (result) return { game_id, plies: version };
    const walls = legal.filter((wall) => !surrenders.includes(wall));
    const wall = walls[(stride * version) % walls.length];
    await ask(players[version % 2], { type: "move", game_id, version, wall });
  }
}

/** Runs in the page: the texts that do not fit into their boxes. */
function cutTexts() {
  const boxes = document.querySelectorAll(
    ".callout, .status, .hint, .desk button, .review :is(p, li, button)",
  );
  const isCut = (box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2;
  return [...boxes].filter((box) => box.clientWidth && isCut(box)).map((box) => box.textContent);
}

test("no position, reason or second try of a review is cut short at 360 px", async ({ visit }) => {
  const phone = { ...PHONE, viewport: { width: 360, height: 640 }, locale: "ru", reducedMotion: "reduce" };
  const players = [await guest(visit, "Fox", "/healthz", phone), await guest(visit, "Hare", "/healthz")];
  const [page] = players;
  const cut = new Set();
  const look = async () => {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    for (const text of await page.evaluate(cutTexts)) cut.add(text);
  };
  for (const [house, stride] of [
    ["cottage", 1],
    ["chapel", 3],
    ["farm", 2],
    ["bank", 5],
  ]) {
    const { game_id, plies } = await playBadly(players, house, stride);
    await page.goto(`/games/${game_id}`);
    await expect(page.locator(".notes li").first()).toBeAttached();
    for (let step = 0; step <= plies; step++) {
      await look();
      await page.keyboard.press("ArrowLeft");
    }
    for (const control of await page.locator(".notes button").all()) {
      await control.dispatchEvent("click");
      await look();
    }
  }
  expect([...cut]).toEqual([]);
});
