// Tournaments made through the API, the parts of their pages, and puppets: players without a browser, who move
// when told to.

import { once } from "node:events";
import WebSocket from "ws";
import { api, button, expect, guest, inspect, PASSWORD, press } from "./support.js";

export const CLASS = "Anna Boris Vera Gleb Dasha Egor Zhenya Zoya Ilya Katya Lev Masha Nikita".split(" ");

/** Calls the HTTP API as a page's reader, or as a puppet. */
export const callAs = (who, method, path, body) =>
  who instanceof Puppet ? who.call(method, path, body) : api(who, method, path, body);

export class Puppet {
  /** The puppet moves only in games that have fewer moves than this. */
  #plies = 0;
  #games = new Map();
  #socket;

  /** A new guest, who is present at each of their games. Puppets of different `taste` choose different walls. */
  static async create(server, name, taste = 0) {
    const puppet = Object.assign(new Puppet(), { server, name, taste });
    const { player, token } = await puppet.call("POST", "/guests", { name });
    Object.assign(puppet, { id: player.id, headers: { authorization: `Bearer ${token}` } });
    await puppet.connect();
    return puppet;
  }

  /** A second socket of a page's reader, which keeps them present at their games. */
  static async standIn(server, page) {
    const token = (await page.context().cookies()).find(({ httpOnly }) => httpOnly).value;
    await Object.assign(new Puppet(), { server, headers: { authorization: `Bearer ${token}` } }).connect();
  }

  async call(method, path, body) {
    const request = { method, headers: this.headers, body: JSON.stringify(body) };
    const response = await fetch(`${this.server.url}/api/v1${path}`, request);
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.status === 204 ? null : response.json();
  }

