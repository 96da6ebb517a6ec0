// The one script of each page in `rare-pages/`, which are for teachers, organisers, moderators and authors.
// They have a bundle of their own, so that somebody who only plays never downloads them.

import { context } from "./core/context.js";
import { dropFirstAnswers } from "./core/first-answers.js";

await import(`./rare-pages/${context.page}.js`);
// The timer lets the loads that the page has just begun take their answers first.
setTimeout(dropFirstAnswers);
