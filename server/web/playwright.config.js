import { execSync } from "node:child_process";

const executablePath =
  process.env.CHROMIUM ??
  execSync("command -v chromium || command -v chromium-browser || command -v google-chrome")
    .toString()
    .trim();

/** This list replaces Playwright's own, so all but its last line repeats that. */
const UNWANTED_FEATURES = [
  "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
  "AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,PaintHolding,SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning",
  // Each window would load its address bar's popups as pages, at over a second of processor time.
  "WebUIOmniboxAimPopup,WebUIOmniboxPopup",
];

export default {
  testDir: "tests",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    launchOptions: {
      executablePath,
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        `--disable-features=${UNWANTED_FEATURES.join()}`,
        // A name that is not localhost makes Chromium treat the server as one on a LAN.
        "--host-resolver-rules=MAP lan.test 127.0.0.1",
        "--no-proxy-server",
      ],
    },
  },
};
