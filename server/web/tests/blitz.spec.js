// Premoves, tapping rooms and dragging tokens, and boards that go on while the server's answer is held up.

import { expectedWalls } from "../assets/js/board/exits.js";
import { lag } from "./lag.js";
import {
  api,
  button,
  CLASSIC,
  crossed,
  deferred,
  dialog,
  expect,
  hint,
  inspect,
  PHONE,
  playMoves,
  press,
  recordNotes,
  seat,
  status,
  test,
  wall,
} from "./support.js";

const LOCAL = "/local?house=five-rooms";
const NOTES = { gangster: 392, sheriff: 294 };

const premovable = (page, number) => page.getByRole("button", { name: `Premove by wall ${number},` });
const marked = (page) => page.locator(".wall.premove .number");
const notice = (page) => page.locator("#notices");
const notes = (page) => page.evaluate(() => window.notes);
const lastMove = (page) => page.locator(".moves li").last();

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}
/** A point of `five-rooms` that is `share` of the way from one wall's middle to another's. */
async function pointBetween(page, one, other, share = 0.5) {
  const line = (number) => page.locator(`[data-wall="${number}"] :is(.open, .bricks)`);
  const [from, to] = [await middleOf(line(one)), await middleOf(line(other))];
  return from.map((length, axis) => length + (to[axis] - length) * share);
}
const ACROSS = { A: [4, 5], B: [5, 6], C: [6, 7], D: [12, 13], E: [13, 14], outside: [5, 4, 1.12] };
const spaceAt = (page, space) => pointBetween(page, ...ACROSS[space]);
const clickSpace = async (page, space) => page.mouse.click(...(await spaceAt(page, space)));
async function tokenAt(page, role) {
  const token = page.locator(`.token.${role}`);
  await expect.poll(() => token.evaluate((it) => it.getAnimations().length)).toBe(0);
  return middleOf(token);
}

/** Slides a finger over the page. */
async function swipe(page, from, to) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  for (let step = 0; step <= 8; step++) {
    const [x, y] = from.map((length, axis) => length + ((to[axis] - length) * step) / 8);
    await touch(step ? "touchMove" : "touchStart", { x, y });
  }
  await touch("touchEnd");
}

/** Clicks at a point once for each of `times`, which are the clicks' own times in milliseconds from now. */
async function clickAtTimes(page, [x, y], ...times) {
  const session = await page.context().newCDPSession(page);
  const now = Date.now();
  for (const ms of times) {
    for (const type of ["mousePressed", "mouseReleased"]) {
      const timestamp = (now + ms) / 1000;
      await session.send("Input.dispatchMouseEvent", {
        type,
        x,
        y,
        button: "left",
        clickCount: 1,
        timestamp,
      });
    }
  }
}

/** Keeps a page's moves from the server after `hold`, until they are released or refused. */
function slowMoves() {
  let [page, server, held] = [];
  return {
    hold: () => (held = deferred()),
    async release() {
      server.send(await held.promise);
      held = undefined;
    },
    async refuse() {
      const { ref } = JSON.parse(await held.promise);
      page.send(JSON.stringify({ type: "error", code: "storage_unavailable", message: "", ref }));
      held = undefined;
    },
    async prepare(browser) {
      await recordNotes(browser);
      await browser.routeWebSocket(/\/ws\b/, (socket) => {
        [page, server] = [socket, socket.connectToServer()];
        socket.onMessage((text) =>
          held && JSON.parse(text).type === "move" ? held.resolve(text) : server.send(text),
        );
      });
    },
  };
}

/** Holds up a page's requests to `pattern`, until the function that is returned is called. */
async function holdAll(page, pattern) {
  const { promise, resolve } = deferred();
  await page.route(pattern, (route) => promise.then(() => route.continue()));
  return resolve;
}

test("a premove is marked, replaced, cancelled in every way, and played", async ({ visit }) => {
  const [gangster, sheriff] = await seat(visit, { clock: "10+5" });
  await wall(gangster, 1).click();
  await premovable(gangster, 5).click();
  await expect(hint(gangster)).toContainText("Premove: wall 5, to B. Tap it again to cancel.");
  await expect(premovable(gangster, 5)).toHaveAttribute("aria-pressed", "true");
  await clickSpace(gangster, "D");
  await expect(marked(gangster)).toHaveText("8");
  await inspect(gangster, "premove");

  for (const cancel of [
    () => premovable(gangster, 8).locator(".number").click(),
    () => clickSpace(gangster, "E"),
    () => clickSpace(gangster, "outside"),
    () => gangster.keyboard.press("Escape"),
    () => gangster.locator(".board").click({ button: "right" }),
    () => gangster.keyboard.type("8\n"),
  ]) {
    await cancel();
    await expect(marked(gangster)).toHaveCount(0);
    await expect(gangster.locator("#announcer p").last()).toHaveText("Premove cancelled.");
    await gangster.keyboard.type("8\n");
    await expect(gangster.locator("#announcer p").last()).toHaveText("Premove: wall 8, to D.");
  }
  await wall(sheriff, 4).click();
  await expect(lastMove(sheriff)).toContainText("A → D");
  await expect(marked(gangster)).toHaveCount(0);
  await expect(notice(gangster)).toBeEmpty();
});

