// The board's look: its warnings, its scenes and sounds, and the plain board.

import {
  api,
  CLASSIC,
  crossed,
  expect,
  inspect,
  PHONE,
  playMoves,
  press,
  recordNotes,
  resign,
  seat,
  setHidden,
  test,
  wall,
} from "./support.js";

const local = (moves, house = "five-rooms") =>
  `/local?house=${house}${moves.length ? `&moves=${moves}` : ""}`;
const animationCount = (page) => page.evaluate(() => document.getAnimations().length);
const warnedSpaces = (page) =>
  page.locator(".last-way").evaluateAll((signs) => signs.map((sign) => sign.dataset.space).sort());

/** Makes a page keep, in `window.animated`, the first class of each element that is animated in any way. */
const recordAnimations = (page) =>
  page.addInitScript(() => {
    const { animate } = Element.prototype;
    window.animated = [];
    Element.prototype.animate = function (...details) {
      window.animated.push(this.classList[0]);
      return animate.apply(this, details);
    };
    addEventListener("animationstart", ({ target }) => window.animated.push(target.classList[0]));
  });
const animated = (page) => page.evaluate(() => window.animated);

/** Imports one of the page's modules, inside `page.evaluate`, as `window.load("board/board")`. */
const withModules = (page) =>
  page.addInitScript(() => {
    window.load = (name) => import(`${JSON.parse(document.body.dataset.context).assets}/js/${name}.js`);
  });

test("a space with one way left warns of it, until that is used or taken back", async ({ visit }) => {
  const page = await visit(local([1, 4]), PHONE);
  await expect(crossed(page)).toHaveCount(2);
  expect(await warnedSpaces(page)).toEqual([]);
  await wall(page, 8).click();
  await expect.poll(() => warnedSpaces(page)).toEqual(["A"]);
  await expect(page.locator(".tape")).toHaveCount(1);
  await expect(wall(page, 5)).toHaveAccessibleName("Wall 5, to B, the only wall left of A");
  await expect(page.locator(".token.sheriff .worried")).toBeVisible();
  await expect(page.locator(".token.gangster .calm")).toBeVisible();
  await inspect(page, "one-way-left");
  await wall(page, 5).click();
  await expect.poll(() => warnedSpaces(page)).toEqual([]);
  await press(page, "Undo");
  await expect.poll(() => warnedSpaces(page)).toEqual(["A"]);

  await page.goto(local([15, 3, 12, 7, 14, 2, 16, 6, 1]));
  await expect.poll(() => warnedSpaces(page)).toContain("outside");
});

const SCENES = [
  { reason: "caught", moves: [2, 4, 5], winner: "sheriff", prop: "coils", locks: 0 },
  { reason: "escaped", moves: CLASSIC, winner: "gangster", prop: "cage", locks: 5 },
  { reason: "trapped", moves: [16, 12, 11, 13, 3, 10, 14, 9], winner: "sheriff", prop: "cage", locks: 5 },
  {
    reason: "cornered",
    moves: [3, 14, 7, 13, 16, 9, 11, 6],
    winner: "sheriff",
    prop: "white-flag",
    locks: 4,
  },
  { reason: "escaped", moves: [14, 4, 16, 1, 7, 15, 3, 12, 2], winner: "gangster", prop: "cage", locks: 9 },
];

for (const { reason, moves, winner, prop, locks } of SCENES) {
  test(`the scene of "${reason}" with ${locks} padlocks plays, ends, and leaves its picture`, async ({
    visit,
  }) => {
    const page = await visit(local(moves.slice(0, -1)), { prepare: recordAnimations });
    await expect(crossed(page)).toHaveCount(moves.length - 1);
    await expect(page.locator(".finale")).toHaveCount(0);
    await wall(page, moves.at(-1)).click();
    if (reason === "caught") await press(page, "Cross anyway");
    await expect.poll(() => animated(page)).toEqual(expect.arrayContaining(["token", "leg", "leaf", prop]));
    await expect.poll(() => animationCount(page)).toBe(0);
    await expect(page.locator(`.finale.${reason}`)).toBeVisible();
    await expect(page.locator(".padlock")).toHaveCount(locks);
    await expect(page.locator(`.token.lost .${prop}`)).toBeVisible();
    await expect(page.locator(`.token.${winner} .glad`)).toBeVisible();
    await inspect(page, `scene-${reason}-${locks}`);
    await press(page, "One move back");
    await expect(page.locator(".finale, .cage, .glory")).toHaveCount(0);
  });
}

