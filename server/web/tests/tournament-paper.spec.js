// A lesson without Wi-Fi: boards are printed, and the results are entered afterwards.

import { button, dialog, expect, inspect, PHONE, press, test } from "./support.js";
import {
  CLASS,
  createTournament,
  gather,
  link,
  pathOf,
  readTournament,
  rowOf,
  startRound,
  teacherOfClass,
} from "./tournament-support.js";

const duelRows = (page) => page.locator(".duel-list li");

/** Prints on both sizes of paper. With SHOTS set to a folder, the files are saved there. */
async function expectPages(page, name, count) {
  for (const format of ["A4", "Letter"]) {
    const path = process.env.SHOTS && `${process.env.SHOTS}/paper-${name}-${format}.pdf`;
    const pdf = await page.pdf({ format, path });
    expect(pdf.toString("latin1").match(/\/Type \/Page\b/g), format).toHaveLength(count);
  }
}

test("a round is printed six boards to a page, and its results take a tap each", async ({ visit }) => {
  const [teacher, room] = await teacherOfClass(visit, CLASS, PHONE);
  await teacher.goto(`/tournaments/new?class=${room.id}`);
  await teacher.getByRole("radio", { name: "Arena" }).check();
  await teacher.getByRole("radio", { name: "On paper" }).check();
  await expect(teacher.getByRole("radio", { name: "Swiss" })).toBeChecked();
  await expect(teacher.getByRole("radio", { name: /Arena|5\+3/ })).toHaveCount(0);
  await inspect(teacher, "organise-paper-phone");
  await press(teacher, "Create the tournament");
  await link(teacher, "Print the boards").click();
  await expect(teacher.getByText("Start a round, and then print.")).toBeVisible();
  await link(teacher, "To the tournament").click();
  await press(teacher, "Enter the whole class (13)");
  await press(teacher, "Start round 1");
  await expect(teacher.getByText("Results still to enter: 6")).toBeVisible();
  await expect(button(teacher, "Pause all clocks")).toHaveCount(0);
  const event = { id: teacher.url().split("/").at(-1) };
  const { pairings } = await readTournament(teacher, event);
  const pairs = pairings
    .map(({ players }) => players.map(({ name }) => name))
    .filter((pair) => pair.length > 1);

  await link(teacher, "Print the boards").click();
  await expect(teacher.locator(".paper-board svg")).toHaveCount(12);
  await expect(teacher.locator(".signature bdi")).toHaveText(
    pairs.flatMap(([one, other]) => [one, other, other, one]),
  );
  await inspect(teacher, "paper-phone", { except: ".board" });
  await expectPages(teacher, "pairs", 2);
  await teacher.getByRole("radio", { name: "Blank lines" }).check();
  await expect(teacher.locator(".paper-board svg")).toHaveCount(6);
  await expect(teacher.locator(".signature bdi")).toHaveCount(0);
  await expectPages(teacher, "blank", 1);

  await link(teacher, "To the tournament").click();
  await button(teacher, pairs[0].join(" 0–2 ")).dblclick();
  await expect(button(teacher, pairs[0].join(" 0–2 "))).toHaveAttribute("aria-pressed", "true");
  await inspect(teacher, "paper-results-phone");
  for (const pair of pairs) await press(teacher, pair.join(" 2–0 "));
  await expect(button(teacher, "Start round 2")).toBeEnabled();
  for (const [winner, loser] of pairs) {
    await expect(rowOf(teacher, winner).locator(".points")).toHaveText("2");
    await expect(rowOf(teacher, loser).locator(".points")).toHaveText("0");
  }
  await expect(duelRows(teacher).locator(".tag"), "a result from paper is no ruling").toHaveCount(0);
});

test("any two pupils' duel is added once though its answer is lost, and can be taken out", async ({
  visit,
}) => {
  const [teacher, room] = await teacherOfClass(visit, CLASS.slice(0, 4), PHONE);
  const event = await createTournament(teacher, { class_id: room.id, on_paper: true });
  await teacher.goto(pathOf(event));
  await press(teacher, "Enter the whole class (4)");
  await press(teacher, "Start round 1");
  await expect(duelRows(teacher)).toHaveCount(2);
  const [one, other] = (await readTournament(teacher, event)).pairings.map(({ players }) => players[0].name);
  await press(teacher, "Add a duel");
  await teacher.getByRole("combobox", { name: "One player" }).selectOption({ label: one });
  await teacher.getByRole("combobox", { name: "The other" }).selectOption({ label: other });
  await inspect(teacher, "add-duel-phone");
  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  await teacher.route("**/pairings", loseAnswer, { times: 1 });
  await press(teacher, `${one} 2–0 ${other}`);
  await expect(teacher.locator("#notices")).not.toBeEmpty();
  await button(dialog(teacher), `${one} 2–0 ${other}`).click();
  await expect(dialog(teacher).getByText(`Saved: ${one} 2–0 ${other}`)).toBeVisible();
  await expect(teacher.getByRole("combobox", { name: "One player" })).toHaveValue("");
  await press(teacher, "Close");
  await expect(rowOf(teacher, one).locator(".points")).toHaveText("2");

  await button(teacher.locator(".entrants"), one).click();
  await button(dialog(teacher), "Correct").click();
  await press(teacher, "Take it out");
  await expect(dialog(teacher)).toContainText("with its points?");
  await press(teacher, "Take it out");
  await expect(rowOf(teacher, one).locator(".points")).toHaveText("0");
});

test("a head start and long Russian names fit the page, from a dark screen", async ({ visit, server }) => {
  const terms = { name: "Осенний кубок ".repeat(5), on_paper: true, house_id: "manor", head_start: true };
  const { teacher, tournament } = await gather(server, Array(6).fill("Александра Константинова"), terms);
  await startRound(teacher, tournament);
  const [{ opening }] = (await readTournament(teacher, tournament)).pairings;
  expect(opening.length).toBeGreaterThan(0);
  const page = await visit(pathOf(tournament, "paper"), { locale: "ru", colorScheme: "dark" });
  await expect(page.locator(".wall.used")).toHaveCount(6 * opening.length);
  await expect(page.locator(".paper-start")).toContainText(
    opening.length % 2 ? "ходит Шериф" : "ходит Гангстер",
  );
  await inspect(page, "paper-ru", { except: ".board" });
  await expectPages(page, "head-start-ru", 1);
});
