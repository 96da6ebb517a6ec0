// A study saves itself, and loses no comment to a lost connection, a second tab or a restore.

import { api, dialog, enter, expect, guest, hint, inspect, press, test } from "./support.js";

const comment = (page) => page.getByRole("textbox", { name: "A comment on this position" });
const saving = (page) => page.locator(".saving");
const PUTS = "**/api/v1/studies/*";

/** A new guest's study of three moves, open at the position after the first. */
async function ownStudy(visit) {
  const page = await guest(visit, "Vera", "/healthz");
  const body = { title: "Openings", house_id: "five-rooms", positions: [{ moves: [1, 4, 8] }] };
  const { id } = await api(page, "POST", "/studies", body);
  await page.goto(`/studies/${id}#0-1`);
  await expect(page.locator(".stepper [aria-current]")).toContainText("wall 1");
  const stored = async () => {
    const { positions } = await api(page, "GET", `/studies/${id}`);
    return positions.filter(({ comment }) => comment).map(({ moves, comment }) => `${moves}: ${comment}`);
  };
  return { page, id, stored };
}

async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await expect(tab.locator(".stepper [aria-current]")).toContainText("wall 1");
  return tab;
}

test("a visitor saves the board as a study, which saves itself, and a reader copies it", async ({
  visit,
}) => {
  const page = await visit("/analysis?house=five-rooms&moves=1,4");
  await comment(page).fill("Both are in A.");
  await press(page, "Save as a study");
  await expect(dialog(page)).toContainText("up to 3000 moves");
  await page.getByLabel("The study's title").fill("First <steps>");
  await page.getByLabel("The study's title").press("Enter");
  await expect(page).toHaveURL(/\/studies\/\w+#0-1-4$/);
  await expect(hint(page)).toHaveText("Both are in A.");
  await comment(page).fill("Both are in A. Now what?");
  await expect(saving(page)).toHaveText("Saved");
  await inspect(page, "own-study");

  await enter(page, "Embed");
  await expect(dialog(page).getByRole("textbox")).toHaveValue(/^<iframe src="http.*\/embed\/studies\/\w+"/);

  const reader = await visit(page.url());
  await expect(hint(reader)).toHaveText("Both are in A. Now what?");
  await expect(reader).toHaveTitle(/^First <steps>/);
  await expect(reader.locator(".verdict, .saving")).toHaveCount(0);
  await comment(reader).fill("My own idea");
  await press(reader, "Save a copy");
  await reader.getByLabel("The study's title").press("Enter");
  await expect(saving(reader)).toHaveText("Saved");
  await expect(hint(reader)).toHaveText("My own idea");
  await page.reload();
  await expect(hint(page)).toHaveText("Both are in A. Now what?");
  await page.getByRole("link", { name: "My studies" }).click();
  await expect(page.getByRole("link", { name: /First <steps>/ })).toHaveCount(1);
});

test("a comment written without a connection is sent when it is back, also by the next tab", async ({
  visit,
}) => {
  const { page, stored } = await ownStudy(visit);
  await page.route(PUTS, (route) => route.abort());
  await comment(page).fill("Written on a train");
  await expect(saving(page)).toHaveText("Not saved");
  await page.unroute(PUTS);
  await expect(saving(page)).toHaveText("Saved");
  expect(await stored()).toEqual(["1: Written on a train"]);

  await page.route(PUTS, (route) => route.abort());
  await comment(page).fill("Written in a tunnel");
  await expect(saving(page)).toHaveText("Not saved");
  const [context, address] = [page.context(), page.url()];
  await page.goto("/healthz");
  const next = await context.newPage();
  await next.goto(address);
  await expect(hint(next)).toHaveText("Written in a tunnel");
  await expect.poll(stored).toEqual(["1: Written in a tunnel"]);
});

test("a save whose answer was lost is not taken for somebody else's change", async ({ visit }) => {
  const { page, stored } = await ownStudy(visit);
  let isStored = false;
  await page.route(PUTS, async (route) => {
    if (!isStored) isStored = (await route.fetch()).ok();
    await route.abort();
  });
  await comment(page).fill("Frist");
  await expect(saving(page)).toHaveText("Not saved");
  await comment(page).fill("First");
  await page.unroute(PUTS);
  await expect(saving(page)).toHaveText("Saved");
  expect(await stored()).toEqual(["1: First"]);
});

test("two tabs keep each other's comments, even on one position", async ({ visit }) => {
  const { page, stored } = await ownStudy(visit);
  const other = await secondTab(page);
  await other.route(PUTS, (route) => route.abort());
  await comment(other).fill("From the second tab");
  await enter(other, "One move forward");
  await comment(other).fill("Only here");
  await comment(page).fill("From the first tab");
  await expect(saving(page)).toHaveText("Saved");
  await other.unroute(PUTS);
  await expect(saving(other)).toHaveText("Saved");
  expect(await stored()).toEqual(["1,4: Only here", "1: From the first tab\n\nFrom the second tab"]);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(comment(page)).toHaveValue("From the first tab\n\nFrom the second tab");
});

test("an open study brings back what a restore has lost", async ({ visit, server }) => {
  const { page, stored } = await ownStudy(visit);
  const backup = `${server.folder}/backup.db`;
  server.operate("backup", backup);
  await comment(page).fill("After the backup");
  await expect(saving(page)).toHaveText("Saved");
  await server.kill();
  server.operate("restore", backup);
  await server.start();
  expect(await stored()).toEqual([]);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect.poll(stored).toEqual(["1: After the backup"]);
});

test("a study that has been deleted elsewhere says so, and can be saved as a copy", async ({ visit }) => {
  const { page, id } = await ownStudy(visit);
  await api(page, "DELETE", `/studies/${id}`);
  await comment(page).fill("Not to be lost");
  await expect(page.locator(".warning")).toContainText("There is no such study");
  await press(page, "Save a copy");
  await dialog(page).getByLabel("The study's title").press("Enter");
  await expect(page).not.toHaveURL(new RegExp(id));
  await expect(hint(page)).toHaveText("Not to be lost");
  await expect(saving(page)).toHaveText("Saved");
});
