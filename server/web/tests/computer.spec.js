// Games against the computer's six levels.

import {
  api,
  ask,
  button,
  crossed,
  expect,
  guest,
  hint,
  press,
  resign,
  status,
  test,
  wall,
} from "./support.js";

/** After these moves in `first-lesson`, the Gangster wins by wall 3. */
const ONE_FROM_ESCAPE = { house_id: "first-lesson", opening: [1, 2], role: "gangster" };

async function openGame(page, terms) {
  const { game } = await ask(page, { type: "play_computer", ...terms });
  await page.goto(`/games/${game.id}`);
  await expect(status(page)).toHaveText("Your turn");
}

const shownGame = (page) => api(page, "GET", new URL(page.url()).pathname);

test("the opponent has a name and a face, and there is no chat, deadline or request", async ({ visit }) => {
  const page = await guest(visit, "Fox", "/privacy");
  await openGame(page, { level: 2, house_id: "cottage", role: "gangster" });
  await expect(page.locator(".seat.far .name")).toHaveText("Lookout");
  await expect(page.locator(".seat.far > .face")).toBeVisible();
  await wall(page, 1).click();
  await expect(crossed(page)).toHaveCount(2);
  await press(page, "Take back");
  await expect(crossed(page)).toHaveCount(0);
  await expect(page.locator(".chat")).toHaveCount(0);
  await expect(page.locator("main")).not.toContainText(/days|due by|Computer/);
});

test("a loss looks and reads unlike a win, and offers a rematch", async ({ visit }) => {
  const page = await guest(visit, "Fox", "/privacy");
  await openGame(page, { level: 1, house_id: "cottage", role: "gangster" });
  await wall(page, 1).click();
  await resign(page);
  await expect(page.locator(".callout.lost .status")).toHaveText("You lost");
  await expect(hint(page)).toContainText("You resigned.");
  await expect(page.locator(".slots .primary")).toHaveText("Rematch");
});

test("a win offers the next opponent", async ({ visit }) => {
  const page = await guest(visit, "Fox", "/privacy");
  await openGame(page, { level: 2, ...ONE_FROM_ESCAPE });
  await wall(page, 3).click();
  await expect(page.locator(".callout.won .status")).toHaveText("You won!");
  await expect(hint(page)).toContainText("You have escaped");
  await expect(button(page, "Rematch")).toBeVisible();
  await press(page, "Next: Tracker");
  await expect(page.locator(".seat.far .name")).toHaveText("Tracker");
  expect(await shownGame(page)).toMatchObject({
    house_id: "first-lesson",
    players: { gangster: { id: page.id } },
  });
});

test("a win against the last opponent offers the next house, with a head start", async ({ visit }) => {
  const page = await guest(visit, "Fox", "/privacy");
  await openGame(page, { level: 6, ...ONE_FROM_ESCAPE });
  await wall(page, 3).click();
  await press(page, "Next house");
  await expect(page.locator(".about", { hasText: "Five rooms" })).toBeVisible();
  const game = await shownGame(page);
  expect(game.players.sheriff.level).toBe(6);
  expect(game.opening.length).toBeGreaterThan(0);
});
