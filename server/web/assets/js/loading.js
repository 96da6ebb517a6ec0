// Looks after a page until its script runs: it says that the page is loading, and fetches the script again if
// that fails. Every page holds this script, so it is small and imports nothing.

{
  const LONGEST_PAUSE_MS = 5000;
  /** A download can hang without failing. After this long, the reader is offered a reload. */
  const PATIENCE_MS = 10_000;

  const address = document.getElementById("script")?.getAttribute("src");
  const status = document.getElementById("loading-status");
  const againButton = document.getElementById("loading-again");
  let failures = 0;

  const fetchAgain = () => {
    // A browser remembers that a module has failed, so each try needs an address of its own.
    const src = `${address}?try=${failures}`;
    const script = Object.assign(document.createElement("script"), { type: "module", src });
    script.addEventListener("error", retryLater);
    document.head.append(script);
  };

  const retryLater = () => {
    if (status && failures === 0) status.textContent = status.dataset.failed ?? "";
    setTimeout(fetchAgain, Math.min(LONGEST_PAUSE_MS, 500 * 2 ** failures));
    failures++;
  };

  document.getElementById("script")?.addEventListener("error", retryLater);
  document.getElementById("loading")?.removeAttribute("hidden");
  againButton?.addEventListener("click", () => location.reload());
  setTimeout(() => againButton?.removeAttribute("hidden"), PATIENCE_MS);
}
