// With LAG_MS set, pages are slow and their tests are not. A test that has forgotten to wait for
// something is then far likelier to fail.

/** Runs in the page. Delays its requests and what its sockets send by `ms`, and keeps their order. */
export function lag(ms) {
  // A test may replace the page's timers later.
  const later = setTimeout.bind(window);
  const { fetch } = window;
  window.fetch = async (...request) => {
    await new Promise((resolve) => later(resolve, ms));
    return fetch(...request);
  };
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (message) {
    later(() => this.readyState === WebSocket.OPEN && send.call(this, message), ms);
  };
}