test("a resignation has no scene, and the winner and the loser hear different tunes", async ({ visit }) => {
  const players = await seat(visit, {}, [{ prepare: recordNotes }, { prepare: recordNotes }]);
  await playMoves(players, [1, 4]);
  for (const page of players) {
    await expect(crossed(page)).toHaveCount(2);
    await page.evaluate(() => window.notes.splice(0));
  }
  await resign(players[0]);
  const tunes = [];
  for (const page of players) {
    await expect(page.locator(".token.sheriff.won")).toBeVisible();
    await expect(page.locator(".finale, .cage, .veil")).toHaveCount(0);
    tunes.push(await page.evaluate(() => window.notes));
  }
  const [lost, won] = tunes;
  expect(lost.at(-1)).toBeLessThan(lost[0]);
  expect(won.at(-1)).toBeGreaterThan(won[0]);
});

test("the board names the same ending as the server, in any house", async ({ visit }) => {
  const page = await visit("/records", { prepare: withModules });
  const reasons = new Set();
  let seed = 1;
  for (const house of (await api(page, "GET", "/houses?builtin=true")).items) {
    for (let game = 0; game < 4; game++) {
      const moves = [];
      const ask = () => api(page, "POST", "/positions", { house_id: house.id, moves });
      let position = await ask();
      for (; !position.result; position = await ask()) {
        seed = (seed * 48271) % 2147483647;
        const safe = position.legal.filter((wall) => !position.surrenders?.includes(wall));
        moves.push(safe[seed % safe.length]);
      }
      const named = await page.evaluate(
        async ([house, moves, winner]) => {
          const { endingOf } = await window.load("board/exits");
          return [moves, moves.slice(0, -1)].map((line) => endingOf(house, line, winner)?.reason);
        },
        [house, moves, position.result.winner],
      );
      expect(named, `${house.id}: ${moves}`).toEqual([position.result.reason, undefined]);
      reasons.add(position.result.reason);
    }
  }
  expect(reasons.size).toBe(4);
});

test("the next move does not wait for the run or the slam", async ({ visit }) => {
  const page = await visit(local([]));
  await expect(wall(page, 1)).toBeVisible();
  // With the page's animations standing still, none of them can end.
  const session = await page.context().newCDPSession(page);
  await session.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await playMoves([page, page], CLASSIC);
  await expect(page.locator(".callout.won")).toBeVisible();
  expect(await animationCount(page)).toBeGreaterThan(CLASSIC.length);
  await press(page, "Undo");
  await expect(crossed(page)).toHaveCount(CLASSIC.length - 1);
});

test("with reduced motion nothing moves, and the last picture is the same", async ({ visit }) => {
  const page = await visit(local(CLASSIC.slice(0, -2)), {
    reducedMotion: "reduce",
    prepare: recordAnimations,
  });
  await playMoves([page, page], CLASSIC.slice(-2));
  await expect(page.locator(".token.lost .cage")).toBeVisible();
  await expect(page.locator(".padlock")).toHaveCount(5);
  await expect(page.locator(".confetti")).toBeHidden();
  expect(await animationCount(page)).toBe(0);
  expect(await animated(page)).toEqual([]);
});

test("a plain board is the device's choice, and keeps only the warning's sign", async ({ visit }) => {
  const page = await visit(local([1, 4, 8]), { prepare: recordAnimations });
  await expect(page.locator(".ground .furniture")).toBeVisible();
  await page.getByLabel("Plain board").check();
  await expect(page.locator(".decor")).toHaveCount(0);
  await api(page, "POST", "/guests", { name: "Hare" });
  await page.reload();
  await expect(page.locator(".last-way")).toBeVisible();
  await playMoves([page, page], CLASSIC.slice(3));
  await expect(page.locator(".token.won")).toBeVisible();
  await expect(page.locator(".decor, .rich, .confetti")).toHaveCount(0);
  expect(await animated(page)).not.toContain("leaf");
  await page.getByLabel("Plain board").uncheck();
  await expect(page.locator(".cage")).toBeVisible();
});

test("a board prints plain, and a sheet for paper is plain on the screen too", async ({ visit }) => {
  const page = await visit(local([1, 4, 8]), { colorScheme: "dark" });
  await expect(page.locator(".tape")).toBeVisible();
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".decor, .last-way, .trunk").filter({ visible: true })).toHaveCount(0);
  await expect(page.locator(".head").filter({ visible: true })).toHaveCount(2);
  await expect(page.locator('[data-wall="3"] .open')).toHaveCSS("stroke", "rgb(86, 97, 115)");
  await expect(page.locator(".mortar").first()).toHaveCSS("display", "inline");

  await page.emulateMedia({ media: "screen" });
  await page.goto("/houses/cottage/sheet");
  await expect(page.locator(".wall")).toHaveCount(20);
  await expect(page.locator(".decor, .rich")).toHaveCount(0);
});

