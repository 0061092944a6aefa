/**
 * Nobody at a table knows what to do with an error, so a table's screen loads its page again once the server answers.
 * This module has its own script tag and imports nothing, so no one failed request stops both it and the page.
 */
const RELOAD_MS = 1500;

function isTableScreen() {
  if (new URLSearchParams(location.hash.slice(1)).has("table")) return true;
  try {
    // stay.js keeps this.
    return Boolean(JSON.parse(sessionStorage.getItem("mekuri:table-game") ?? "null"));
  } catch {
    return false;
  }
}

/** @param {Event} failure cancelled, to say that the screen is taken care of */
async function reloadSoon(failure) {
  failure.preventDefault();
  for (;;) {
    await new Promise((wake) => setTimeout(wake, RELOAD_MS));
    const reply = await fetch(location.pathname, { cache: "no-store" }).catch(() => undefined);
    if (reply?.ok) return location.reload();
  }
}

if (isTableScreen()) {
  document.getElementById("page")?.addEventListener("error", reloadSoon);
  addEventListener("stranded", reloadSoon);
}
