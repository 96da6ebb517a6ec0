// One house: its plan, its report, its results, and the ways to play in it.

import { board } from "../board/board.js";
import { dropWork, load } from "../core/actions.js";
import { go } from "../core/address.js";
import { call, getHouse } from "../core/api.js";
import { context, pathId, url } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { simpleStore } from "../core/store.js";
import { setTitle } from "../core/title.js";
import { h } from "../core/view.js";
import { sizeText, t, translateHouse } from "../core/words.js";
import { mustLoad } from "../frame.js";
import { setUpGame } from "../lobby/setup.js";
import { button } from "../parts/buttons.js";
import { reportView, splitBar } from "../parts/charts.js";
import { confirm, openDialog } from "../parts/dialog.js";
import { field, form } from "../parts/forms.js";
import { closedHouseText } from "../parts/houses.js";
import { playerLink } from "../parts/players.js";
import { reportButton } from "../parts/report.js";
import { section } from "../parts/sections.js";
import { callout, stage } from "../parts/stage.js";

const path = { id: pathId() };
const [first, { wins }] = await mustLoad(() =>
  Promise.all([getHouse(pathId()), call("GET /houses/{id}/results", { path })]),
);
const store = simpleStore({ house: first, report: /** @type {HouseReport | null} */ (null) });

/** @param {Schemas["HouseChange"]} changes */
async function change(changes) {
  store.send({ house: translateHouse(await call("PATCH /houses/{id}", { path, body: changes })) });
  setTitle(store.state.house.name);
}

function rename() {
  const name = field(
    "house-name",
    h("input", { name: "name", value: store.state.house.name, required: true }),
  );
  dropWork("save-house");
  return openDialog(t("rename-house"), simpleStore({}), (_, close) =>
    form("save-house", (values) => change(values).then(() => close()), name, {
      beside: button("cancel", () => close()),
    }),
  );
}

async function remove() {
  if (!(await confirm(t("delete-house-question"), t("delete-house")))) return;
  await call("DELETE /houses/{id}", { path });
  await go("/houses", "replace");
}

/** @param {House} house */
const authorsPanel = ({ published, hidden }) =>
  section(
    "your-house",
    h(
      "div",
      { class: "slots" },
      !hidden &&
        button(published ? "withdraw-house" : "publish-house", () => change({ published: !published }), {
          name: "publish",
        }),
      !hidden && button("rename-house", rename),
      button("delete-house", remove),
    ),
    !hidden && h("p", { class: "soft", role: "status" }, t(published ? "house-published" : "house-unlisted")),
  );

store.show(({ house, report }) => {
  const played = wins.gangster + wins.sheriff;
  const closure = closedHouseText(house);
  const links = [
    ...(closure ? [] : [["page-local", `/local?house=${house.id}`]]),
    ["page-analysis", `/analysis?house=${house.id}`],
    ["edit-copy", `/editor?from=${house.id}`],
    ["print-sheet", `/houses/${path.id}/sheet`],
    ["games-here", `/games?house=${house.id}`],
  ];
  return stage({
    board: board({ house }),
    desk: callout({
      title: house.name,
      text: closure || [sizeText(house), house.author && [" · ", playerLink(house.author)]],
      slots: closure
        ? []
        : [
            button("setup-friend", () => setUpGame(pageLink(), "friend", house), { style: "primary" }),
            button("setup-computer", () => setUpGame(pageLink(), "computer", house), { style: "primary" }),
          ],
    }),
    more: [
      h(
        "div",
        { class: "row about" },
        links.map(([key, href]) => h("a", { href: url(href) }, t(key))),
        house.author &&
          !closure &&
          house.author.id !== context.me?.id &&
          reportButton("house", pathId(), house.name, "link"),
      ),
      context.me && house.author?.id === context.me.id && authorsPanel(house),
      section(
        "results-by-role",
        played > 0 && splitBar(wins.gangster / played, ["gangster", "sheriff"]),
        h("p", {}, t(played ? "house-results" : "no-house-results", wins)),
      ),
      section("report", reportView(report)),
    ],
  });
});
load(
  "report",
  () => call("GET /houses/{id}/report", { path }),
  (report) => store.send({ report }),
);
