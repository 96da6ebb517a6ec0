// A page's one state. An event changes it through a pure function, and the view then draws it.

import { redrawRequests } from "./actions.js";
import { Scope } from "./scope.js";
import { guardControlUnderTap } from "./taps.js";
import { byId, draw } from "./view.js";

/**
 * The `update` of a simple store, where an event is just the fields that have changed.
 * @template S
 * @param {S} state
 * @param {Partial<S>} changes
 * @returns {S}
 */
export const merge = (state, changes) => ({ ...state, ...changes });

/**
 * Holds a state of type `S`, which changes only by events of type `E`.
 * @template S, E
 */
export class Store {
  scope = new Scope();
  /** @type {((before: S, event: E) => unknown)[]} */
  #effects = [];
  /** @type {(() => void) | undefined} */
  #redraw;
  /** @type {E[]} */
  #queue = [];
  #update;

  /** @param {S} state @param {(state: S, event: E) => S} update */
  constructor(state, update) {
    this.state = state;
    this.#update = update;
  }

  /**
   * Updates the state, draws it, and runs the effects. An event that an effect sends waits until the present
   * one is done.
   * @param {E} event
   */
  send = (event) => {
    if (this.#queue.push(event) > 1) return;
    try {
      for (const next of this.#queue) {
        const before = this.state;
        this.state = this.#update(before, next);
        this.#redraw?.();
        for (const effect of this.#effects) effect(before, next);
      }
    } finally {
      this.#queue = [];
    }
  };

  /**
   * Calls `effect` after each event, with the state before it. Effects do all that is not drawing: requests,
   * sounds, changes of the address.
   * @param {(before: S, event: E) => unknown} effect
   * @param {Scope} [scope]
   */
  watch(effect, scope) {
    this.#effects.push(effect);
    scope?.onEnd(() => (this.#effects = this.#effects.filter((other) => other !== effect)));
  }

  /**
   * Draws the state from now until the scope ends.
   * @param {(state: S) => View} view
   * @param {Element} [root]
   */
  show(view, root = byId("main")) {
    const redraw = () => {
      draw(root, view(this.state));
      guardControlUnderTap();
    };
    this.#redraw = redraw;
    this.scope.listen(redrawRequests, "change", redraw);
    this.scope.onEnd(() => {
      this.#redraw = undefined;
      draw(root, null);
    });
    redraw();
  }
}

/**
 * A store whose events are the fields to change: `store.send({ count: 2 })`.
 * @template S
 * @param {S} state
 * @returns {Store<S, Partial<S>>}
 */
export const simpleStore = (state) => new Store(state, /** @type {typeof merge<S>} */ (merge));

/**
 * Shows a page that has no state of its own.
 * @param {() => View} view
 */
export const show = (view) => simpleStore({}).show(view);
