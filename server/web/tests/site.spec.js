// A site as its host has set it up: its name, its door, its phrases, and getting back into an account.

import {
  api,
  button,
  dialog,
  expect,
  inspect,
  PASSWORD,
  PHONE,
  press,
  register,
  seat,
  test,
} from "./support.js";

const NAME = "<b>The games club</b> of the Riverside School, Upper Wickham";
const WELCOME = "We meet on Fridays after lessons, in room 12. Be kind to each other, and bring a friend!";
const NAMED = ["--site-name", NAME, "--welcome", WELCOME, "--contact", "club@example.org"];
const RUSSIAN = { ...PHONE, locale: "ru" };

async function restart(server, flags) {
  await server.kill();
  await server.start(flags);
}

test("an invitation opens a site for members, until it is revoked", async ({ visit, server }) => {
  const teacher = await visit("/account");
  await register(teacher, "Badger");
  server.operate("add-moderator", "Badger");
  const pupil = await visit("/", RUSSIAN);
  await expect(pupil.locator(".hero")).toBeVisible();
  await restart(server, [...NAMED, "--members-only"]);
  await expect(pupil).toHaveTitle(`Только для своих · ${NAME}`);
  await expect(pupil.getByRole("link", { name: "club@example.org" })).toHaveAttribute("href", /^mailto:/);
  await expect(button(pupil, "Войти")).toBeVisible();
  await inspect(pupil, "site-door");
  await pupil.getByRole("link", { name: "Конфиденциальность" }).click();
  await expect(pupil.getByText("Сайт только для своих")).toBeVisible();
  await inspect(pupil, "site-privacy");

  await teacher.goto("/moderation/invitations");
  await teacher.getByLabel("Whom it is for").fill("Class 5B");
  await button(teacher, "Make an invitation").dblclick();
  await pupil.goto(await teacher.getByLabel("The invitation's link").inputValue());
  await press(teacher, "Show the QR code");
  await expect
    .poll(() =>
      dialog(teacher)
        .getByRole("img")
        .evaluate((it) => it.naturalWidth),
    )
    .toBeGreaterThan(0);
  await press(teacher, "Close");
  await inspect(teacher, "site-invitations");
  await pupil.getByLabel("Ваше имя").fill("Hare");
  await inspect(pupil, "site-invite");
  await button(pupil, "Принять приглашение").dblclick();
  await expect(pupil.locator(".hero")).toContainText(WELCOME);
  await inspect(pupil, "site-home");
  expect((await api(teacher, "GET", "/moderation/invitations")).items).toMatchObject([{ members: 1 }]);

  await press(teacher, "Revoke");
  await button(dialog(teacher), "Revoke").click();
  await expect(pupil.getByText("Вы здесь под именем Hare")).toBeVisible();
  const sockets = [];
  pupil.on("websocket", (socket) => sockets.push(socket));
  await pupil.reload();
  await expect(button(pupil, "Войти")).toBeVisible();
  await inspect(pupil, "site-revoked");
  expect(sockets).toEqual([]);
  await press(teacher, "Restore");
  await expect(button(teacher, "Revoke")).toBeVisible();
  await pupil.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(pupil.locator(".hero")).toBeVisible();
});

