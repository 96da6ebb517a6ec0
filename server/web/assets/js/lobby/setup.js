// The one dialog that starts a game: against anybody, a friend, one chosen player or the computer.

import { act, dropWork, isPending } from "../core/actions.js";
import { go, setAddress } from "../core/address.js";
import { getHouse, getPosition, Refusal } from "../core/api.js";
import { addressQuery, context, isPupil, wallsInAddress } from "../core/context.js";
import { pageLink } from "../core/link.js";
import { notify } from "../core/notices.js";
import { remembered } from "../core/storage.js";
import { simpleStore } from "../core/store.js";
import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { openDialog } from "../parts/dialog.js";
import { form, nameField } from "../parts/forms.js";
import { closedHouseText, getHouseChoices } from "../parts/houses.js";
import { moverOf } from "../roles.js";
import { ANY_HOUSE, fromStored, isSearch, needsHeadStart, searchOf, termsOf, toStored } from "./choices.js";
import { typedClock } from "./clocks.js";
import { SIZES } from "./fields.js";
import { askToPlay } from "./lobbies.js";
import { computerFields, isUnlisted, personFields } from "./setup-fields.js";
import { startSearch, stopWaiting, waitStore } from "./wait.js";
import { openWait } from "./wait-strip.js";

/** @typedef {import("./choices.js").Setup} Setup */
/** @typedef {import("./choices.js").Opponent} Opponent */

/** @type {Opponent[]} */
const OPPONENTS = ["anybody", "friend", "challenge", "computer"];

/**
 * The choices that were last sent. A challenge shares those of an invitation.
 * @param {Opponent} opponent
 */
const lastChoices = (opponent) =>
  remembered(
    opponent === "anybody" || opponent === "computer" ? `setup-${opponent}` : "setup",
    /** @type {Record<string, string>} */ ({}),
  );

/** The message on the dialog's button, and the name of its action. @param {Opponent} opponent */
const goKey = (opponent) => `setup-${opponent}-go`;

/**
 * All the fields. Those that the reader has not touched follow from the opponent, and from the others.
 * @param {Partial<Setup> & {opponent: Opponent}} touched
 * @param {import("./setup-fields.js").Occasion} occasion
 * @returns {Setup}
 */
function setupOf(touched, { houses, position, mayBeRated, isWaiting }) {
  const { opponent } = touched;
  const usual = fromStored(opponent, {});
  const setup = { ...fromStored(opponent, lastChoices(opponent).get()), audience: "", ...touched };
  if (isPupil() && opponent === "anybody") {
    Object.assign(setup, { house: ANY_HOUSE, role: usual.role, days: usual.days, audience: "anybody" });
  }
  const isKnownHouse = houses.has(setup.house) || SIZES.includes(setup.house);
  if (!isKnownHouse) setup.house = usual.house;
  // A house that the reader has just chosen must not give way to the fresh one of a remembered rated duel.
  if (touched.house && isKnownHouse && !touched.rating) setup.rating = "maybe";
  if (!mayBeRated) setup.rating = "no";
  if (opponent === "computer" && isWaiting) Object.assign(setup, typedClock(undefined));
  setup.headStart = !position && (touched.headStart ?? (setup.headStart || needsHeadStart(setup)));
  const hasSecretHouse = setup.rating !== "yes" && isUnlisted(houses.get(setup.house));
  setup.audience ||= opponent === "friend" || hasSecretHouse ? "link" : "anybody";
  return setup;
}

/**
 * Asks for a game against the computer. A very small house has no head start, which is no reason to refuse
 * somebody who has not asked for one.
 * @param {Link} link
 * @param {ClientMessage & {type: "play_computer"}} request
 * @param {boolean} wantsHeadStart
 * @param {string} [name]
 */
const askComputer = (link, request, wantsHeadStart, name) =>
  askToPlay(link, request, name).catch((error) => {
    if (wantsHeadStart || error.problem?.details?.why !== "no_head_start") throw error;
    return askToPlay(link, { ...request, head_start: false });
  });

/** @param {ServerMessage} answer */
async function goToAnswer(answer) {
  if (answer.type === "lobby_created" && answer.already_open) {
    throw new Refusal({ code: "already_open", message: "" }, t("challenge-already-open"));
  }
  if (answer.type === "lobby_created") await go(`/lobbies/${answer.lobby_id}`);
  if (answer.type === "snapshot") await go(`/games/${answer.game.id}`);
}

