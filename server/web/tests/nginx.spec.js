// The configuration in the hosting manual, under a real nginx.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { CLASSIC, expect, hint, playMoves, seat, test } from "./support.js";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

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
    const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
      .map((kind) => `${kind}_temp_path ${kind};`)
      .join(" ");
    const config = join(server.folder, "nginx.conf");
    writeFileSync(
      config,
      `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${folders} server { listen 127.0.0.1:${port}; ${location} } }`,
    );
    const nginx = spawn("nginx", ["-p", server.folder, "-c", config, "-e", "stderr"], { stdio: "inherit" });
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
      const answer = await request.post(`${site}/api/v1/records`, { data: Buffer.alloc(384 * 1024, "x") });
      expect(answer.status()).not.toBe(413);
      expect(answer.headers()["content-type"]).toContain("json");
    } finally {
      nginx.kill();
    }
  });
}