test("a room has the same floor and furniture in both languages", async ({ visit }) => {
  const furnishings = async (locale) => {
    const page = await visit("/records", { locale, prepare: withModules });
    return page.evaluate(async () => {
      const [{ getHouse }, { furnishingOf }] = await Promise.all(
        ["core/api", "board/furniture"].map(window.load),
      );
      const { items } = await (await fetch("/api/v1/houses?builtin=true")).json();
      const houses = await Promise.all(items.map(({ id }) => getHouse(id)));
      return houses.flatMap((house) =>
        house.rooms.map(({ id, name }) => [name, `${house.id} ${id} ${furnishingOf(name ?? id, 0).pieces}`]),
      );
    });
  };
  const [english, russian] = [await furnishings("en"), await furnishings("ru")];
  expect(new Map(russian).get("Кухня")).toContain("stove");
  expect(russian.map(([, pieces]) => pieces)).toEqual(english.map(([, pieces]) => pieces));
});

for (const colorScheme of ["light", "dark"]) {
  test(`a win and a loss by the same role look different: ${colorScheme}`, async ({ visit }) => {
    const page = await visit("/records", { colorScheme, reducedMotion: "reduce", prepare: withModules });
    await page.evaluate(async () => {
      const [{ draw }, { callout }] = await Promise.all(["core/view", "parts/stage"].map(window.load));
      const boxes = ["won", "lost"].map((outcome) =>
        callout({ title: outcome, text: "The Gangster escapes.", role: "gangster", over: true, outcome }),
      );
      draw(document.querySelector("main").appendChild(document.createElement("div")), boxes);
    });
    const [won, lost] = await page
      .locator(".callout")
      .evaluateAll((boxes) =>
        boxes.map((box) => [
          getComputedStyle(box).backgroundColor,
          box.querySelector(".outcome-icon").innerHTML,
        ]),
      );
    expect(won[0]).not.toBe(lost[0]);
    expect(won[1]).not.toBe(lost[1]);
    await inspect(page, `outcomes-${colorScheme}`);
  });
}

test.describe("the pictures of how each side wins", () => {
  async function showPictures(visit, options) {
    const page = await visit("/records", { ...options, prepare: withModules });
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.evaluate(async () => {
      const [{ draw }, { howToWin }] = await Promise.all(["core/view", "board/how-to-win"].map(window.load));
      const box = document.body.appendChild(Object.assign(document.createElement("div"), { id: "pictures" }));
      box.style.cssText = "position: fixed; top: 0; width: 160px";
      draw(box, ["gangster", "sheriff"].map(howToWin));
    });
    await expect(page.locator(".how-to-win .token")).toHaveCount(4);
    return page;
  }
  const used = (page) => page.locator(".how-to-win .used");
  const scenes = (page) => page.locator(".how-to-win :is(.finale.escaped, .finale.trapped)");

  test("play only while they are seen, and stop on the ending", async ({ visit }) => {
    const page = await showPictures(visit);
    const beat = () => page.clock.runFor(950);
    await expect.poll(() => beat().then(() => used(page).count())).toBe(2);
    await setHidden(page, true);
    await page.clock.runFor(3000);
    await expect(used(page)).toHaveCount(2);
    await setHidden(page, false);
    await beat();
    await expect(used(page)).toHaveCount(4);

    /** Moves the pictures, and waits until observers have been told. */
    const moveTo = (top) =>
      page.locator("#pictures").evaluate((box, top) => {
        box.style.top = top;
        return new Promise((done) => new IntersectionObserver(() => done()).observe(box));
      }, top);
    await moveTo("200vh");
    await page.clock.runFor(3000);
    await expect(used(page)).toHaveCount(4);
    await moveTo("0");

    await page.clock.runFor(30_000);
    for (let beats = 0; beats < 10; beats++) {
      await beat();
      await expect(scenes(page)).toHaveCount(2);
    }
  });

  test("are still with reduced motion", async ({ visit }) => {
    const page = await showPictures(visit, { reducedMotion: "reduce" });
    await expect(scenes(page)).toHaveCount(2);
    expect(await animationCount(page)).toBe(0);
  });
});
