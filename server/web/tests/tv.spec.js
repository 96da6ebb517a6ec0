// Which game the TV shows, and what it keeps when it moves on.

import { ask, expect, guest, press, seat, startGame, test } from "./support.js";

const seats = (page) => page.locator(".seat");

test("the TV prefers somebody's game with the computer to an abandoned one", async ({ visit }) => {
  const [fox, hare, owl] = await Promise.all(["Fox", "Hare", "Owl"].map((name) => guest(visit, name)));
  await startGame(fox, hare);
  const tv = await visit("/tv");
  await expect(seats(tv).filter({ hasText: "Fox" })).toBeVisible();
  const { game } = await ask(owl, {
    type: "play_computer",
    level: 1,
    house_id: "five-rooms",
    role: "gangster",
  });
  await owl.goto(`/games/${game.id}`);
  await expect(seats(tv).filter({ hasText: "Owl" })).toBeVisible();
  await tv.reload();
  await expect(seats(tv).filter({ hasText: "Owl" })).toBeVisible();
});

test("a half-typed line is not carried into the next game", async ({ visit }) => {
  const [fox] = await seat(visit, { listed: true, name: "Fox" });
  const tv = await visit("/tv");
  await tv.locator(".chat input").fill("Fox is going to");
  await seat(visit, { listed: true, name: "Owl" });
  await press(fox, "Abort");
  await expect(seats(tv).filter({ hasText: "Owl" })).toBeVisible();
  await expect(tv.locator(".chat input")).toHaveValue("");
});
