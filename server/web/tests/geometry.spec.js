import { expect, PHONE, test } from "./support.js";

const AWKWARD = [
  "AAAAA\nABBBA\nABCBA\nABBBA\nAAAAA",
  "A...B\nA...B\nAAACB",
  "AA..BB\nAC..DB\nAA..BB",
  "ABBBBBBB\nAAAAAAAC",
];

/** In the page: plays seeded games on a bare board, and lists what is drawn in the wrong place. */
async function misplacements(house) {
  const root = `${JSON.parse(document.body.dataset.context).assets}/js`;
  const modules = ["board/plan", "board/placement", "board/tokens", "roles", "board/geometry"];
  const [
    { Plan },
    { Placement, distanceToLabel },
    { Tokens },
    { crossings, ROLES },
    { segmentsCross, distance },
  ] = await Promise.all(modules.map((name) => import(`${root}/${name}.js`)));
  const [plan, faults] = [new Plan(house, 360, 340, { numbered: true, stretched: true }), []];
  const names = new Map(house.rooms.map((room) => [room.id, room.name ?? room.id]));
  const placement = new Placement(plan, names, false);
  const tokens = new Tokens(placement);
  let [seed, checked] = [1, 0];
  for (let game = 0; game < 6; game++) {
    const [moves, at] = [[], ["outside", "outside"]];
    for (;;) {
      const open = house.walls.filter(
        (wall) => !moves.includes(wall.id) && wall.between.includes(at[moves.length % 2]),
      );
      seed = (seed * 48271) % 2147483647;
      if (!open.length) break;
      moves.push(open[seed % open.length].id);
      const made = crossings(house, moves);
      at[(moves.length - 1) % 2] = made.at(-1).to;
      const spots = tokens.spots(made);
      if (distance(spots[0].at, spots[1].at) < spots[0].radius + spots[1].radius)
        faults.push(`tokens overlap after ${moves}`);
      spots.forEach((token, index) => {
        if (!plan.isIn(token.at, at[index])) faults.push(`a token is astray after ${moves}`);
        const label = at[index] !== "outside" && placement.inRoom(at[index], at[0] === at[1] ? 2 : 1).label;
        if (label && distanceToLabel(token.at, label) < token.radius - 0.01)
          faults.push(`a token hides a name after ${moves}`);
        const others = plan.walls.filter((wall) => moves.indexOf(wall.id) % 2 !== index);
        const isThrough = (way, wall) =>
          way.some((point, n) => n > 0 && segmentsCross(way[n - 1], point, wall.from, wall.to));
        for (const way of tokens.trail(made, ROLES[index], token.at))
          if (others.some((wall) => isThrough(way, wall)))
            faults.push(`a trail goes through a wall after ${moves}`);
      });
      checked++;
    }
  }
  return { faults, checked };
}

test("tokens stay in their rooms, apart and off the names, and trails cross only their own walls", async ({
  visit,
}) => {
  const page = await visit("/records", PHONE);
  const { items } = await (await page.request.get("/api/v1/houses?builtin=true")).json();
  for (const data of AWKWARD)
    items.push(await (await page.request.post("/api/v1/houses/check", { data })).json());
  for (const house of items) {
    const { faults, checked } = await page.evaluate(misplacements, house);
    expect.soft(faults, house.source).toEqual([]);
    expect(checked).toBeGreaterThan(6);
  }
});
