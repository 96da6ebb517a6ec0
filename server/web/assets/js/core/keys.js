// Reads key presses in a way that works on any keyboard layout.

/**
 * Whether a key press is meant for a field, a dialog or the browser, and not for the board.
 * @param {KeyboardEvent} event
 */
export const isTyping = (event) => event.ctrlKey || event.metaKey || event.altKey || isInField(event);

/** @param {KeyboardEvent} event */
export const isInField = ({ target }) =>
  target instanceof Element &&
  target.closest("input:not([type=checkbox]), textarea, select, dialog") !== null;

/**
 * The digit on a key, also where the top row types `é` or `٣`.
 * @param {KeyboardEvent} event
 */
export const digitOf = ({ key, code }) => (/^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1]);

/**
 * The Latin letter on a key, in lower case, also where it types another script.
 * @param {KeyboardEvent} event
 */
export const letterOf = ({ key, code }) =>
  (/^[a-z]$/i.test(key) ? key : /^Key([A-Z])$/.exec(code)?.[1])?.toLowerCase();
