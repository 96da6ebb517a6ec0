// A real nginx, without privileges.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";

/** nginx cannot listen on port 0. @returns {Promise<number>} */
export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** @param {string} folder For all its files. @param {string} site What goes in its `http` block. */
export function startNginx(folder, site) {
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${kind};`)
    .join(" ");
  const config = join(folder, "nginx.conf");
  writeFileSync(
    config,
    `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${folders}\n${site}\n}`,
  );
  return spawn("nginx", ["-p", folder, "-c", config, "-e", "stderr"], { stdio: "inherit" });
}
