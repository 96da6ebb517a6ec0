import {
  api,
  button,
  expect,
  PASSWORD,
  playMoves,
  press,
  register,
  resign,
  search,
  seat,
  status,
  test,
} from "./support.js";

test("two accounts are paired into a rated duel, which reaches the leaderboard", async ({ visit }) => {
  const pages = [await visit("/account"), await visit("/account")];
  await expect(button(pages[0], "Register")).toBeVisible();
  // Bots sign up through the API, so the form asks people nothing about them.
  await expect(pages[0].getByRole("checkbox", { name: /bot/i })).toHaveCount(0);
  for (const [index, name] of ["Fox", "Hare"].entries()) {
    await register(pages[index], name);
    await pages[index].goto("/");
    await search(pages[index], "10+5");
  }
  const [fox, hare] = pages;
  await expect(fox.getByText("Rated duel, game 1 of 2")).toBeVisible();
  for (let ply = 0; ply < 2; ply++) {
    const foxMoves = (await fox.locator(".seat.near.gangster").count()) !== ply;
    await (foxMoves ? fox : hare).locator(".wall.legal .number").first().click();
  }
  await resign(hare);
  await expect(hare.getByText("Rated duel, game 2 of 2")).toBeVisible();
  await resign(hare);
  await expect(status(fox)).toHaveText("You won the duel, 2–0!");
  await expect(fox.locator(".seat.near")).toContainText("1500 → 1662 (+162)");

  await hare.getByRole("link", { name: "Community" }).click();
  await hare.getByRole("link", { name: "People" }).click();
  await expect(hare.getByRole("row")).toHaveText([/Rank/, "1Fox1662?", "2Hare1338?"]);
  await hare.getByRole("link", { name: "Fox" }).click();
  await expect(hare.getByRole("img", { name: "Rating after each duel, from 1500 to 1662" })).toBeVisible();
  await press(hare, "Block");
  await expect(button(hare, "Unblock")).toBeVisible();
  await hare.goto("/account");
  await press(hare, "Unblock");
  await expect(hare.getByText("Nobody.")).toBeVisible();
});

test("an account works on a second device until its password changes, and can be deleted", async ({
  visit,
}) => {
  const [laptop, phone] = [await visit("/account"), await visit("/account")];
  await register(laptop, "Fox");
  expect(await laptop.evaluate(() => document.cookie)).toBe("");
  const signIn = phone.locator("section", { has: button(phone, "Sign in") });
  await signIn.getByLabel("Name").fill("fox");
  await signIn.getByLabel("Password").fill("a wrong one");
  await press(phone, "Sign in");
  await expect(signIn.getByRole("alert")).toHaveText("The name or the password is wrong.");
  await signIn.getByLabel("Password").fill(PASSWORD);
  await press(phone, "Sign in");
  await expect(button(phone, "Play a person")).toBeVisible();
  await expect(phone.locator("#account-link")).toHaveText("Fox");

  await laptop.getByLabel("Password", { exact: true }).first().fill(PASSWORD);
  await laptop.getByLabel("New password").fill("battery staple");
  await press(laptop, "Change the password");
  await expect(phone.locator("#account-link")).toHaveText("Sign in");

  await laptop.getByLabel("Password", { exact: true }).last().fill("battery staple");
  await press(laptop, "Delete my account");
  await laptop.getByRole("dialog").getByRole("button", { name: "Delete my account" }).click();
  await expect(laptop.locator("#account-link")).toHaveText("Sign in");
});

test("a takeback is agreed, a spectator chats unseen, and a player is muted", async ({ visit }) => {
  const players = await seat(visit);
  const [gangster, sheriff] = players;
  const watcher = await visit(gangster.url());
  const say = async (page, words) => {
    await page.getByLabel("Say something").fill(words);
    await press(page, "Send");
    await expect(page.getByRole("log")).toContainText(words);
  };
  await say(watcher, "try wall 8");
  await say(gangster, "hello");
  await expect(sheriff.getByRole("log")).toHaveText(/^Guest \d+ hello Mute Report$/);
  await sheriff.getByRole("button", { name: /^Mute/ }).click();
  await expect(sheriff.getByText("hello")).toBeHidden();

  await playMoves(players, [1, 4]);
  await press(sheriff, "Ask to take back");
  await press(gangster, "Accept");
  await expect(status(sheriff)).toHaveText("Your turn");
  await press(sheriff, "Abort");
  await expect(gangster.getByRole("log")).toContainText("spectator try wall 8");
});

test("a guest who signs in and out can be that guest again, and a password can be seen", async ({
  visit,
}) => {
  await register(await visit("/account"), "Fox");
  const [page] = await seat(visit, { name: "Hare" });
  const game = page.url();
  await page.goto("/account");
  const signIn = page.locator("section", { has: button(page, "Sign in") });
  await signIn.getByLabel("Name").fill("Fox");
  await signIn.getByLabel("Password").fill(PASSWORD);
  await signIn.getByLabel("Show what I type").check();
  await expect(signIn.getByLabel("Password")).toHaveAttribute("type", "text");
  await press(page, "Sign in");
  await page.getByRole("link", { name: "Fox" }).click();
  await press(page, "Sign out");
  await press(page, "Hare");
  await expect(page.locator("#account-link")).toHaveText("Hare");
  await page.goto(game);
  await expect(status(page)).toHaveText("Your turn");
});

test("a page whose socket is silent notices that its device has been signed out", async ({ visit }) => {
  const page = await visit("/account");
  await register(page, "Fox");
  await page.routeWebSocket(/\/ws\b/, () => {});
  await page.goto("/people");
  await expect(page.getByRole("heading", { name: "Leaders" })).toBeVisible();
  await api(page, "DELETE", "/sessions");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(page.locator("#account-link")).toHaveText("Sign in");
});

test("Mute in an open chat leaves a block a block", async ({ visit }) => {
  const [gangster, sheriff] = await seat(visit);
  await gangster.getByLabel("Say something").fill("hello");
  await press(gangster, "Send");
  await expect(sheriff.getByRole("log")).toContainText("hello");
  await api(sheriff, "PUT", `/me/ignored/${(await api(gangster, "GET", "/me")).id}`, { distance: "blocked" });
  await sheriff.getByRole("button", { name: /^Mute/ }).click();
  await expect(sheriff.getByText("hello")).toBeHidden();
  expect((await api(sheriff, "GET", "/me/ignored")).items).toMatchObject([{ distance: "blocked" }]);
});
