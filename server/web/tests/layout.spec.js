// On any screen, what matters shows without scrolling, and stays where it is.

import {
  api,
  button,
  CLASSIC,
  challenge,
  crossed,
  expect,
  guest,
  hint,
  invite,
  playMoves,
  press,
  seat,
  startGame,
  TIMED,
  test,
  wall,
} from "./support.js";

/** Each screen's width and height, and then the least width and height of a game's board on that screen. */
const SCREENS = [
  [360, 640, 360, 310],
  [740, 360, 410, 300],
  [768, 1024, 768, 660],
  [1024, 768, 680, 680],
  [1366, 650, 920, 570],
  [1920, 1080, 1320, 970],
];

/** In the page: those of the elements that are missing, off the first screen, or cut short. */
function hidden(selectors) {
  scrollTo(0, 0);
  const isWhole = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const fits =
      element.scrollHeight <= element.clientHeight + 2 && element.scrollWidth <= element.clientWidth + 2;
    return left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1 && fits;
  };
  return selectors.filter((selector) => {
    const found = [...document.querySelectorAll(selector)];
    return !found.length || !found.every(isWhole);
  });
}

for (const locale of ["en", "ru"]) {
  test(`the board, the clocks and the next thing to press are on the first screen: ${locale}`, async ({
    visit,
  }) => {
    test.slow();
    const [host, friend] = await seat(visit, { clock: "10+5", house: "manor" }, [{}, { locale }]);
    const check = async (name, selectors, isGame) => {
      for (const [width, height, ...least] of SCREENS) {
        await friend.setViewportSize({ width, height });
        const where = `${name} at ${width}×${height}`;
        await expect
          .configure({ soft: true, timeout: 5000 })
          .poll(() => friend.evaluate(hidden, [".plan", ...selectors]), where)
          .toEqual([]);
        const box = await friend.locator(".plan").boundingBox();
        if (isGame)
          expect.soft([Math.min(box.width, least[0]), Math.min(box.height, least[1])], where).toEqual(least);
        if (process.env.SHOTS)
          await friend.screenshot({ path: `${process.env.SHOTS}/${locale}-${name}-${width}.png` });
      }
    };
    const desk = [".status", ".hint", ".desk button"];
    await wall(host, 1).click();
    await expect(crossed(friend)).toHaveCount(1);
    await check("game", [".far .clock", ".near .clock", ...desk], true);
    await wall(friend, 34).click();
    await press(host, "Resign");
    await button(host.getByRole("dialog"), "Resign").click();
    await expect(friend.locator(".callout.over")).toBeVisible();
    await check("ending", [".clock", ".slots .primary", ...desk], true);

    await host.goto("/");
    const rival = await guest(visit, "Wolfgang Amadeus", "/healthz");
    Object.assign(friend, { id: (await api(friend, "GET", "/me")).id });
    const lobby = async (from, to) => `/lobbies/${await challenge(from, to, TIMED)}`;
    const pages = [
      ["challenge", await lobby(rival, friend), ".desk button", [".desk button"]],
      ["challenge-sent", await lobby(friend, rival), ".desk button", [".desk button"]],
      [
        "slow",
        `/games/${await startGame(friend, rival, { days_per_move: 14 })}`,
        ".clock",
        [".clock", ...desk],
      ],
      ["invitation", await invite(host), "form button", ["form button"]],
      ...["two-ways", "walls", "following", "drawbridge"].map((id) => [
        `stop-${id}`,
        `/learn/${id}`,
        ".wall.legal",
        desk,
      ]),
      ["puzzle", "/puzzles", ".wall.legal", desk],
      ["classic", "/learn/classic", ".wall.legal", desk],
      ["house", "/houses/castle", ".wall", [".slots"]],
    ];
    for (const [name, address, ready, selectors] of pages) {
      await friend.goto(address);
      await expect(friend.locator(ready).first()).toBeVisible();
      await check(name, selectors);
    }
    await friend.goto("/editor");
    await friend.locator("summary").click();
    await friend.locator("textarea").fill("ABA");
    await expect(friend.locator(".hint .refusal")).toBeVisible();
    await check("editor", [".hint", ".slots"]);
    await friend.goto(`/games/${await startGame(rival, friend, TIMED)}`);
    await expect(friend.locator(".seat.far .tag")).toBeVisible();
    await check("held", [".clock", ...desk], true);
  });

  test(`the header is one row high, with a long name and a count: ${locale}`, async ({ visit }) => {
    const page = await guest(visit, "Wolfgang Amadeus Mozart", "/people", { locale });
    await challenge(await guest(visit, "Hare", "/healthz"), page);
    await expect(page.locator("#inbox-count")).toHaveText("1");
    const desktops = Array.from({ length: 15 }, (_, index) => 1220 + 50 * index);
    for (const width of [320, 360, 768, 1180, 1181, 1256, 1366, 1531, ...desktops, 2560]) {
      await page.setViewportSize({ width, height: 1080 });
      const [header, brand] = [
        await page.locator(".masthead").boundingBox(),
        await page.locator(".brand").boundingBox(),
      ];
      expect.soft(header.height - brand.height, `${width}`).toBeLessThan(2);
      expect.soft(header.height, `${width}`).toBeLessThan(width < 760 ? 45 : width <= 1920 ? 70 : 71);
      expect.soft(await page.evaluate(hidden, ["#inbox-button"]), `${width}`).toEqual([]);
      if (width <= 1180) continue;
      const name = await page.locator("#account-link").boundingBox();
      expect.soft(name.width, `${width}`).toBeGreaterThan(100);
    }
  });
}

