// A class, from the pasted list to the term's table.

import { makeClass, pupilAt, TABLET, teacherAt } from "./class-support.js";
import {
  api,
  button,
  CLASSIC,
  dialog,
  expect,
  guest,
  inspect,
  PHONE,
  playMoves,
  press,
  status,
  test,
} from "./support.js";

const link = (page, name) => page.getByRole("link", { name, exact: true });
const confirm = (page, name) => button(dialog(page), name).click();
const expectAtHome = (page, name) => expect(page.getByText(`You are here as ${name}.`)).toBeVisible();

async function typeCode(page, digits) {
  await page.getByRole("textbox", { name: "Code" }).fill(digits);
  await press(page, "Continue");
}

test("a teacher pastes a list, puts it right, and prints cards that sign pupils in", async ({ visit }) => {
  const teacher = await teacherAt(visit, "/");
  await link(teacher, "Teach").click();
  await teacher.getByLabel("Name of the class").fill("4B <b>");
  await teacher.getByLabel("Pupils' names").fill("No.\tName\n1\tAnn\n2\tBob\n\t\n3\tAnn\n4\tTypo");
  await press(teacher, "Check the names");
  await expect(teacher.getByText("Left out: No. Name")).toBeVisible();
  await expect(teacher.locator(".read-names .tag")).toHaveText(["same name", "same name"]);
  await teacher.getByLabel("Pupil 3").fill("Ann K.");
  await teacher.getByLabel("Pupil 4").fill("");
  await button(teacher, "Create the class").dblclick();

  // The cards outlast a reload, since the server cannot show them again.
  await expect(teacher.locator(".pupil-cards strong")).toHaveText(["Ann", "Bob", "Ann K."]);
  await teacher.reload();
  await expect(teacher.locator(".card-digits")).toHaveCount(3);
  const [first, second] = await teacher.locator(".card-digits").allTextContents();
  await press(teacher, "Done: go to the class");
  await expect(teacher.getByRole("heading", { level: 1 })).toHaveText("4B <b>");
  expect((await api(teacher, "GET", "/classes")).items).toHaveLength(1);
  expect(await teacher.evaluate(() => JSON.stringify(sessionStorage))).not.toContain(
    first.replaceAll(" ", ""),
  );

  const tablet = await visit("/join", TABLET);
  await typeCode(tablet, "0000 0000 0000");
  await expect(tablet.getByRole("alert")).toContainText("No pupil has this card");
  await typeCode(tablet, first);
  await expectAtHome(tablet, "Ann");
  await expect(teacher.getByText("Here: 1 of 3")).toBeVisible();

  // Scanning the next card needs no press, and leaves it out of the history.
  await tablet.goto(`/join#${second.replaceAll(" ", "")}`);
  await expectAtHome(tablet, "Bob");
  await tablet.goBack();
  expect(tablet.url()).not.toContain("#");
});

test("in a lesson a tablet changes hands with a tap, and the teacher signs everybody out", async ({
  visit,
}) => {
  const teacher = await teacherAt(visit, "/healthz");
  const { id } = await makeClass(teacher, ["Ann", "Bob"]);
  await teacher.goto(`/classes/${id}`);
  await press(teacher, "Open the class");
  await link(teacher, "Show the code to the class").click();
  const code = await teacher.locator(".way-in .digits").textContent();

  const tablet = await visit("/", TABLET);
  await link(tablet, "Enter a code").click();
  await typeCode(tablet, code);
  await press(tablet, "Ann");
  await expectAtHome(tablet, "Ann");
  await tablet.evaluate(() => {
    const { me } = JSON.parse(document.body.dataset.context);
    localStorage.setItem(`catchme@${me.id}:draft`, '"Ann\'s drawing"');
  });
  await tablet.locator("#hand-over-button").click();
  await press(tablet, "Bob");
  await expectAtHome(tablet, "Bob");
  await expect(teacher.locator(".register .here bdi")).toHaveText(["Ann", "Bob"]);
  // What the browser keeps for one pupil never passes to the next.
  const bob = (await api(tablet, "GET", "/me")).id;
  expect(await tablet.evaluate((id) => localStorage.getItem(`catchme@${id}:draft`), bob)).toBeNull();

  await link(teacher, "Back to the class").click();
  await press(teacher, "Sign everybody out");
  await confirm(teacher, "Sign everybody out");
  await press(tablet, "I am in 4B");
  await expect(tablet.getByRole("alert").first()).toContainText("The class is not open now");
  await press(teacher, "Open the class");
  await expect(button(teacher, "Close the class")).toBeVisible();
  await press(tablet, "I am in 4B");
  await press(tablet, "Ann");
  await expectAtHome(tablet, "Ann");
});

