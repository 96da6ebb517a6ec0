// All the boards of a tournament's round.

import "../frame.js";
import { showScreen } from "../wall/screen.js";

await showScreen("wall");
