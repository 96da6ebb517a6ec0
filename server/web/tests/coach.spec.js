// Head starts, and the review as a coach.

import {
  api,
  button,
  CLASSIC,
  crossed,
  deferred,
  dialog,
  expect,
  hint,
  PHONE,
  playMoves,
  press,
  resign,
  seat,
  status,
  test,
  wall,
} from "./support.js";

/**
 * Plays the engine's best move. Head starts are random, so any other wall might end the game, or make the
 * page ask for confirmation.
 */
async function crossBestWall(page, house_id, moves) {
  const { line } = await api(page, "POST", "/analysis", { house_id, moves });
  await wall(page, line[0]).press("Enter");
}

/**
 * Makes the page keep every status in `window.statuses`. A short head start is shown too briefly for a test
 * to catch.
 */
const recordStatuses = (page) =>
  page.addInitScript(() => {
    window.statuses = new Set();
    const note = () => window.statuses.add(document.querySelector(".status")?.textContent);
    new MutationObserver(note).observe(document, { subtree: true, childList: true, characterData: true });
  });

async function finished(visit, walls = CLASSIC) {
  const players = await seat(visit);
  await playMoves(players, walls);
  await expect(crossed(players[0])).toHaveCount(walls.length);
  return players;
}

test("a head start is given against a strong computer, played out, and never taken back", async ({
  visit,
}) => {
  const page = await visit("/", { prepare: recordStatuses });
  await press(page, "Play the computer");
  await page.getByRole("radio", { name: "Gangster" }).check();
  await page.getByRole("radio", { name: "Detective" }).check();
  await expect(dialog(page).locator("summary")).toContainText("Head start");
  await press(page, "Start");
  await expect(status(page)).toHaveText("Your turn");
  const statuses = await page.evaluate(() => [...window.statuses].filter(Boolean));
  expect(statuses).toEqual(["The head start is being played out…", "Your turn"]);
  const { house_id, opening } = await api(page, "GET", new URL(page.url()).pathname);
  await expect(crossed(page)).toHaveCount(opening.length);
  await expect(page.locator(".moves").getByText("head start")).toHaveCount(opening.length);
  await expect(button(page, "Abort")).toBeVisible();
  await expect(button(page, "Take back")).toBeDisabled();
  await crossBestWall(page, house_id, opening);
  await expect(crossed(page)).toHaveCount(opening.length + 2);
  await press(page, "Take back");
  await expect(crossed(page)).toHaveCount(opening.length);
});

test("two on one device are dealt a head start, which a reload and an undo both keep", async ({ visit }) => {
  const page = await visit("/local");
  await press(page, "Deal a head start");
  await expect(page).toHaveURL(/opening=\d+$/);
  const query = new URL(page.url()).searchParams;
  const plies = Number(query.get("opening"));
  await crossBestWall(page, query.get("house"), query.get("moves").split(",").map(Number));
  await expect(crossed(page)).toHaveCount(plies + 1);
  await page.reload();
  await press(page, "Undo");
  await expect(crossed(page)).toHaveCount(plies);
  await expect(button(page, "Undo")).toBeDisabled();
  await press(page, "Start from outside");
  await expect(crossed(page)).toHaveCount(0);
});

test("a mistake is explained on the board, and tried again with the answer hidden", async ({ visit }) => {
  const [, page] = await finished(visit);
  const notes = page.getByRole("region", { name: "Sheriff" });
  await expect(notes).toContainText("Was winning at 5 of 5 turns. 1 mistake.");
  await notes.locator(".mistake").getByRole("button", { name: "Show why" }).click();
  await expect(page.locator(".floor.lit")).toHaveCount(1);

  await button(notes, "Try again").click();
  await expect(status(page)).toHaveText("Move 10: find a better wall for the Sheriff.");
  await expect(page.locator(".wall.wins, .wall.better")).toHaveCount(0);
  await wall(page, 2).click();
  await expect(hint(page)).toHaveText("Wall 2 loses too. Try another.");
  await wall(page, 12).click();
  await expect(hint(page)).toHaveText("Wall 12 keeps the win.");
  await press(page, "Done");
  await expect(wall(page, 12)).toHaveAccessibleName(/wins$/);
});

test("on a phone the review is a tap away, and its links bring the board back", async ({ visit }) => {
  const [player] = await finished(visit);
  const page = await visit(player.url(), PHONE);
  const notes = page.getByRole("region", { name: "Sheriff" });
  for (const link of ["Show why", "Try again"]) {
    await button(page, "Review").tap();
    await expect(notes).toBeInViewport();
    await expect(page.locator(".plan")).not.toBeInViewport();
    await button(notes, link).tap();
    await expect(page.locator(".plan")).toBeInViewport({ ratio: 0.99 });
    await expect(status(page)).toBeInViewport();
  }
});

test("a resigned game's last position gets a verdict, and can be linked to with a line and played on", async ({
  visit,
}) => {
  const [page] = await finished(visit, CLASSIC.slice(0, 10));
  await resign(page);
  await expect(hint(page)).toContainText("In the last position the Gangster was winning.");
  await page.getByRole("slider").fill("4");
  await wall(page, 12).click();
  await expect(page).toHaveURL(/#4-12$/);
  await press(page, "Link to this position");
  const friend = await visit(await dialog(page).getByRole("textbox").inputValue());
  await expect(button(friend, "Back to the game")).toBeVisible();
  await expect(crossed(friend)).toHaveCount(5);

  await press(friend, "Play on from here");
  await friend.getByRole("link", { name: "Play the computer" }).click();
  await expect(dialog(friend)).toContainText("after move 5. The Sheriff is to move.");
  await press(friend, "Start");
  await expect(status(friend)).toHaveText("Your turn");
  expect((await api(friend, "GET", new URL(friend.url()).pathname)).opening).toEqual([1, 4, 8, 5, 12]);

  const stray = await visit(page.url().replace("#4-12", "#4-99"));
  await expect(stray.getByText(/wall 99/)).toBeVisible();
  await expect(crossed(stray)).toHaveCount(4);
});

test("an estimate marks no wall, and gives way to the proof by itself", async ({ visit }) => {
  const [player] = await finished(visit);
  const { promise: proved, resolve: prove } = deferred();
  // This house is proved at once, so the first answer is made to look like a large one's.
  const prepare = (page) =>
    page.route("**/api/**/review*", async (route) => {
      const review = await (await route.fetch()).json();
      if (route.request().url().endsWith("wait=true")) await proved;
      else {
        const [first] = review.positions;
        for (const estimate of [first, ...first.moves]) estimate.exact = false;
        Object.assign(review, { proving: true }).tries[0] = [];
      }
      await route.fulfill({ json: review });
    });
  const page = await visit(`${player.url()}#0`, { prepare });
  await expect(page.getByText("still being proved")).toBeVisible();
  await expect(status(page)).toContainText("Estimate");
  await expect(page.locator(".wall.loses")).toHaveCount(0);
  const [gangster, sheriff] = await page.locator(".notes > p").all();
  await expect(gangster).toHaveText(/^Was probably winning .* only estimated: 1 of 6\.$/);
  await expect(sheriff).not.toContainText(/probably|estimated/i);
  prove();
  await expect(gangster).toHaveText(/^Was winning .* No win was thrown away\./);
  await expect(status(page)).toHaveText("The Sheriff wins in 14 moves.");
  await expect(wall(page, 1)).toHaveAccessibleName(/loses/);
  await expect(page.getByText("still being proved")).toHaveCount(0);
});
