// The journey: its street at `/learn`, and one stop at `/learn/ID`. `/learn/next` is the reader's next stop.

import { setAddress } from "../core/address.js";
import { call, getHouse } from "../core/api.js";
import { pathId } from "../core/context.js";
import { mustLoad } from "../frame.js";
import { uploadSolvedSteps } from "../journey/carry-over.js";
import { showGameStop } from "../journey/game-stop.js";
import { showSteps } from "../journey/steps.js";
import { stopPath } from "../journey/stop.js";
import { showStreet } from "../journey/street.js";

/** @param {string} id */
async function showStop(id) {
  const visit = await mustLoad(() => call("GET /journey/stops/{id}", { path: { id } }));
  const { stop, steps } = visit;
  const houses = await mustLoad(() =>
    Promise.all([stop, ...steps].map(({ house_id }) => getHouse(house_id))),
  );
  // A reload must not skip to the stop after this one.
  setAddress(stopPath(stop));
  if (stop.game) showGameStop(visit, stop.game, houses[0]);
  else showSteps(visit, houses.slice(1));
}

await uploadSolvedSteps();
if (pathId()) await showStop(pathId());
else showStreet(await mustLoad(() => call("GET /journey")));
