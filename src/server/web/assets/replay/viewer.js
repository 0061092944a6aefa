/** Steps, plays and scrubs through a film. */
/** @import { Film, Reel } from "./film.js" */
import { headline, scoreTable } from "../game/outcome.js";
import { t } from "../i18n/language.js";
import { button, iconButton } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { pause } from "../client/time.js";
import { chosenBeat, DWELL, paceSelect } from "../table/pace.js";
import { announcement } from "../table/scene.js";
import { createStage } from "../table/stage.js";
import { createChart } from "./chart.js";
import { createMomentLink } from "./moment-link.js";

/**
 * How the film ends, in a few words.
 * @param {Film} film
 * @param {Reel} reel
 */
function lastWords({ audit }, { scenes, result }) {
  const scene = scenes[scenes.length - 1];
  return result || audit?.ending === "abandoned" ? t(...headline({ scene, result })) : t("replay.stopsEarly");
}

/**
 * @param {Film} film
 * @param {Reel} reel
 * @param {number} [opening] the number of draws to open at; else the fault, or the start
 */
export function createViewer(film, reel, opening) {
  const fault = film.audit?.fault;
  const faultAt = fault?.draw ?? undefined;
  const played = reel.scenes.length - 1;
  // A draw that cannot be put on the table still has its moment, at which nothing moves.
  const scenes = faultAt === played + 1 ? [...reel.scenes, reel.scenes[played]] : reel.scenes;
  let moment = opening ?? faultAt ?? 0;
  const end = scenes.length - 1;
  /** @type {AbortController | null} */
  let playing = null;

  const slider = h("input", { type: "range", min: 0, max: end, "aria-label": t("replay.slider") });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  const chart = createChart(scenes, faultAt, slider);
  const link = createMomentLink(film);
  const position = h("h1", { id: "turn", tabindex: -1 });
  const caption = h("small");
  const faultNote = h("div", { class: "fault-note", role: "alert" });
  const endNote = h("div", { class: "end-note", role: "status" });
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
  const above = h("div", { class: "turn-bar" }, h("div", { class: "turn" }, position, caption), transport);
  const below = h("section", { class: "timeline" }, h("h2", {}, t("replay.chart")), chart.element);
  const stage = createStage(scenes[0], { above, below, note: h("div", { class: "replay-notes" }, faultNote, endNote) });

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

  function spoken() {
    return moment > played ? t("replay.fault") : announcement(scenes[moment]);
  }

  function showNotes() {
    const ending = moment === end && end === played && lastWords(film, reel);
    caption.textContent = [ending, reel.rules.title].filter(Boolean).join(" · ");
    fill(
      endNote,
      ending && [h("h2", {}, ending), reel.result && scoreTable({ scene: scenes[end], result: reel.result })],
    );
    fill(faultNote, fault && moment === faultAt && h("p", {}, fault.text));
    stage.element.classList.toggle("no-card", moment > played);
  }

  /** @param {number} target */
  function moveTo(target) {
    moment = Math.max(0, Math.min(end, target));
    position.textContent = t("replay.position", { moment, end: Math.max(end, fault?.recorded_draws ?? 0) });
    slider.value = String(moment);
    slider.setAttribute("aria-valuetext", `${position.textContent}: ${spoken()}`);
    showNotes();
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
    if (aloud) stage.announce(spoken());
  }

  async function advance() {
    if (moment === end) return;
    moveTo(moment + 1);
    if (moment > played) stage.show(scenes[moment]);
    else await stage.play(scenes[moment - 1], scenes[moment], chosenBeat());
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
    faultButton: faultAt !== undefined && button(t("replay.toFault"), goToFault, "small"),
    focus() {
      position.focus({ preventScroll: true });
      // A long label can push the moment that a link was made for below a small screen.
      if (moment > 0) stage.element.querySelector(".latest")?.scrollIntoView({ block: "nearest" });
    },
  };
}
