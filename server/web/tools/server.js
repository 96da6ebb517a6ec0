// Runs the built server on a free port, with a database of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const BINARY =
  process.env.CATCHME_SERVER_BINARY ??
  fileURLToPath(new URL("../../../target/debug/catchme-server", import.meta.url));

export class Server {
  folder = mkdtempSync(join(tmpdir(), "catchme-"));
  url = "http://127.0.0.1:0";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #child;

  /** @type {Record<string, string>} */
  #env = { RUST_LOG: "warn", CATCHME_HOUSE_STOCK: "0", CATCHME_BACKUP_EVERY: "0" };
  /** The flags that every start of this server gets. */
  #flags = ["--db", join(this.folder, "catchme.db")];

  /**
   * @param {object} options
   * @param {boolean} [options.sources] Whether a debug build serves the sources, and not the bundle.
   * @param {boolean} [options.rateLimits] Whether the server keeps its default limits on rates.
   * @param {boolean} [options.shortWaits] Whether a claim and the offer of the computer come within seconds.
   */
  constructor({ sources = Boolean(process.env.SOURCES), rateLimits = false, shortWaits = false } = {}) {
    if (!sources) this.#env.CATCHME_BUNDLED = "1";
    if (!rateLimits) this.#flags.push("--no-rate-limits");
    if (shortWaits) this.#flags.push("--short-waits-for-tests");
  }

  /** After `kill`, the server starts again on the same port. @param {string[]} flags */
  async start(flags = []) {
    const allFlags = ["--listen", new URL(this.url).host, ...this.#flags, ...flags];
    const child = spawn(BINARY, allFlags, { env: this.#env, stdio: ["ignore", "pipe", "inherit"] });
    this.#child = child;
    for await (const line of createInterface(child.stdout)) {
      this.url = line.replace("listening on ", "");
      return this;
    }
    throw new Error("the server did not start");
  }

  /** Runs an operator's command, and returns what it printed. @param {string[]} words */
  operate(...words) {
    const flags = ["--db", join(this.folder, "catchme.db")];
    return execFileSync(BINARY, [...flags, ...words], { env: {}, encoding: "utf8" }).trim();
  }

  /** @param {NodeJS.Signals} signal */
  async kill(signal = "SIGKILL") {
    if (this.#child?.kill(signal)) await once(this.#child, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}
