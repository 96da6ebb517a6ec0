// The draft as the server reads it: its plan and report, or its faults.

import { call, Refusal } from "../api.js";
import { Board } from "../board/board.js";
import { el, fill } from "../dom.js";
import { reportView } from "../parts/figures.js";
import { remarkText, sizeText, t } from "../words.js";

const CHECK_MS = 120;
/** A report costs a search, so it waits for the hand to rest. */
const REPORT_MS = 700;

export class Preview {
  #plan = el("div", { class: "plan" });
  #remarks = el("div", { class: "stack tight", role: "status" });
  #report = el("div");
  element = el("div", { class: "stack" }, this.#remarks, this.#plan, this.#report);
  #text = "";
  #timer = 0;

  /** @param {(house: House | undefined, faults: Remark[]) => void} onRead */
  constructor(onRead) {
    this.onRead = onRead;
  }

  /** @param {string} text */
  show(text) {
    this.#text = text;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#check(text), CHECK_MS);
  }

  /** @param {string} text */
  async #check(text) {
    /** @type {House | Refusal} */
    const house = await call("POST", "/houses/check", text).catch((error) => error);
    if (text !== this.#text) return;
    fill(this.#report);
    this.#plan.classList.toggle("stale", house instanceof Refusal);
    if (house instanceof Refusal) {
      const faults = /** @type {Remark[]} */ (house.problem.details?.faults ?? []);
      const isBlank = faults[0]?.code === "no_rooms";
      if (isBlank) fill(this.#plan);
      const sentences = faults.length ? faults.map(remarkText) : [house.message];
      fill(
        this.#remarks,
        isBlank
          ? el("p", { class: "soft" }, t("editor-blank"))
          : sentences.map((words) => el("p", { class: "refusal" }, words)),
      );
      return this.onRead(undefined, faults);
    }
    const notices = (house.notices ?? []).map((notice) => el("p", { class: "warning" }, remarkText(notice)));
    fill(this.#remarks, el("p", { class: "soft" }, sizeText(house)), notices);
    fill(this.#plan, new Board(house).element);
    this.#timer = window.setTimeout(
      () => fill(this.#report, reportView(call("POST", "/houses/report", text))),
      REPORT_MS,
    );
    this.onRead(house, []);
  }
}
