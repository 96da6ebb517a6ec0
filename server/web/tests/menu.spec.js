// The header's sections, and the addresses that lead to them.

import { makeClass, pupilAt } from "./class-support.js";
import { expect, guest, PHONE, press, register, test } from "./support.js";

const sections = (page) => page.getByRole("navigation", { name: "Sections" }).getByRole("link");

test("four sections lead to every list, on a phone without opening the menu", async ({ visit }) => {
  const page = await visit("/", PHONE);
  await expect(sections(page)).toHaveText(["Play", "Learn", "Teach", "Community"]);
  for (const [name, path] of [
    ["Teach", "/teach"],
    ["Community", "/community"],
    ["People", "/people"],
    ["Games", "/games"],
    ["Houses", "/houses"],
    ["Learn", "/learn"],
    ["Puzzles", "/puzzles"],
  ]) {
    await page.getByRole("navigation").getByRole("link", { name, exact: true }).tap();
    await expect.poll(() => new URL(page.url()).pathname).toMatch(path);
  }
  // A large board has the whole screen.
  await expect(page.locator(".stage")).toBeVisible();
  await expect(sections(page)).toHaveCount(0);
  await press(page, "Menu");
  await expect(sections(page).and(page.locator("[aria-current]"))).toHaveText("Learn");
});

test("each address of a list leads to the page that has the list", async ({ visit }) => {
  const page = await visit("/healthz");
  for (const [address, heading] of [
    ["/watch", "Live games"],
    ["/tournaments", "Tournaments"],
    ["/leaderboard", "Leaders"],
    ["/leaderboard/bots", "Leaders"],
    ["/homework", "Homework"],
    ["/homework).", "Homework"],
    ["/classes", "My classes"],
  ]) {
    await page.goto(address);
    await expect(page.getByRole("heading", { name: heading, exact: true }), address).toBeVisible();
  }
});

test("a pupil finds their class where a teacher would teach", async ({ visit }) => {
  const teacher = await visit("/account");
  await register(teacher, "Teacher");
  const { name, pupils } = await makeClass(teacher, ["Ann"]);
  const ann = await pupilAt(visit, pupils[0], "/");
  await expect(sections(ann)).toHaveText(["Play", "Learn", "My class", "Community"]);
  await sections(ann).nth(2).click();
  await expect(ann.locator("main .class-row")).toContainText(name);
  await expect(ann.locator("main form")).toHaveCount(0);
});

/** Runs in the page: each of the header's controls that is off the screen, cut short, or lies on another. */
function faultsInHeader() {
  const controls = [...document.querySelectorAll(".masthead :is(a, button)")].filter((it) => it.offsetWidth);
  const boxes = controls.map((control) => control.getBoundingClientRect());
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const isFaulty = (control, index) =>
    boxes[index].right > innerWidth + 1 ||
    (control.closest("nav") && control.scrollWidth > control.clientWidth + 1) ||
    boxes.some((other, otherIndex) => otherIndex !== index && overlap(boxes[index], other));
  return controls.filter(isFaulty).map((control) => control.id || control.textContent);
}

for (const locale of ["en", "ru"]) {
  test(`nothing in the header overlaps, whatever the size of the type: ${locale}`, async ({ visit }) => {
    const page = await guest(visit, "Wolfgang Amadeus Mozart", "/community", { locale });
    await page.setViewportSize({ width: 360, height: 800 });
    await page.locator("#menu-button").click();
    const devTools = await page.context().newCDPSession(page);
    for (const standard of [16, 20, 24, 32]) {
      await devTools.send("Page.setFontSizes", { fontSizes: { standard } });
      await expect(page.locator("html")).toHaveCSS("font-size", `${standard}px`);
      for (const width of [320, 768, 961, 1024, 1201, 1366, 1441, 1921, 360]) {
        await page.setViewportSize({ width, height: 800 });
        expect.soft(await page.evaluate(faultsInHeader), `${standard} px type at ${width}`).toEqual([]);
      }
    }
  });
}
