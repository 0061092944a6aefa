/** Keeps the display on while this page is in view. Browsers offer that only over HTTPS and on `localhost`. */
export function stayAwake() {
  // A browser may refuse, as when the battery is low. It drops the lock whenever the page is hidden.
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  void ask();
}
