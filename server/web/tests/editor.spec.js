import { button, crossed, dialog, expect, hint, PHONE, press, status, test, wall } from "./support.js";

/** Where a point of the grid is on the screen. */
async function spot(page, x, y) {
  await page.locator(".canvas").scrollIntoViewIfNeeded();
  const place = (canvas, [x, y]) =>
    new DOMPoint(x * 40, y * 40).matrixTransform(canvas.getScreenCTM()).toJSON();
  const point = await page.locator(".canvas").evaluate(place, [x, y]);
  return [point.x, point.y];
}

async function stroke(page, [x1, y1], [x2, y2]) {
  await page.mouse.move(...(await spot(page, x1 + 0.5, y1 + 0.5)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, x2 + 0.5, y2 + 0.5)));
  await page.mouse.up();
}

test("a house is painted, mended with undo, saved, played on and published", async ({ visit }) => {
  const page = await visit("/editor");
  await stroke(page, [1, 1], [4, 1]);
  await press(page, "+ Room");
  await stroke(page, [1, 2], [2, 2]);
  await expect(status(page)).toContainText("2 rooms, 8 walls");
  await stroke(page, [6, 4], [6, 4]);
  await expect(hint(page)).toContainText("Room B has a second piece at row 5, column 7.");
  await expect(page.locator(".canvas .fault")).toHaveAttribute("x", "240");
  await page.getByLabel("Name of the house").fill("Two sheds");
  await page.locator(".canvas").press("Control+z");
  await expect(page.getByLabel("Name of the house")).toHaveValue("Two sheds");
  await expect(page.getByText("A typical game lasts")).toBeVisible();

  await press(page, "Save and play");
  await page.getByRole("radio", { name: "Gangster" }).check();
  await page.locator(".more-choices summary").click();
  await expect(page.getByRole("radio", { name: "Only with its link" })).toBeChecked();
  await press(page, "Start");
  await wall(page, 1).click();
  await expect(crossed(page)).toHaveCount(2);
  expect((await (await (await visit("/")).request.get("/api/v1/games")).json()).items).toEqual([]);
  await page.getByRole("link", { name: "Two sheds" }).click();
  await press(page, "Rename");
  await page.getByLabel("Name of the house").fill("Two sheds again");
  await press(page, "Save");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Two sheds again");
  await press(page, "Publish");
  await expect(page.getByText("It is in the gallery.")).toBeVisible();
  await expect((await visit("/houses?q=SHED")).locator(".card")).toHaveText(/Two sheds/);

  await press(page, "Delete");
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("heading", { name: "Yours" })).toBeVisible();
  await expect(page.getByText("Two sheds")).toHaveCount(0);
});

test("slanted outlines are drawn by touch", async ({ visit }) => {
  const page = await visit("/editor", PHONE);
  await page.getByRole("radio", { name: "Outlines" }).check();
  for (const corner of [
    [1, 3],
    [3, 1],
    [5, 3],
    [1, 3],
    [1, 3],
    [5, 3],
    [5, 6],
    [1, 6],
    [1, 3],
  ]) {
    await page.touchscreen.tap(...(await spot(page, ...corner)));
  }
  await expect(status(page)).toContainText("2 rooms, 6 walls");
  await page.reload();
  await expect(status(page)).toContainText("2 rooms, 6 walls");
});

