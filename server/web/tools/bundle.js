// Bundles the scripts and style sheets of `assets/` into `bundle/`, which a release build serves. That
// folder is committed, so that Cargo alone builds the server. With `--check`, this changes nothing, and
// fails if the folder is out of date.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const WEB = fileURLToPath(new URL("..", import.meta.url));
const BUNDLE = join(WEB, "bundle");
const SCRIPTS = ["assets/js/main.js", "assets/js/rare.js", "assets/js/embed.js", "assets/js/loading.js"];

/** The style sheets that pages name: `site.css`, and each one that it does not import. */
function linkedStyleSheets() {
  const site = readFileSync(join(WEB, "assets/css/site.css"), "utf8");
  const names = readdirSync(join(WEB, "assets/css")).filter((name) => /^\w.*\.css$/.test(name));
  return names.filter((name) => !site.includes(`"${name}"`)).map((name) => `assets/css/${name}`);
}

/** The text of each file that `bundle/` should have, by its path. */
function wantedFiles() {
  const { outputFiles } = buildSync({
    absWorkingDir: WEB,
    entryPoints: [...SCRIPTS, ...linkedStyleSheets()],
    outdir: BUNDLE,
    write: false,
    bundle: true,
    minify: true,
    format: "esm",
    charset: "utf8",
    target: ["safari15.4", "chrome109"],
  });
  return new Map(outputFiles.map(({ path, text }) => [path, text]));
}

/** The text of each file that `bundle/` has, by its path. */
function presentFiles() {
  const entries = existsSync(BUNDLE) ? readdirSync(BUNDLE, { recursive: true, withFileTypes: true }) : [];
  const paths = entries.filter((entry) => entry.isFile()).map((file) => join(file.parentPath, file.name));
  return new Map(paths.map((path) => [path, readFileSync(path, "utf8")]));
}

const [wanted, present] = [wantedFiles(), presentFiles()];
const allPaths = new Set([...wanted.keys(), ...present.keys()]);
const outdated = [...allPaths].filter((path) => wanted.get(path) !== present.get(path));

if (process.argv.includes("--check") && outdated.length > 0) {
  console.error(`Out of date: ${outdated.join(", ")}\nRun \`npm run bundle\` in server/web, and commit.`);
  process.exit(1);
}
for (const path of outdated) {
  const text = wanted.get(path);
  if (text === undefined) {
    rmSync(path);
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