test("a pupil gets in at a tablet that guests have used, and at the door of a site for members", async ({
  visit,
  server,
}) => {
  const teacher = await teacherAt(visit, "/healthz");
  const { pupils } = await makeClass(teacher, ["Ann"]);
  const shared = await guest(visit, "Fox", "/healthz", TABLET);
  await api(shared, "DELETE", "/sessions");
  await shared.goto(`/join#${pupils[0].card}`);
  await expectAtHome(shared, "Ann");

  server.operate("add-moderator", "Teacher");
  await server.kill();
  await server.start(["--members-only"]);
  const tablet = await visit("/", TABLET);
  await typeCode(tablet, pupils[0].card);
  await expectAtHome(tablet, "Ann");
});

test("two presses start a tournament, and its result and the homework reach the table", async ({ visit }) => {
  const teacher = await teacherAt(visit, "/healthz");
  const { id, pupils } = await makeClass(teacher, ["Ann", "Bob", "Absent"]);
  const tablets = [await pupilAt(visit, pupils[0]), await pupilAt(visit, pupils[1])];
  await teacher.goto(`/classes/${id}`);
  await expect(teacher.getByText("Here: 2 of 3")).toBeVisible();
  await press(teacher, "Run a tournament");
  await press(teacher, "Start round 1");
  for (const tablet of tablets) await expect(tablet.locator(".seat")).toHaveCount(2);
  await expect(tablets[0].locator(".phrases")).toBeVisible();
  const tournament = (await api(teacher, "GET", `/classes/${id}`)).tournaments[0].id;
  const { pairings } = await api(teacher, "GET", `/tournaments/${tournament}`);
  const points = pairings[0].players.map(({ name }) => (name === "Bob" ? 2 : 0));
  await api(teacher, "POST", `/tournaments/${tournament}/corrections`, { pairing: 1, points });

  await tablets[0].goto("/");
  const puzzle_id = (await api(teacher, "GET", "/puzzles/daily")).puzzle.id;
  await api(teacher, "POST", "/homework", { title: "Week one", class_id: id, task: { puzzle_id } });
  await expect(tablets[0].getByRole("link", { name: /Week one.*Start/ })).toBeVisible();

  await teacher.goto(`/classes/${id}`);
  await link(teacher, "Print or download the table").click();
  await expect(teacher.locator("tbody tr")).toHaveText(["1Bob21002–", "2Ann01000–", "–Absent0000––"]);
  const [download] = await Promise.all([
    teacher.waitForEvent("download"),
    link(teacher, "Table (CSV)").click(),
  ]);
  expect(download.suggestedFilename()).toBe("catchme-class.csv");
});

test("a teacher renames a pupil, gives an account, attaches a guest, shares and deletes", async ({
  visit,
}) => {
  const teacher = await teacherAt(visit, "/healthz");
  const puzzle_id = (await api(teacher, "GET", "/puzzles/daily")).puzzle.id;
  const set = await api(teacher, "POST", "/homework", { title: "Old week", task: { puzzle_id } });
  await api(await guest(visit, "Fox", "/healthz"), "POST", `/homework/${set.id}/pupils`, { name: "Annie" });
  const { id, pupils } = await makeClass(teacher, ["Ann", "Bob"]);
  const tablet = await pupilAt(visit, pupils[1]);
  await teacher.goto(`/classes/${id}`);

  await press(teacher, "Earlier guests");
  await teacher.getByLabel("Who is Annie?").selectOption("Ann");
  await expect(teacher.getByRole("link", { name: /Old week/, includeHidden: true })).toBeAttached();
  await press(teacher, "Close");
  await press(teacher, "Add pupils");
  await teacher.getByLabel("Pupils' names").fill("Bob");
  await press(teacher, "Check the names");
  await confirm(teacher, "Add pupils");
  await expect(teacher.locator(".pupil-cards strong")).toHaveText(["Bob 2"]);
  await press(teacher, "Done: go to the class");

  await teacher.locator(".register a").first().click();
  await teacher.getByLabel("Name", { exact: true }).fill("Ann Lee");
  await press(teacher, "Change the name");
  await expect(teacher.getByRole("heading", { level: 1 })).toHaveText("Ann Lee");
  await press(teacher, "Give an account");
  await teacher.getByLabel("The account's name").fill("Vixen");
  await teacher.getByLabel("New password").fill("a long password");
  await confirm(teacher, "Give an account");
  await expect(teacher.getByLabel("Recovery code")).toHaveValue(/^\d{4}-/);
  await press(teacher, "Close");
  await expect(teacher.getByText("Has an account of their own: Vixen")).toBeVisible();

  await link(teacher, "4B").click();
  await teacher.getByText("Teachers, name and deletion").click();
  await press(teacher, "Share with another teacher");
  const invitation = await teacher.getByRole("textbox", { name: "Share with another teacher" }).inputValue();
  const colleague = await teacherAt(visit, `${invitation}).`, { name: "Colleague" });
  await press(colleague, "Become its teacher");
  await expect(button(colleague, "Open the class")).toBeVisible();
  await expect(link(teacher, "Colleague")).toBeVisible();

  await press(teacher, "Delete the class");
  await confirm(teacher, "Delete the class");
  await expect(colleague.getByText("There is no such class")).toBeVisible();
  await expect(tablet).toHaveURL(/\/join$/);
});

