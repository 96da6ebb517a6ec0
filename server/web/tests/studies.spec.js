// The list of one's own studies, their moderation, and homework from any position.

import {
  api,
  button,
  CLASSIC,
  dialog,
  expect,
  guest,
  inspect,
  PHONE,
  press,
  register,
  test,
} from "./support.js";

const save = (page, title, comment) =>
  api(page, "POST", "/studies", {
    title,
    house_id: "five-rooms",
    positions: [{ moves: CLASSIC }, { moves: [1], comment }],
  });

test("the list begins empty, shows what is saved, and deletes", async ({ visit }) => {
  const stranger = await visit("/studies");
  await expect(stranger.getByRole("heading", { name: "You have no studies yet" })).toBeVisible();
  await inspect(stranger, "studies-empty");
  await stranger.getByRole("link", { name: "Open the analysis board" }).click();
  await expect(stranger).toHaveURL(/\/analysis/);

  const page = await guest(visit, "Fox", "/", PHONE);
  const kept = await save(page, "<b>Kept</b>", "Why?");
  await save(page, "Unwanted");
  await page.goto("/studies");
  const rows = page.locator(".study-row");
  await expect(rows).toContainText(["Unwanted", /<b>Kept<\/b>Five rooms · 11\smoves · 1\scomment/]);
  await inspect(page, "studies");

  await press(page, "Delete “Unwanted”");
  await press(dialog(page), "Delete");
  await expect(rows).toHaveCount(1);
  await page.reload();
  await rows.getByRole("link").click();
  await expect(page).toHaveURL(new RegExp(`/studies/${kept.id}`));
});

test("a reported study is hidden and shown again, and its author sees that", async ({ visit, server }) => {
  const [author, reader] = [await guest(visit, "Fox"), await guest(visit, "Hare")];
  const { id } = await save(author, "Turnips", "You play like one");
  await api(reader, "POST", "/reports", { subject: "study", id });

  const page = await visit("/account");
  await register(page, "Badger");
  server.operate("add-moderator", "Badger");
  await page.goto("/moderation");
  await expect(page.getByRole("article")).toContainText("You play like one");
  await press(page, "Hide the study");
  await expect(page.getByRole("article")).toContainText("Study hidden");
  expect((await reader.goto(`/studies/${id}`)).status()).toBe(404);
  await author.goto("/studies");
  await expect(author.locator(".study-row")).toContainText("Hidden by a moderator");

  await page.getByRole("heading").getByRole("link", { name: "Fox" }).click();
  await expect(button(page, "Hide: Turnips")).toBeDisabled();
  await button(page.locator(".mod-act", { hasText: "Study hidden" }), "Undo").click();
  await expect(button(page, "Hide: Turnips")).toBeEnabled();
  expect((await reader.reload()).status()).toBe(200);
});

test("any moves in a house become homework", async ({ visit }) => {
  const page = await visit("/homework/add?house=five-rooms&moves=1,1");
  await expect(page.locator("main")).toContainText("wall 1 has already been crossed");

  await page.goto(`/homework/add?house=five-rooms&moves=${CLASSIC.slice(0, 10)}`);
  await expect(page.locator("main")).toContainText("After move 10");
  await page.locator(".pair button").first().click();
  await expect(page).toHaveURL(/ply=9/);
  await page.reload();
  await expect(page.locator("main")).toContainText("After move 9");
  await page.getByRole("textbox").fill("Week one");
  await page.getByRole("textbox").press("Enter");
  await expect(page.getByRole("link", { name: "Week one" })).toBeVisible();
  const { items } = await api(page, "GET", "/homework");
  const { tasks } = await api(page, "GET", `/homework/${items[0].id}`);
  expect(tasks.map(({ exercise }) => exercise.moves)).toEqual([CLASSIC.slice(0, 9)]);
});
