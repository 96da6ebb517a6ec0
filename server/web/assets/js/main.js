// The one script of each page in `pages/`. Its bundle holds them all, and runs only the page that is named.

import { context } from "./core/context.js";
import { dropFirstAnswers } from "./core/first-answers.js";

await import(`./pages/${context.page}.js`);
// The timer lets the loads that the page has just begun take their answers first.
setTimeout(dropFirstAnswers);
