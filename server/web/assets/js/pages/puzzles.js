// Puzzles: one after another, today's, as many as fit into three minutes, or those from one's own games.

import { pathId } from "../core/context.js";
import { openMissedWins } from "../puzzles/missed-wins.js";
import { openRun } from "../puzzles/run.js";
import { tellServerOfClock } from "../puzzles/today.js";
import { openTraining } from "../puzzles/training.js";

tellServerOfClock();
if (pathId() === "run") await openRun();
else if (pathId() === "mine") await openMissedWins();
else await openTraining();
