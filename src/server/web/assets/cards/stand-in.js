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
  const attributes = { class: `stand-in ${image.className}`, lang: "ja", "aria-hidden": "true" };
  const standIn = h("span", attributes, h("span", {}, words));
  image.addEventListener("load", () => standIn.replaceWith(image));
  image.addEventListener("error", async () => {
    image.replaceWith(standIn);
    await pause(RETRY_MS);
    await inView(standIn);
    image.setAttribute("src", image.getAttribute("src") ?? "");
  });
  return image;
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
