import { crossed, expect, PHONE, press, test, wall } from "./support.js";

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
  await expect(page.getByText("2 rooms, 8 walls")).toBeVisible();
  await stroke(page, [6, 4], [6, 4]);
  await expect(page.getByText("Room B has a second piece at row 5, column 7.")).toBeVisible();
  await expect(page.locator(".canvas .fault")).toHaveAttribute("x", "240");
  await press(page, "Undo");
  await page.getByLabel("Name of the house").fill("Two sheds");
  await expect(page.getByText("A typical game lasts")).toBeVisible();

  await press(page, "Save and play");
  await page.getByRole("radio", { name: "Gangster" }).check();
  await press(page, "Start");
  await wall(page, 1).click();
  await expect(crossed(page)).toHaveCount(2);
  await page.getByRole("link", { name: "Two sheds" }).click();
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
  await expect(page.getByText("2 rooms, 6 walls")).toBeVisible();
  await page.reload();
  await expect(page.getByText("2 rooms, 6 walls")).toBeVisible();
});

test("the editor starts from a house, a pasted text or a spreadsheet", async ({ visit }) => {
  const page = await visit("/editor?from=five-rooms");
  await expect(page.getByText("5 rooms, 16 walls")).toBeVisible();
  await page.getByRole("radio", { name: "Outlines" }).check();
  await expect(page.locator(".canvas .outline")).toHaveCount(5);
  await page.getByText("Edit or paste").click();
  await page.getByLabel("House file").fill("AB\nCD");
  await expect(page.getByText("The Gangster cannot win here")).toBeVisible();
  await page
    .getByLabel("Upload a file")
    .setInputFiles({ name: "Barn.csv", mimeType: "text/csv", buffer: Buffer.from("a;a;b\r\nc;c;\r\n") });
  await expect(page.getByLabel("House file")).toHaveValue(/^# Barn\nAAB\nCC\./);
});
