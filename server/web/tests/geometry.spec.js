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
  const modules = ["board/plan", "board/furnishing", "board/runners", "roles", "board/geometry"];
  const [{ Plan }, { Furnishing, distanceToLabel }, { Runners }, { crossings, ROLES }, { cross, distance }] =
    await Promise.all(modules.map((name) => import(`${root}/${name}.js`)));
  const [plan, faults] = [new Plan(house, 360, 340, { numbered: true, stretched: true }), []];
  const names = new Map(house.rooms.map((room) => [room.id, room.name ?? room.id]));
  const furnishing = new Furnishing(plan, names, false);
  const runners = new Runners(furnishing);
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
      const tokens = runners.spots(made);
      if (distance(tokens[0].at, tokens[1].at) < tokens[0].room + tokens[1].room)
        faults.push(`tokens overlap after ${moves}`);
      tokens.forEach((token, index) => {
        if (!plan.isIn(token.at, at[index])) faults.push(`a token is astray after ${moves}`);
        const label = at[index] !== "outside" && furnishing.room(at[index], at[0] === at[1] ? 2 : 1).label;
        if (label && distanceToLabel(token.at, label) < token.room - 0.01)
          faults.push(`a token hides a name after ${moves}`);
        const others = plan.walls.filter((wall) => moves.indexOf(wall.id) % 2 !== index);
        const isThrough = (way, wall) =>
          way.some((point, n) => n > 0 && cross(way[n - 1], point, wall.from, wall.to));
        for (const way of runners.trail(made, ROLES[index], token.at))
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
