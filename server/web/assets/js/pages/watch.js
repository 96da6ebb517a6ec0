// A wall of live games.

import { Link } from "../link.js";
import { show, takeSeat } from "../page.js";
import { linkButton } from "../parts/forms.js";
import { gameWall, heading } from "../parts/lists.js";
import { t } from "../words.js";

const link = new Link();
const wall = gameWall("no-live-games");
show(heading(t("page-watch"), linkButton("page-tv", "/tv", "primary")), wall.element);
link.onOpen(() => link.send({ type: "watch_lobbies" }));
link.on("lobbies", ({ live }) => wall.show(live));
link.on("snapshot", ({ game }) => takeSeat(game));