  /** To be called again after the server has been restarted. */
  async connect() {
    const address = `${this.server.url.replace("http", "ws")}/api/v1/ws`;
    this.#socket = new WebSocket(address, { headers: this.headers });
    this.#socket.on("message", (data) => this.#hear(JSON.parse(data)));
    // Each test ends by killing its server, which breaks this socket.
    this.#socket.on("error", () => {});
    await once(this.#socket, "open");
  }

  send(message) {
    this.#socket.send(JSON.stringify(message));
  }

  /** From now on the puppet plays each of its games until the game has `plies` moves. */
  playTo(plies) {
    this.#plies = plies;
    for (const game of this.#games.values()) this.#move(game);
  }

  #hear(message) {
    if (message.type === "your_games")
      for (const game_id of message.game_ids) this.send({ type: "watch", game_id });
    if (message.type === "snapshot") this.#games.set(message.game.id, message.game);
    const game = this.#games.get(message.game?.id ?? message.game_id);
    if (!game) return;
    if (message.type === "ended") this.#games.delete(game.id);
    if (message.type === "moved") {
      const { version, turn, legal, surrenders } = message;
      Object.assign(game, { version, turn, legal, surrenders });
    }
    if (["snapshot", "moved"].includes(message.type)) this.#move(game);
  }

  #move({ id, players, turn, legal, surrenders, version }) {
    if (players[turn]?.id !== this.id || version >= this.#plies) return;
    const safe = legal.filter((wall) => !surrenders?.includes(wall));
    const walls = safe.length ? safe : legal;
    this.send({ type: "move", game_id: id, version, wall: walls[(this.taste + version) % walls.length] });
  }
}

/** A Swiss by link in the five rooms, unless `terms` say otherwise. The organiser is a puppet, or a guest's page. */
export function createTournament(organiser, terms = {}) {
  const house = terms.fresh_house ? {} : { house_id: "five-rooms" };
  const usual = { name: "Class 5B", system: "swiss", clock: null, private: true, ...house };
  return callAs(organiser, "POST", "/tournaments", { ...usual, ...terms });
}

/** Enters puppets, and returns them in order. `names` is a list of their names, or just their number. */
export async function enterPlayers(server, tournament, names) {
  const all = Array.isArray(names)
    ? names
    : Array.from({ length: names }, (_, index) => CLASS[index] ?? `Pupil ${index + 1}`);
  const puppets = [];
  for (const [index, name] of all.entries()) {
    puppets.push(await Puppet.create(server, name, index));
    await puppets[index].call("POST", `/tournaments/${tournament.id}/players`, { name });
  }
  return puppets;
}

/** The tournament as it is now. */
export const readTournament = (who, { id }) => callAs(who, "GET", `/tournaments/${id}`);

export const startRound = (organiser, { id }) => callAs(organiser, "POST", `/tournaments/${id}/rounds`, {});

export const endTournament = (organiser, { id }) => callAs(organiser, "POST", `/tournaments/${id}/end`);

/** Plays the duels of the round that has begun to their ends, and returns the tournament. */
export async function playOut(tournament, puppets) {
  const read = () => readTournament(puppets[0], tournament);
  for (const puppet of puppets) puppet.playTo(Infinity);
  await expect.poll(async () => (await read()).playing).toBe(0);
  for (const puppet of puppets) puppet.playTo(0);
  return read();
}

export const TABLET = { viewport: { width: 768, height: 1024 }, hasTouch: true };
export const GAME = /\/games\/[\w-]+$/;

export const pathOf = ({ id }, ...parts) => ["/tournaments", id, ...parts].join("/");
export const link = (page, name) => page.getByRole("link", { name, exact: true });
export const card = (page) => page.locator(".own-card");
export const entrantNames = (page) => page.locator(".entrants tbody bdi");
export const rowOf = (page, name) => page.locator(".entrants tr", { has: button(page, name) });
export const ownSeat = (page) => page.locator(".seat.near bdi");

export async function enter(page, name) {
  await page.getByLabel("Your name").fill(name);
  await press(page, "Enter the tournament");
  await expect(card(page).locator(".own-name")).toBeVisible();
  return page;
}

/** Returns a new tournament, and the puppet who organises it. */
export async function organised(server, terms) {
  const teacher = await Puppet.create(server, "Teacher");
  return [await createTournament(teacher, terms), teacher];
}

/** A tournament, and its organiser's page. */
export async function organisedOnPage(visit, terms, device) {
  const teacher = await guest(visit, "Teacher", "/healthz", device);
  const event = await createTournament(teacher, terms);
  await teacher.goto(pathOf(event));
  return [event, teacher];
}

/** Crosses some wall whenever it is the page's turn, until its duel is over. */
export const playDuel = (page) =>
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

export const PROJECTOR = { viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" };
export const CLOCK = { initial_s: 600, increment_s: 5 };

export const tiles = (page) => page.locator(".tile");
export const nameOf = ({ player }) => player.name;

/** A tournament that a puppet runs, with its players entered. */
export async function gather(server, names, terms) {
  const teacher = await Puppet.create(server, "Teacher");
  const tournament = await createTournament(teacher, terms);
  return { teacher, tournament, pupils: await enterPlayers(server, tournament, names) };
}

/** Plays all the rounds, and returns the finished tournament. */
export async function playAll({ teacher, tournament, pupils }) {
  let now;
  do {
    await startRound(teacher, tournament);
    now = await playOut(tournament, pupils);
  } while (now.round < now.rounds);
  await expect.poll(async () => (await readTournament(teacher, tournament)).status).toBe("finished");
  return readTournament(teacher, tournament);
}

/** Leaves the boards out: they have tests of their own, and would take most of axe's time. */
export const inspectScene = (page, name) => inspect(page, `display-${name}`, { except: ".board" });

export const expectNoScrolling = async (page) =>
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(page.viewportSize().height);

/** A teacher's page, and their new class, whose pupils have their cards. */
export async function teacherOfClass(visit, pupils, device) {
  const teacher = await guest(visit, "Teacher", "/healthz", device);
  await api(teacher, "POST", "/accounts", { name: "Teacher", password: PASSWORD });
  return [teacher, await api(teacher, "POST", "/classes", { name: "5B", pupils })];
}
