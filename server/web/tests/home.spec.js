// The home page, for a newcomer and for somebody who comes back.

import { api, ask, expect, guest, inboxCount, PHONE, status, test, wall } from "./support.js";

const headings = (page) => page.locator("main h2");

test("a newcomer sees how each side wins, and is playing after one tap", async ({ visit }) => {
  const page = await visit("/", { ...PHONE, viewport: { width: 360, height: 640 } });
  await expect(page.locator("figure")).toHaveText([/The Gangster wins when/, /The Sheriff wins when/]);
  await expect(page.locator("figure .wall.used").first()).toBeAttached();
  // Nobody else is here, and no section says so.
  await expect(headings(page)).toHaveCount(0);
  const start = page.getByRole("link", { name: "Start playing" });
  const [own, bar] = [await start.boundingBox(), await page.locator("#menu nav").boundingBox()];
  expect(own.y + own.height).toBeLessThan(bar.y);

  await start.tap();
  await wall(page, 3).tap();
  await expect(page.locator(".callout.won")).toBeVisible();
});

test("somebody who returns sees Continue, their games, their homework and today's puzzle", async ({
  visit,
}) => {
  const teacher = await guest(visit, "Teacher", "/healthz");
  const { puzzle } = await api(teacher, "GET", "/puzzles/daily");
  const set = await api(teacher, "POST", "/homework", { title: "Week one", task: { puzzle_id: puzzle.id } });
  const page = await guest(visit, "Ann");
  await expect(page.locator("figure")).toHaveCount(2);

  await api(page, "POST", `/homework/${set.id}/pupils`, { name: "Ann" });
  await ask(page, { type: "play_computer", level: 2, house_id: "cottage", role: "gangster" });
  await api(page, "POST", "/journey/stops/two-ways/answers", { step: 0, moves: [3] });
  await api(page, "POST", "/journey/stops/two-ways/answers", { step: 1, moves: [7] });
  await page.reload();
  await expect(page.locator(".continue-card")).toContainText(/Stop 2 of 42.*Continue/);
  await expect(page.locator(".today")).toContainText("Today's puzzle");
  await expect(headings(page)).toHaveText(["Homework", "Your games"]);
  await expect(page.locator("figure")).toHaveCount(0);
  await expect(page.locator(".class-row")).toContainText("Week one");

  await page.getByRole("link", { name: /Lookout/ }).click();
  await expect(status(page)).toHaveText("Your turn");
});

test("a game against the computer is no reason to ring the bell", async ({ visit }) => {
  const [fox, hare] = [await guest(visit, "Fox", "/privacy"), await guest(visit, "Hare", "/privacy")];
  await ask(fox, { type: "play_computer", level: 1, house_id: "cottage", role: "gangster" });
  await ask(hare, { type: "create_lobby", opponent_id: fox.id, house_id: "cottage" });
  await fox.locator("#inbox-button").click();
  await expect(fox.getByRole("dialog")).toContainText("Hare challenges you");
  await expect(fox.getByRole("dialog")).not.toContainText("Rookie");
  await expect(inboxCount(fox)).toHaveText("1");
});
