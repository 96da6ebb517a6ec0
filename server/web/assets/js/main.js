// The one script of every page. The bundle holds all of `pages/`, and runs only the page that is named.

import { context } from "./core/context.js";

await import(`./pages/${context.page}.js`);
