// What a page does while its server is paused. The test plays the gateway that announces each pause,
// because a real gateway cannot be made to pause at an exact moment.

import {
  api,
  CLASSIC,
  crossed,
  dialog,
  expect,
  guest,
  inspect,
  PHONE,
  playMoves,
  playPerson,
  press,
  seat,
  status,
  test,
  wall,
} from "./support.js";

/**
 * Stands between a page and the server. While `fate` is set, the page hears nothing from the server, and
 * each of its messages is refused with `fate` as the error code. The fate "silent" gives no answer at all.
 * The server still carries those messages out, unless the fate is `server_paused`.
 */
function gateway() {
  let [page, core, watch] = [];
  const tell = (message) => page.send(JSON.stringify(message));
  const line = {
    fate: "",
    sent: [],
    lost: [],
    count: (type) => line.sent.filter((sent) => sent === type).length,
    pause(fate) {
      line.fate = fate;
      tell({ type: "paused" });
    },
    resume() {
      line.fate = "";
      if (watch) core.send(JSON.stringify({ ...watch, ref: undefined }));
      tell({ type: "resumed" });
    },
    close() {
      line.fate = "";
      return page.close({ code: 1012 });
    },
    prepare: (browser) =>
      browser.routeWebSocket(/\/ws\b/, (socket) => {
        [page, core] = [socket, socket.connectToServer()];
        core.onMessage((text) => (line.fate ? line.lost.push(JSON.parse(text).type) : socket.send(text)));
        socket.onMessage((text) => {
          const message = JSON.parse(text);
          const { type, ref } = message;
          line.sent.push(type);
          if (type === "watch") watch = message;
          if (type === "ping") return tell({ type: "pong" });
          if (line.fate !== "server_paused") core.send(text);
          if (line.fate && line.fate !== "silent" && type !== "watch")
            tell({ type: "error", code: line.fate, message: "", ref });
        });
      }),
  };
  return line;
}

const banner = (page) => page.locator(".offline");

test("clocks stand still in a pause, and a move made in it lands once", async ({ visit }) => {
  const lines = [gateway(), gateway()];
  const options = [{ prepare: lines[0].prepare }, { prepare: lines[1].prepare, ...PHONE, locale: "ru" }];
  const players = await seat(visit, { clock: "10+5" }, options);
  const [gangster, sheriff] = players;
  await playMoves(players, CLASSIC.slice(0, 2));
  await expect(status(gangster)).toHaveText("Your turn");

  lines[0].pause("server_paused");
  await expect(banner(gangster)).toHaveText("Server paused, clocks stopped");
  const clock = gangster.locator(".seat.near .clock");
  const pinged = async () => {
    const before = lines[0].count("ping");
    await expect.poll(() => lines[0].count("ping")).toBeGreaterThan(before);
  };
  await pinged();
  const face = await clock.textContent();
  await wall(gangster, CLASSIC[2]).click();
  await expect(status(gangster)).toHaveText("Sending your move…");
  await inspect(gangster, "paused");
  // Pings are over a second apart, so a running clock would have changed after two.
  await pinged();
  await pinged();
  expect(await clock.textContent()).toBe(face);
  await expect(crossed(sheriff)).toHaveCount(2);
  lines[0].resume();
  await expect(banner(gangster)).toHaveCount(0);
  await expect(crossed(sheriff)).toHaveCount(3);

  lines[1].pause("interrupted");
  await expect(banner(sheriff)).toHaveText("Сервер на паузе, часы стоят");
  await wall(sheriff, CLASSIC[3]).click();
  await expect(crossed(gangster)).toHaveCount(4);
  await expect(status(sheriff)).toHaveText("Отправляем ход…");
  await inspect(sheriff, "paused-phone");
  // A new socket ends the pause too.
  await lines[1].close();
  await expect(status(sheriff)).not.toHaveText("Отправляем ход…");
  await expect(banner(sheriff)).toHaveCount(0);
  for (const page of players) {
    const running = page.locator(".seat.to-move .clock");
    await expect(running).not.toHaveText(await running.textContent());
    await expect(page.locator("#notices")).toBeEmpty();
  }
});

for (const fate of ["interrupted", "silent"]) {
  test(`an invitation whose answer is ${fate} is not made again`, async ({ visit }) => {
    const line = gateway();
    const host = await guest(visit, "Fox", "/", { prepare: line.prepare });
    await playPerson(host, "A friend");
    await host.getByRole("combobox", { name: "House" }).selectOption("five-rooms");
    await expect.poll(() => line.sent).toContain("watch_lobbies");
    line.pause(fate);
    await press(host, "Get a link");
    await expect.poll(() => line.lost).toContain("lobby_created");
    line.resume();
    await expect(dialog(host)).toContainText("may not have been done");
    await expect(banner(host)).toHaveCount(0);
    expect(line.count("create_lobby")).toBe(1);
    expect((await api(host, "GET", "/me/lobbies")).items).toHaveLength(1);
  });
}
