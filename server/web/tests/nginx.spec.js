// The configuration in the hosting manual, under a real nginx.

import { readFileSync } from "node:fs";
import { freePort, startNginx } from "./nginx.js";
import { CLASSIC, expect, hint, playMoves, seat, test } from "./support.js";

for (const base of ["", "/catchme"]) {
  test(`a game is played behind nginx at ${base}/`, async ({ visit, server, request }) => {
    const port = await freePort();
    const site = `http://127.0.0.1:${port}${base}`;
    await server.kill();
    await server.start(["--public-url", site, "--trusted-proxy", "127.0.0.1"]);
    const manual = readFileSync(new URL("../../../docs/hosting.md", import.meta.url), "utf8");
    const location = manual
      .match(/location \/ \{[^}]+\}/)[0]
      .replace("location /", `location ${base}/`)
      .replace("http://127.0.0.1:8080", server.url);
    const nginx = startNginx(server.folder, `server { listen 127.0.0.1:${port}; ${location} }`);
    try {
      await expect(() => request.get(`${site}/healthz`, { failOnStatusCode: true })).toPass();
      const players = await seat(visit, { from: `${site}/` });
      await playMoves(players, CLASSIC);
      await expect(hint(players[1])).toHaveText(/escapes/);
      expect(players[1].url()).toContain(`${site}/games/`);
      expect(await players[1].context().cookies()).toMatchObject([
        { path: base || "/", httpOnly: true, sameSite: "Lax" },
      ]);
      const links = await players[1]
        .locator("a[href]")
        .evaluateAll((anchors) => anchors.map((anchor) => anchor.href));
      expect(links.filter((link) => !link.startsWith(`${site}/`))).toEqual([]);
      // The largest body that the server takes is a record, and nginx must let it through.
      const answer = await request.post(`${site}/api/v1/records`, { data: Buffer.alloc(640 * 1024, "x") });
      expect(answer.status()).not.toBe(413);
      expect(answer.headers()["content-type"]).toContain("json");
    } finally {
      nginx.kill();
    }
  });
}
