// Saves the reader's own study as it changes.
//
// A change is first stored in the browser as a draft, which stays there until the server has the change. So the
// next tab that opens the study sends whatever a closed one could not. If the study has been changed elsewhere,
// the two are merged.

import { isTemporary, readWithRetries } from "../core/actions.js";
import { call, Refusal, refusalCode } from "../core/api.js";
import { Scope } from "../core/scope.js";
import { remembered } from "../core/storage.js";
import { positionsOf, treeOf } from "../replay/tree.js";
import { mergeTrees, treeKey } from "./merge.js";

/** @typedef {{title: string, positions: StudyPosition[]}} Content */
/**
 * `base` is what the server had at `version`, and `mine` what the tab has made of it.
 * @typedef {{studyId: string, tab: number, version: number, base: Content, mine: Content}} Draft
 */

/** While somebody types, their study is sent about this often. */
const SAVE_MS = 800;

const drafts = remembered("study drafts", /** @type {Draft[]} */ ([]));

/** @param {Content} content */
const contentKey = ({ title, positions }) => `${title}\n${treeKey(treeOf(positions))}`;

export class Saver {
  #tab = Math.random();
  #timer = new Scope();
  #isWaiting = false;
  #isBusy = false;
  /**
   * What has been sent since the last answer. The server may have stored any of it, and its answer been lost.
   * @type {Content[]}
   */
  #unanswered = [];
  /** The latest that is known of the server's study. */
  #known;
  /** The key of the board's content when it last had nothing to send. */
  #savedKey;
  #store;

  /**
   * @param {import("./state.js").DeskStore} store It shows `study`.
   * @param {Study} study
   */
  constructor(store, study) {
    this.#store = store;
    this.#known = study;
    this.#savedKey = contentKey(study);
    store.watch((before) => {
      const { replay, title } = store.state;
      if (replay.tree !== before.replay.tree || title !== before.title) this.#onChange();
    });
    // A page that is being left may get no later chance to send.
    store.scope.listen(document, "visibilitychange", () => this.#sync());
    store.scope.listen(window, "focus", () => this.#sync());
    store.scope.listen(window, "online", () => this.#sync());
    this.#adoptDrafts();
  }

  /** @returns {Content} */
  #content() {
    const { title, replay } = this.#store.state;
    return { title: title.trim() || this.#known.title, positions: positionsOf(replay.tree) };
  }

  /** A change that has been undone must still be sent if the server may have stored it. */
  #isSaved() {
    return !this.#unanswered.length && contentKey(this.#content()) === this.#savedKey;
  }

  /** Takes over what other tabs have left unsent. */
  #adoptDrafts() {
    const found = drafts.get().filter(({ studyId }) => studyId === this.#known.id);
    for (const { version, base, mine } of found) {
      this.#merge(version > this.#known.version ? this.#known : base, mine);
    }
    const tabs = found.map(({ tab }) => tab);
    if (found.length) drafts.set(drafts.get().filter(({ tab }) => !tabs.includes(tab)));
  }

  /**
   * Adds to the board the changes that lead from `base` to `other`.
   * @param {Content} base
   * @param {Content} other
   */
  #merge(base, other) {
    const { title, replay } = this.#store.state;
    this.#store.send({
      type: "merged",
      title: title.trim() === base.title ? other.title : title,
      tree: mergeTrees(treeOf(base.positions), replay.tree, treeOf(other.positions)),
    });
  }

  #onChange() {
    this.#report(this.#store.state.saving.problem);
    if (this.#isWaiting || this.#isSaved()) return;
    this.#isWaiting = true;
    this.#timer.after(SAVE_MS, () => this.#sync());
  }

  /**
   * Stores the draft or removes it, and tells the page how things stand.
   * @param {string} problem
   */
  #report(problem) {
    const isSaved = this.#isSaved();
    const { id: studyId, version, title, positions } = this.#known;
    const draft = { studyId, tab: this.#tab, version, base: { title, positions }, mine: this.#content() };
    const others = drafts.get().filter(({ tab }) => tab !== this.#tab);
    drafts.set(isSaved ? others : [...others, draft]);
    this.#store.send({ type: "set", changes: { saving: { isSaved, problem: isSaved ? "" : problem } } });
  }

  /** Sends the board if it has changed, and otherwise fetches what has been changed elsewhere. */
  async #sync() {
    this.#timer.end();
    this.#isWaiting = false;
    const hasWork = !this.#isSaved();
    if (this.#isBusy || (!hasWork && document.hidden)) return;
    this.#isBusy = true;
    const sentKey = contentKey(this.#content());
    let problem = "";
    try {
      await readWithRetries(
        () => (hasWork ? this.#send() : this.#fetch()),
        ({ message }) => this.#report(message),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem = error.message;
    } finally {
      this.#isBusy = false;
    }
    this.#report(problem);
    // What has been refused for good is not sent again until it has changed.
    if (!problem || contentKey(this.#content()) !== sentKey) this.#onChange();
  }

  async #send() {
    const { id, version } = this.#known;
    const content = this.#content();
    const key = contentKey(content);
    const earlier = this.#unanswered;
    this.#unanswered = [...earlier.filter((sent) => contentKey(sent) !== key), content];
    try {
      this.#known = await call("PUT /studies/{id}", { path: { id }, body: { version, ...content } });
      this.#savedKey = key;
      this.#unanswered = [];
    } catch (error) {
      if (refusalCode(error) === "stale_study") return this.#fetch();
      if (!isTemporary(error)) this.#unanswered = earlier;
      throw error;
    }
  }

  async #fetch() {
    const known = this.#known;
    const theirs = await call("GET /studies/{id}", { path: { id: known.id } });
    const key = contentKey(theirs);
    const own = this.#unanswered.find((sent) => contentKey(sent) === key);
    this.#unanswered = [];
    if (theirs.version === known.version && key === contentKey(known)) return;
    this.#known = theirs;
    this.#savedKey = key;
    // A version that has not grown means that the site has gone back to a backup. What that lacks was not deleted.
    this.#merge(theirs.version <= known.version ? theirs : (own ?? known), theirs);
    this.#onChange();
  }
}
