// The server minifies scripts, and a fault in that could hide in a line that no other test runs.

import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";
import { expect, test } from "./support.js";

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
