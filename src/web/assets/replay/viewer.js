/** Steps, plays and scrubs through a film. */
/** @import { Film } from "./film.js" */
import { verdictView } from "../game/verdict.js";
import { t } from "../i18n/language.js";
import { button, iconButton, linkField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { pause } from "../lib/time.js";
import { announcement } from "../table/narration.js";
import { chosenBeat, DWELL, paceSelect } from "../table/pace.js";
import { createStage } from "../table/stage.js";
import { createChart } from "./chart.js";

/** Browsers limit how often the address may change, so it waits for scrubbing to rest. */
const ADDRESS_DELAY_MS = 300;

/**
 * The link to the moment on view, which the address bar follows.
 * @param {URLSearchParams | null} query
 */
function createMomentLink(query) {
  const link = linkField(t("replay.link"));
  let timer = 0;
  return {
    element: query
      ? h("div", { class: "field" }, h("span", {}, t("replay.link")), link.element)
      : h("p", { class: "hint" }, t("replay.noLink")),
    /** @param {number} moment */
    show(moment) {
      query?.set("at", String(moment));
      link.input.value = `${location.origin}/replay${query ? `?${query}` : ""}`;
      clearTimeout(timer);
      timer = setTimeout(
        () => link.element.isConnected && history.replaceState(null, "", link.input.value),
        ADDRESS_DELAY_MS,
      );
    },
  };
}

/**
 * @param {Film} film with at least one scene
 * @param {number} moment the number of draws to open at
 */
export function createViewer(film, moment) {
  const { scenes, audit, faultAt } = film;
  const end = scenes.length - 1;
  /** @type {AbortController | null} */
  let playing = null;

  const slider = h("input", { type: "range", min: 0, max: end, "aria-label": t("replay.slider") });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  const chart = createChart(film, slider);
  const link = createMomentLink(film.query);
  const position = h("h1", { id: "turn", tabindex: -1 });
  const faultNote = h("div", { class: "fault-note", role: "alert" });
  const playButton = iconButton("play", t("replay.play"), play);
  const pauseButton = iconButton("pause", t("replay.pause"), () => seek(moment));
  const transport = h(
    "div",
    { class: "tools" },
    iconButton("first", t("replay.first"), () => seek(0)),
    iconButton("back", t("replay.back"), () => seek(moment - 1, true)),
    playButton,
    pauseButton,
    iconButton("forward", t("replay.forward"), () => {
      setPlaying(null);
      return advance();
    }),
    iconButton("last", t("replay.last"), () => seek(end, true)),
    paceSelect(),
  );
  const above = h(
    "div",
    { class: "turn-bar" },
    h("div", { class: "turn" }, position, h("small", {}, film.title)),
    transport,
  );
  const below = h("section", { class: "timeline" }, h("h2", {}, t("replay.chart")), chart.element);
  const stage = createStage(scenes[0], { above, below, note: faultNote });

  /** @param {AbortController | null} run */
  function setPlaying(run) {
    const [from, to] = run ? [playButton, pauseButton] : [pauseButton, playButton];
    const hadFocus = document.activeElement === from;
    playing?.abort();
    playing = run;
    from.hidden = true;
    to.hidden = false;
    if (hadFocus) to.focus();
  }

  /** @param {number} target */
  function moveTo(target) {
    moment = Math.max(0, Math.min(end, target));
    position.textContent = t("replay.position", { moment, end });
    slider.value = String(moment);
    slider.setAttribute("aria-valuetext", `${position.textContent}: ${announcement(scenes[moment])}`);
    fill(faultNote, audit && moment === faultAt && verdictView(audit));
    chart.show(moment);
    link.show(moment);
  }

  /**
   * @param {number} target
   * @param {boolean} [aloud] the slider speaks for itself
   */
  function seek(target, aloud = false) {
    setPlaying(null);
    moveTo(target);
    stage.show(scenes[moment]);
    if (aloud) stage.announce(announcement(scenes[moment]));
  }

  async function advance() {
    if (moment === end) return;
    moveTo(moment + 1);
    await stage.play(scenes[moment - 1], scenes[moment], chosenBeat());
  }

  async function play() {
    if (moment === end) seek(0);
    const run = new AbortController();
    setPlaying(run);
    while (!run.signal.aborted) {
      await advance();
      if (playing === run && (moment === end || moment === faultAt || !stage.element.isConnected)) setPlaying(null);
      await pause(DWELL * chosenBeat(), run.signal);
    }
  }

  function goToFault() {
    seek(faultAt ?? 0);
    position.focus();
  }

  seek(moment);
  return {
    element: stage.element,
    link: link.element,
    faultButton: faultAt !== undefined && button(t("replay.toFault"), goToFault),
    focus: () => position.focus(),
  };
}
