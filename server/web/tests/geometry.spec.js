import { expect, PHONE, test } from "./support.js";

const AWKWARD = [
  "AAAAA\nABBBA\nABCBA\nABBBA\nAAAAA",
  "A...B\nA...B\nAAACB",
  "AA..BB\nAC..DB\nAA..BB",
  "ABBBBBBB\nAAAAAAAC",
];

/** In the page: plays seeded games on a bare board, and lists what is drawn in the wrong place. */
async function misplacements(house) {
  const root = `${JSON.parse(document.body.dataset.context).assets}/js/board`;
  const [{ Plan }, { Runners }, { crossings }, { cross, distance }] = await Promise.all(
    ["plan", "runners", "routes", "geometry"].map((name) => import(`${root}/${name}.js`)),
  );
  const [plan, faults] = [new Plan(house, 360, 340, true), []];
  const runners = new Runners(plan);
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
      runners.show(made);
      const tokens = runners.tokens
        .map((token) => new DOMMatrix(token.style.transform))
        .map(({ a, e, f }) => ({ at: [e, f], radius: a * 10 }));
      if (!tokens.every((token, index) => plan.isIn(token.at, at[index])))
        faults.push(`a token is astray after ${moves}`);
      if (distance(tokens[0].at, tokens[1].at) < tokens[0].radius + tokens[1].radius)
        faults.push(`tokens overlap after ${moves}`);
      checked++;
    }
    runners.trails.forEach((trail, index) => {
      const numbers = trail.getAttribute("d").match(/-?[\d.]+/g) ?? [];
      const points = Array.from({ length: numbers.length / 2 }, (_, n) => [
        Number(numbers[2 * n]),
        Number(numbers[2 * n + 1]),
      ]);
      const others = plan.walls.filter((wall) => moves.indexOf(wall.id) % 2 !== index);
      const through = others.filter((wall) =>
        points.some((point, n) => n > 0 && cross(points[n - 1], point, wall.from, wall.to)),
      );
      if (through.length) faults.push(`a trail goes through wall ${through[0].id} after ${moves}`);
    });
  }
  return { faults, checked };
}

test("tokens stay in their rooms and apart, and trails cross only their own walls", async ({ visit }) => {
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
