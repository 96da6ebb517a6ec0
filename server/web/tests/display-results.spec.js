// The results on a tournament's display, and its questions for the class.

import { readFileSync } from "node:fs";
import { button, expect, hint, PHONE, press, test, wall } from "./support.js";
import {
  endTournament,
  gather,
  inspectScene,
  link,
  nameOf,
  PROJECTOR,
  pathOf,
  playAll,
  startRound,
} from "./tournament-support.js";

test("the results have a podium and a table that leads to the games, and go home", async ({
  visit,
  server,
}) => {
  const event = await gather(server, 13, { rounds: 3 });
  const page = await visit(pathOf(event.tournament, "results"), PROJECTOR);
  await expect(page.getByText("13 players")).toBeVisible();
  const { standings, pairings } = await playAll(event);

  await expect(page.locator(".place-1")).toContainText(nameOf(standings[0]));
  await expect(page.getByRole("rowheader")).toHaveText(standings.map(nameOf));
  await expect(page.locator("td.points")).toHaveText(standings.map(({ points }) => String(points)));
  await expect(page.locator("a.outcome")).toHaveCount(3 * 12);
  await expect(page.locator("span.outcome")).toHaveText(["+1bye", "+1bye", "+1bye"]);
  await expect(page.getByText("Buchholz", { exact: true })).toBeHidden();
  await page.getByText("How places are decided").click();
  const level = standings.filter(({ points }) => standings.filter((row) => row.points === points).length > 1);
  await expect(page.locator(".places td")).toHaveText(
    level.flatMap((row) =>
      [row.rank, nameOf(row), row.points, row.buchholz, row.sonneborn_berger].map(String),
    ),
  );
  await inspectScene(page, "results-explained");
  await page.getByText("How places are decided").click();
  await expect(page.getByText("The answer stays hidden")).toBeVisible();
  await inspectScene(page, "results");

  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), link(page, name).click()]);
    return readFileSync(await download.path(), "utf8");
  };
  expect(await saved("Table (CSV)")).toContain(nameOf(standings[0]));
  expect(await saved("All games (zip)")).toMatch(/^PK/);

  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("table")).toBeVisible();
  await expect(link(page, "Table (CSV)")).toBeHidden();
  await expect(page.getByText("Questions for the class")).toBeHidden();
  const paper = await page.pdf({
    format: "A4",
    path: process.env.SHOTS && `${process.env.SHOTS}/wall-results.pdf`,
  });
  expect(paper.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
  await page.emulateMedia({ media: "screen" });

  const { players, points, game_ids } = pairings.find(({ players }) => players.length === 2);
  await link(page, `${players[1].name} v ${players[0].name}: ${points[1]}–${points[0]}`).click();
  await expect(page).toHaveURL(new RegExp(`/games/${game_ids[0]}`));
});

test("a round robin has a column for each player, in Russian and on a phone", async ({ visit, server }) => {
  const event = await gather(server, ["Аня", "Боря", "Вера", "Глеб", "Даша"], { system: "round_robin" });
  const { standings } = await playAll(event);
  const page = await visit(pathOf(event.tournament, "results"), {
    ...PHONE,
    locale: "ru",
    colorScheme: "dark",
  });
  await expect(page.locator("thead .duel")).toHaveText(standings.map(nameOf));
  await expect(page.locator("a.outcome")).toHaveCount(5 * 4);
  await expect(link(page, "Таблица (CSV)")).toHaveAttribute("href", /language=ru$/);
  await expect(page.getByText("Ответ скрыт")).toBeVisible();
  await page.getByText("Как распределяются места").click();
  await expect(page.locator(".places")).toContainText("коэффициентом Бергера");
  await expect(page.locator(".places"), "a round robin does not use it").not.toContainText("Бухгольц");
  await inspectScene(page, "round-robin-phone-ru");
});

test("a mistake is a question for the class, whose answer is hidden until asked for", async ({
  visit,
  server,
}) => {
  const event = await gather(server, 4, { system: "round_robin" });
  await playAll(event);
  const other = await gather(server, 2);
  await startRound(other.teacher, other.tournament);
  const page = await visit(pathOf(event.tournament, "results"), PROJECTOR);
  await expect(page.getByText("a round of a tournament is being played in this house")).toBeVisible();
  await endTournament(other.teacher, other.tournament);
  await press(page, "Try again");
  await expect(page.getByText("The answer stays hidden")).toBeVisible();
  const [first, second] = (await event.teacher.call("GET", pathOf(event.tournament, "questions"))).items;
  const answerOf = ({ winning }) => `What wins: ${winning.join(", ")}.`;

  await page.getByRole("button", { name: "Question 1" }).dblclick();
  await expect(page.locator(".wall.used")).toHaveCount(first.moves.length);
  await expect(hint(page)).toContainText("Which wall would you cross?");
  await expect(page.locator(".wall.wins, .wall.loses")).toHaveCount(0);
  await expect(button(page, "One move forward")).toBeDisabled();
  await expect(link(page, "The game it came from")).toHaveCount(0);
  await inspectScene(page, "question");
  await wall(page, first.played).click();
  await expect(hint(page)).toContainText(`Wall ${first.played} lets the win slip.`);
  await expect(page.locator(".wall.wins")).toHaveCount(0);

  await press(page, "Show the answer");
  await expect(hint(page)).toContainText(answerOf(first));
  await expect(page.locator(".wall.wins")).toHaveCount(first.winning.length);
  await inspectScene(page, "answer");
  await page.keyboard.press("End");
  await expect(page.locator(".wall.used")).toHaveCount(first.moves.length + first.line.length);
  await expect(page.locator(".token.won")).toContainClass(first.role);

  await press(page, "Next question");
  await expect(page.getByText("Question 2 of")).toBeVisible();
  await page.reload();
  await expect(hint(page)).toContainText("Which wall would you cross?");
  await wall(page, second.winning[0]).click();
  await expect(hint(page)).toContainText(`Right! ${answerOf(second)}`);
  await page.goBack();
  await expect(page.getByText("Question 1 of")).toBeVisible();
  await expect(page.locator(".wall.wins")).toHaveCount(0);
  await press(page, "Back to the results");
  await expect(page.getByRole("table")).toBeVisible();
});

test("a tournament that ended before anybody played has no winner and no questions", async ({
  visit,
  server,
}) => {
  const { teacher, tournament } = await gather(server, 2);
  const page = await visit(pathOf(tournament, "display"), PROJECTOR);
  await expect(page.getByText("2 players")).toBeVisible();
  await endTournament(teacher, tournament);
  await expect(page.getByText("there are no questions")).toBeVisible();
  await expect(page.getByText("Nobody scored, so there is no winner.")).toBeVisible();
});
