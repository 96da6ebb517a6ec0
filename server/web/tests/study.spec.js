import {
  api,
  button,
  CLASSIC,
  crossed,
  expect,
  hint,
  playMoves,
  press,
  seat,
  status,
  test,
  wall,
} from "./support.js";

test("a finished game is reviewed, explored, linked to, downloaded and opened again", async ({ visit }) => {
  const players = await seat(visit);
  await playMoves(players, CLASSIC);
  await expect(hint(players[1])).toHaveText(/escape[sd]/);
  const page = await visit(`${players[0].url()}#9).`);
  await expect(page.getByText("Move 10: the Sheriff's wall 2 threw the win away.")).toBeVisible();
  await expect(crossed(page)).toHaveCount(9);
  await expect(wall(page, 2)).toHaveAccessibleName(/loses$/);
  await expect(page.locator(".strip .gangster")).toHaveCount(2);

  await page.getByRole("button", { name: /wins$/ }).first().click();
  await expect(status(page)).toContainText("The Sheriff wins in");
  await press(page, "Back to the game");
  await page.getByRole("slider").fill("7");
  await expect(page).toHaveURL(/#7$/);
  await press(page, "Autoplay");
  await expect(crossed(page)).toHaveCount(11);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Download the record").click(),
  ]);
  await page.goto("/records");
  await page
    .getByLabel("Choose a record")
    .setInputFiles({ name: "x.txt", mimeType: "text/plain", buffer: Buffer.from("hello") });
  await expect(page.getByRole("alert")).toContainText("This is not a game record");
  await page.getByLabel("Choose a record").setInputFiles(await download.path());
  await expect(page.getByText("wall 2 threw the win away")).toBeVisible();

  await players[0].goto("/games");
  await expect(players[0].locator(".game-row")).toContainText("Gangster won: Sheriff ran out of walls");
  await players[0].getByLabel("Result").selectOption("lost");
  await expect(players[0].getByText("No such games yet.")).toBeVisible();
  await players[0].goBack();
  await expect(players[0].locator(".game-row")).toHaveCount(1);
});

test("a pasted record is analysed in a house that this server does not hold, after a reload too", async ({
  visit,
}) => {
  const players = await seat(visit);
  await playMoves(players, CLASSIC);
  await expect(hint(players[0])).toHaveText(/escape[sd]/);
  const { id } = (await api(players[0], "GET", `/games?player=${(await api(players[0], "GET", "/me")).id}`))
    .items[0];
  const record = await (await players[0].request.get(`/api/v1/games/${id}/record`)).text();
  const foreign = record.replace(id, "elsewhere").replace(/Five Rooms/gi, "Far away");
  const page = await visit("/records");
  await page.getByLabel("The record's text").fill(`Look!\n\n${foreign.replace(/^/gm, "> ")}`);
  const [answer] = await Promise.all([page.waitForResponse("**/api/v1/records"), press(page, "Open it")]);
  expect((await answer.json()).house.id).toBe("");
  await expect(crossed(page)).toHaveCount(11);
  await page.reload();
  await page.getByRole("slider").fill("9");
  await page.getByRole("button", { name: /wins$/ }).first().click();
  await expect(button(page, "Back to the game")).toBeEnabled();
  await expect(status(page)).toContainText("The Sheriff wins in");
});
