/** A card's words, in place of a picture that could not be fetched. */
import { pause } from "../client/time.js";
import { h } from "../lib/dom.js";

const RETRY_MS = 2000;

/**
 * The picture is asked for again while its stand-in is in view, and takes its place back once it comes.
 * @param {HTMLImageElement} image
 * @param {string} words
 */
export function withStandIn(image, words) {
  image.addEventListener("error", () => standInFor(image, words), { once: true });
  return image;
}

/**
 * @param {HTMLImageElement} image that has just failed
 * @param {string} words
 */
function standInFor(image, words) {
  const attributes = { class: `stand-in ${image.className}`, lang: "ja", "aria-hidden": "true" };
  const standIn = h("span", attributes, h("span", {}, words));
  async function askAgain() {
    await pause(RETRY_MS);
    await inView(standIn);
    image.setAttribute("src", image.getAttribute("src") ?? "");
  }
  image.addEventListener("load", () => standIn.replaceWith(image));
  image.addEventListener("error", askAgain);
  image.replaceWith(standIn);
  void askAgain();
}

/** @param {Element} element */
function inView(element) {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver((changes) => {
      if (changes.some((change) => change.isIntersecting)) resolve(observer.disconnect());
    });
    observer.observe(element);
  });
}
