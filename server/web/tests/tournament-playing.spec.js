// A tournament as its players and spectators see it.

import { api, button, expect, hint, PHONE, press, status, test } from "./support.js";
import {
  CLASS,
  card,
  createTournament,
  enter,
  enterPlayers,
  entrantNames,
  gather,
  link,
  organised,
  ownSeat,
  pathOf,
  playDuel,
  playOut,
  readTournament,
  startRound,
} from "./tournament-support.js";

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
  await expect(odd.locator(".seat.far")).toContainText("Lookout");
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
  await expect(entrantNames(page)).toHaveCount(30);
  await press(page, "Next");
  await expect(entrantNames(page)).toHaveText(["Pupil 31", "Pupil 32"]);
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

test("a paused member of a round robin is told that their game will open, and it does", async ({
  visit,
  server,
}) => {
  const { teacher, tournament } = await gather(server, 1, { system: "round_robin" });
  const page = await enter(await visit(pathOf(tournament), PHONE), "Petya");
  await expect(button(page, "Leave")).toBeVisible();
  await expect(button(page, "Pause")).toHaveCount(0);
  await enterPlayers(server, tournament, ["Vera", "Gleb"]);
  const { id } = await api(page, "GET", "/me");
  await api(page, "PATCH", pathOf(tournament, "players", id), { state: "paused" });
  await expect(card(page)).toContainText("your next game will still open by itself");
  await startRound(teacher, tournament);
  await expect(ownSeat(page)).toHaveText("Petya");
});