test("a premove is dropped with a notice if it meets the Sheriff, loses its wall or is taken back", async ({
  visit,
}) => {
  const [gangster, sheriff] = await seat(visit);
  await wall(gangster, 1).click();
  await premovable(gangster, 8).click();
  await expect(hint(gangster)).toContainText("only if this page stays open");
  await wall(sheriff, 12).click();
  await expect(notice(gangster)).toHaveText("Your premove was not played: wall 8 leads to the Sheriff.");
  await expect(status(gangster)).toHaveText("Your turn");

  await wall(gangster, 5).click();
  await premovable(gangster, 9).click();
  await wall(sheriff, 9).click();
  await expect(notice(gangster)).toHaveText("Your premove was not played: wall 9 has just been used.");

  await wall(gangster, 6).click();
  await premovable(gangster, 11).click();
  await expect(crossed(sheriff)).toHaveCount(5);
  await press(gangster, "Ask to take back");
  await press(sheriff, "Accept");
  await expect(notice(gangster)).toHaveText("Your premove was not played: the position has changed.");
  await expect(crossed(gangster)).toHaveCount(4);
});

test("Enter crosses no other wall when the opponent has just used the one that was typed", async ({
  visit,
}) => {
  const [gangster, sheriff] = await seat(visit);
  await wall(gangster, 1).click();
  await gangster.keyboard.type("4");
  await expect(premovable(gangster, 4)).toBeFocused();
  await wall(sheriff, 4).click();
  await expect(status(gangster)).toHaveText("Your turn");
  await gangster.keyboard.press("Enter");
  await expect(crossed(gangster)).toHaveCount(2);
});

test("both sides premove the whole classic game on a slow link", async ({ visit }) => {
  const prepare = (page) => page.addInitScript(lag, 300);
  const players = await seat(visit, { clock: "10+5" }, [{ prepare }, { prepare }]);
  const either = (page, number) => wall(page, number).or(premovable(page, number));
  const playSide = async (page, side) => {
    for (const [ply, number] of CLASSIC.entries()) {
      if (ply % 2 !== side) continue;
      await either(page, number).locator(".number").click();
      await expect(page.locator(`[data-wall="${number}"].used`)).toBeAttached();
    }
  };
  await Promise.all(players.map(playSide));
  for (const page of players) {
    await expect(hint(page)).toHaveText(/escape[sd]/);
    await expect(notice(page)).toBeEmpty();
  }
});

test("a move is heard and stops the clock on the tap, and the clock catches up after a refusal", async ({
  visit,
}) => {
  const link = slowMoves();
  const players = await seat(visit, { clock: "10+5" }, [{ prepare: link.prepare }]);
  const [gangster, sheriff] = players;
  const [clock, seenByOpponent] = players.map((page) => page.locator(".seat.gangster .clock"));
  await playMoves(players, [1, 4]);
  await expect(status(gangster)).toHaveText("Your turn");
  const earlier = (await notes(gangster)).length;
  const heard = async () => (await notes(gangster)).slice(earlier);

  link.hold();
  await wall(gangster, 8).click();
  expect(await heard()).toEqual([NOTES.gangster]);
  const face = await clock.textContent();
  for (let tick = 0; tick < 3; tick++)
    await expect(seenByOpponent).not.toHaveText(await seenByOpponent.textContent());
  await expect(clock).toHaveText(face);
  await link.refuse();
  await expect(notice(gangster)).toContainText("Your move was not made.");
  const seconds = (text) => text.split(":").reduce((minutes, rest) => minutes * 60 + Number(rest));
  expect(seconds(await clock.textContent())).toBeLessThan(seconds(face));

  link.hold();
  await gangster.keyboard.type("8\n13\n");
  await expect(marked(gangster)).toHaveText("13");
  await link.release();
  await wall(sheriff, 5).click();
  await expect(lastMove(gangster)).toContainText("D → E");
  expect(await heard()).toEqual([NOTES.gangster, NOTES.gangster, NOTES.sheriff, NOTES.gangster]);
});

