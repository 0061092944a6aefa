/** What a host at the server's own machine needs to know for phones to reach it. */
import { t } from "../i18n/language.js";
import { field, select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { pause } from "../client/time.js";
import { askForNetwork, chooseAdapter, isOnLocalhost, network, networkAddress } from "./address.js";

const LOOK_AGAIN_MS = 5000;
const ADVICE_AFTER_MS = 40_000;

/**
 * Calls `onNews` every few seconds, for as long as the element is on the page.
 * @param {HTMLElement} element
 * @param {() => void} onNews
 */
export async function followNetwork(element, onNews) {
  while (network()?.listens_on_network) {
    await pause(LOOK_AGAIN_MS);
    if (!element.isConnected) return;
    // Other parts of the page tell of an outage.
    await askForNetwork().then(onNews, () => {});
  }
}

/** Why no other device could follow this page's links, if that is so. */
export function unreachableNote() {
  const known = network();
  if (!isOnLocalhost || known?.addresses.length) return null;
  if (!known) return h("p", { class: "note" }, t("network.unknown"));
  if (known.listens_on_network) return h("p", { class: "note" }, t("network.none"));
  return h("p", { class: "note" }, t("network.closed"), " ", h("code", {}, "mekuri host"));
}

/** @param {() => void} onChoose */
function adapterMenu(onChoose) {
  const addresses = network()?.addresses ?? [];
  if (addresses.length < 2) return null;
  const menu = select(
    addresses.map(({ adapter, url }) => [adapter, `${new URL(url).hostname} (${adapter})`]),
    networkAddress()?.adapter,
  );
  menu.addEventListener("change", () => {
    chooseAdapter(menu.value);
    onChoose();
  });
  return field(t("network.choose"), menu);
}

function adviceNote() {
  const tips = [t("network.sameWifi"), t("network.firewall"), t("network.isolated")];
  const list = h(
    "ul",
    {},
    tips.map((tip) => h("li", {}, tip)),
  );
  return h("div", { class: "note", role: "status" }, h("p", {}, t("network.noPhone")), list);
}

/** @param {() => void} onAddress called when links have to be made again */
export function networkPanel(onAddress) {
  const element = h("div", { class: "network stack" });
  const openedAt = performance.now();
  let address = networkAddress()?.url;
  let shown = "";

  function show() {
    const isOverdue = performance.now() - openedAt > ADVICE_AFTER_MS;
    const needsAdvice = isOverdue && Boolean(networkAddress()) && !network()?.has_had_visitors;
    // Filling it needlessly would close an open menu.
    const state = JSON.stringify([network()?.addresses, needsAdvice]);
    if (state !== shown) fill(element, unreachableNote(), adapterMenu(show), needsAdvice && adviceNote());
    shown = state;
    if (address === networkAddress()?.url) return;
    address = networkAddress()?.url;
    onAddress();
  }

  show();
  void followNetwork(element, show);
  return element;
}
