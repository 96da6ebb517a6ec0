// A game's chat.

import { call } from "../api.js";
import { context, roleIn } from "../context.js";
import { el, fill } from "../dom.js";
import { notify } from "../page.js";
import { playerName, t } from "../words.js";

export class Chat {
  #lines = el("div", { class: "lines", role: "log", tabindex: 0, "aria-label": t("chat") });
  #title = el("h2");
  /** @type {Map<string, Element>} */
  #shown = new Map();

  /** @param {import("../link.js").Link} link @param {string} gameId */
  constructor(link, gameId) {
    this.link = link;
    this.gameId = gameId;
    const input = el("input", {
      maxlength: 300,
      "aria-label": t("chat-prompt"),
      placeholder: t("chat-prompt"),
      enterkeyhint: "send",
    });
    const say = async (/** @type {Event} */ event) => {
      event.preventDefault();
      const text = input.value;
      if (!text.trim()) return;
      input.value = "";
      try {
        await link.asPlayer();
        await link.ask({ type: "chat", game_id: gameId, text });
      } catch (error) {
        input.value ||= text;
        throw error;
      }
    };
    const form = el(
      "form",
      { class: "row copyable", onsubmit: say },
      input,
      el("button", {}, t("chat-send")),
    );
    this.element = el(
      "section",
      { class: "chat stack tight", hidden: !context.chat },
      this.#title,
      this.#lines,
      form,
    );
  }

  /** Only adds and removes lines, so that a screen reader hears each once. @param {Game} game */
  show(game) {
    const isPlayer = roleIn(game) !== undefined;
    fill(this.#title, t(isPlayer ? "chat-players" : "chat-spectators"));
    const lines = game.chat ?? [];
    for (const [id, element] of this.#shown) {
      if (!lines.some((line) => line.id === id) && this.#shown.delete(id)) element.remove();
    }
    for (const line of lines.filter(({ id }) => !this.#shown.has(id))) {
      const name = playerName(line.author);
      const mute = el(
        "button",
        { class: "link", "aria-label": t("mute-player", { name }), onclick: () => this.#mute(line.author) },
        t("mute"),
      );
      const isAside = isPlayer && line.room === "spectators";
      const canMute = context.me && context.me.id !== line.author.id;
      const element = el(
        "p",
        {},
        el("b", {}, el("bdi", {}, name)),
        " ",
        isAside && [el("span", { class: "tag" }, t("spectator")), " "],
        el("bdi", {}, line.text),
        " ",
        canMute && mute,
      );
      this.#shown.set(line.id, this.#lines.appendChild(element));
      this.#lines.scrollTop = this.#lines.scrollHeight;
    }
  }

  /** @param {Player} author */
  async #mute(author) {
    await call("PUT", `/me/ignored/${author.id}`, { distance: "muted" });
    notify(t("muted", { name: playerName(author) }));
    this.link.send({ type: "watch", game_id: this.gameId });
  }
}
