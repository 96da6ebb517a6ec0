// A class's tournament, which needs no code and no names.

import { api, button, expect, inspect, PHONE, press, test } from "./support.js";
import {
  CLASS,
  card,
  createTournament,
  entrantNames,
  expectNoScrolling,
  inspectScene,
  link,
  ownSeat,
  PROJECTOR,
  pathOf,
  teacherOfClass,
} from "./tournament-support.js";

const outside = (page) => page.locator(".roster li:not(.left-place) bdi");

/** A new browser of the pupil who has this card. */
const pupilAt = (visit, { card }, path) =>
  visit(path, { ...PHONE, prepare: (page) => api(page, "POST", "/sessions", { card }) });

test("pupils enter with one tap, or their teacher enters those who are here", async ({ visit }) => {
  const [teacher, room] = await teacherOfClass(visit, CLASS.slice(0, 5));
  await teacher.goto(`/tournaments/new?class=${room.id}`);
  await expect(link(teacher, "5B")).toBeVisible();
  await expect(teacher.getByText(/Who can enter|Bots may enter|Rated/)).toHaveCount(0);
  await inspect(teacher, "organise-class");
  await press(teacher, "Create the tournament");
  await expect(outside(teacher)).toHaveText(CLASS.slice(0, 5));
  await expect(button(teacher, "Enter all who are here (0)")).toBeDisabled();
  await expect(link(teacher, "To the class")).toHaveAttribute("href", `/classes/${room.id}`);
  await expect(teacher.getByText(/^Code |another device/)).toHaveCount(0);
  await expect(teacher.getByLabel("The tournament's link")).toHaveCount(0);
  const path = new URL(teacher.url()).pathname;

  const anna = await pupilAt(visit, room.pupils[0], path);
  await expect(card(anna)).toContainText("You will play as Anna.");
  await expect(anna.getByRole("textbox")).toHaveCount(0);
  await inspect(anna, "class-entry-phone");
  await press(anna, "Enter the tournament");
  await expect(card(anna)).toContainText("You are in!");
  await expect(anna.locator(".roster")).toHaveCount(0);

  const boris = await pupilAt(visit, room.pupils[1], "/tournaments");
  await expect(link(boris, "Enter a code")).toBeVisible();
  await expect(link(boris, "Run a tournament")).toHaveCount(0);
  const vera = await pupilAt(visit, room.pupils[2], "/tournaments/new");
  await expect(vera.getByText("Ask your teacher.")).toBeVisible();
  await expect(vera.locator("form")).toHaveCount(0);
  await vera.goto("/houses");
  await expect(button(teacher, "Enter all who are here (2)")).toBeEnabled();
  await inspect(teacher, "class-roster");
  await button(teacher, "Enter all who are here (2)").dblclick();
  await expect(outside(teacher)).toHaveText(["Gleb", "Dasha"]);
  await press(teacher, "Gleb");
  await expect(entrantNames(teacher)).toHaveText(CLASS.slice(0, 4));

  await button(teacher.locator(".entrants"), "Gleb").click();
  await expect(button(teacher, "Remove")).toBeVisible();
  await expect(teacher.getByRole("button", { name: /Rename|another device/ })).toHaveCount(0);
  await press(teacher, "Close");
  await press(teacher, "Start round 1");
  await expect(ownSeat(boris)).toHaveText("Boris");
  await expect(outside(teacher), "a late pupil can still be entered").toHaveText(["Dasha"]);
});

test("the display shows the class's code while the class is open, and never the tournament's", async ({
  visit,
  server,
}) => {
  const [teacher, room] = await teacherOfClass(visit, CLASS, PROJECTOR);
  const event = await createTournament(teacher, { class_id: room.id });
  await teacher.clock.install();
  await teacher.goto(pathOf(event, "display"));
  await expect(teacher.locator(".way-address")).toHaveText(`${new URL(server.url).host}/join`);
  await expect(teacher.getByText("enter the digits on your card")).toBeVisible();
  await expect(teacher.locator(".way-code, .way-qr")).toHaveCount(0);
  await inspectScene(teacher, "class-closed");

  const { code, open_until } = await api(teacher, "PATCH", `/classes/${room.id}`, { open: true });
  await expect(teacher.locator(".way-code")).toHaveText(code.match(/.../g).join(" "));
  const picture = teacher.locator(".way-qr img");
  await expect(picture).toHaveAttribute("src", new RegExp(`^/classes/${room.id}/qr.svg`));
  expect(await picture.getAttribute("src"), "a proxy may log this address").not.toContain(code);
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await pupilAt(visit, room.pupils[1], "/houses");
  await press(teacher, "Enter all who are here (1)");
  await expect(teacher.locator(".names li")).toHaveText(["Boris"]);
  await expectNoScrolling(teacher);
  await inspectScene(teacher, "class-open");

  await teacher.clock.fastForward(Date.parse(open_until) - Date.now() + 5000);
  await expect(teacher.locator(".way-code")).toHaveCount(0);
});
