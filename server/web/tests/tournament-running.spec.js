// Making a tournament, and running it from its page.

import { api, button, dialog, expect, hold, PHONE, press, status, test } from "./support.js";
import {
  card,
  endTournament,
  enter,
  enterPlayers,
  GAME,
  link,
  organised,
  organisedOnPage,
  ownSeat,
  pathOf,
  playOut,
  readTournament,
} from "./tournament-support.js";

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
  await press(teacher, "Decide");
  await press(teacher, "Petya wins");
  await expect(pupil).not.toHaveURL(first);
  await expect(link(teacher, "Game 1")).toBeVisible();
  await press(teacher, "Decide");
  await press(teacher, "Call the duel off");
  await expect(status(pupil)).toHaveText("The duel is over, 0–0");
  await expect(teacher.locator(".duel-list .tag"), "it was the round's only duel").toHaveText(
    "does not count",
  );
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
  await expect(button(teacher, "Decide")).toBeVisible();
  await press(teacher, "Go to your game");
  await expect(teacher).toHaveURL(GAME);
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