test("no button moves or gives its place to another as a game goes on", async ({ visit }) => {
  const players = await seat(visit, { clock: "10+5" }, [{ viewport: { width: 360, height: 640 } }]);
  const [page, opponent] = players;
  const standing = [
    page.locator(".plan"),
    ...["One move back", "Ask to take back"].map((name) => button(page, name)),
  ];
  standing.push(page.getByRole("button", { name: /Abort|Resign/ }));
  async function places() {
    // Playwright scrolls the page whenever it has had to try a click again.
    await page.evaluate(() => scrollTo(0, 0));
    return Promise.all(standing.map((element) => element.boundingBox()));
  }
  const before = await places();
  await playMoves(players, CLASSIC.slice(0, 4));
  await expect(crossed(page)).toHaveCount(4);
  await press(page, "One move back");
  await expect(button(page, "Back to live")).toBeVisible();
  expect(await places()).toEqual(before);
  await press(page, "Back to live");
  await press(opponent, "Ask to take back");
  await expect(button(page, "Accept")).toBeVisible();
  expect(await places()).toEqual(before);
  await press(page, "Decline");
  await expect(hint(opponent)).toHaveText("Your opponent will not take the move back.");
  expect(
    await page.evaluate(() => document.activeElement.closest(".desk") !== null),
    "the focus stays near",
  ).toBe(true);
  await playMoves(players, CLASSIC.slice(4));
  await expect(button(page, "Rematch")).toBeVisible();
  expect(await places()).toEqual(before);
});

test("a translator's words stay on a button while the clock runs", async ({ visit }) => {
  const players = await seat(visit, { clock: "10+5" });
  const [page] = players;
  await playMoves(players, CLASSIC.slice(0, 2));
  await button(page, "Resign").evaluate((element) => {
    element.replaceChildren(Object.assign(document.createElement("font"), { textContent: "Aufgeben" }));
  });
  const face = await page.locator(".near .clock").textContent();
  await expect(page.locator(".near .clock")).not.toHaveText(face);
  await press(page, "Aufgeben");
  await expect(page.getByRole("dialog")).toContainText("Resign this game?");
});

test("each space can show how many unused walls it has, and digits work on any layout", async ({ visit }) => {
  const page = await visit("/local?house=five-rooms");
  await page.getByLabel("Count the unused walls").check();
  await expect(page.locator(".count")).toHaveText(["4", "5", "4", "5", "5", "9"]);
  await expect(wall(page, 2)).toBeVisible();
  await page.locator("main").dispatchEvent("keydown", { key: "é", code: "Digit2", bubbles: true });
  await page.keyboard.press("Enter");
  await expect(page.locator(".count")).toHaveText(["4", "4", "4", "5", "5", "8"]);
});
