// Reports, and what moderators do about them.

import { api, button, dialog, expect, inspect, PHONE, press, register, seat, test } from "./support.js";

const RUDE = "<b>You</b> play like a turnip";

async function moderator(visit, server) {
  const page = await visit("/account");
  await register(page, "Badger");
  server.operate("add-moderator", "Badger");
  await page.reload();
  await page.getByRole("link", { name: "Moderation" }).click();
  return page;
}

async function report(page, what, fill) {
  await press(page, `Report: ${what}`);
  await fill?.(dialog(page));
  await press(page, "Send the report");
  await expect(dialog(page)).toBeHidden();
  await expect(page.locator("#notices")).toContainText("The moderators have your report");
}

async function say(page, words) {
  await page.getByLabel("Say something").fill(words);
  await press(page, "Send");
}

test("a message, a name and a house are reported, dealt with and restored", async ({ visit, server }) => {
  const [fox, hare] = await seat(visit, { name: "Turnip Fox" }, [{}, PHONE]);
  await say(hare, "Good luck");
  await expect(fox.getByRole("log")).toContainText("Good luck");
  await say(fox, RUDE);
  await report(hare, RUDE, async (form) => {
    await form.getByRole("textbox").fill("It is the third time today");
    await inspect(hare, "moderation-report", { except: ".board" });
  });
  const { id } = await api(fox, "GET", "/me");
  const house = await api(fox, "POST", "/houses?name=Turnip%20Hall", "AB");
  const stranger = await visit(`/players/${id}`);
  await report(stranger, "Turnip Fox", (form) => form.getByLabel("Their name").check());
  await stranger.goto(`/houses/${house.id}`);
  await report(stranger, "Turnip Hall");
  expect((await stranger.goto("/moderation")).status()).toBe(403);

  const page = await moderator(visit, server);
  const card = (subject) =>
    page
      .getByRole("article")
      .filter({ hasText: `${subject} · ` })
      .first();
  await expect(page.getByRole("link", { name: "Reports 3" })).toBeVisible();
  await expect(card("Message")).toContainText(/Good luck.*turnip.*third time/);
  await button(page, "Hide the message").dblclick();
  await expect(hare.getByRole("log")).not.toContainText("turnip");
  await button(card("Message"), "Silence").click();
  await dialog(page).getByLabel("15 min").check();
  await button(dialog(page), "Silence").click();
  await expect(card("Message").locator(".mod-act")).toHaveText([/Message hidden/, /Silenced.*15 min/]);
  await say(fox, "Sorry");
  await expect(fox.locator("#notices")).toContainText("silenced");
  await button(card("Message"), "Undo").last().click();
  await expect(card("Message")).toContainText("undone");
  await press(fox, "Send");
  await expect(hare.getByRole("log")).toContainText("Sorry");
  await inspect(page, "moderation-queue");

  const storageState = await page.context().storageState();
  const phone = await visit("/moderation", { ...PHONE, locale: "ru", colorScheme: "dark", storageState });
  await expect(phone.getByRole("article")).toHaveCount(2);
  await press(page, "Rename");
  await dialog(page).getByLabel("New name").fill("Polite Fox");
  await button(dialog(page), "Rename").click();
  await expect(hare.locator(".seat.far")).toContainText("Polite Fox");
  await press(page, "Hide the house");
  await expect(page.locator(".mod-card.closed")).toHaveCount(3);
  await page.getByRole("link", { name: "Log", exact: true }).click();
  await button(page.locator(".mod-act", { hasText: "Message hidden" }), "Undo").click();
  await expect(page.locator(".mod-act").first()).toContainText("Undoing of “Message hidden”");
  await hare.reload();
  await expect(hare.getByRole("log")).toContainText(RUDE);

  for (const [name, path, ready] of [
    ["closed", "?closed=true", ".mod-card"],
    ["players", "/players", ".lobby-row"],
    ["file", `/players/${id}`, ".mod-act"],
    ["log", "/log", ".mod-act"],
    ["status", "/status", ".warning:has-text('Резервных копий ещё не было')"],
  ]) {
    await phone.goto(`/moderation${path}`);
    await expect(phone.locator(ready).first()).toBeVisible();
    await inspect(phone, `moderation-${name}`);
  }
});

test("a moderator finds a player, resets their password and bans them, while still a moderator", async ({
  visit,
  server,
}) => {
  const fox = await visit("/account");
  await register(fox, "Fox");
  const page = await moderator(visit, server);
  await expect(page.getByText("No report is waiting")).toBeVisible();
  await page.getByRole("link", { name: "Players" }).click();
  await page.getByRole("searchbox").fill("fo");
  await expect(page.locator(".lobby-row")).toHaveCount(1);
  await page.getByRole("link", { name: "Fox" }).click();
  await press(page, "Reset the password");
  await button(dialog(page), "Reset the password").dblclick();
  const password = await dialog(page).getByRole("textbox", { name: "Password" }).inputValue();
  await press(page, "Close");
  await expect(fox.locator("#account-link")).toHaveText("Sign in");
  await api(fox, "POST", "/sessions", { name: "Fox", password });

  await press(page, "Ban");
  await button(dialog(page), "Ban").click();
  await expect(page.getByRole("heading", { name: "Fox banned" })).toBeVisible();
  await button(page.locator(".mod-act", { hasText: "Banned" }), "Undo").click();
  await expect(page.getByRole("heading", { name: "Fox", exact: true })).toBeVisible();

  server.operate("remove-moderator", "Badger");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(page.getByText("Only moderators can do that.")).toBeVisible();
  await expect(page.getByRole("link", { name: "Moderation" })).toBeHidden();
});
