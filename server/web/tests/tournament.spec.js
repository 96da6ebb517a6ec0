// Tournaments, as their organisers, players and spectators see them. The big screen has tests of its own.

import {
  api,
  button,
  dialog,
  expect,
  guest,
  hint,
  hold,
  PASSWORD,
  PHONE,
  press,
  status,
  test,
} from "./support.js";
import {
  CLASS,
  createTournament,
  endTournament,
  enterPlayers,
  Puppet,
  playOut,
  readTournament,
  startRound,
} from "./tournament-support.js";

const TABLET = { viewport: { width: 768, height: 1024 }, hasTouch: true };
const GAME = /\/games\/[\w-]+$/;

const pathOf = ({ id }) => `/tournaments/${id}`;
const link = (page, name) => page.getByRole("link", { name, exact: true });
const card = (page) => page.locator(".own-card");
const names = (page) => page.locator(".entrants tbody bdi");
const rowOf = (page, name) => page.locator(".entrants tr", { has: button(page, name) });
const ownSeat = (page) => page.locator(".seat.near bdi");

async function enter(page, name) {
  await page.getByLabel("Your name").fill(name);
  await press(page, "Enter the tournament");
  await expect(card(page).locator(".own-name")).toBeVisible();
  return page;
}

/** Returns a new tournament, and the puppet who organises it. */
async function organised(server, terms) {
  const teacher = await Puppet.create(server, "Teacher");
  return [await createTournament(teacher, terms), teacher];
}

/** A tournament, and its organiser's page. */
async function organisedOnPage(visit, terms) {
  const teacher = await guest(visit, "Teacher", "/healthz");
  const event = await createTournament(teacher, terms);
  await teacher.goto(pathOf(event));
  return [event, teacher];
}

/** Crosses some wall whenever it is the page's turn, until its duel is over. */
const playDuel = (page) =>
  page.evaluate(
    () =>
      new Promise((resolve) => {
        // Real clicks wait for frames, which thirteen pages on one machine are slow to draw.
        const timer = setInterval(() => {
          // A wall that gives the game away is asked about first.
          const next = document.querySelector("dialog .danger") ?? document.querySelector(".wall.legal");
          next?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
          const text = document.querySelector(".stage").textContent;
          if (text.includes("game 2 of 2") && text.includes("To the tournament"))
            resolve(clearInterval(timer));
        }, 250);
      }),
  );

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
    expect((await names(teacher).allTextContents()).sort()).toEqual([...CLASS].sort());
    const points = await teacher.locator("td.points").allTextContents();
    expect(
      points.reduce((sum, figure) => sum + Number(figure), 0),
      "twelve games and two byes",
    ).toBe(14);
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
  await expect(page.getByRole("alert")).toContainText("six digits");
  await tryCode(event.code === "111111" ? "222222" : "111111");
  await expect(page.getByRole("alert")).toContainText("No tournament has this code");
  await tryCode(`${event.code.slice(0, 3)} ${event.code.slice(3)}`);

  await page.getByLabel("Your name").fill("  ");
  await press(page, "Enter the tournament");
  await expect(page.getByRole("alert")).toContainText("A name needs");
  await enter(page, "Anna");
  await expect(names(page)).toHaveText(["Anna", /^Anna.+2/]);

  await expectAwake(1);
  await press(page, "Pause");
  await expect(card(page)).toContainText("You are paused");
  await expectAwake(0);
  await page.reload();
  await press(page, "Resume");
  await press(page, "Leave");
  await button(dialog(page), "Leave").click();
  await expect(names(page)).toHaveText(["Anna"]);
  await press(page, "Enter again");
  await expect(card(page)).toContainText("You are in!");
});

test("the organiser closes entry, renames, pauses and removes, plays too, and ends a game that drags", async ({
  visit,
  server,
}) => {
  const [event, teacher] = await organisedOnPage(visit);
  const pupil = await enter(await visit(pathOf(event), PHONE), "<b>Rude</b>");
  const manage = async (name, action) => {
    await press(teacher, name);
    await button(dialog(teacher), action).click();
  };
  await expect(button(teacher, "Start round 1")).toBeDisabled();
  await press(teacher, "<b>Rude</b>");
  await dialog(teacher).getByLabel("Name").fill("Petya");
  await press(teacher, "Rename");
  await expect(card(pupil)).toContainText("Petya");
  await manage("Petya", "Pause this player");
  await expect(card(pupil)).toContainText("The organiser has paused you");
  await expect(button(pupil, "Resume")).toHaveCount(0);
  await manage("Petya", "Remove");
  await button(dialog(teacher), "Remove").click();
  await expect(card(pupil)).toContainText("The organiser has removed you");
  await press(teacher, "Bring back");
  await expect(card(pupil)).toContainText("You are in!");

  const late = await visit(pathOf(event));
  await expect(late.getByLabel("Your name")).toBeVisible();
  await teacher.getByLabel("Close entry").check();
  await expect(card(late)).toContainText("The organiser has closed entry");
  await teacher.getByLabel("Close entry").uncheck();
  await expect(late.getByLabel("Your name")).toBeVisible();

  await enterPlayers(server, event, ["Anna"]);
  await press(teacher, "Start round 1");
  await expect(pupil.getByLabel("Say something")).toBeVisible();
  await teacher.getByLabel("Chat in games").uncheck();
  await expect(pupil.getByLabel("Say something")).toHaveCount(0);
  const first = pupil.url();
  await press(teacher, "End the game");
  await press(teacher, "Petya wins");
  await expect(pupil).not.toHaveURL(first);
  await expect(link(teacher, "Game 1")).toBeVisible();
  await press(teacher, "End the game");
  await press(teacher, "Call it off, and end the duel");
  await expect(status(pupil)).toHaveText("The duel is over, 1–0");
  await expect(rowOf(teacher, "Petya").locator(".points")).toHaveText("1");
});

