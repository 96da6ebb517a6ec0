// A proxy on loopback that behaves like a link with a long round trip. It does not limit the bandwidth.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export class SlowLink {
  /** What a round trip takes. Making a connection takes one too. */
  roundTripMs = 0;
  url = "";
  /** @type {Set<import("node:net").Socket>} */
  #sockets = new Set();
  #listener = createServer({ allowHalfOpen: true, noDelay: true });

  /** @param {string} serverUrl */
  async start(serverUrl) {
    const { hostname: host, port } = new URL(serverUrl);
    this.#listener.on("connection", (client) => {
      const server = connect({ host, port: Number(port), allowHalfOpen: true, noDelay: true });
      // On a real link, the client could send nothing until its handshake had been answered.
      this.#forward(client, server, performance.now() + this.roundTripMs);
      this.#forward(server, client, 0);
    });
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    const address = /** @type {import("node:net").AddressInfo} */ (this.#listener.address());
    this.url = `http://127.0.0.1:${address.port}`;
    return this;
  }

  /**
   * Passes on what `from` sends, in order and half a round trip late.
   * @param {import("node:net").Socket} from
   * @param {import("node:net").Socket} to
   * @param {number} notBefore Whatever is sent earlier counts as sent at this time.
   */
  #forward(from, to, notBefore) {
    let queue = Promise.resolve();
    const later = (/** @type {() => unknown} */ action) => {
      const dueAt = Math.max(performance.now(), notBefore) + this.roundTripMs / 2;
      queue = queue.then(async () => {
        const waitMs = dueAt - performance.now();
        if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs));
        action();
      });
    };
    this.#sockets.add(from);
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("end", () => later(() => to.end()));
    from.on("error", () => to.destroy());
    from.on("close", () => this.#sockets.delete(from));
  }

  /** Closes every connection, so that the browser has to make new ones. */
  hangUp() {
    for (const socket of this.#sockets) socket.destroy();
  }

  stop() {
    this.#listener.close();
    this.hangUp();
  }
}
