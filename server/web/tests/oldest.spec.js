// Safari 15.4 and Chrome 109 cannot be run here, so the source is searched for what they lack.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

const ASSETS = new URL("../assets/", import.meta.url);
const TOO_NEW = {
  css: /color-mix\(|light-dark\(|oklch\(|@container|@starting-style|subgrid|text-wrap|\d(cq[a-z]+|lh)\b|&|width [<>]/g,
  js: /\.(toSorted|toReversed|toSpliced|with|groupBy|withResolvers|fromAsync|canParse|union|showPopover|requestSubmit)\(|AbortSignal\.|requestIdleCallback|\(\?<[=!]|static \{/g,
};
const read = (name) => readFileSync(new URL(name, ASSETS), "utf8").replace(/\/\*.*?\*\//gs, "");

for (const [kind, pattern] of Object.entries(TOO_NEW)) {
  test(`the ${kind} files use nothing that is known to be too new`, () => {
    const names = readdirSync(ASSETS, { recursive: true }).filter((name) => name.endsWith(`.${kind}`));
    expect(names.length).toBeGreaterThan(3);
    for (const name of names) expect.soft(read(name).match(pattern), name).toBeNull();
  });
}

test("the dark theme is the same whether it is chosen or the device's", () => {
  const colours = (theme) => read("css/theme.css").split(`[data-theme="${theme}"]`)[1].split("}")[0];
  expect(colours("dark")).toContain("--paper");
  expect(colours("auto")).toBe(colours("dark"));
});
