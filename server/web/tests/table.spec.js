// What goes on around the board: sounds, absences, other kinds of opponent, and paper.

import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import {
  CLASSIC,
  crossed,
  expect,
  hint,
  invite,
  PHONE,
  playMoves,
  recordNotes,
  seat,
  test,
  wall,
} from "./support.js";

const TERMINAL_CLIENT = fileURLToPath(new URL("../../../target/debug/catchme", import.meta.url));

test("each move sounds until the sound is switched off, which is remembered", async ({ visit }) => {
  const players = await seat(visit, {}, [{ prepare: recordNotes }]);
  const [gangster] = players;
  const newNotes = () => gangster.evaluate(() => window.notes.splice(0));
  await newNotes();
  await playMoves(players, [1, 4]);
  await expect(crossed(gangster)).toHaveCount(2);
  expect(await newNotes()).toEqual([392, 294]);

  await gangster.getByLabel("Sound").uncheck();
  await gangster.reload();
  await expect(gangster.getByLabel("Sound")).not.toBeChecked();
  await playMoves(players, [8, 5]);
  await expect(crossed(gangster)).toHaveCount(4);
  expect(await newNotes()).toEqual([]);
});

const testWithShortWaits = test.extend({ serverOptions: { shortWaits: true } });

testWithShortWaits("the win is claimed from a player who has left", async ({ visit }) => {
  const players = await seat(visit, { clock: "10+5" });
  const [gangster, sheriff] = players;
  await playMoves(players, [1, 4]);
  await expect(crossed(sheriff)).toHaveCount(2);
  // The countdown lasts only seconds, so the page itself notes all that it shows.
  await sheriff.evaluate(() => {
    window.shown = { page: "", announcer: "" };
    new MutationObserver(() => {
      // biome-ignore lint/performance/useDomNodeTextContent: only text that is visible counts.
      window.shown.page += document.querySelector("main").innerText;
      window.shown.announcer += document.querySelector("#announcer").textContent;
    }).observe(document.body, { childList: true, characterData: true, subtree: true });
  });
  await gangster.close();
  await sheriff.getByRole("button", { name: "Claim the win" }).click();
  const shown = () => sheriff.evaluate(() => window.shown);
  expect((await shown()).page).toMatch(/You can claim the win in \d+ s/);
  await expect.poll(async () => (await shown()).announcer).toMatch(/has left\..*Claim the win, or wait\./s);
  await expect(hint(sheriff)).toHaveText(/You win by forfeit/);
});

test("a browser and a terminal play the classic game", async ({ visit, server }) => {
  const page = await visit("/");
  const env = { PATH: process.env.PATH, HOME: server.folder, TERM: "xterm", LANG: "en_US.UTF-8" };
  Object.assign(env, { CLIENT: TERMINAL_CLIENT, LINK: await invite(page) });
  // `script` lends the client a pseudo-terminal.
  const command = 'stty cols 80 rows 24; exec "$CLIENT" join "$LINK"';
  const terminal = spawn("script", ["--quiet", "--command", command, "/dev/null"], { env });
  let printed = "";
  terminal.stdout.on("data", (chunk) => {
    printed += chunk;
  });
  try {
    await expect.poll(() => printed).toContain("Sheriff");
    for (const [ply, number] of CLASSIC.entries()) {
      if (ply % 2 === 0) await wall(page, number).click();
      // Keys do nothing until the terminal has heard that it is its turn.
      else
        await expect(async () => {
          terminal.stdin.write(`\x7f\x7f${number}\r`);
          await expect(crossed(page)).toHaveCount(ply + 1, { timeout: 2000 });
        }).toPass();
      await expect(crossed(page)).toHaveCount(ply + 1);
    }
    await expect(hint(page)).toHaveText(/escape[sd]/);
    await expect.poll(() => printed).toContain("escapes");
  } finally {
    terminal.kill();
  }
});

test("the largest house prints on one sheet, from a phone as from a desktop", async ({ visit }) => {
  const page = await visit("/houses/castle/sheet", { ...PHONE, colorScheme: "dark" });
  const desktop = await visit("/houses/castle/sheet");
  const plan = (reader) => reader.locator(".board > svg").innerHTML();
  expect(await plan(page)).toBe(await plan(desktop));
  await expect(page.locator(".wall")).toHaveCount(60);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("button", { name: "Print" })).toBeHidden();
  for (const format of ["A4", "Letter"]) {
    const path = process.env.SHOTS && `${process.env.SHOTS}/sheet-${format}.pdf`;
    const pdf = await page.pdf({ format, path });
    expect(pdf.toString("latin1").match(/\/Type \/Page\b/g), format).toHaveLength(1);
  }
});