test("an organiser who plays too is taken to their game, and finds the way back", async ({
  visit,
  server,
}) => {
  const [event, teacher] = await organisedOnPage(visit);
  await enterPlayers(server, event, 1);
  await press(teacher, "Play too");
  await enter(teacher, "Ms Owl");
  await press(teacher, "Start round 1");
  await expect(ownSeat(teacher)).toHaveText("Ms Owl");
  await link(teacher, "Class 5B").click();
  await expect(card(teacher)).toContainText("You are playing Anna.");
  await expect(button(teacher, "End the game")).toBeVisible();
  await press(teacher, "Go to your game");
  await expect(teacher).toHaveURL(GAME);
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

test("a tournament's game has no ways round it, survives a restart, and is reviewed after the round", async ({
  visit,
  server,
}) => {
  const [event, teacher] = await organised(server);
  const page = await enter(await visit(pathOf(event), PHONE), "Petya");
  const puppets = await enterPlayers(server, event, 3);
  await page.goto("/houses");
  await startRound(teacher, event);
  await expect(link(page, "Class 5B")).toBeVisible();
  await expect(button(page, "Resign")).toBeEnabled();
  await expect(page.getByRole("button", { name: /Abort|take back/ })).toHaveCount(0);

  await server.kill();
  await server.start();
  for (const puppet of puppets) await puppet.connect();
  const opponent = await page.locator(".seat.far bdi").textContent();
  puppets.find(({ name }) => name === opponent).playTo(Infinity);
  await playDuel(page);
  await expect(hint(page)).toContainText("Your next game will open by itself");
  await expect(page.getByText("The review opens when this round is over.")).toBeVisible();
  await expect(page.getByRole("button", { name: /Rematch|New game/ })).toHaveCount(0);
  await expect(page.locator("#notices")).toBeEmpty();
  await playOut(event, puppets);
  await expect(page.locator(".strip")).toBeVisible();

  // A tablet that sleeps through the start of a round finds its game from any page.
  await page.goto("/healthz");
  await startRound(teacher, event);
  await page.goto("/learn");
  await expect(page.locator(".in-tournament")).toContainText("Round 2");
});

test("the odd pupil out plays the computer in another house, until the next round takes them", async ({
  visit,
  server,
}) => {
  const [event, teacher] = await organised(server, { system: "round_robin", house_id: "cottage" });
  const pages = [];
  for (const name of CLASS.slice(0, 3)) pages.push(await enter(await visit(pathOf(event)), name));
  await startRound(teacher, event);
  const { pairings } = await readTournament(teacher, event);
  const bye = pairings.find(({ players }) => players.length === 1);
  const odd = pages[CLASS.indexOf(bye.players[0].name)];
  await expect(card(odd)).toContainText("You have no opponent in this round.");
  await expect(link(odd, "Solve a puzzle")).toBeVisible();
  await press(odd, "Play the computer");
  await expect(odd.locator(".seat.far")).toContainText("Computer");
  const pastime = await api(odd, "GET", new URL(odd.url()).pathname);
  expect(pastime.time_control).toBeNull();
  expect(pastime.house_id).not.toBe("cottage");

  const duel = pairings.find((pairing) => pairing !== bye);
  await teacher.call("POST", `${pathOf(event)}/rulings`, { pairing: duel.number, game_id: duel.game_ids[0] });
  for (const page of pages) if (page !== odd) await expect(status(page)).toHaveText("The duel is over, 0–0");
  await startRound(teacher, event);
  await expect(odd.locator(".in-tournament")).toContainText("Round 2 of 3");
});

test("a long table is paged, and a spectator follows a player from round to round", async ({
  visit,
  server,
}) => {
  const [crowd, teacher] = await organised(server);
  await enterPlayers(server, crowd, 32);
  const page = await visit(pathOf(crowd));
  await expect(names(page)).toHaveCount(30);
  await press(page, "Lower");
  await expect(names(page)).toHaveText(["Pupil 31", "Pupil 32"]);
  await page.reload();
  await expect(page.getByText("31–32 of 32")).toBeVisible();

  const event = await createTournament(teacher);
  const puppets = await enterPlayers(server, event, 4);
  await page.goto(pathOf(event));
  await press(page, "Vera");
  await press(page, "Follow their games");
  await expect(page.getByText("You are following Vera.")).toBeVisible();
  const latestGame = async () => {
    const { pairing } = await teacher.call("GET", `${pathOf(event)}/players/${puppets[2].id}`);
    return `/games/${pairing.game_ids.at(-1)}`;
  };
  await startRound(teacher, event);
  await expect(page).toHaveURL(await latestGame());
  await playOut(event, puppets);
  await startRound(teacher, event);
  await expect(page).toHaveURL(await latestGame());
  await press(page, "Stop following");
  await expect(page.getByText("You are following")).toHaveCount(0);
});

test("a public arena is made and played in Russian, and only it is listed", async ({ visit, server }) => {
  const [hidden] = await organised(server);
  const host = await visit("/tournaments/new", { ...PHONE, locale: "ru" });
  await host.getByLabel("Название турнира").fill("Пятница");
  await host.getByRole("radio", { name: "Арена" }).check();
  await host.getByRole("radio", { name: "Все желающие" }).check();
  await press(host, "Создать турнир");
  await expect(button(host, "Начать арену")).toBeDisabled();
  const event = { id: host.url().split("/").at(-1) };
  const [anna] = await enterPlayers(server, event, 1);
  await anna.call("POST", `${pathOf(hidden)}/players`, { name: "Anna" });

  const page = await visit("/", { ...PHONE, locale: "ru" });
  const listed = page.locator(".tournament-row strong");
  await expect(listed).toHaveText(["Пятница"]);
  await listed.click();
  await page.getByLabel("Ваше имя").fill("Петя");
  await press(page, "Участвовать");
  await press(host, "Начать арену");
  await expect(host.getByRole("timer")).toContainText(/До конца (30:00|29:)/);
  await expect(ownSeat(page)).toHaveText("Петя");

  const first = page.url();
  const rule = async () => {
    const { pairings } = await readTournament(anna, event);
    const { number, game_ids } = pairings.at(-1);
    await api(host, "POST", `${pathOf(event)}/rulings`, { pairing: number, game_id: game_ids.at(-1) });
  };
  await rule();
  await expect(page, "paired again without a press").not.toHaveURL(first);
  await press(page, "Пауза после этой дуэли");
  await expect(button(page, "Отменить паузу")).toBeVisible();
  await rule();
  await expect(button(page, "Вернуться в игру")).toBeVisible();
  await expect(host.getByText("Сейчас никто не играет.").first()).toBeVisible();
  await endTournament(host, event);
  await expect(button(page, "Посмотреть итоги")).toBeVisible();
  for (const path of [`/players/${anna.id}`, "/tournaments"]) {
    await page.goto(path);
    await expect(listed.first()).toBeVisible();
    expect(new Set(await listed.allTextContents())).toEqual(new Set(["Пятница"]));
  }
});

test("a lost answer makes no second tournament, and a second tab starts no second round", async ({
  visit,
  server,
}) => {
  const teacher = await visit("/tournaments/new");
  const loseAnswer = async (route) => {
    await route.fetch();
    await route.abort();
  };
  await teacher.route("**/api/v1/tournaments", loseAnswer, { times: 1 });
  await press(teacher, "Create the tournament");
  await expect(teacher.getByRole("alert")).not.toBeEmpty();
  await teacher.reload();
  await button(teacher, "Create the tournament").dblclick();
  await expect(button(teacher, "Start round 1")).toBeVisible();
  const me = await api(teacher, "GET", "/me");
  const { items } = await api(teacher, "GET", `/tournaments?player=${me.id}`);
  expect(items).toHaveLength(1);

  const [event] = items;
  const puppets = await enterPlayers(server, event, 4);
  // This tab's press is held up until the round has been started from another, and played.
  const held = await hold(teacher, "**/rounds");
  await press(teacher, "Start round 1");
  const tab = await teacher.context().newPage();
  await tab.goto(pathOf(event));
  await press(tab, "Start round 1");
  await expect(tab.getByText("2 duels are being played.")).toBeVisible();
  await playOut(event, puppets);
  await (await held.first).continue();
  await expect(button(teacher, "Start round 2")).toBeEnabled();
  expect((await readTournament(teacher, event)).round).toBe(1);
});

test("a page that a busy server has refused asks again", async ({ visit, server }) => {
  const [event] = await organised(server);
  const [refused, passed] = [new Set(), new Set()];
  const prepare = (page) =>
    page.routeWebSocket(/\/ws\b/, (socket) => {
      const upstream = socket.connectToServer();
      socket.onMessage((message) => {
        const { type, ref } = JSON.parse(message);
        if (refused.has(type)) passed.add(type);
        if (!type.startsWith("watch_") || refused.has(type)) return upstream.send(message);
        refused.add(type);
        socket.send(JSON.stringify({ type: "error", code: "storage_unavailable", message: "", ref }));
      });
    });
  const page = await visit(pathOf(event), { prepare });
  await expect.poll(() => [...passed].sort()).toEqual(["watch_entrant", "watch_tournament"]);
  await enterPlayers(server, event, ["Zoya"]);
  await expect(page.getByText("Zoya")).toBeVisible();
});
