// The scripts as a release serves them: minified. Most other tests run them as they are written.

import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";
import { expect, seat, test } from "./support.js";

test.use({ serverOptions: { minified: true } });

const ASSETS = new URL("../assets/", import.meta.url);

/** The script's syntax tree as a list, which leaves out comments and spaces. */
function meaningOf(script) {
  const outline = (node) => {
    const parts = [`${ts.SyntaxKind[node.kind]} ${node.text ?? node.operator ?? node.flags}`];
    ts.forEachChild(node, (child) => void parts.push(outline(child)));
    return parts;
  };
  const jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  const file = ts.createSourceFile("script.js", script, {
    languageVersion: ts.ScriptTarget.Latest,
    jsDocParsingMode,
  });
  return [file.parseDiagnostics.length, ...file.statements.map(outline)];
}

test("every script is served shorter than its source, and means the same", async ({ server }) => {
  const paths = readdirSync(ASSETS, { recursive: true }).filter((path) => path.endsWith(".js"));
  expect(paths).toContain("js/pages/game.js");
  for (const path of paths) {
    const source = readFileSync(new URL(path, ASSETS), "utf8");
    const served = await (await fetch(`${server.url}/assets/latest/${path}`)).text();
    expect(served.length, path).toBeLessThan(source.length);
    expect(meaningOf(served), path).toEqual(meaningOf(source));
  }
});

test("the lobby and a game each load under 150 KB, all from this server", async ({ visit, server }) => {
  const [host] = await seat(visit, { house: "castle" });
  for (const address of ["/", host.url()]) {
    // Russian words weigh more.
    const page = await visit(address, { locale: "ru" });
    await expect(page.locator(".wall").first()).toBeAttached();
    const loaded = await page.evaluate(() =>
      performance
        .getEntries()
        .filter((entry) => "transferSize" in entry)
        .map((entry) => entry.toJSON()),
    );
    const bytes = loaded.reduce((sum, entry) => sum + entry.transferSize, 0);
    console.log(`${address === "/" ? "The lobby" : "A game"}: ${bytes} bytes in ${loaded.length} requests`);
    expect(bytes).toBeGreaterThan(10_000);
    expect(bytes).toBeLessThan(150_000);
    expect(loaded.filter(({ name }) => !name.startsWith(server.url))).toEqual([]);
  }
});