test("under a sub-path, accounts come in at the door and by an invitation, and leave there", async ({
  visit,
  server,
}) => {
  const site = `${server.url}/club`;
  await restart(server, ["--members-only", "--public-url", site]);
  const [badger, fox] = ["Badger", "Fox"].map((name) =>
    server.operate("add-moderator", name, "--create").split(" ").pop(),
  );
  server.operate("remove-moderator", "Fox");
  async function signIn(page, name, password) {
    const form = page.locator("form", { has: button(page, "Sign in") });
    await form.getByLabel("Name").fill(name);
    await form.getByLabel("Password").fill(password);
    await press(page, "Sign in");
  }

  const teacher = await visit(`${site}/moderation/invitations`);
  await signIn(teacher, "Badger", badger);
  await teacher.getByLabel("Whom it is for").fill("Class 5B");
  await press(teacher, "Make an invitation");
  const link = await teacher.getByLabel("The invitation's link").inputValue();
  expect(link).toContain(`${site}/invite/`);

  const pupil = await visit(`${site}/`);
  await signIn(pupil, "Fox", fox);
  await press(pupil, "Sign out");
  await expect(button(pupil, "Sign in")).toBeVisible();
  await pupil.goto(link);
  await pupil.getByText("I already have an account here").click();
  await signIn(pupil, "Fox", fox);
  await expect(pupil.getByText("You will come in as Fox.")).toBeVisible();
  await press(pupil, "Accept the invitation");
  await expect(pupil.locator(".hero")).toBeVisible();

  await teacher.getByRole("link", { name: "Players" }).click();
  await teacher.getByRole("link", { name: "Fox" }).click();
  await expect(teacher.locator(".mod-card")).toContainText("Class 5B");
  expect(teacher.url()).toContain(`${site}/moderation/players/`);
});

test("children chat in phrases, which each reads in their own language", async ({ visit, server }) => {
  await restart(server, [...NAMED, "--children"]);
  const [english, russian] = await seat(visit, {}, [{}, RUSSIAN]);
  await expect(english.locator(".chat input")).toHaveCount(0);
  await button(english, "Good luck!").dblclick();
  await expect(russian.getByRole("log")).toContainText("Удачи!");
  await press(russian, "Спасибо!");
  await expect(english.getByRole("log").locator("p")).toHaveText([/Good luck!/, /Thank you!/]);
  await expect(english).toHaveTitle(new RegExp(`${NAME}$`));
  await inspect(russian, "site-phrases", { except: ".board" });
});

test("a recovery code outlasts a reload, sets a password once, and can be replaced", async ({ visit }) => {
  const code = (page) => page.getByRole("textbox", { name: "Your recovery code" });
  const [laptop, phone] = [await visit("/account"), await visit("/account", PHONE)];
  await register(laptop, "Fox");
  const first = await code(laptop).inputValue();
  await laptop.reload();
  await expect(code(laptop)).toHaveValue(first);
  await press(laptop, "I have written it down");
  await expect(code(laptop)).toBeHidden();
  await laptop
    .locator("form", { has: button(laptop, "Make a new code") })
    .getByLabel("Password")
    .fill(PASSWORD);
  await press(laptop, "Make a new code");
  const second = await code(laptop).inputValue();

  await press(phone, "Forgot your password?");
  await dialog(phone).getByLabel("Name").fill("Fox");
  await dialog(phone).getByLabel("Recovery code").fill(first);
  await dialog(phone).getByLabel("New password").fill("battery staple");
  await press(phone, "Set the password");
  await expect(dialog(phone).getByRole("alert")).toContainText("recovery code is wrong");
  await inspect(phone, "site-recover");
  await dialog(phone).getByLabel("Recovery code").fill(second);
  await press(phone, "Set the password");
  await expect(code(phone)).toBeInViewport();
  expect([first, second]).not.toContain(await code(phone).inputValue());
  expect(await code(phone).evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  await inspect(phone, "site-recovered");
  await press(phone, "Sign out");
  await expect(phone.locator(".hero")).toBeVisible();
  expect(await phone.evaluate(() => sessionStorage.getItem("catchme:recovery"))).toBe("null");
});

test("an answer that is not the server's is named for what it is", async ({ visit }) => {
  const page = await visit("/account");
  const form = page.locator("form", { has: button(page, "Sign in") });
  await form.getByLabel("Name").fill("Fox");
  await form.getByLabel("Password").fill(PASSWORD);
  for (const [status, body, words] of [
    [413, "<h1>413</h1>", "too large for this site"],
    [502, "", "not answering (error 502)"],
    [403, '{"error": "blocked"}', "refused that (error 403)"],
    [429, "null", "too many requests"],
    [200, "<h1>Welcome to the library</h1>", "network may want you to sign in"],
  ]) {
    await page.route("**/sessions", (route) => route.fulfill({ status, body }), { times: 1 });
    await press(page, "Sign in");
    await expect(form.getByRole("alert")).toContainText(words);
  }
});
