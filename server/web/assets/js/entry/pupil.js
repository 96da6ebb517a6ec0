// How a pupil signs in: by the digits on their card, or by the class's code and a tap on their name.

import { act, errorText, load, requestRedraw } from "../core/actions.js";
import { go, setAddress } from "../core/address.js";
import { call, localRefusal, refusalCode } from "../core/api.js";
import { context, hasAccount } from "../core/context.js";
import { remembered } from "../core/storage.js";
import { h } from "../core/view.js";
import { t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { field, form } from "../parts/forms.js";
import { changeToken } from "./session.js";

const CLASS_CODE_DIGITS = 9;
const CARD_DIGITS = 12;

/**
 * The class whose code was last typed on this device, and when that lesson ends. The next child then only has
 * to tap a name.
 */
export const deviceClass = remembered(
  "class",
  /** @type {{code: string, name: string, until: number} | null} */ (null),
);

/**
 * The class whose names are on offer.
 * @type {(Schemas["OpenClass"] & {code: string}) | undefined}
 */
let offered;
/** The digits of a scanned link that wait for a press. */
let scanned = "";

export const digitsOf = (/** @type {string} */ typed) => typed.replace(/\D/g, "");

export const isForPupil = (/** @type {string} */ digits) =>
  [CLASS_CODE_DIGITS, CARD_DIGITS].includes(digits.length);

/** @param {Schemas["SignIn"]} body */
const signIn = (body) => changeToken("POST /sessions", { body }).then(() => go("/", "replace"));

/** @param {string} code */
async function offerNames(code) {
  offered = { ...(await call("POST /class-codes", { body: { code } })), code };
  deviceClass.set({ code, name: offered.name, until: Date.now() + offered.open_for_s * 1000 });
}

/**
 * Signs in by a card, or offers the names of the class that has this code.
 * @param {string} digits
 */
export async function usePupilDigits(digits) {
  if (!isForPupil(digits)) throw localRefusal("class-code-length");
  await (digits.length === CARD_DIGITS ? signIn({ card: digits }) : offerNames(digits));
}

/** A card's or a class's QR code leads to `/join#DIGITS`. */
function useScannedLink() {
  const digits = digitsOf(location.hash);
  if (location.pathname !== `${context.base}/join` || !isForPupil(digits)) return false;
  // The next child must not find the card in the browser's history.
  setAddress("/join");
  // A teacher who tries a card is not signed out without being asked.
  scanned = hasAccount() && digits.length === CARD_DIGITS ? digits : "";
  if (scanned) requestRedraw();
  else act("use-code", () => usePupilDigits(digits), { inPlace: true });
  return true;
}

/** A closed class's code counts as a wrong guess, so the device asks by itself only during the lesson. */
function offerNamesOfLesson() {
  const known = deviceClass.get();
  if (!known || known.until < Date.now() || context.me) return;
  const forgetLesson = (/** @type {unknown} */ error) => {
    if (refusalCode(error) !== "class_closed") throw error;
    deviceClass.set({ ...known, until: 0 });
  };
  load("class names", () => offerNames(known.code).catch(forgetLesson));
}

/** Call it once, on a page that shows `classNames`. */
export function startPupilEntry() {
  addEventListener("hashchange", useScannedLink);
  if (!useScannedLink()) offerNamesOfLesson();
}

/** @param {string} code @param {Schemas["NamedPupil"]} pupil */
const nameButton = (code, { id, name }) =>
  h(
    "li",
    { key: id },
    // These buttons share one action, so a second child's tap cannot overtake the first.
    button("tap-your-name", () => signIn({ class_code: code, pupil_id: id }), { words: h("bdi", {}, name) }),
  );

/** The names of an open class. Otherwise, on a device that remembers a class, a button that asks for them. */
export function classNames() {
  if (offered) {
    const { code, name, pupils } = offered;
    const byName = [...pupils].sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
    const buttons = byName.map((pupil) => nameButton(code, pupil));
    return h(
      "section",
      { class: "stack tight" },
      h("h2", {}, t("tap-your-name", { name })),
      h("ul", { class: "names" }, buttons),
    );
  }
  const known = deviceClass.get();
  if (!known || hasAccount()) return false;
  const ask = () => act("class names", () => offerNames(known.code), { inPlace: true });
  return h(
    "div",
    { class: "stack tight" },
    button("my-class-is", ask, { style: "primary", words: t("my-class-is", { name: known.name }) }),
    h("p", { class: "refusal", role: "alert" }, errorText("class names")),
  );
}

/**
 * The form in which digits are typed.
 * @param {(digits: string) => unknown} send
 * @param {{given?: string, hasFocus?: boolean, style?: string}} options
 */
export function codeForm(send, { given = "", hasFocus = false, style = "" } = {}) {
  const input = h("input", {
    // A new key empties the field once its code has brought the names.
    key: scanned || offered?.code,
    name: "code",
    class: "digits",
    value: scanned || given,
    required: true,
    inputmode: "numeric",
    autocomplete: "off",
    enterkeyhint: "go",
    drawn: (element, isNew) => isNew && hasFocus && !scanned && !offered && element.focus(),
  });
  const sendDigits = (/** @type {{code?: string}} */ { code = "" }) => send(digitsOf(code));
  return form("use-code", sendDigits, field("code", input), { style });
}
