// Challenging a player, and finding one to challenge.

import {
  api,
  ask,
  button,
  challenge,
  chooseClock,
  dialog,
  expect,
  guest,
  inboxCount,
  listening,
  openInbox,
  PASSWORD,
  PHONE,
  playMoves,
  press,
  resign,
  seat,
  showMore,
  startGame,
  status,
  TIMED,
  test,
  withoutFirstAnswers,
} from "./support.js";

const section = (page, name) => page.locator("section", { has: page.getByRole("heading", { name }) });
const title = (page) => page.getByRole("heading", { level: 1 });

test("a visitor challenges a player from their page, and both end up at the board", async ({ visit }) => {
  const hare = await guest(visit, "Hare", "/puzzles", PHONE);
  const fox = await visit(`/players/${hare.id}`, PHONE);
  await expect(fox.locator(".presence")).toHaveText("Online");
  await press(fox, "Challenge");
  await showMore(fox);
  await expect(fox.getByRole("radio", { name: "Anybody" })).toBeChecked();
  await fox.getByRole("radio", { name: "Gangster" }).check();
  await chooseClock(fox, "10+5");
  await fox.getByRole("radio", { name: "3 days" }).check();
  await expect(fox.getByRole("radio", { name: "No clock" })).toBeChecked();
  await fox.getByLabel("Your name").fill("Fox");
  await press(fox, "Send the challenge");
  await expect(title(fox)).toHaveText("Waiting for Hare");

  await expect(hare.locator("#notices")).toHaveText("Fox challenges you");
  await expect(hare).toHaveTitle(/^\(1\) /);
  await openInbox(hare);
  await expect(dialog(hare)).toContainText("3 days a move · You: Sheriff");
  await press(hare, "Accept");
  await expect(status(fox)).toHaveText("Your turn");
  await expect(hare).toHaveURL(fox.url());
  await expect(hare.locator(".about").last()).toContainText("3 days a move");
  for (const page of [fox, hare]) await expect(inboxCount(page)).toBeEmpty();
  await fox.goBack();
  await expect(title(fox)).toHaveText("Hare");
});

test("a challenge's page is right for each reader, and its host hears a refusal there", async ({ visit }) => {
  const [fox, hare] = [await guest(visit, "Fox"), await guest(visit, "Hare")];
  const path = `/lobbies/${await challenge(fox, hare, TIMED)}`;
  await fox.reload();
  await expect(section(fox, "Your games")).toContainText("Your challenge to Hare");
  const owl = await visit(path);
  await expect(title(owl)).toHaveText("Fox challenges Hare");
  await expect(owl.locator(".desk button")).toHaveCount(0);
  await Promise.all([fox.goto(path), hare.goto(path)]);
  await expect(title(fox)).toHaveText("Waiting for Hare");
  await expect(title(hare)).toHaveText("Fox challenges you");
  await press(hare, "Decline");
  await expect(title(fox)).toHaveText("Hare declined your challenge");
  await expect.poll(async () => (await api(fox, "GET", "/me/inbox")).answers).toEqual([]);
  await expect(owl.getByText("cancelled or has expired")).toBeVisible();

  const second = await challenge(fox, hare, TIMED);
  for (const page of [hare, owl]) await page.goto(`/lobbies/${second}`);
  await expect(title(owl)).toHaveText("Fox challenges Hare");
  await press(hare, "Accept");
  for (const page of [fox, hare, owl]) await expect(page).toHaveURL(`/games/${second}`);
});

