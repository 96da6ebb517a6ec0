// The one script of every page. The bundle holds all of `pages/`, and runs only the page that is named.

import { context } from "./core/context.js";
import { dropFirstAnswers } from "./core/first-answers.js";

await import(`./pages/${context.page}.js`);
// The timer lets the loads that the page has just begun take their answers first.
setTimeout(dropFirstAnswers);
