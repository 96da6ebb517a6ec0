// A class's homework, from the teacher's form to the table.

import {
  api,
  button,
  CLASSIC,
  dialog,
  expect,
  hint,
  inspect,
  PASSWORD,
  PHONE,
  playMoves,
  press,
  seat,
  test,
} from "./support.js";

const link = (page, name) => page.getByRole("link", { name, exact: true });
const row = (page, name) => page.getByRole("row", { name });

/** A teacher at the form for a new class of two, and that class. */
async function teacherAtForm(visit, options) {
  const prepare = (page) => api(page, "POST", "/accounts", { name: "Ms Fox", password: PASSWORD });
  const teacher = await visit("/healthz", { ...options, prepare });
  const made = await api(teacher, "POST", "/classes", { name: "7B", pupils: ["Ann", "Bob"] });
  await teacher.goto(`/homework/new?class=${made.id}`);
  return [teacher, made];
}

const pupilAt = (visit, { card }, path, options) =>
  visit(path, { ...PHONE, ...options, prepare: (page) => api(page, "POST", "/sessions", { card }) });

async function openedSet(teacher) {
  await expect(teacher.locator(".marks")).toBeVisible();
  const path = new URL(teacher.url()).pathname;
  return { path, ...(await api(teacher, "GET", path)) };
}

async function lookAtSolution(pupil) {
  await press(pupil, "Show the solution");
  await button(dialog(pupil), "Show the solution").click();
}

test("one press sets a week's homework, and the table follows the class", async ({ visit }) => {
  const timezoneId = "Asia/Tokyo";
  const [teacher, ownClass] = await teacherAtForm(visit, { timezoneId });
  const day = await teacher.getByLabel("Due date").inputValue();
  await inspect(teacher, "class-homework-form");
  await button(teacher, "Set the homework").dblclick();
  const set = await openedSet(teacher);
  expect(set).toMatchObject({ task_count: 5, due_at: `${day}T14:59:59Z`, class_id: ownClass.id });
  expect(Math.floor((Date.parse(set.due_at) - Date.now()) / 86_400_000)).toBe(7);
  await expect(teacher.getByRole("heading", { level: 1 })).toHaveText(/^Homework of /);
  await expect(link(teacher, "Class: 7B")).toHaveAttribute("href", `/classes/${ownClass.id}`);
  await expect(teacher.locator(".qr, .copyable")).toHaveCount(0);
  await expect(teacher.getByText("not started")).toHaveCount(2);

  const ann = await pupilAt(visit, ownClass.pupils[0], set.path, { timezoneId });
  await expect(ann.getByText(/^Due \w+day, \w+ \d+$/)).toBeVisible();
  await expect(ann.getByRole("textbox")).toHaveCount(0);
  await teacher.getByLabel("A note for the pupils").fill("<b>Think</b> first.\nThen tap.");
  await teacher.getByLabel("Due date").fill(new Date(Date.now() - 3 * 86_400_000).toISOString().slice(0, 10));
  await press(teacher, "Save");
  await expect(ann.getByText("<b>Think</b> first.")).toBeVisible();
  await expect(ann.getByText("You can still do it")).toBeVisible();
  await inspect(ann, "class-homework-pupil");
  await link(ann, "Start").click();
  await lookAtSolution(ann);
  await expect(row(teacher, "Ann")).toContainText("saw the solution, late");

  const pupils = `/classes/${ownClass.id}/pupils`;
  await api(teacher, "PATCH", `${pupils}/${ownClass.pupils[0].player.id}`, { name: "Anna" });
  await api(teacher, "POST", pupils, { pupils: ["Cy"] });
  await api(teacher, "DELETE", `${pupils}/${ownClass.pupils[1].player.id}`);
  await expect(teacher.locator(".marks tbody th")).toHaveText(["Anna", "Cy"]);
  await inspect(teacher, "class-homework-table");
  await teacher.getByLabel("Due date").fill("");
  await press(teacher, "Save");
  await expect(row(teacher, "Anna")).not.toContainText("late");
  await press(teacher, "Remove the work of Anna");
  await button(dialog(teacher), "Remove").click();
  await expect(row(teacher, "Anna")).toContainText("not started");

  await ann.goto("/homework");
  await expect(ann.locator(".class-row").last()).toContainText("7B");
  await expect(button(ann, "Make the set")).toHaveCount(0);
});

