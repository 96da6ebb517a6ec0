// One browser that several people use.

import {
  api,
  button,
  dialog,
  expect,
  guest,
  inspect,
  PASSWORD,
  PHONE,
  press,
  register,
  test,
} from "./support.js";

const reader = (page) => page.locator("#account-link");
const main = (page) => page.getByRole("main");
const solved = (page) => page.locator(".pips .done");
const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

/** Leaves what an earlier release kept: a draft, and these exercises as done. */
const keepAsEarlier = (page, exercises) =>
  page.evaluate((names) => {
    localStorage.setItem("catchme:drafts", JSON.stringify(["# Wombat\nAB"]));
    localStorage.setItem("catchme:course", JSON.stringify(names));
  }, exercises);

/** Checks whether the reader has the draft and the two exercises of `keepAsEarlier`. */
async function expectWork(page, hasWork) {
  await page.goto("/learn/counting");
  await expect(page.locator(".pips")).toBeVisible();
  await expect(solved(page)).toHaveCount(hasWork ? 2 : 0);
  await page.goto("/editor");
  await expect(page.getByLabel("House file")).toHaveValue(hasWork ? /Wombat/ : "");
}

async function startAs(page, name) {
  await expect(page.getByRole("heading", { name: "Who is there?" })).toBeVisible();
  await page.getByLabel("Your name").fill(name);
  await press(page, "Start as a new guest");
}

async function signIn(page, name, { bring } = {}) {
  await page.goto("/account");
  const form = page.locator("form", { has: button(page, "Sign in") });
  await form.getByLabel("Name").fill(name);
  await form.getByLabel("Password").fill(PASSWORD);
  if (bring) await form.getByLabel(`The guest ${bring} is me`).check();
  await press(page, "Sign in");
  await expect(page.locator(".hero")).toBeVisible();
}

test("pupils take turns at a tablet, and each has their own row in the homework", async ({ visit }) => {
  const teacher = await guest(visit, "Teacher");
  const { id } = await api(teacher, "POST", "/homework", { title: "Week one" });
  const tablet = await visit(`/homework/${id}`, PHONE);
  for (const name of ["Vera", "Gleb"]) {
    await expect(button(tablet, "Start as a new guest")).toBeHidden();
    await tablet.getByLabel("Your name").fill(name);
    await tablet.getByLabel("Your name").press("Enter");
    await expect(tablet.getByText(`You are here as ${name}.`)).toBeVisible();
    await inspect(tablet, "device-homework");
    await button(main(tablet), `Not ${name}?`).first().click();
    await expect(button(tablet, name)).toBeVisible();
    if (name === "Vera") await press(tablet, "Start as a new guest");
  }
  await inspect(tablet, "device-who");
  await press(tablet, "Vera");
  await expect(tablet.getByText("You are here as Vera.")).toBeVisible();
  const { pupils } = await api(teacher, "GET", `/homework/${id}`);
  expect(pupils.map(({ name }) => name)).toEqual(["Vera", "Gleb"]);
  expect(await tablet.evaluate(() => document.cookie)).toBe("");
  expect(await stored(tablet)).not.toContain("catchme_");
});

test("drafts and the course are each person's own, and go when they are deleted or forgotten", async ({
  visit,
}) => {
  const page = await guest(visit, "Ann");
  await keepAsEarlier(page, ["posts", "unused"]);
  await expectWork(page, true);
  await inspect(page, "device-header");
  await press(page, "Not Ann?");
  await startAs(page, "Bob");
  await expect(reader(page)).toHaveText("Bob");
  await expectWork(page, false);

  await press(page, "Not Bob?");
  await expect(button(page, "Ann")).toBeVisible();
  await inspect(page, "device-who-wide");
  await press(page, "Ann");
  await expect(reader(page)).toHaveText("Ann");
  await expectWork(page, true);
  await page.goto("/account");
  await press(page, "Delete my account");
  await expect(dialog(page)).toContainText("houses and homework");
  await button(dialog(page), "Delete my account").click();
  await expect(button(page, "Bob")).toBeVisible();
  await expect(button(page, "Ann")).toBeHidden();
  expect(await stored(page)).not.toMatch(/Wombat|:course/);

  await press(page, "Bob");
  await expect(reader(page)).toHaveText("Bob");
  await keepAsEarlier(page, []);
  await page.reload();
  await press(page, "Not Bob?");
  await press(page, "Forget Bob");
  await button(dialog(page), "Forget").click();
  await expect(button(page, "Bob")).toBeHidden();
  expect(await stored(page)).not.toContain("Wombat");
});

