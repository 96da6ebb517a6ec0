// The script of a game or a study that another site frames. It has a bundle of its own, with none of the
// site's header, inbox or engine.

import { context } from "./core/context.js";
import { showGame } from "./embed/game.js";
import { showStudy } from "./embed/study.js";

if (context.page === "game") showGame();
else showStudy();
