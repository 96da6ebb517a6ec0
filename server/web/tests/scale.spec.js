// Style sheets take their font sizes and spacing from the scales in theme.css.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

const FOLDER = new URL("../assets/css/", import.meta.url);
const read = (name) => readFileSync(new URL(name, FOLDER), "utf8");
const STEPS = new Set(read("theme.css").match(/--(text|space)-[\w-]+(?=:)/g));

/** Sizes that follow the window, such as `4vw`, are allowed everywhere. */
const RULES = [
  { property: /^(font|font-size|(row-|column-|--)?gap)$/, rawLength: /\d(px|pt|rem|em)\b/ },
  { property: /^(padding|margin)/, rawLength: /\d(px|pt|rem)\b/ },
];

/** The declarations in `css` that have a raw length, or name a step that the scales lack. */
function offScale(css) {
  const faults = [];
  for (const [declaration, property, value] of css.matchAll(/([\w-]+):([^;{}]+);/g)) {
    const isRaw = RULES.some((rule) => rule.property.test(property) && rule.rawLength.test(value));
    const steps = value.match(/--(text|space)-[\w-]+/g) ?? [];
    if (isRaw || steps.some((step) => !STEPS.has(step))) faults.push(declaration);
  }
  return faults;
}

test("every font size, gap, padding and margin is on the scale", () => {
  const names = readdirSync(FOLDER);
  expect(names).toContain("base.css");
  for (const name of names) expect.soft(offScale(read(name)), name).toEqual([]);
});

test("a raw length and an unknown step are both found", () => {
  const wrong = ["font-size: 0.9rem;", "font: 700 12px serif;", "gap: 0 1em;", "padding: var(--space-5);"];
  const right = ["font-size: min(var(--text-l), 4vw);", "gap: 0 var(--space-8);", "width: 20px;"];
  expect(offScale(`a:hover { ${[...wrong, ...right].join(" ")} }`)).toEqual(wrong);
});
