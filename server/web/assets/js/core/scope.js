// Listeners and timers that end together with whatever started them.

/** Collects listeners and timers, so that `end` can remove them all. */
export class Scope {
  /** @type {Set<() => void>} */
  #endings = new Set();

  /** @param {() => void} ending */
  onEnd(ending) {
    this.#endings.add(ending);
  }

  /**
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => unknown} listener
   */
  listen(target, type, listener) {
    target.addEventListener(type, listener);
    this.onEnd(() => target.removeEventListener(type, listener));
  }

  /** @param {number} ms @param {() => unknown} action */
  every(ms, action) {
    const timer = setInterval(action, ms);
    this.onEnd(() => clearInterval(timer));
  }

  /** @param {number} ms @param {() => unknown} action */
  after(ms, action) {
    const timer = setTimeout(action, ms);
    this.onEnd(() => clearTimeout(timer));
  }

  /**
   * Calls `listener` whenever the tab comes back from the background.
   * @param {() => unknown} listener
   */
  onVisible(listener) {
    this.listen(document, "visibilitychange", () => {
      if (!document.hidden) listener();
    });
  }

  /** Runs everything that was registered with `onEnd`. The scope can be used again afterwards. */
  end() {
    const endings = [...this.#endings];
    this.#endings.clear();
    for (const ending of endings) ending();
  }
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
