// Puzzles: one after another, today's, or as many as fit into three minutes.

import { pathId } from "../core/context.js";
import { openRun } from "../puzzles/run.js";
import { tellServerOfClock } from "../puzzles/today.js";
import { openTraining } from "../puzzles/training.js";

tellServerOfClock();
await (pathId() === "run" ? openRun() : openTraining());