test("a challenger withdraws from any page, and hears a refusal on any page", async ({ visit }) => {
  const [fox, hare] = [await guest(visit, "Fox", "/learn"), await guest(visit, "<b>Hare</b>", "/houses")];
  await challenge(fox, hare);
  await expect(inboxCount(hare)).toHaveText("1");
  await openInbox(fox);
  await expect(dialog(fox)).toContainText("Your challenge to <b>Hare</b>");
  await press(fox, "Withdraw");
  await expect(inboxCount(hare)).toBeEmpty();
  await press(fox, "Close");

  await challenge(fox, hare);
  await openInbox(hare);
  await press(hare, "Decline");
  await expect(fox.locator("#notices")).toHaveText("<b>Hare</b> declined your challenge");
  await fox.reload();
  await expect(inboxCount(fox)).toHaveText("1");
  await openInbox(fox);
  await press(fox, "Dismiss");
  await expect(dialog(fox)).toContainText("Nothing is waiting for you.");
  await expect(fox).not.toHaveTitle(/^\(/);
});

test("a player is found, followed, seen online and watched", async ({ visit }) => {
  const [hare, owl] = [await guest(visit, "Hare", "/healthz"), await guest(visit, "Owl", "/healthz")];
  const wire = listening();
  const fox = await visit("/people", { ...PHONE, prepare: wire.prepare });
  await fox.getByLabel("A player's name").fill("har");
  await expect(section(fox, "Find a player").locator(".contact")).toHaveText([/Hare.*Offline/]);
  await wire.heard("update");
  await press(fox, "Follow Hare");
  await expect(section(fox, "Players you follow")).toContainText("Hare");

  // The visitor has become a guest, whose inbox works without another page.
  await challenge(owl, await api(fox, "GET", "/me"));
  await expect(inboxCount(fox)).toHaveText("1");
  const open = wire.sockets.filter((socket) => !socket.isClosed());
  expect(open.map((socket) => new URL(socket.url()).search)).toEqual(["?follow=asked"]);
  await fox.reload();
  await expect(fox.getByLabel("A player's name")).toHaveValue("har");

  await fox.goto("/");
  await expect(button(fox, "Play a person")).toBeVisible();
  await expect(section(fox, "Followed players online")).toHaveCount(0);
  const before = await button(fox, "Play a person").boundingBox();
  const game = await startGame(hare, owl);
  await hare.goto(`/games/${game}`);
  await expect(section(fox, "Followed players online")).toContainText("Playing");
  expect(await button(fox, "Play a person").boundingBox()).toEqual(before);
  await fox.getByRole("link", { name: "Watch Hare play" }).click();
  await expect(fox).toHaveURL(hare.url());
  await press(fox, "Challenge Owl");
  await press(fox, "Send the challenge");
  await expect(title(fox)).toHaveText("Waiting for Owl");
});

test("rows keep their places as players come online or are unfollowed", async ({ visit }) => {
  const fox = await guest(visit, "Fox", "/healthz");
  const others = [await guest(visit, "Ant", "/healthz"), await guest(visit, "Bee", "/healthz")];
  for (const { id } of others) await api(fox, "PUT", `/me/following/${id}`);
  await fox.goto("/people");
  const rows = section(fox, "Players you follow").locator(".contact");
  await expect(rows).toHaveCount(2);
  const [first, second] = await rows.locator(".name").allTextContents();
  await press(fox, `Unfollow ${first}`);
  await others[second === "Bee" ? 1 : 0].goto("/learn");
  await expect(rows).toHaveText([new RegExp(`${first}Offline`), new RegExp(`${second}Online`)]);
  await press(fox, `Follow ${first}`);
  await expect(button(fox, `Unfollow ${first}`)).toBeVisible();
  expect((await api(fox, "GET", "/me/following")).items).toHaveLength(2);
});

test("a finished game and a player's page show the score, and lead to a challenge", async ({ visit }) => {
  const players = await seat(visit, { name: "Fox", listed: true });
  const [fox, friend] = players;
  await playMoves(players, [1, 4]);
  await expect(fox.locator(".rivals")).toHaveCount(0);
  await resign(friend);
  await expect(fox.locator(".score")).toHaveText(/^You 1–0 Guest \d+$/);
  await expect(friend.locator(".score")).toHaveText("You 0–1 Fox");
  await expect((await visit(fox.url())).locator(".score")).toHaveText(/^Fox 1–0 Guest/);
  await press(friend, "Challenge Fox");
  await press(friend, "Send the challenge");
  await expect(title(friend)).toHaveText("Waiting for Fox");
  await expect(inboxCount(fox)).toHaveText("1");

  await friend.goto(`/players/${(await api(fox, "GET", "/me")).id}`);
  await expect(friend.locator(".score")).toHaveText("You 0–1 Fox");
  await press(friend, "Follow");
  await expect(button(friend, "Unfollow")).toBeVisible();
  await friend.reload();
  await expect(button(friend, "Unfollow")).toBeVisible();
});

test("a guest takes challenges only from those they follow, and hides from search", async ({ visit }) => {
  const hare = await guest(visit, "Hare", "/account");
  const fox = await guest(visit, "Fox", `/players/${hare.id}`);
  await press(fox, "Challenge");
  await hare.getByRole("radio", { name: "Only those I follow" }).check();
  await hare.getByLabel("Leave me out of search").check();
  await expect.poll(() => api(hare, "GET", "/me/settings")).toEqual({ challenges: "followed", hidden: true });
  await press(fox, "Send the challenge");
  await expect(dialog(fox)).toContainText("takes challenges only from those they follow");
  await press(fox, "Cancel");
  await expect(fox.getByText("Offline · Hare is not taking your challenges")).toBeVisible();
  await expect(button(fox, "Challenge")).toBeDisabled();
  await fox.goto("/people?q=Hare");
  await expect(fox.getByText("Nobody by that name")).toBeVisible();

  await hare.reload();
  // The page reads its settings from the same address, and only after it has loaded.
  await expect(hare.getByLabel("Leave me out of search")).toBeChecked();
  await hare.route("**/me/settings", (route) => route.abort());
  await hare.getByLabel("Leave me out of search").click();
  await expect(hare.locator("#notices")).toContainText("cannot be reached");
  await expect(hare.getByLabel("Leave me out of search")).toBeChecked();
});

test("a bot that is online is challenged, and bots have a leaderboard", async ({ visit }) => {
  const prepare = (page) => api(page, "POST", "/accounts", { name: "Tin", password: PASSWORD, bot: true });
  const bot = await visit("/learn", { prepare });
  const fox = await guest(visit, "Fox", "/people");
  await button(section(fox, "Bots online"), "Challenge Tin [bot]").click();
  await press(fox, "Send the challenge");
  await expect(inboxCount(bot)).toHaveText("1");
  const [{ lobby_id }] = (await api(bot, "GET", "/me/inbox")).items;
  await ask(bot, { type: "join_lobby", lobby_id });
  await expect(fox.locator(".seat.far")).toContainText("Tin [bot]");

  const items = [await api(bot, "GET", "/me")];
  await fox.goto("/leaderboard/bots");
  await expect(section(fox, "Bots online")).toBeVisible();
  await expect(section(fox, "Leading bots")).toHaveCount(0);
  await withoutFirstAnswers(fox);
  await fox.route("**/api/v1/leaderboard/bots", (route) => route.fulfill({ json: { items, next: null } }));
  await fox.reload();
  await expect(fox.getByRole("row")).toHaveText([/Rank/, "1Tin1500?"]);
});

test("a challenge that has been sent already is not said to be sent again", async ({ visit }) => {
  const [fox, hare] = [await guest(visit, "Fox"), await guest(visit, "Hare")];
  const send = async () => {
    await fox.goto(`/players/${hare.id}`);
    await press(fox, "Challenge");
    await press(fox, "Send the challenge");
  };
  await send();
  await expect(title(fox)).toHaveText("Waiting for Hare");
  await send();
  await expect(dialog(fox)).toContainText("You have already sent this very challenge");
});
