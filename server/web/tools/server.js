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

  /** With `minified`, even a debug build serves its scripts as a release does. */
  constructor({ minified = false } = {}) {
    if (minified) this.#env.CATCHME_MINIFY = "1";
  }

  /** After `kill`, it starts again on the same port. @param {string[]} flags */
  async start(flags = []) {
    const own = [
      "--listen",
      new URL(this.url).host,
      "--db",
      join(this.folder, "catchme.db"),
      "--no-rate-limits",
    ];
    const child = spawn(BINARY, [...own, ...flags], { env: this.#env, stdio: ["ignore", "pipe", "inherit"] });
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
