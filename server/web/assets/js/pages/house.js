// One house: its plan, its report, its results, and the ways to play in it.

import { call, get, getHouse } from "../api.js";
import { Board } from "../board/board.js";
import { context, go, pathId, url } from "../context.js";
import { el, fill } from "../dom.js";
import { stage } from "../game/table.js";
import { Link } from "../link.js";
import { show, takeSeat } from "../page.js";
import { confirm } from "../parts/dialog.js";
import { reportView, splitBar } from "../parts/figures.js";
import { button, linkButton } from "../parts/forms.js";
import { playerLink, section } from "../parts/lists.js";
import { setUpGame } from "../parts/setup.js";
import { sizeText, t } from "../words.js";

const path = `/houses/${pathId()}`;
const link = new Link();
link.on("snapshot", ({ game }) => takeSeat(game));
/** @type {[House, Schemas["HouseResults"]]} */
const [house, { wins }] = await Promise.all([getHouse(pathId()), get(`${path}/results`)]);
const publishing = el("div", { class: "row" });

async function deleteHouse() {
  if (!(await confirm(t("delete-house-question"), t("delete-house")))) return;
  await call("DELETE", path);
  go("/houses");
}

/** @param {House} stored */
function showPublishing({ published }) {
  const toggle = () => call("PATCH", path, { published: !published }).then(showPublishing);
  fill(
    publishing,
    button(published ? "withdraw-house" : "publish-house", toggle),
    button("delete-house", deleteHouse),
    el("span", { class: "soft", role: "status" }, t(published ? "house-published" : "house-unlisted")),
  );
}

if (context.me && house.author?.id === context.me.id) showPublishing(house);
const played = wins.gangster + wins.sheriff;
const links = [
  ["edit-copy", `/editor?from=${house.id}`],
  ["print-sheet", `${path}/sheet`],
  ["games-here", `/games?house=${house.id}`],
];
show(
  stage(new Board(house).element, [
    el("h1", {}, house.name),
    el("p", { class: "soft" }, sizeText(house), house.author && [" · ", playerLink(house.author)]),
    el(
      "div",
      { class: "row" },
      button("setup-friend", () => setUpGame(link, "friend", house), "primary"),
      button("setup-computer", () => setUpGame(link, "computer", house), "primary"),
      linkButton("page-local", `/local?house=${house.id}`),
    ),
    publishing,
    section("report", reportView(get(`${path}/report`))),
    section(
      "results-by-role",
      el(
        "div",
        { class: "stack tight" },
        played > 0 && splitBar(wins.gangster / played, ["gangster", "sheriff"]),
        el("p", {}, t(played ? "house-results" : "no-house-results", wins)),
      ),
    ),
    el(
      "div",
      { class: "row about" },
      links.map(([key, href]) => el("a", { href: url(href) }, t(key))),
    ),
  ]),
);
