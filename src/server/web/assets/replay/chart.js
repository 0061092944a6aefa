/** Every hand and the pot over time: a row each, all on one scale, so that no colour needs decoding. */
/** @import { Scene } from "../table/scene.js" */
import { t } from "../i18n/language.js";
import { h, svg } from "../lib/dom.js";
import { seatName } from "../table/scene.js";

/**
 * @param {number[]} sizes of one pile, at each moment
 * @param {number} tallest
 */
function skyline(sizes, tallest) {
  const steps = sizes.map((size, moment) => `V${tallest - size}H${moment + 0.5}`).join("");
  return svg(
    "svg",
    { viewBox: `0 0 ${Math.max(1, sizes.length - 1)} ${tallest}`, preserveAspectRatio: "none" },
    svg("path", { d: `M0 ${tallest}${steps}V${tallest}z` }),
  );
}

/**
 * @param {Scene[]} scenes
 * @param {number | undefined} faultAt
 * @param {HTMLInputElement} slider laid over the rows, so that dragging on them scrubs
 */
export function createChart(scenes, faultAt, slider) {
  const last = scenes[scenes.length - 1];
  const series = [
    ...last.seats.map((_, seat) => ({
      names: scenes.map((scene) => seatName(scene, seat)),
      sizes: scenes.map(({ hands }) => hands[seat].length),
    })),
    { names: scenes.map(() => t("board.pot")), sizes: scenes.map(({ pot }) => pot.length) },
  ];
  const tallest = Math.max(1, ...series.flatMap(({ sizes }) => sizes));
  const labels = series.map(() => h("bdi"));
  const counts = series.map(() => h("b"));
  /** @param {number} moment */
  const share = (moment) => moment / Math.max(1, scenes.length - 1);
  const plot = h(
    "div",
    { class: "chart-plot" },
    h(
      "div",
      { role: "img", "aria-label": t("replay.chartLabel", { count: tallest }) },
      series.map(({ sizes }) => skyline(sizes, tallest)),
    ),
    faultAt !== undefined &&
      h("span", { class: "chart-fault", "--at": Math.min(1, share(faultAt)) }, h("span", {}, t("replay.fault"))),
    h("span", { class: "chart-cursor" }),
    slider,
  );
  return {
    element: h(
      "div",
      { class: "chart", "--rows": series.length },
      h(
        "div",
        { class: "chart-names" },
        labels.map((label, row) => h("p", {}, label, counts[row])),
      ),
      plot,
    ),
    /** @param {number} moment */
    show(moment) {
      plot.style.setProperty("--at", String(share(moment)));
      series.forEach(({ names, sizes }, row) => {
        labels[row].textContent = names[moment];
        counts[row].textContent = String(sizes[moment]);
      });
    },
  };
}
