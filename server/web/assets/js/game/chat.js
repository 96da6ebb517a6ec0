// A game's chat.

import { act } from "../core/actions.js";
import { call } from "../core/api.js";
import { context } from "../core/context.js";
import { notify } from "../core/notices.js";
import { h } from "../core/view.js";
import { playerName, t } from "../core/words.js";
import { button } from "../parts/buttons.js";
import { reportButton } from "../parts/report.js";

/** Where the reader's language is in each of `context.phrases`. */
const languageIndex = Number(document.documentElement.lang === "ru");

/**
 * A ready-made phrase is shown in the reader's language.
 * @param {string} text
 */
const translatePhrase = (text) =>
  context.phrases.find((phrase) => phrase.includes(text))?.[languageIndex] ?? text;

/** @param {HTMLElement} log */
function scrollToNewLine(log) {
  const lines = String(log.childElementCount);
  if (log.dataset.lines !== lines) log.scrollTop = log.scrollHeight;
  log.dataset.lines = lines;
}

/**
 * @param {Link} link
 * @param {Game} game
 * @param {boolean} isPlayer
 */
export function chat(link, game, isPlayer) {
  // A pupil's name must not show outside their class.
  if (!context.chat || (context.me?.kind === "pupil" && !game.class_id)) return false;
  /** @param {Player} author */
  const mute = async (author) => {
    // `keep_block` is for an author who has been blocked in another tab since this line came.
    await call("PUT /me/ignored/{id}", {
      path: { id: author.id },
      query: { keep_block: true },
      body: { distance: "muted" },
    });
    notify(t("muted", { name: playerName(author) }));
    // The new snapshot has the chat without their lines.
    link.send({ type: "watch", game_id: game.id });
  };
  const line = (/** @type {ChatLine} */ { id, author, room, text }) => {
    const label = t("mute-player", { name: playerName(author) });
    return h(
      "p",
      { key: id },
      h("b", {}, h("bdi", {}, playerName(author))),
      " ",
      isPlayer && room === "spectators" && [h("span", { class: "tag" }, t("spectator")), " "],
      h("bdi", {}, translatePhrase(text)),
      " ",
      context.me &&
        context.me.id !== author.id &&
        button("mute", () => mute(author), { style: "link", label }),
      " ",
      context.me?.id !== author.id && reportButton("message", id, translatePhrase(text), "link"),
    );
  };
  /** @param {string} text */
  const send = async (text) => {
    await link.asPlayer();
    await link.ask({ type: "chat", game_id: game.id, text });
  };
  const phraseButton = (/** @type {string[]} */ phrase) =>
    button("chat-send", () => send(phrase[languageIndex]), { name: phrase[0], words: phrase[languageIndex] });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (/** @type {HTMLFormElement} */ (event.target).elements[0]);
    const text = input.value;
    const say = async () => {
      await send(text);
      // Whatever has been typed meanwhile is the start of the next line.
      if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
    };
    return text.trim() && act("chat", say);
  };
  const prompt = { "aria-label": t("chat-prompt"), placeholder: t("chat-prompt") };
  return h(
    "section",
    { class: "chat stack tight" },
    h("h2", {}, t(isPlayer ? "chat-players" : "chat-spectators")),
    context.children || game.class_id
      ? h(
          "div",
          { class: "phrases", role: "group", "aria-label": t("chat-prompt") },
          context.phrases.map(phraseButton),
        )
      : h(
          "form",
          // A new key empties the field. A player keeps a half-typed line in the next game, and a spectator
          // does not.
          { key: isPlayer ? "line" : `line ${game.id}`, class: "row copyable", onsubmit },
          h("input", { ...prompt, maxlength: 300, enterkeyhint: "send", autocomplete: "off" }),
          h("button", {}, t("chat-send")),
        ),
    h(
      "div",
      {
        key: game.id,
        class: "lines",
        role: "log",
        tabindex: 0,
        "aria-label": t("chat"),
        drawn: scrollToNewLine,
      },
      game.chat?.map(line),
    ),
  );
}
