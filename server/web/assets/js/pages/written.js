// The server has written the whole page. Only the header's controls are needed.

import "../frame.js";
