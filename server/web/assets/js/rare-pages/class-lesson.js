// For the projector: how pupils come into an open class, and who has come.

import { followClass, grouped, withoutScheme } from "../classes/following.js";
import { attendanceText, register, runTournament, setOpen } from "../classes/lesson.js";
import { classPath } from "../classes/rows.js";
import { call } from "../core/api.js";
import { pathId, url } from "../core/context.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { button, linkButton } from "../parts/buttons.js";
import { heading } from "../parts/sections.js";

const id = pathId();
const [{ store, change }, address] = await Promise.all([
  followClass(),
  mustLoad(() => call("GET /classes/{id}/address", { path: { id } })),
]);

/** @param {string} code */
const wayIn = (code) =>
  h(
    "div",
    { class: "way-in" },
    // The address has the code in it, so that a new code gets a new picture.
    h("img", {
      src: url(classPath(id, `/qr.svg?${code.slice(-3)}`)),
      alt: t("class-qr"),
      width: 400,
      height: 400,
    }),
    h(
      "div",
      { class: "stack" },
      h("p", {}, t("class-scan-or-open")),
      h("p", { class: "address" }, withoutScheme(address.join)),
      h("p", {}, t("class-then-type")),
      h("p", { class: "digits" }, grouped(code)),
    ),
  );

store.show((schoolClass) => [
  heading(
    schoolClass.name,
    schoolClass.is_teacher && button("class-run-tournament", () => runTournament(store.state)),
    linkButton("class-to-class", classPath(id)),
  ),
  address.local_only && h("p", { class: "warning" }, t("class-local-only")),
  schoolClass.open_until
    ? wayIn(schoolClass.code)
    : h(
        "div",
        { class: "empty" },
        h("p", {}, t("class-is-closed")),
        schoolClass.is_teacher && button("class-open", () => setOpen(id, true, change), { style: "primary" }),
      ),
  h(
    "div",
    { class: "stack tight" },
    h("p", { role: "status" }, attendanceText(schoolClass)),
    register(schoolClass, () => false),
  ),
]);
