/** Draws the masthead and opens the page that the address names. */
import { isProblem, Problem } from "./api/client.js";
import { retryAtTable, stayAtTable } from "./evening/stay.js";
import { language, otherLanguage, switchLanguage, t } from "./i18n/language.js";
import { currentPath, served } from "./lib/addresses.js";
import { fill, h } from "./lib/dom.js";
import { explain } from "./lib/problems.js";
import { loadIcons } from "./lib/sprites.js";
import { guardDoubleTaps } from "./lib/taps.js";
import { askForNetwork } from "./network/address.js";
import { loadCatalogue } from "./cards/catalogue.js";

const SECTIONS = /** @type {const} */ ([
  ["/", "nav.play"],
  ["/replay", "nav.replay"],
  ["/poems", "nav.poems"],
]);

function masthead() {
  const links = SECTIONS.map(([path, label]) =>
    h("a", { href: served(path), "aria-current": path === currentPath() && "page" }, t(label)),
  );
  return h(
    "header",
    { class: "masthead" },
    h(
      "a",
      { class: "brand", href: served("/"), "aria-label": t("app.name") },
      h("img", { src: served("/assets/art/icon.svg"), alt: "" }),
      h("span", {}, t("app.name")),
    ),
    h("nav", {}, links),
    h("button", { type: "button", lang: otherLanguage.code, onclick: switchLanguage }, otherLanguage.name),
  );
}

/** @returns {Promise<{open(main: HTMLElement): Promise<void>}>} */
function importPage() {
  const path = currentPath();
  if (path === "/") return import("./pages/home.js");
  if (path === "/replay") return import("./pages/replay.js");
  if (path === "/evening") return import("./pages/evening.js");
  if (path === "/poems") return import("./pages/poems.js");
  if (/^\/games\/[^/]+$/.test(path)) return import("./pages/game.js");
  return Promise.reject(new Problem("no_page"));
}

/** @param {unknown} error */
function failurePage(error) {
  const isFinal = isProblem(error, "no_page");
  return h(
    "div",
    { class: "page failure" },
    h("h1", {}, t("failure.title")),
    h("p", { role: "alert" }, explain(error)),
    h(
      "p",
      { class: "actions" },
      h("a", { class: "button primary", href: served("/") }, t("setup.title")),
      !isFinal &&
        h("button", { class: "button", type: "button", onclick: () => location.reload() }, t("failure.retry")),
    ),
  );
}

const main = h("main");
document.documentElement.lang = language;
document.title = t("app.name");
document.body.append(masthead(), main);
guardDoubleTaps();
try {
  const [page] = await Promise.all([importPage(), loadIcons(), loadCatalogue(), askForNetwork()]);
  await page.open(main);
  stayAtTable();
} catch (error) {
  if (!retryAtTable(main, error)) fill(main, failurePage(error));
}