test("what a browser keeps for an account goes once it has been deleted elsewhere", async ({ visit }) => {
  const [laptop, phone] = [await visit("/account"), await visit("/")];
  await keepAsEarlier(laptop, []);
  await register(laptop, "Fox");
  await signIn(phone, "Fox");
  await api(phone, "DELETE", "/me", { password: PASSWORD });
  await expect(reader(laptop)).toHaveText("Sign in");
  await expect.poll(() => stored(laptop)).not.toContain("Wombat");
});

test("a guest's work goes to an account only if the person says that the guest is them", async ({
  visit,
}) => {
  const page = await guest(visit, "Ann", "/account");
  await api(page, "POST", "/homework", { title: "Week one" });
  const sets = async () => (await api(page, "GET", "/homework")).items.length;
  const backToAnn = async () => {
    await press(page, "Not Fox?");
    await button(dialog(page), "Sign out").click();
    await press(page, "Ann");
    await expect(reader(page)).toHaveText("Ann");
  };
  await keepAsEarlier(page, ["posts", "unused"]);
  await page.reload();
  await expect(page.locator('[name="bring_guest"]:invalid')).toHaveCount(2);
  await inspect(page, "device-account");
  await register(page, "Fox", "is not me");
  await expect(page.locator("#recovery")).toBeVisible();
  await expectWork(page, false);
  await backToAnn();

  await signIn(page, "Fox");
  await expectWork(page, false);
  expect(await sets()).toBe(0);
  await backToAnn();

  await signIn(page, "Fox", { bring: "Ann" });
  await expectWork(page, true);
  expect(await sets()).toBe(1);
});

test("the last person's other tabs do not go on, even one whose socket is silent", async ({ visit }) => {
  const page = await guest(visit, "Ann");
  const [live, silent] = [await page.context().newPage(), await page.context().newPage()];
  await silent.routeWebSocket(/\/ws\b/, () => {});
  // Nor can the silent tab learn over HTTP that its person has changed.
  await silent.route("**/api/v1/me", (route) =>
    route.request().method() === "GET" ? route.abort() : route.continue(),
  );
  await live.goto("/people");
  await silent.goto("/account");
  await expect(button(silent, "Change the name")).toBeVisible();
  await expect(live.getByRole("heading", { name: "Leaders" })).toBeVisible();

  await press(page, "Not Ann?");
  await expect(button(live, "Ann")).toBeVisible();
  await startAs(page, "Bob");
  await expect(reader(page)).toHaveText("Bob");
  await press(silent, "Change the name");
  await expect(reader(silent)).toHaveText("Bob");
  expect((await api(page, "GET", "/me")).name).toBe("Bob");
});

test("a tournament's page and an invitation offer to change the player", async ({ visit }) => {
  const page = await guest(visit, "Ann", "/", PHONE);
  const terms = { name: "Circle", system: "swiss", clock: null, house_id: "five-rooms" };
  const { id } = await api(await guest(visit, "Teacher"), "POST", "/tournaments", terms);
  await press(page, "Play a person");
  await expect(button(dialog(page), "Not Ann?")).toBeVisible();
  await page.goto("/join");
  await expect(button(main(page), "Not Ann?")).toBeVisible();
  await page.goto(`/tournaments/${id}`);
  await expect(button(main(page), "Not Ann?")).toBeVisible();
  await page.getByLabel("Your name").press("Enter");
  await expect(page.locator(".own-name")).toBeVisible();
  await inspect(page, "device-tournament");
  await button(main(page), "Not Ann?").click();
  await press(page, "Start as a new guest");
  await expect(main(page).getByRole("button", { name: /^Not Guest/ })).toBeVisible();
  await expect(page.getByLabel("Your name")).toHaveValue("");
});

test("after a ban on a site for members, the next child gets in", async ({ visit, server }) => {
  await server.kill();
  await server.start(["--members-only"]);
  const page = await visit(server.operate("invite", "Class 5", "--public-url", server.url));
  await page.getByLabel("Your name").fill("Rude");
  await press(page, "Accept the invitation");
  await expect(page.locator(".hero")).toBeVisible();
  server.operate("ban", (await api(page, "GET", "/me")).id);
  await startAs(page, "Kind");
  await expect(page.locator(".hero")).toBeVisible();
  await press(page, "Not Kind?");
  await press(page, "Rude");
  await expect(page.locator("#notices")).toContainText("banned");
  await press(page, "Kind");
  await expect(page.locator(".hero")).toBeVisible();
});

test("the account page asks who is there too, and tells namesakes apart", async ({ visit }) => {
  const page = await guest(visit, "Ann", "/account");
  await button(main(page), "Not Ann?").first().click();
  await startAs(page, "Ann");
  await expect(page.locator(".hero")).toBeVisible();
  await press(page, "Not Ann?");
  await expect(page.locator(".guests bdi")).toHaveText([/^Ann \([12]\)$/, /^Ann \([12]\)$/]);
  await press(page, "Ann (2)");
  await expect(reader(page)).toHaveText("Ann");
});
