// A tournament's display, up to its last round. With SHOTS set to a folder, each scene is saved there.

import { networkInterfaces } from "node:os";
import { api, button, dialog, expect, guest, hold, PHONE, press, test } from "./support.js";
import {
  CLASS,
  CLOCK,
  createTournament,
  endTournament,
  enterPlayers,
  expectNoScrolling,
  gather,
  inspectScene,
  link,
  nameOf,
  PROJECTOR,
  pathOf,
  playOut,
  readTournament,
  startRound,
  tiles,
} from "./tournament-support.js";

test("a teacher runs a class from the projector, from the first name to the podium", async ({
  visit,
  server,
}) => {
  const page = await guest(visit, "Teacher", "/healthz", PROJECTOR);
  const tournament = await createTournament(page, { rounds: 2 });
  await page.goto(pathOf(tournament, "display"));
  await expect(page.locator(".way-address")).toHaveText(`${new URL(server.url).host}/join`);
  expect((await page.locator(".way-code").textContent()).replace(/\s/, "")).toBe(tournament.code);
  await expect
    .poll(() => page.locator(".way-qr img").evaluate((image) => image.naturalWidth))
    .toBeGreaterThan(0);
  await expect(page.getByText("Other devices cannot open this address")).toBeVisible();
  await expect(button(page, "Start round 1")).toBeDisabled();

  const names = [...CLASS.slice(0, 12), "<b>Nikita</b>"];
  const pupils = await enterPlayers(server, tournament, names);
  await expect(page.locator(".names li")).toHaveText(names);
  await expectNoScrolling(page);
  await inspectScene(page, "entry");
  await button(page, "Close entry").dblclick();
  await expect(page.getByText("Entry is closed.")).toBeVisible();
  await press(page, "Open entry");
  await expect(page.getByText("and enter the code")).toBeVisible();

  await button(page, "Start round 1").dblclick();
  await expect(tiles(page)).toHaveCount(6);
  const { pairings } = await readTournament(page, tournament);
  const [odd] = pairings.find(({ players }) => players.length === 1).players;
  await expect(page.locator(".footnote")).toHaveText(`No opponent this round: ${odd.name}`);
  await expect(button(page, "Start round 2")).toHaveCount(0);
  // A look at the standings must not stop the projector from moving on by itself.
  await press(page, "Standings");
  await expect(page.locator(".leaders li")).toHaveCount(13);
  await press(page, "Boards");

  const { standings } = await playOut(tournament, pupils);
  await expect(page.locator(".leaders bdi")).toHaveText(standings.map(nameOf));
  const widths = await page.locator(".leaders li").evaluateAll((all) => all.map((row) => row.clientWidth));
  expect(new Set(widths).size).toBe(1);
  await inspectScene(page, "leaders");
  await page.getByText("How places are decided").click();
  await expect(page.getByText("This sum is called Buchholz.")).toBeVisible();
  await expectNoScrolling(page);
  await inspectScene(page, "leaders-explained");
  await page.reload();
  await press(page, "Boards");
  await expect(page.locator(".tile.over")).toHaveCount(6);
  await press(page, "Start round 2");
  await expect(page.getByText("Round 2 of 2", { exact: true })).toBeVisible();
  await expect(page.locator(".tile:not(.over)")).toHaveCount(6);

  const final = await playOut(tournament, pupils);
  await expect(page.locator(".place-1")).toContainText(nameOf(final.standings[0]));
  await inspectScene(page, "podium");
  await press(page, "Standings");
  await expect(page.locator(".leaders bdi")).toHaveText(final.standings.map(nameOf));
  await press(page, "Results");
  await expect(page.locator(".podium")).toBeVisible();
  await expect(page.getByRole("heading", { name: "Final table" })).toBeVisible();
});

