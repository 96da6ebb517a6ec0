// The class's screen, from the first name to the podium.

import "../frame.js";
import { showScreen } from "../wall/screen.js";

await showScreen("projector");