test("the editor starts from a house, a pasted text or a spreadsheet", async ({ visit }) => {
  const page = await visit("/editor?from=five-rooms");
  await expect(status(page)).toContainText("5 rooms, 16 walls");
  // The choice shows only once the server has drawn the outlines, and `check` would not wait for that.
  await page.getByRole("radio", { name: "Outlines" }).click();
  await expect(page.locator(".canvas .outline")).toHaveCount(5);
  await page.getByText("Edit or paste").click();
  await page.getByLabel("House file").fill("AB\nCD");
  await expect(page.getByText("The Gangster cannot win here")).toBeVisible();
  await page
    .getByLabel("Upload a file")
    .setInputFiles({ name: "Barn.csv", mimeType: "text/csv", buffer: Buffer.from("a;a;b\r\nc;c;\r\n") });
  await press(page, "Put it aside");
  await expect(page.getByLabel("House file")).toHaveValue(/^# Barn\nAAB\nCC\./);
});

test("a spreadsheet with one mistake keeps its shape, and can be mended", async ({ visit }) => {
  const page = await visit("/editor");
  const buffer = Buffer.from('"A","A","B"\r\n"C","C C","B"\r\n');
  await page.getByLabel("Upload a file").setInputFiles({ name: "Barn.csv", mimeType: "text/csv", buffer });
  await expect(page.locator(".canvas text")).toHaveText(["A", "A", "B", "C", "C C", "B"]);
  await press(page, "B");
  await stroke(page, [2, 2], [2, 2]);
  await expect(page.locator(".canvas .fault")).toHaveAttribute("x", "40");
  await press(page, "C");
  await stroke(page, [1, 1], [1, 1]);
  await expect(status(page)).toContainText("3 rooms");
  await expect(page.getByLabel("House file")).toHaveValue("# Barn\nAAB\nCCB\n..B");
});

test("a pinch paints nothing, and a tap paints a cell", async ({ visit }) => {
  const page = await visit("/editor", PHONE);
  const [x, y] = await spot(page, 3.5, 3.5);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...shifts) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: shifts.map((shift, id) => ({ x: x + shift, y, id })),
    });
  await touch("touchStart", 0);
  await touch("touchMove", -30);
  await touch("touchStart", -30, 40);
  await touch("touchMove", -31, 41);
  await touch("touchEnd");
  await page.touchscreen.tap(...(await spot(page, 0.5, 0.5)));
  await expect(page.getByLabel("House file")).toHaveValue("A");
});

test("two tabs keep their own drafts, and nothing replaces one unasked", async ({ visit }) => {
  const prepare = (page) =>
    page.addInitScript(() => localStorage.length || localStorage.setItem("catchme:draft", '"# Old\\nAB"'));
  const first = await visit("/editor", { prepare });
  const second = await first.context().newPage();
  await second.goto("/editor");
  for (const [tab, cell] of [
    [first, [0, 1]],
    [second, [0, 0]],
  ]) {
    await expect(tab.getByLabel("Name of the house")).toHaveValue("Old");
    if (tab === second) await press(tab, "B");
    await stroke(tab, cell, cell);
  }
  await first.reload();
  await expect(first.getByLabel("House file")).toHaveValue("# Old\nAB\nA.");
  await second.goto("/editor?from=cottage");
  await button(dialog(second), "Cancel").click();
  await expect(second.getByLabel("House file")).toHaveValue("# Old\nBB");

  await second.getByRole("combobox", { name: "Start from" }).selectOption("cottage");
  await press(second, "Put it aside");
  await expect(second.locator(".canvas .outline")).toHaveCount(7);
  await expect(second.getByRole("option", { name: /Unsaved draft/ })).toHaveCount(2);
  await second.getByRole("radio", { name: "Painting cells" }).click();
  await button(dialog(second), "Cancel").click();
  await expect(second.getByRole("radio", { name: "Outlines" })).toBeChecked();
  await expect(second.locator(".canvas .outline")).toHaveCount(7);
});

test("the editor asks again after a network blip", async ({ visit }) => {
  const page = await visit("/editor");
  await page.route("**/houses/draft*", (route) => route.abort());
  await stroke(page, [1, 1], [2, 1]);
  await expect(page.getByText("Trying again")).toBeVisible();
  await page.unroute("**/houses/draft*");
  await expect(status(page)).toContainText("1 room, 4 walls");
});

test("a first row that was taken for a title is named, and stays in the file", async ({ visit }) => {
  const page = await visit("/editor");
  const buffer = Buffer.from("AA,,,\nA,,,\nB,B,C,C\n");
  await page.getByLabel("Upload a file").setInputFiles({ name: "Barn.csv", mimeType: "text/csv", buffer });
  await expect(page.locator("main")).toContainText("Line 1, “AA”, was left out of the plan");
  await expect(page.getByLabel("House file")).toHaveValue(/^AA,,,\n/);
});