test("the next week's form has other puzzles, and a lost answer makes no second set", async ({ visit }) => {
  const [teacher, ownClass] = await teacherAtForm(visit);
  const loseAnswer = async (route) => {
    await route.fetch();
    await route.abort();
  };
  await teacher.route("**/api/v1/homework", loseAnswer, { times: 1 });
  await press(teacher, "Set the homework");
  await expect(teacher.getByRole("alert")).not.toBeEmpty();
  await press(teacher, "Set the homework");
  const first = await openedSet(teacher);
  expect((await api(teacher, "GET", "/homework")).items).toHaveLength(1);

  await teacher.goto(`/homework/new?class=${ownClass.id}`);
  await press(teacher, "Remove task 5");
  await press(teacher, "Add puzzles");
  const cards = dialog(teacher).locator(".task-card");
  await expect(button(dialog(teacher), "Added")).toHaveCount(4);
  await button(cards.last(), "Add").click();
  await expect(dialog(teacher)).toContainText("5 tasks");
  await dialog(teacher).getByLabel("Difficulty").selectOption("easy");
  await expect(cards).toHaveCount(12);
  await dialog(teacher).locator(".cards + button").click();
  await expect(cards).toHaveCount(24);
  await expect(cards.getByText("Set on")).toHaveCount(0);
  // Those that were set come after hundreds of others. A cursor counts down, so this one skips to the last.
  const skipToEnd = (route) =>
    route.continue({
      url: route
        .request()
        .url()
        .replace(/after=\d+/, "after=12"),
    });
  await teacher.route("**/homework/puzzles?*", skipToEnd);
  await dialog(teacher).locator(".cards + button").click();
  await expect(cards.getByText("Set on")).toHaveCount(5);
  await inspect(teacher, "class-homework-picker");
  await press(teacher, "Done");
  await press(teacher, "Set the homework");
  const second = await openedSet(teacher);
  const positions = [...first.tasks, ...second.tasks].map(({ exercise }) => JSON.stringify(exercise));
  expect(new Set(positions).size).toBe(10);
});

test("the form, the table and the sheet fit a phone in Russian", async ({ visit }) => {
  const [teacher, ownClass] = await teacherAtForm(visit, { ...PHONE, locale: "ru" });
  const name = "Александра Преображенская";
  await api(teacher, "POST", `/classes/${ownClass.id}/pupils`, { pupils: [name, name] });
  await teacher.getByLabel("Пояснение").fill("Сначала посчитайте стенки.");
  await inspect(teacher, "class-homework-form-ru");
  await press(teacher, "Задать классу");
  await expect(teacher.getByText("не начато")).toHaveCount(4);
  const namesake = teacher.getByRole("rowheader", { name: `${name} 2` });
  expect(await namesake.evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0);
  await inspect(teacher, "class-homework-table-ru");
  await link(teacher, "Печать").click();
  await expect(teacher.locator(".paper-head")).toContainText(/Срок: .*Сначала посчитайте/);
  await expect(teacher.getByLabel("С ответами")).not.toBeChecked();
  await inspect(teacher, "class-homework-sheet-ru");
});

test("a position in which every wall wins is pointed out before and after it is added", async ({ visit }) => {
  const players = await seat(visit);
  await playMoves(players, CLASSIC);
  await expect(hint(players[1])).toHaveText(/escapes/);
  const [author] = players;
  const game = author.url().match(/games\/(\w+)/)[1];
  await author.goto(`/homework/add?game=${game}&ply=10`);
  await expect(author.getByText("Every wall wins here")).toBeVisible();
  await author.getByLabel("The set's name").fill("Week one");
  await press(author, "Add");
  await expect(author.getByText("now has 1 task")).toBeVisible();
  await press(author, "One move back");
  await press(author, "Add");
  await expect(author.getByText("now has 2 tasks")).toBeVisible();
  await expect(author.getByText("Every wall wins here")).toHaveCount(0);
  await link(author, "Week one").click();
  await expect(author.locator(".task-card")).toHaveText([/Every wall wins/, /^(?!.*Every wall)/]);
  await inspect(author, "set-every-wall");
});
