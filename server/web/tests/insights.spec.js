// What a player keeps getting wrong, their missed wins as puzzles, and history by date.

import { makeClass, pupilAt, teacherAt } from "./class-support.js";
import {
  api,
  ask,
  CLASSIC,
  crossed,
  expect,
  guest,
  hint,
  inspect,
  PHONE,
  press,
  startGame,
  status,
  test,
  wall,
} from "./support.js";

const link = (page, name) => page.getByRole("link", { name, exact: true });

/** Plays a whole game without its page. In the classic game, the Sheriff throws the win away at move 10. */
async function play(gangster, sheriff, walls = CLASSIC) {
  const game_id = await startGame(gangster, sheriff, { private_game: true });
  for (const [version, wall] of walls.entries()) {
    await ask(version % 2 ? sheriff : gangster, { type: "move", game_id, version, wall });
  }
  return game_id;
}

const pair = (visit, options) =>
  Promise.all([guest(visit, "Fox", "/healthz"), guest(visit, "Hare", "/healthz", options)]);

test("a player's page names their commonest fault to them alone, and leads to its examples", async ({
  visit,
}) => {
  const [fox, hare] = await pair(visit, PHONE);
  await play(fox, hare);
  await hare.goto(`/players/${hare.id}`);
  await expect(hare.locator("main")).toContainText("The reason: “Ending up with no way out”");
  await fox.goto(`/players/${hare.id}`);
  await expect(fox.getByText("Results by role")).toBeVisible();
  await expect(fox.locator(".counted")).toHaveCount(0);

  await link(hare, "Details").click();
  await expect(hare.locator(".counted")).toHaveText("Games counted: 1.");
  await fox.goto("/healthz");
  for (let games = 0; games < 6; games++) await play(fox, hare, CLASSIC.slice(0, 1).concat(2, 5));
  const latest = await play(fox, hare);
  await expect(hare.locator(".lead")).toContainText("2 of 2 wins thrown away");
  await expect(hare.locator(".trend circle")).toHaveCount(2);
  await inspect(hare, "insights-phone");
  await hare.locator(".examples a").first().click();
  await expect(hare).toHaveURL(new RegExp(`/games/${latest}#10$`));
  await expect(crossed(hare)).toHaveCount(10);
});

test("a missed win turns up as a puzzle, and comes back later if it is failed", async ({ visit }) => {
  const [fox, hare] = await pair(visit, PHONE);
  await hare.goto("/puzzles");
  await link(hare, "Mine").click();
  await expect(hare.locator("main")).toContainText("There is none yet.");
  const game = await play(fox, hare);
  await expect(hint(hare)).toContainText("In your game you crossed wall 2");
  await expect(hare.getByRole("link", { name: "From your game" })).toHaveAttribute(
    "href",
    `/games/${game}#10`,
  );
  await inspect(hare, "missed-win-phone");

  await wall(hare, 2).click();
  await expect(status(hare)).toContainText("Wall 2 loses");
  await expect(link(hare, "Analyse")).toHaveCount(0);
  await press(hare, "Show the solution");
  const address = `/analysis?house=five-rooms&moves=${CLASSIC.slice(0, 9)}`;
  await expect(link(hare, "Analyse")).toHaveAttribute("href", address);
  await hare.reload();
  await expect(hint(hare)).toContainText("will come back later");
  await press(hare, "Next puzzle");
  await expect(hare.locator("main")).toContainText("Those that you failed come back");
  await inspect(hare, "missed-wins-rest-phone");
});

test("a teacher sees a pupil's mistakes on the pupil's page", async ({ visit }) => {
  const teacher = await teacherAt(visit, "/healthz");
  const { id, pupils } = await makeClass(teacher, ["Ann", "Bob"]);
  const signIn = async (pupil) =>
    Object.assign(await pupilAt(visit, pupil, "/healthz"), { id: pupil.player.id });
  const [ann, bob] = await Promise.all(pupils.map(signIn));
  await teacher.goto(`/classes/${id}/pupils/${ann.id}`);
  await expect(teacher.locator(".insights")).toContainText("no finished game");
  await play(bob, ann);
  await expect(teacher.locator(".fault")).toContainText("1 as the Sheriff");
  await inspect(teacher, "pupil-insights");
});

test("history is filtered by days on the reader's own clock", async ({ visit }) => {
  // At any moment, at least one of these two is on another date than UTC.
  for (const timeZone of ["Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
    const [fox, hare] = await pair(visit, { timezoneId: timeZone });
    const { started_at } = await api(hare, "GET", `/games/${await play(fox, hare, [1, 2, 5])}`);
    const dayAfter = (days) =>
      new Date(Date.parse(started_at) + days * 86_400_000).toLocaleDateString("sv", { timeZone });
    const [from, to] = ["From", "To"].map((name) => hare.getByLabel(name, { exact: true }));
    await hare.goto(`/games?player=${hare.id}&from=${dayAfter(0)}&to=${dayAfter(0)}`);
    await expect(hare.locator(".game-row")).toHaveCount(1);
    await from.fill(dayAfter(1));
    await expect(hare.locator("main")).toContainText("The first day is after the last.");
    await to.fill("");
    await expect(hare.locator("main")).toContainText("No such games yet.");
    await hare.goBack();
    await hare.goBack();
    await expect(from).toHaveValue(dayAfter(0));
    await expect(hare.locator(".game-row")).toHaveCount(1);
  }
});
