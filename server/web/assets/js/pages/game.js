// A game: for its players, its spectators, and as a replay. `#5` in the address is the fifth ply.

import { pathId, url } from "../context.js";
import { Follower } from "../game/follower.js";
import { Link } from "../link.js";
import { show } from "../page.js";

/** Browsers refuse to change the address many times a second. */
const ADDRESS_MS = 250;
let addressTimer = 0;

function stepToAddress() {
  const ply = /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : Infinity;
  follower.table?.replay.step(ply);
}

const follower = new Follower(new Link(), {
  reviews: true,
  onTable({ element, game }) {
    clearTimeout(addressTimer);
    show(element);
    if (game.id !== pathId()) history.pushState(null, "", url(`/games/${game.id}`));
    else if (location.hash) stepToAddress();
  },
  onStep({ replay }) {
    clearTimeout(addressTimer);
    const address = location.pathname + (replay.ply === null ? "" : `#${replay.ply}`);
    if (!replay.isTrying)
      addressTimer = window.setTimeout(() => history.replaceState(null, "", address), ADDRESS_MS);
  },
});
follower.follow(pathId());
addEventListener("popstate", () =>
  pathId() === follower.table?.game.id ? stepToAddress() : follower.follow(pathId()),
);
