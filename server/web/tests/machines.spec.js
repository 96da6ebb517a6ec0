// The configuration for several machines, with a real broker, core, gateways and nginx.

import { execFileSync, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { BINARY } from "../tools/server.js";
import { freePort, startNginx } from "./nginx.js";
import {
  test as base,
  CLASSIC,
  crossed,
  expect,
  hint,
  listening,
  playMoves,
  seat,
  status,
} from "./support.js";

/** The first group of the first line that matches. @param {import("node:stream").Readable} output @param {RegExp} pattern */
const said = (output, pattern) =>
  new Promise((resolve, reject) =>
    createInterface(output)
      .on("line", (line) => pattern.test(line) && resolve(line.match(pattern)[1]))
      .on("close", () => reject(new Error(`it ended before ${pattern}`))),
  );

/**
 * The first code block of that language in docs/machines.md, with each key of `changes` replaced by its
 * value.
 * @param {string} language
 * @param {Record<string, string>} changes
 */
function configuration(language, changes) {
  const page = readFileSync(new URL("../../../docs/machines.md", import.meta.url), "utf8");
  let text = page.split(`\`\`\`${language}\n`)[1].split("```")[0];
  for (const [theirs, ours] of Object.entries(changes)) {
    expect(text).toContain(theirs);
    text = text.replaceAll(theirs, ours);
  }
  return text;
}

/** Writes a self-signed certificate and its key into the folder. @param {string} folder */
function certify(folder) {
  const words = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1
    -addext basicConstraints=CA:false -addext subjectAltName=IP:127.0.0.1
    -keyout privkey.pem -out fullchain.pem`;
  execFileSync("openssl", words.split(/\s+/), { cwd: folder, stdio: "pipe" });
}

const test = base.extend({
  /** A site on several machines, with the test's `server` as its core. */
  site: async ({ server, request }, use) => {
    const started = [];
    const run = (program, words, stdio) => {
      started.push(spawn(program, words, { env: { PATH: process.env.PATH, RUST_LOG: "error" }, stdio }));
      return started.at(-1);
    };
    const isWell = (url) =>
      expect(() => request.get(`${url}/healthz`, { failOnStatusCode: true })).toPass({ intervals: [100] });
    try {
      certify(server.folder);
      const settings = join(server.folder, "nats.conf");
      writeFileSync(
        settings,
        configuration("conf", { "10.0.0.1:4222": "127.0.0.1:-1", "/etc/ssl/nats": server.folder }),
      );
      const broker = run("nats-server", ["--config", settings], ["ignore", "ignore", "pipe"]);
      const address = await said(broker.stderr, /client connections on (\S+)/);
      const nats = [
        "--nats",
        `tls://club:PASSWORD@${address}`,
        "--nats-ca",
        join(server.folder, "fullchain.pem"),
      ];
      const port = await freePort();
      const url = `https://127.0.0.1:${port}`;
      const startCore = () =>
        server.start([...nats, "--public-url", url, "--trusted-proxy", "127.0.0.1", "--no-push"]);
      await server.kill();
      await startCore();
      const startGateway = async () => {
        const child = run(
          BINARY,
          ["gateway", ...nats, "--listen", "127.0.0.1:0"],
          ["ignore", "pipe", "inherit"],
        );
        const host = await said(child.stdout, /listening on http:\/\/(\S+)/);
        await isWell(`http://${host}`);
        const metrics = async () => (await request.get(`http://${host}/metrics`)).text();
        const sockets = async () => Number((await metrics()).match(/^catchme_sockets (\d+)/m)[1]);
        return { child, host, sockets };
      };
      const gateways = await Promise.all([startGateway(), startGateway()]);
      const ours = configuration("nginx", {
        "10.0.0.1:8080": new URL(server.url).host,
        "10.0.0.2:8081": gateways[0].host,
        "10.0.0.3:8081": gateways[1].host,
        "listen 443": `listen 127.0.0.1:${port}`,
        "/etc/ssl/example.org": server.folder,
      });
      started.push(startNginx(server.folder, ours));
      await isWell(url);
      await use({ url, startCore, gateways });
    } finally {
      for (const child of started) child.kill("SIGKILL");
    }
  },
});

test.use({ ignoreHTTPSErrors: true });

test("a game goes on through a restart of the core and the death of each gateway", async ({
  visit,
  server,
  site,
  request,
}) => {
  expect((await request.get(`${site.url}/metrics`)).status()).toBe(403);
  const wires = [listening(), listening()];
  const options = wires.map(({ prepare }) => ({ prepare, ignoreHTTPSErrors: true }));
  const players = await seat(visit, { from: `${site.url}/`, clock: "10+5" }, options);
  const play = async (from, to) => {
    await playMoves(players, CLASSIC.slice(from, to), from);
    await expect(status(players[to % 2])).toHaveText("Your turn");
  };
  const held = () => Promise.all(site.gateways.map((gateway) => gateway.sockets()));
  const opened = () => wires.map(({ sockets }) => sockets.length);
  await play(0, 2);
  await expect.poll(async () => (await held()).reduce((sum, count) => sum + count)).toBe(2);

  const before = opened();
  await server.kill("SIGTERM");
  for (const page of players) await expect(page.locator(".paused")).toContainText("Server paused");
  await playMoves(players, [CLASSIC[2]]);
  await expect(status(players[0])).toHaveText("Sending your move…");
  await site.startCore();
  for (const page of players) await expect(page.locator(".offline")).toHaveCount(0);
  await play(3, 5);
  expect(opened()).toEqual(before);

  const [first, second] = (await held())[0] ? site.gateways : site.gateways.toReversed();
  first.child.kill("SIGKILL");
  await expect.poll(second.sockets).toBe(2);
  await play(5, 8);

  // The core itself is the last resort.
  second.child.kill("SIGKILL");
  await playMoves(players, CLASSIC.slice(8), 8);
  for (const page of players) {
    await expect(hint(page)).toHaveText(/escape[sd]/);
    await expect(crossed(page)).toHaveCount(CLASSIC.length);
  }
});
