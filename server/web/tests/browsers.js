// Stock Firefox and WebKitGTK over WebDriver, each as `{ open, evaluate, click, screenshot }`.
// Each is a Playwright fixture: it hands the browser to `use`, and then removes every trace of it.

import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";

const WINDOW = { width: 1280, height: 900 };

/** Runs `work` with an environment whose home is thrown away, and that has no proxy or desktop. */
async function withHome(work) {
  const home = mkdtempSync(join(tmpdir(), "catchme-browser-"));
  try {
    await work({ PATH: process.env.PATH, HOME: home, TMPDIR: home, XDG_RUNTIME_DIR: home, LANG: "C.UTF-8" });
  } finally {
    rmSync(home, { recursive: true, maxRetries: 10 });
  }
}

export const withFirefox = (use) =>
  withHome(async (env) => {
    // Playwright drives only its own patched Firefox.
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: execSync("command -v firefox-esr || command -v firefox").toString().trim(),
      defaultViewport: WINDOW,
      env,
      // With no names resolved, nothing but the server's address can be reached.
      extraPrefsFirefox: { "network.dns.disabled": true, "network.trr.mode": 5, "network.proxy.type": 0 },
    });
    try {
      const page = await browser.newPage();
      await use({
        open: (url) => page.goto(url),
        evaluate: (script, argument) => page.evaluate(script, argument),
        click: (x, y) => page.mouse.click(x, y),
        screenshot: (path) => page.screenshot({ path }),
      });
    } finally {
      await browser.close();
    }
  });

/** The port that a process listens on, if any yet. WebKitWebDriver does not say which it was given. */
function portOf(pid) {
  const files = readdirSync(`/proc/${pid}/fd`).map((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`));
  const sockets = readFileSync(`/proc/${pid}/net/tcp`, "utf8").split("\n");
  const own = sockets
    .map((line) => line.trim().split(/\s+/))
    .find((row) => row[3] === "0A" && files.includes(`socket:[${row[9]}]`));
  return Number.parseInt(own[1].split(":")[1], 16);
}

export const withWebKit = (use) =>
  withHome(async (env) => {
    const children = [];
    /** Each program leads a process group, so that whatever it starts ends with it. */
    async function start(program, args, more) {
      const child = spawn(program, args, {
        env: { ...env, ...more },
        detached: true,
        stdio: ["ignore", "pipe", "ignore"],
      });
      await once(child, "spawn");
      children.unshift([child, once(child, "exit")]);
      return child;
    }
    try {
      const screen = await start("Xvfb", [
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        `${WINDOW.width}x${WINDOW.height}x24`,
      ]);
      const [display] = await once(screen.stdout, "data");
      const driver = await start("WebKitWebDriver", ["--host=127.0.0.1", "--port=0"], {
        DISPLAY: `:${Number(display)}`,
        DBUS_SESSION_BUS_ADDRESS: "disabled:",
        NO_AT_BRIDGE: "1",
      });
      let url;
      await expect(() => {
        url = `http://127.0.0.1:${portOf(driver.pid)}/session`;
      }).toPass({ timeout: 30_000 });

      async function send(path, body) {
        const response = await fetch(url + path, body && { method: "POST", body: JSON.stringify(body) });
        const { value } = await response.json();
        if (!response.ok) throw new Error(`WebKit, ${path}: ${value.error}: ${value.message}`);
        return value;
      }
      const { sessionId } = await send("", { capabilities: {} });
      url += `/${sessionId}`;
      await use({
        open: (url) => send("/url", { url }),
        evaluate: (script, argument) =>
          send("/execute/sync", { script: `return (${script})(...arguments)`, args: [argument] }),
        click(x, y) {
          const actions = [
            { type: "pointerMove", x, y, duration: 0 },
            { type: "pointerDown", button: 0 },
            { type: "pointerUp", button: 0 },
          ];
          return send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
        },
        screenshot: async (path) => writeFileSync(path, await send("/screenshot"), "base64"),
      });
    } finally {
      for (const [child, exit] of children) {
        if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
        await exit;
      }
    }
  });