test("only an organiser can start, and a press that is slow to arrive starts no later round", async ({
  visit,
  server,
}) => {
  const page = await guest(visit, "Teacher", "/healthz", PROJECTOR);
  const tournament = await createTournament(page, { rounds: 3 });
  const pupils = await enterPlayers(server, tournament, 4);
  await page.goto(pathOf(tournament, "display"));
  const stranger = await visit(pathOf(tournament, "display"), { ...PHONE, locale: "ru" });

  const held = await hold(page, "**/rounds");
  await press(page, "Start round 1");
  await expect(button(page, "Start round 1")).toHaveAttribute("aria-busy", "true");
  await expect(stranger.getByText("4 участника")).toBeVisible();
  await inspectScene(stranger, "entry-phone-ru");

  await startRound(page, tournament);
  await playOut(tournament, pupils);
  await expect(stranger.getByText("Тур 1 из 3 сыгран")).toBeVisible();
  await expect(stranger.getByRole("button", { name: "Начать" })).toHaveCount(0);
  await (await held.first).continue();
  await expect(button(page, "Start round 2")).toBeEnabled();
  expect((await readTournament(page, tournament)).round).toBe(1);
});

test("a projector shows the network's address once the server listens there", async ({ visit, server }) => {
  const own = Object.values(networkInterfaces())
    .flat()
    .filter(({ family, internal }) => family === "IPv4" && !internal);
  test.skip(!own.length, "This machine is on no network.");
  const { tournament } = await gather(server, 0);
  const page = await visit(pathOf(tournament, "display"), PROJECTOR);
  const { port } = new URL(server.url);
  await expect(page.locator(".warning code")).toHaveText(`--listen 0.0.0.0:${port}`);
  const picture = await page.locator(".way-qr img").getAttribute("src");

  await server.kill();
  server.url = `http://0.0.0.0:${port}`;
  await server.start();
  await expect(page.locator(".warning")).toHaveCount(0);
  const shown = await page.locator(".way-address").textContent();
  expect(own.map(({ address }) => `${address}:${port}/join`)).toContain(shown);
  await expect(page.locator(".way-qr img")).not.toHaveAttribute("src", picture);
});

