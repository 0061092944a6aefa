/** `/evening`: the organiser's page, for many tables over several rounds. */
import { codesView } from "../evening/codes.js";
import { closeButton } from "../evening/files.js";
import { overview } from "../evening/overview.js";
import { hasEvening, keptEvening } from "../evening/saved.js";
import { setupView } from "../evening/setup.js";
import { stayAwake } from "../evening/wake.js";
import { t } from "../i18n/language.js";
import { setTitle } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { explain } from "../lib/problems.js";

/**
 * What is kept stays as it is until the organiser gives it up, since a later version may be able to read it.
 * @param {unknown} error
 */
function unreadableView(error) {
  return h(
    "div",
    { class: "page failure" },
    h("h1", {}, t("failure.title")),
    h("p", { role: "alert" }, explain(error)),
    closeButton(() => location.reload()),
  );
}

/** @param {HTMLElement} main */
export async function open(main) {
  let leaving = new AbortController();

  /** @param {(stop: AbortSignal) => HTMLElement} view */
  function show(view) {
    leaving.abort();
    leaving = new AbortController();
    fill(main, view(leaving.signal));
    scrollTo(0, 0);
    main.querySelector("h1")?.focus({ preventScroll: true });
  }

  const showCodes = () => show(() => codesView(showOverview));
  const showOverview = () => show((stop) => overview({ onCodes: showCodes, onClosed: () => location.reload() }, stop));

  setTitle(t("evening.title"));
  stayAwake();
  // Another tab has begun an evening, or closed it.
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key?.endsWith(":evening") && !(oldValue && newValue)) location.reload();
  });
  if (!hasEvening()) return fill(main, await setupView(showOverview));
  try {
    keptEvening();
  } catch (error) {
    return fill(main, unreadableView(error));
  }
  showOverview();
}
