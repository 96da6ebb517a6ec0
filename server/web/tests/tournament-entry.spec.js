// Getting into a tournament: by its link, its code or a pass.

import { api, button, dialog, expect, guest, PASSWORD, PHONE, press, test } from "./support.js";
import {
  CLASS,
  card,
  enter,
  enterPlayers,
  entrantNames,
  GAME,
  link,
  organised,
  organisedOnPage,
  ownSeat,
  Puppet,
  pathOf,
  playDuel,
  TABLET,
} from "./tournament-support.js";

/** A test against a server as a school would run it, with the whole class at one address. */
const testAsHosted = test.extend({ serverOptions: { rateLimits: true } });

testAsHosted(
  "a class of thirteen is playing after five presses of the teacher's and a name from each pupil",
  async ({ visit, server }) => {
    test.slow();
    let presses = 0;
    const countPresses = async (page) => {
      await page.exposeFunction("notePress", () => presses++);
      await page.addInitScript(() => addEventListener("pointerdown", () => window.notePress(), true));
    };
    const began = Date.now();
    const teacher = await visit("/", { prepare: countPresses });
    await link(teacher, "Run a tournament").click();
    await press(teacher, "Create the tournament");
    const shared = teacher.getByLabel("The tournament's link");
    await expect(shared).toHaveValue(/\/tournaments\//);
    const address = await shared.inputValue();
    await link(teacher, "Show on the projector").click();
    await expect(teacher.getByRole("img", { name: /QR/ })).toBeVisible();
    const shownAt = Date.now();

    const pupils = [];
    for (const [index, name] of CLASS.entries()) {
      // One machine draws all thirteen screens, and has no time for their animations.
      const device = { ...(index % 2 ? PHONE : TABLET), reducedMotion: "reduce" };
      pupils.push(await enter(await visit(address, device), name));
    }
    for (const name of CLASS) await expect(teacher.getByText(name, { exact: true })).toBeVisible();
    // Loading twelve boards at once can take one busy machine longer than a player has to show up.
    for (const page of pupils) await Puppet.standIn(server, page);
    const startedAt = Date.now();
    await teacher.getByRole("button", { name: /^Start/ }).click();

    /** Waits until each pupil has a board, or something else to do, and returns those with a board. */
    const seated = async (round) => {
      const board = (page) => page.locator(".in-tournament", { hasText: `Round ${round} of 4` });
      for (const page of pupils) {
        const playing = page.locator(".stage:not(:has(.callout.over))", { has: board(page) });
        const resting = page.locator("main", {
          hasText: `Round ${round} of 4`,
          has: link(page, "Solve a puzzle"),
        });
        await expect(playing.or(resting)).toBeVisible({ timeout: 80_000 });
      }
      const players = pupils.filter((page) => GAME.test(page.url()));
      expect(new Set(players.map((page) => page.url())).size).toBe(6);
      expect(players).toHaveLength(12);
      for (const page of players) await expect(ownSeat(page)).toHaveText(CLASS[pupils.indexOf(page)]);
      return players;
    };
    const first = await seated(1);
    const seconds = (from, to) => ((to - from) / 1000).toFixed(1);
    console.log(
      `${presses} presses; the code was up after ${seconds(began, shownAt)} s, the class had entered after ` +
        `${seconds(began, startedAt)} s, and was playing after ${seconds(began, Date.now())} s`,
    );
    expect(presses).toBeGreaterThan(0);
    expect(presses).toBeLessThanOrEqual(5);

    await Promise.all(first.map(playDuel));
    await teacher.goto(address);
    await press(teacher, "Start round 2");
    const second = await seated(2);
    expect(pupils.filter((page) => !first.includes(page) && !second.includes(page))).toEqual([]);

    await press(teacher, "End the tournament");
    await button(dialog(teacher), "End the tournament").click();
    for (const page of pupils) await expect(page.locator("main")).toContainText(/Your place: \d+ of 13/);
    await expect(card(teacher)).toContainText("The tournament is over.");
    expect((await entrantNames(teacher).allTextContents()).sort()).toEqual([...CLASS].sort());
    const points = await teacher.locator("td.points").allTextContents();
    expect(
      points.reduce((sum, figure) => sum + Number(figure), 0),
      "twelve games and a bye: the second round, in which no duel was finished, is void",
    ).toBe(13);
  },
);

test("a code leads to the tournament, where a name is required and equal names are told apart", async ({
  visit,
  server,
}) => {
  const [event] = await organised(server);
  await enterPlayers(server, event, ["Anna"]);
  const prepare = (page) =>
    page.addInitScript(() => {
      window.locks = 0;
      navigator.wakeLock.request = async () => {
        window.locks++;
        return { release: () => window.locks-- };
      };
    });
  const page = await visit("/join", { ...PHONE, prepare });
  const expectAwake = (locks) => expect.poll(() => page.evaluate(() => window.locks)).toBe(locks);
  const tryCode = async (code) => {
    await page.getByLabel("Code").fill(code);
    await press(page, "Continue");
  };
  await tryCode("123");
  await expect(page.getByRole("alert")).toContainText("code has 6");
  await tryCode(event.code === "111111" ? "222222" : "111111");
  await expect(page.getByRole("alert")).toContainText("No tournament has this code");
  await tryCode(`${event.code.slice(0, 3)} ${event.code.slice(3)}`);

  await page.getByLabel("Your name").fill("  ");
  await press(page, "Enter the tournament");
  await expect(page.getByRole("alert")).toContainText("A name needs");
  await enter(page, "Anna");
  await expect(entrantNames(page)).toHaveText(["Anna", /^Anna.+2/]);

  await expectAwake(1);
  await press(page, "Pause");
  await expect(card(page)).toContainText("You are paused");
  await expectAwake(0);
  await page.reload();
  await press(page, "Resume");
  await press(page, "Leave");
  await button(dialog(page), "Leave").click();
  await expect(entrantNames(page)).toHaveText(["Anna"]);
  await press(page, "Enter again");
  await expect(card(page)).toContainText("You are in!");
});

test("a pass moves a pupil's game to another tablet, or lets a phone run the event, after a press", async ({
  visit,
}) => {
  const [event, teacher] = await organisedOnPage(visit);
  const old = await enter(await visit(pathOf(event)), "Petya");
  const owl = await guest(visit, "Owl", "/healthz");
  await api(owl, "POST", "/accounts", { name: "Owl", password: PASSWORD });
  await owl.goto(pathOf(event));
  await enter(owl, "Owl");
  await teacher.getByRole("button", { name: /^Owl/ }).click();
  await expect(button(teacher, "Remove")).toBeVisible();
  await expect(button(teacher, "Move to another device"), "an account signs in instead").toHaveCount(0);
  await press(teacher, "Close");
  await press(teacher, "Start round 1");
  await expect(ownSeat(old)).toHaveText("Petya");
  const game = old.url();
  const readPass = async () => {
    await expect(dialog(teacher).locator(".qr")).toHaveJSProperty("complete", true);
    expect(
      await dialog(teacher)
        .locator(".qr")
        .evaluate((picture) => picture.naturalWidth),
    ).toBeGreaterThan(0);
    const digits = await dialog(teacher).locator(".digits").textContent();
    await press(teacher, "Close");
    return digits.replace(/\D/g, "");
  };

  await press(teacher, "Petya");
  await press(teacher, "Move to another device");
  const seat = await readPass();
  const preview = await visit(`/join?code=${seat}`);
  await expect(button(preview, "Continue")).toBeEnabled();
  const spare = await visit(`/join?code=${seat}`, TABLET);
  await press(spare, "Continue");
  await expect(spare).toHaveURL(game);
  await expect(ownSeat(spare)).toHaveText("Petya");
  await expect(button(spare, "Resign")).toBeEnabled();
  await expect(button(old, "Resign"), "the old tablet only watches").toHaveCount(0);
  await press(preview, "Continue");
  await expect(preview.getByRole("alert")).toContainText("No tournament has this code");

  await press(teacher, "Run it from another device");
  await preview.getByLabel("Code").fill(await readPass());
  await press(preview, "Continue");
  await preview.getByLabel("Close entry").check();
  await expect(teacher.getByLabel("Close entry")).toBeChecked();
});
