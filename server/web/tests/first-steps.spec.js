// The puzzles open where their reader left off, with no request.

import { api, expect, guest, test } from "./support.js";

const cutOffApi = (page) => page.route("**/api/v1/**", () => {});

test("the puzzles open on one that fits the stored filter, with no request", async ({ visit }) => {
  const page = await guest(visit, "Fox", "/puzzles");
  const shownPuzzle = async () => {
    await page.goto("/puzzles");
    await expect(page).toHaveURL(/\/puzzles\/./);
    await expect(page.locator(".wall.legal").first()).toBeAttached();
    return api(page, "GET", new URL(page.url()).pathname);
  };
  const menu = (name) => page.getByRole("combobox", { name, exact: true });
  await expect(menu("Difficulty")).toBeVisible();
  await cutOffApi(page);
  await menu("Difficulty").selectOption("hard");
  await menu("Role").selectOption("sheriff");
  expect(await shownPuzzle()).toMatchObject({ grade: "hard", role: "sheriff" });

  await menu("Difficulty").selectOption("");
  await menu("Role").selectOption("");
  await shownPuzzle();
  const cookies = await page.context().cookies();
  expect(cookies.map(({ name }) => name)).not.toContain("catchme_puzzles");
});

test("somebody else's filter in the cookie is not taken for the reader's", async ({ visit, server }) => {
  for (const value of ["grade=hard", "grade=%zz#/../me"]) {
    const page = await guest(visit, "Fox", "/puzzles");
    await page.getByRole("combobox", { name: "Difficulty" }).selectOption("easy");
    await page.context().addCookies([{ name: "catchme_puzzles", value, url: server.url }]);
    await page.goto("/puzzles");
    await expect(page.locator(".facts")).toContainText("easy");
    await cutOffApi(page);
    await page.goto("/puzzles");
    await expect(page.locator(".facts")).toContainText("easy");
  }
});
