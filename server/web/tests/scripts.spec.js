// What a page loads. Every other test runs the bundle, as users do.

import { readFileSync } from "node:fs";
import { expect, seat, test } from "./support.js";

const testOnSources = test.extend({ serverOptions: { sources: true } });
const testOnBundle = test.extend({ serverOptions: { sources: false } });

testOnSources("a debug build serves the sources, and a game starts with them", async ({ visit }) => {
  const [host] = await seat(visit);
  for (const path of ["js/main.js", "css/site.css"]) {
    const served = await host.request.get(`/assets/latest/${path}`);
    expect(await served.text()).toBe(readFileSync(new URL(`../assets/${path}`, import.meta.url), "utf8"));
  }
});

testOnBundle(
  "the home page and a game each load under 150 KB, all from this server",
  async ({ visit, server }) => {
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
      console.log(
        `${address === "/" ? "The home page" : "A game"}: ${bytes} bytes in ${loaded.length} requests`,
      );
      expect(bytes).toBeGreaterThan(10_000);
      expect(bytes).toBeLessThan(150_000);
      expect(loaded.filter(({ name }) => /\.(js|css|json)$/.test(name))).toHaveLength(1);
      expect(loaded.filter(({ name }) => !name.startsWith(server.url))).toEqual([]);
    }
  },
);
