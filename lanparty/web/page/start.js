// Runs the page, and loads it anew if a part is lost: a browser never asks twice for a module.

const RETRY_MS = 700;

/** With the host out of reach, a reload would end on the browser's own error page. */
function reloadWhenReachable() {
  const ask = () => fetch(import.meta.url).then(() => location.reload(), reloadWhenReachable);
  setTimeout(ask, RETRY_MS);
}

import("./main.js").catch((error) => {
  console.warn(error);
  reloadWhenReachable();
});
