// A teacher with a class, and pupils at tablets.

import { api, PASSWORD } from "./support.js";

export const TABLET = { viewport: { width: 800, height: 1100 }, hasTouch: true };

/** A new account at `path`. */
export const teacherAt = (visit, path, { name = "Teacher", ...options } = {}) =>
  visit(path, {
    ...options,
    prepare: (page) => api(page, "POST", "/accounts", { name, password: PASSWORD }),
  });

/** Returns the class, with its pupils' cards. */
export const makeClass = (teacher, pupils) => api(teacher, "POST", "/classes", { name: "4B", pupils });

/** A pupil who has signed in by their card, at `path`. */
export const pupilAt = (visit, { card }, path = "/", options = TABLET) =>
  visit(path, { ...options, prepare: (page) => api(page, "POST", "/sessions", { card }) });
