// Pages that stay open while their server stands still, is away for long, or goes back to a backup.

import { join } from "node:path";
import { crossed, expect, hint, listening, playMoves, seat, status, test } from "./support.js";

test("a page opens no socket while the server is away, and is back as soon as it answers", async ({
  visit,
  server,
}) => {
  const wire = listening();
  const pages = await seat(visit, { clock: "10+5" }, [{ prepare: wire.prepare }]);
  await playMoves(pages, [1, 4]);
  await expect(crossed(pages[0])).toHaveCount(2);
  const opened = wire.sockets.length;
  await server.kill();
  for (let tries = 0; tries < 3; tries++)
    await pages[0].waitForEvent("requestfailed", (request) => request.url().includes("/api/v1/ws"));
  expect(wire.sockets).toHaveLength(opened);

  await server.start();
  await playMoves(pages, [8]);
  await expect(status(pages[1])).toHaveText("Your turn");
  expect(wire.sockets).toHaveLength(opened + 1);
});

test("after a restore, open pages show the game as it is stored, or say that there is none", async ({
  visit,
  server,
}) => {
  const pages = await seat(visit);
  await playMoves(pages, [1, 4]);
  await expect(crossed(pages[0])).toHaveCount(2);
  const backup = join(server.folder, "earlier.db");
  server.operate("backup", backup);
  await playMoves(pages, [8, 5, 13]);
  await expect(crossed(pages[1])).toHaveCount(5);
  const [later] = await seat(visit);

  await server.kill();
  server.operate("restore", backup);
  await server.start();
  for (const page of pages) {
    await expect(crossed(page)).toHaveCount(2);
    await expect(hint(page)).toContainText("restored from a backup");
  }
  await playMoves(pages, [5]);
  await expect(crossed(pages[1])).toHaveCount(3);
  await expect(later.locator("main")).toContainText("no such game");
});

test("the clocks stand still while the server is away", async ({ visit, server }) => {
  const pages = await seat(visit, { clock: "10+5" });
  await playMoves(pages, [1, 4]);
  await expect(crossed(pages[0])).toHaveCount(2);
  const clocks = () => pages[0].locator(".clock").allTextContents();
  const nextTry = () => pages[0].waitForEvent("requestfailed", (it) => it.url().includes("/api/v1/ws"));
  await server.kill();
  await nextTry();
  await nextTry();
  const stopped = await clocks();
  // These tries take over two seconds, in which a running clock would change.
  for (let tries = 0; tries < 3; tries++) await nextTry();
  expect(await clocks()).toEqual(stopped);

  await server.start();
  await expect(pages[0].getByRole("alert")).toBeHidden();
  const resumed = await clocks();
  await expect.poll(clocks).not.toEqual(resumed);
});