test("a mouse moves by a room or by dragging, and is asked before it meets the Sheriff", async ({
  visit,
}) => {
  const page = await visit(LOCAL);
  const carry = async (role, space) => {
    await page.mouse.move(...(await tokenAt(page, role)));
    await page.mouse.down();
    await page.mouse.move(...(await spaceAt(page, space)), { steps: 4 });
  };
  await page.mouse.move(...(await pointBetween(page, 4, 5, 0.25)));
  await expect(page.locator(".wall.aimed .number")).toHaveText("4");
  await clickSpace(page, "A");
  await expect(lastMove(page)).toContainText("→ A");
  await carry("sheriff", "B");
  await expect(page.locator(".wall.aimed .number")).toHaveText("2");
  await page.mouse.up();
  await expect(lastMove(page)).toContainText("→ B");

  await carry("gangster", "E");
  await page.mouse.up();
  await carry("gangster", "D");
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await carry("gangster", "B");
  await page.mouse.up();
  await expect(dialog(page)).toContainText("Wall 5 leads straight to the Sheriff");
  await press(page, "Cancel");
  await expect(page.locator("dialog")).toHaveCount(0);
  await expect(crossed(page)).toHaveCount(2);
  await expect(page.locator(".board > svg")).not.toHaveAttribute("aria-disabled");
  await clickSpace(page, "outside");
  await expect(lastMove(page)).toContainText(/A → .*outside/i);
});

test("a finger drags the token, also for a premove, and scrolls the page from anywhere else", async ({
  visit,
}) => {
  const [gangster, sheriff] = await seat(visit, {}, [PHONE]);
  await swipe(gangster, await tokenAt(gangster, "gangster"), await spaceAt(gangster, "A"));
  await expect(lastMove(sheriff)).toContainText("→ A");
  await swipe(gangster, await tokenAt(gangster, "gangster"), await spaceAt(gangster, "D"));
  await expect(marked(gangster)).toHaveText("8");
  expect(await gangster.evaluate(() => scrollY)).toBe(0);
  await wall(sheriff, 3).click();
  await expect(lastMove(sheriff)).toContainText("A → D");
  await wall(sheriff, 7).click();
  await expect(status(gangster)).toHaveText("Your turn");

  await swipe(gangster, await spaceAt(gangster, "E"), await spaceAt(gangster, "B"));
  await expect.poll(() => gangster.evaluate(() => scrollY)).toBeGreaterThan(0);
  await expect(crossed(gangster)).toHaveCount(4);
});

test("a tap that leaves the chat's field makes no move, and a double tap makes one premove", async ({
  visit,
}) => {
  const [gangster] = await seat(visit);
  await gangster.getByRole("textbox").evaluate((field) => field.focus({ preventScroll: true }));
  await clickSpace(gangster, "A");
  await expect(crossed(gangster)).toHaveCount(0);
  await clickSpace(gangster, "A");
  await expect(crossed(gangster)).toHaveCount(1);
  await clickAtTimes(gangster, await spaceAt(gangster, "D"), 0, 150);
  await expect(marked(gangster)).toHaveText("8");
});

test("at one device a double tap on a room moves one player, and a later tap the other", async ({
  visit,
}) => {
  const page = await visit(LOCAL);
  await clickAtTimes(page, await spaceAt(page, "A"), 0, 150);
  await expect(crossed(page)).toHaveCount(1);
  await clickAtTimes(page, await spaceAt(page, "A"), 600);
  await expect(crossed(page)).toHaveCount(2);
});

test("two at one device play a whole game, and try a line, before any answer comes", async ({ visit }) => {
  const page = await visit(LOCAL, PHONE);
  await expect(wall(page, 1)).toBeVisible();
  let release = await holdAll(page, "**/positions");
  for (const number of CLASSIC) {
    await page.touchscreen.tap(...(await middleOf(page.locator(`[data-wall="${number}"] .number`))));
  }
  await expect(crossed(page)).toHaveCount(CLASSIC.length);
  release();
  await expect(hint(page)).toHaveText(/escape[sd]/);

  await press(page, "Review");
  await expect(button(page, "Verdicts")).toBeVisible();
  release = await holdAll(page, /\/(positions|analysis)$/);
  await page.keyboard.press("Home");
  for (const number of [3, 2, 11]) await wall(page, number).locator(".number").tap();
  await expect(crossed(page)).toHaveCount(3);
  release();
  await expect(button(page, "Back to the game")).toBeEnabled();
});

test("the walls that a board expects are those that the server lists, throughout many games", async ({
  visit,
}) => {
  const page = await visit("/healthz");
  for (const house_id of ["first-lesson", "five-rooms", "cottage", "castle"]) {
    const house = await api(page, "GET", `/houses/${house_id}`);
    for (let game = 1; game <= 6; game++) {
      for (const moves = []; ; ) {
        const { legal, surrenders = [] } = await api(page, "POST", "/positions", { house_id, moves });
        expect(expectedWalls(house, moves), `${house_id} ${moves}`).toEqual({ legal, surrenders });
        if (!legal.length) break;
        moves.push(legal[(game * (moves.length + 3)) % legal.length]);
      }
    }
  }
});