for (const [look, options] of [
  ["desktop-en", {}],
  ["phone-ru-dark", { ...PHONE, locale: "ru", colorScheme: "dark" }],
]) {
  test(`a class's pages fit and are accessible: ${look}`, async ({ visit }) => {
    const teacher = await teacherAt(visit, "/classes", options);
    await teacher.locator("main input").first().fill("4B");
    const names = "Аня\nBob\nАня\nКонстантинопольская Александра Владимировна\n007\nVera\nGleb\nDasha\nEgor";
    await teacher.locator("textarea").fill(`Name\n${names}`);
    await inspect(teacher, `class-new-${look}`);
    await teacher.locator("form .primary").first().click();
    await expect(teacher.locator(".read-names li")).toHaveCount(9);
    await inspect(teacher, `class-names-${look}`);
    // On a phone this button scrolls to where the last one was, so a click would count as a double tap.
    await teacher.locator("form .primary").first().press("Enter");
    await expect(teacher.locator(".card-digits")).toHaveCount(9);
    await inspect(teacher, `class-cards-${look}`);
    const cards = await teacher.locator(".card-digits").allTextContents();
    const { id } = (await api(teacher, "GET", "/classes")).items[0];
    const { code, pupils } = await api(teacher, "PATCH", `/classes/${id}`, { open: true });
    const [ann, bob] = [
      await pupilAt(visit, { card: cards[0] }, "/", options),
      await pupilAt(visit, { card: cards[1] }),
    ];

    const terms = { name: "Week one", system: "swiss", clock: null, house_id: "five-rooms", class_id: id };
    const tournament = `/tournaments/${(await api(teacher, "POST", "/tournaments", terms)).id}`;
    await api(teacher, "POST", `${tournament}/entrants`, {
      player_ids: pupils.slice(0, 2).map((it) => it.player.id),
    });
    const { pairings } = await api(teacher, "POST", `${tournament}/rounds`, {});
    const boards = pairings[0].player_ids[0] === pupils[0].player.id ? [ann, bob] : [bob, ann];
    await expect(status(ann)).toBeVisible();
    await playMoves(boards, CLASSIC.slice(0, 2));
    await api(teacher, "POST", `${tournament}/corrections`, { pairing: 1, points: [2, 0] });
    await api(teacher, "POST", "/tournaments", { ...terms, name: "Week two" });
    const task = { puzzle_id: (await api(teacher, "GET", "/puzzles/daily")).puzzle.id };
    const due_at = new Date(Date.now() + 5e8).toISOString();
    await api(teacher, "POST", "/homework", { title: "Traps", class_id: id, task, due_at });

    const own = `/classes/${id}/pupils/${pupils[0].player.id}`;
    for (const [page, name, path, ready] of [
      [teacher, "teacher", `/classes/${id}`, ".term"],
      [teacher, "lesson", `/classes/${id}/lesson`, ".way-in"],
      [teacher, "table", `/classes/${id}/table`, ".term-key"],
      [teacher, "report", own, ".game-row"],
      [ann, "home", "/", ".class-row"],
      [ann, "pupil", `/classes/${id}`, ".term"],
      [ann, "account", "/account", ".columns"],
      [await visit("/healthz", options), "join", `/join#${code}`, ".names"],
    ]) {
      await page.goto(path);
      await expect(page.locator(ready).first()).toBeVisible();
      await inspect(page, `class-${name}-${look}`);
    }
  });
}
