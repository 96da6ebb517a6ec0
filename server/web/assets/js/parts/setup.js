// The dialog that sets up a game against a friend, anybody, or the computer.

import { builtinHouses, get } from "../api.js";
import { Board } from "../board/board.js";
import { emblem } from "../board/runners.js";
import { context, go, ROLES, remembered } from "../context.js";
import { el, fill } from "../dom.js";
import { clockText, t } from "../words.js";
import { openDialog } from "./dialog.js";
import { button, checkbox, choices, field, form, nameField, select, submit, valuesOf } from "./forms.js";
import { houseQueueStatus } from "./house-queue.js";

/** Seconds to start with, and the increment. */
export const CLOCKS = [
  { initial_s: 60, increment_s: 1 },
  { initial_s: 180, increment_s: 2 },
  { initial_s: 300, increment_s: 3 },
  { initial_s: 600, increment_s: 5 },
];
const SIZES = ["small", "medium", "large"];
const last = remembered(
  "setup",
  /** @type {Record<string, string>} */ ({ house: "cottage", role: "random", clock: "", level: "2" }),
);

/** The houses to choose from: `first`, the built-in ones, and the reader's own. @param {House} [first] */
export async function knownHouses(first) {
  /** @type {House[]} */
  const own = context.me ? (await get("/houses", { author: context.me.id, limit: "100" })).items : [];
  const all = [...(first ? [first] : []), ...(await builtinHouses()), ...own];
  return new Map(all.map((house) => [house.id, house]));
}

/** @param {Iterable<House>} houses */
export const houseOptions = (houses) =>
  [...houses].map((house) => [
    house.id,
    `${house.name} · ${t("count-walls", { count: house.walls.length })}`,
  ]);

/**
 * @param {import("../link.js").Link} link
 * @param {"friend" | "open" | "computer"} opponent
 * @param {House} [house]
 */
export async function setUpGame(link, opponent, house) {
  const houses = await knownHouses(house);
  /** @type {Record<string, string>} */
  const start = { ...last.get(), ...(house && { house: house.id }) };
  const preview = el("div", { class: "preview" });
  const houseField = field(
    "house",
    select(
      "house",
      [...houseOptions(houses.values()), ...SIZES.map((size) => [size, t(`size-${size}`)])],
      start.house,
    ),
  );
  const levels = [1, 2, 3, 4, 5, 6].map((level) => [String(level), `${level} · ${t(`level-${level}`)}`]);
  /** @type {[string, ...import("../dom.js").Child[]][]} */
  const roles = [["random", t("role-random")]];
  for (const role of ROLES) roles.push([role, emblem(role), t(`role-${role}`)]);
  /** @type {[string, string][]} */
  const clocks = [null, ...CLOCKS].map((clock, index) => [clock ? String(index - 1) : "", clockText(clock)]);
  const queue = houseQueueStatus(link);
  const fields = [
    el("div", { class: "house-choice" }, houseField, preview),
    opponent === "computer" && field("level", select("level", levels, start.level)),
    choices("role", "your-role", roles, start.role),
    choices("clock", "clock", clocks, start.clock),
    checkbox("duel", "duel-choice"),
    opponent !== "computer" && context.me?.rating && checkbox("rated", "rated-choice"),
    nameField(),
    queue,
  ];

  const send = async (/** @type {Record<string, string>} */ values) => {
    await link.asPlayer(values.name);
    last.set({ ...last.get(), ...values, name: "" });
    const terms = /** @type {Terms} */ ({
      [SIZES.includes(values.house) ? "fresh_house" : "house_id"]: values.house,
      role: values.role,
      clock: values.clock ? CLOCKS[Number(values.clock)] : null,
      private: opponent === "friend",
      duel: "duel" in values,
      rated: "rated" in values,
    });
    const answer = await link.ask(
      opponent === "computer"
        ? { type: "play_computer", level: Number(values.level), ...terms }
        : { type: "create_lobby", ...terms },
    );
    if (answer.type === "lobby_created") go(`/lobbies/${answer.lobby_id}`);
    if (answer.type === "snapshot") go(`/games/${answer.game.id}`);
  };
  const element = form(send, fields, [
    submit(`setup-${opponent}-go`),
    button("cancel", () => dialog.close()),
  ]);
  const refresh = () => {
    const values = valuesOf(element);
    const chosen = "rated" in values ? undefined : houses.get(values.house);
    houseField.hidden = "rated" in values;
    fill(
      preview,
      chosen ? new Board(chosen, { small: true }).element : el("p", { class: "soft" }, t("fresh-house-note")),
    );
  };
  element.addEventListener("change", refresh);
  refresh();
  const dialog = openDialog(t(`setup-${opponent}`), element);
  // A game that waits for its house is called off when its socket closes.
  dialog.addEventListener("close", () => queue.hasChildNodes() && link.reconnect());
}
