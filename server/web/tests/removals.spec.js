// What the pages say about a house or a player that has been removed.

import {
  api,
  button,
  crossed,
  expect,
  guest,
  hint,
  inspect,
  PASSWORD,
  PHONE,
  playMoves,
  startGame,
  test,
} from "./support.js";

test("a hidden or deleted house says so, and offers no game", async ({ visit, server }) => {
  const [author, friend] = [await guest(visit, "Fox", "/", PHONE), await guest(visit, "Hare")];
  const { id } = await api(author, "POST", "/houses", "# Den\nAABBCC\nDDDEEE");
  await startGame(author, friend, { house_id: id });
  server.operate("hide-house", id);

  await expect(async () => {
    await author.goto("/houses");
    await author.getByRole("link", { name: /Hidden by a moderator/ }).click({ timeout: 2000 });
  }).toPass();
  await expect(author.locator("main")).toContainText("A moderator has hidden this house");
  await expect(author.locator("main")).not.toContainText("unlisted");
  await expect(button(author, "Play a friend")).toHaveCount(0);
  await inspect(author, "house-hidden");

  await api(author, "DELETE", `/houses/${id}`);
  await friend.goto(`/houses/${id}`);
  await expect(friend.locator("main")).toContainText("This house has been deleted");
  await expect(friend.locator("main").getByRole("button", { name: /^Play/ })).toHaveCount(0);
  await inspect(friend, "house-deleted");
  await friend.goto(`/?play=computer&house=${id}`);
  await expect(friend.locator("body")).toContainText("This house has been deleted");
});

test("a banned player is told so once, and nobody is told that they stayed away", async ({
  visit,
  server,
}) => {
  const [rude, friend] = [await guest(visit, "Rude", "/", PHONE), await guest(visit, "Hare")];
  await api(rude, "POST", "/accounts", { name: "Rude", password: PASSWORD });
  const id = await startGame(rude, friend);
  for (const page of [rude, friend]) await page.goto(`/games/${id}`);
  await playMoves([rude, friend], [1, 4]);
  await expect(crossed(rude)).toHaveCount(2);

  server.operate("ban", "Rude");
  await expect(rude.getByRole("alert")).toContainText("Rude has been banned");
  await expect(hint(rude)).toContainText("wins by forfeit");
  await expect(hint(friend)).toContainText("You win by forfeit");
  await inspect(rude, "banned");
  await rude.reload();
  await expect(crossed(rude)).toHaveCount(2);
  await expect(rude.locator("body")).not.toContainText("banned");
});