/**
 * Opens the dialog, and leads to the game, the lobby or the wait that the reader makes with it.
 * @param {Link} link
 * @param {"anybody" | "friend" | "computer" | Player} against
 *   A player to challenge, or the kind of opponent. The reader can change between the first two kinds.
 * @param {House} [first] The house that is chosen to begin with.
 * @param {number[]} opening Legal moves in `first`, to play on from.
 */
export async function setUpGame(link, against, first, opening = []) {
  if (first && closedHouseText(first)) return notify(closedHouseText(first));
  const rival = typeof against === "string" ? undefined : against;
  const isComputer = against === "computer";
  const position = first && opening.length ? { house: first, moves: opening } : undefined;
  const houses = await getHouseChoices(first);
  const store = simpleStore(
    /** @type {Partial<Setup> & {opponent: Opponent}} */ ({
      opponent: rival ? "challenge" : against,
      ...(first && { house: first.id }),
      ...(position && { role: moverOf(opening.length) }),
    }),
  );
  const occasion = {
    houses,
    position,
    mayBeRated: !isComputer && !position && !!context.me?.rating && (!rival || !!rival.rating),
    isWaiting: !!waitStore.state.wait,
    name: nameField(),
    change: store.send,
  };

  /** @param {{name?: string}} values @param {(value: string) => void} close */
  async function send({ name }, close) {
    const setup = setupOf(store.state, occasion);
    lastChoices(setup.opponent).set(toStored(setup));
    const terms = termsOf(setup, opening);
    if (isSearch(setup)) {
      await startSearch(searchOf(setup), name);
      close("searching");
    } else if (isComputer) {
      const level = Number(setup.level);
      const wantsHeadStart = store.state.headStart ?? !needsHeadStart(setup);
      await goToAnswer(
        await askComputer(link, { type: "play_computer", level, ...terms }, wantsHeadStart, name),
      );
    } else {
      if (setup.opponent === "anybody") await stopWaiting();
      await goToAnswer(
        await askToPlay(link, { type: "create_lobby", ...terms, opponent_id: rival?.id }, name),
      );
    }
  }

  for (const opponent of OPPONENTS) dropWork(goKey(opponent));
  const title = rival
    ? t("challenge-player", { name: playerName(rival) })
    : t(isComputer ? "setup-computer" : "setup-person");
  const outcome = await openDialog(title, store, (touched, close) =>
    form(
      goKey(touched.opponent),
      (values) => send(values, close),
      (isComputer ? computerFields : personFields)(setupOf(touched, occasion), occasion),
      { beside: button("cancel", () => close()) },
    ),
  );
  if (outcome === "searching") await openWait();
  // The dialog was closed while the game waited for a fresh house. Closing the socket calls that game off.
  else if (OPPONENTS.map(goKey).some(isPending)) link.reconnect();
}

/**
 * Starts a game against the computer without the dialog, which will offer that level next time.
 * @param {Pick<Setup, "level" | "house" | "role">} choices
 * @param {Game} like The game whose clock and audience the new one has.
 */
export async function playComputerAtOnce(choices, like) {
  const clock = waitStore.state.wait ? undefined : (like.time_control ?? undefined);
  const audience = like.private ? "link" : "anybody";
  const setup = { ...fromStored("computer", {}), ...typedClock(clock), ...choices, audience };
  const terms = termsOf({ ...setup, headStart: needsHeadStart(setup) }, []);
  const stored = lastChoices("computer");
  stored.set({ ...stored.get(), level: setup.level });
  await goToAnswer(
    await askComputer(pageLink(), { type: "play_computer", level: Number(setup.level), ...terms }, false),
  );
}

export const playPerson = () => setUpGame(pageLink(), "anybody");

export const playComputer = () => setUpGame(pageLink(), "computer");

/**
 * Opens the dialog if the address asks for it, as `/?play=computer&house=farm&opening=1,4` does. `play` may
 * also be `friend` or `anybody`.
 */
export function openFromAddress() {
  const query = addressQuery();
  const against = query.get("play");
  if (against !== "anybody" && against !== "friend" && against !== "computer") return;
  const houseId = query.get("house");
  const opening = wallsInAddress("opening");
  setAddress("/");
  act(against === "computer" ? "setup-computer" : "setup-person", async () => {
    const house = houseId ? await getHouse(houseId) : undefined;
    // The board does not check the moves that it is given, so the server checks them first.
    if (house && opening.length) await getPosition(house, opening);
    await setUpGame(pageLink(), against, house, house && opening);
  });
}
