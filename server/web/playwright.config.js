import { execSync } from "node:child_process";
import { availableParallelism } from "node:os";

/** The path of the first of these programs that is installed. @param {string[]} names */
function findProgram(...names) {
  const command = names.map((name) => `command -v ${name}`).join(" || ");
  return execSync(command).toString().trim();
}

const FULL_CHROMIUM = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");

/** The same engine without the browser around it, which takes far less processor time. */
const LIGHT_CHROMIUM = process.env.CHROMIUM ?? findProgram("chromium-headless-shell", FULL_CHROMIUM);

/** These tests need notifications and push messages, which only the full browser has. */
const NEED_FULL_CHROMIUM = ["alerts.spec.js"];

/** This list replaces Playwright's own, so all but its last line repeats that. */
const UNWANTED_FEATURES = [
  "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
  "AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,PaintHolding,SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning",
  // Each window would load its address bar's popups as pages, at over a second of processor time.
  "WebUIOmniboxAimPopup,WebUIOmniboxPopup",
];

const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  `--disable-features=${UNWANTED_FEATURES.join()}`,
  // A name that is not localhost makes Chromium treat the server as one on a LAN.
  "--host-resolver-rules=MAP lan.test 127.0.0.1",
  "--no-proxy-server",
];

/** How to start the full browser. */
export const launchOptions = { executablePath: FULL_CHROMIUM, args: FLAGS };

export default {
  testDir: "tests",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  // The extra worker uses the processor while another waits for an animation or a timer.
  workers: availableParallelism() + 1,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    // A failed test leaves its steps and each page's console in `test-results`. Recording the pages'
    // content too would slow every test, so that takes `npm test -- --trace on`.
    trace: { mode: "retain-on-failure", screenshots: false, snapshots: false, sources: false },
  },
  projects: [
    {
      name: "light",
      testIgnore: NEED_FULL_CHROMIUM,
      use: { launchOptions: { ...launchOptions, executablePath: LIGHT_CHROMIUM } },
    },
    {
      name: "full",
      testMatch: NEED_FULL_CHROMIUM,
      use: { launchOptions },
    },
  ],
};