test("a pupil at the display is taken to their game, and a teacher who plays is only called", async ({
  visit,
}) => {
  const page = await guest(visit, "Teacher", "/healthz", PROJECTOR);
  const tournament = await createTournament(page);
  const pupil = await guest(visit, "Anna", pathOf(tournament, "display"), PHONE);
  await api(page, "POST", pathOf(tournament, "players"), { name: "Teacher" });
  await api(pupil, "POST", pathOf(tournament, "players"), { name: "Anna" });
  await expect(pupil.getByText("2 players")).toBeVisible();
  await page.goto(pathOf(tournament, "display"));
  await press(page, "Start round 1");
  await expect(pupil).toHaveURL(/\/games\//);
  await expect(page.locator(".call")).toContainText("Anna");
  // A teacher who sees their own board on the projector has not yet come to their game.
  await expect(page.locator(".tile-news")).toHaveText("Waiting for Teacher");
  await expect(page).toHaveURL(pathOf(tournament, "display"));
});

test("fifteen boards are legible at once, keep their results, and outlast a restart", async ({
  visit,
  server,
}) => {
  const { teacher, tournament, pupils } = await gather(server, 30, { clock: CLOCK });
  await startRound(teacher, tournament);
  const page = await visit(pathOf(tournament, "display"), PROJECTOR);
  for (const pupil of pupils) pupil.playTo(2);
  await expect(page.locator(".tile .wall.used")).toHaveCount(15 * 2);
  await expectNoScrolling(page);
  const sizes = await tiles(page).evaluateAll((all) =>
    all.map((tile) => ({
      board: tile.querySelector(".board").getBoundingClientRect().toJSON(),
      letters: Number.parseFloat(getComputedStyle(tile).fontSize),
      isCut: [...tile.querySelectorAll("bdi span")].some((name) => name.scrollWidth > name.clientWidth),
    })),
  );
  for (const { board, letters, isCut } of sizes) {
    expect(board.width).toBeGreaterThan(220);
    expect(board.height).toBeGreaterThan(150);
    expect(letters).toBeGreaterThan(18);
    expect(isCut).toBe(false);
  }

  const { pairings } = await readTournament(teacher, tournament);
  for (const pupil of pupils) if (pairings[1].player_ids.includes(pupil.id)) pupil.playTo(Infinity);
  await expect(tiles(page).nth(1)).toContainClass("over");
  const { points } = (await readTournament(teacher, tournament)).pairings[1];
  await expect(tiles(page).nth(1).locator(".tile-news")).toHaveText(points.join("–"));
  await expect(tiles(page)).toHaveCount(15);
  await inspectScene(page, "fifteen");

  await tiles(page).first().dblclick();
  await expect(page.locator(".enlarged .wall.used")).toHaveCount(2);
  await expect(link(page, "Open the game")).toHaveAttribute("href", `/games/${pairings[0].game_ids[0]}`);
  await expect(button(page, "Decide")).toHaveCount(0);

  await server.kill();
  await expect(page.locator(".offline")).toBeVisible();
  await server.start();
  for (const pupil of pupils) {
    await pupil.connect();
    pupil.playTo(3);
  }
  await expect(page.locator(".enlarged .wall.used")).toHaveCount(3);
  await page.keyboard.press("Escape");
  await expect(tiles(page).first()).toBeFocused();
  await expect(page.locator(".tile:not(.over) .wall.used")).toHaveCount(14 * 3);
});

test("an organiser ends a dragging game from the wall, which goes on to the duel's second", async ({
  visit,
  server,
}) => {
  const page = await guest(visit, "Учитель", "/healthz", { ...PROJECTOR, locale: "ru", colorScheme: "dark" });
  const tournament = await createTournament(page, { name: "Кружок 5 «Б»", clock: CLOCK });
  const pupils = await enterPlayers(server, tournament, ["Аня", "Боря", "Вера", "Глеб"]);
  await startRound(page, tournament);
  await page.goto(pathOf(tournament, "display"));
  for (const pupil of pupils) pupil.playTo(3);
  await tiles(page).filter({ hasText: "Аня" }).click();
  await expect(page.locator(".enlarged .wall.used")).toHaveCount(3);
  await inspectScene(page, "enlarged-ru");

  await press(page, "Рассудить");
  await page.keyboard.press("Escape");
  await expect(dialog(page)).toHaveCount(0);
  await press(page, "Рассудить");
  await press(page, "Победа: Аня");
  await expect(page.locator(".commentary")).toContainText("2 из 2");
  await expect(page.locator(".duellist", { hasText: "Аня" }).locator(".wins")).toHaveText("1");
  await press(page, "Все доски");
  await expect(tiles(page)).toHaveCount(2);
  for (const [name, size] of Object.entries({ small: { width: 1024, height: 768 }, phone: PHONE.viewport })) {
    await page.setViewportSize(size);
    await expect(button(page, "Остановить все часы")).toBeInViewport({ ratio: 1 });
    await inspectScene(page, `organiser-${name}-ru`);
  }
});

test("a large round has pages of boards", async ({ visit, server }) => {
  const { teacher, tournament, pupils } = await gather(server, 40);
  await startRound(teacher, tournament);
  for (const pupil of pupils) pupil.playTo(2);
  const page = await visit(pathOf(tournament, "display"), PROJECTOR);
  await expect(tiles(page)).toHaveCount(15);
  await press(page, "Next");
  await expect(page.locator(".tile .wall.used")).toHaveCount(5 * 2);
  const { pairings } = await readTournament(teacher, tournament);
  const names = pairings.slice(15).flatMap(({ players }) => players.map(({ name }) => name));
  await expect(page.locator(".tile bdi")).toHaveText(names);
  await expect(button(page, "Next")).toBeDisabled();
});

test("an arena's duels keep their places while others come and go", async ({ visit, server }) => {
  const { teacher, tournament, pupils } = await gather(server, 6, { system: "arena", clock: CLOCK });
  await startRound(teacher, tournament);
  for (const pupil of pupils) pupil.playTo(2);
  const page = await visit(pathOf(tournament, "display"), PROJECTOR);
  await expect(page.locator(".tile .wall.used")).toHaveCount(3 * 2);
  await expect(page.locator(".screen-bar")).toContainText(/Ends in \d+:\d\d/);

  const ids = () => tiles(page).evaluateAll((all) => all.map(({ id }) => id));
  const before = await ids();
  // An arena avoids a rematch, so two duels must end before another begins.
  const names = (await page.locator(".tile bdi").allTextContents()).slice(0, 4);
  const quick = pupils.filter(({ name }) => names.includes(name));
  for (const pupil of quick) pupil.playTo(Infinity);
  await expect(tiles(page).first()).not.toHaveId(before[0]);
  for (const pupil of quick) pupil.playTo(2);
  expect((await ids())[2]).toBe(before[2]);
  await expect(page.locator(".footnote")).toContainText(new RegExp(`^1\\. (${names.join("|")})`));
  await inspectScene(page, "arena");

  await endTournament(teacher, tournament);
  await expect(page.locator(".podium")).toBeVisible();
  const { standings } = await readTournament(teacher, tournament);
  await page.getByRole("button", { name: `The duels of ${nameOf(standings[0])}` }).click();
  await expect(link(dialog(page), "Game 1").first()).toHaveAttribute("href", /^\/games\//);
  await inspectScene(page, "arena-results");
});

/** Checks that the names in `box` are clipped, and that each shows a different end inside its box. */
async function expectNumbers(page, box, count) {
  await expect(page.locator(`${box} bdi`)).toHaveCount(count);
  const names = await page.locator(`${box} bdi`).evaluateAll(
    (all, box) =>
      all.map((name) => {
        const range = document.createRange();
        range.selectNode(name.lastChild);
        // The first of the namesakes has no number.
        const number = name.childNodes.length > 1 ? range : name;
        const [end, outer] = [number, name.closest(box)].map((part) => part.getBoundingClientRect());
        const isInside =
          end.right <= outer.right && end.top >= outer.top - 1 && end.bottom <= outer.bottom + 1;
        const { scrollWidth, clientWidth, scrollHeight, clientHeight } = name.firstChild;
        const isClipped = scrollWidth > clientWidth || scrollHeight > clientHeight + 5;
        return { end: name.lastChild.textContent, isInside, isClipped };
      }),
    box,
  );
  expect(names.filter(({ isInside }) => !isInside)).toEqual([]);
  expect(names.some(({ isClipped }) => isClipped)).toBe(true);
  expect(new Set(names.map(({ end }) => end)).size).toBe(count);
}

test("a hundred namesakes with long names keep their numbers in every scene", async ({ visit, server }) => {
  const { teacher, tournament, pupils } = await gather(server, Array(100).fill("Wilhelmina Wolkenstein-Mow"));
  const page = await visit(pathOf(tournament, "display"), PROJECTOR);
  await expectNumbers(page, ".names li", 100);
  await expectNoScrolling(page);
  await inspectScene(page, "namesakes-entry");
  await startRound(teacher, tournament);
  await expectNumbers(page, ".duellist", 30);
  await inspectScene(page, "namesakes-boards");
  await playOut(tournament, pupils);
  await expectNumbers(page, ".leaders li", 100);
  await expectNoScrolling(page);
  await inspectScene(page, "namesakes-leaders");
  await press(page, "Results");
  await expectNumbers(page, ".outcome", 100);
});

test("namesakes keep their numbers on a phone's boards, and over a round robin's columns", async ({
  visit,
  server,
}) => {
  const { teacher, tournament } = await gather(server, Array(4).fill("Wilhelmina Wolkenstein-Mow"), {
    system: "round_robin",
    clock: CLOCK,
  });
  await startRound(teacher, tournament);
  const page = await visit(pathOf(tournament, "display"), PHONE);
  await expect(page.locator(".time")).toHaveCount(4);
  await expectNumbers(page, ".duellist", 4);
  await press(page, "Results");
  await expectNumbers(page, "th.duel", 4);
  await inspectScene(page, "namesakes-round-robin");
});

test("the addresses of the projector and the wall open the display", async ({ visit, server }) => {
  const { teacher, tournament } = await gather(server, 2);
  await startRound(teacher, tournament);
  for (const name of ["projector", "wall"])
    await expect(tiles(await visit(pathOf(tournament, name)))).toHaveCount(1);
});

test("an arena's leaders keep their numbers on the line under the boards", async ({ visit, server }) => {
  const { teacher, tournament } = await gather(server, Array(10).fill("Wilhelmina Wolkenstein-Mow"), {
    system: "arena",
  });
  await startRound(teacher, tournament);
  for (const { number } of (await readTournament(teacher, tournament)).pairings) {
    await teacher.call("POST", pathOf(tournament, "corrections"), { pairing: number, points: [2, 0] });
  }
  const page = await visit(pathOf(tournament, "display"), PROJECTOR);
  await expectNumbers(page, ".footnote", 5);
  await inspectScene(page, "namesakes-arena");
});
