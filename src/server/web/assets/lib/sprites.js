import { Problem } from "../api/client.js";
import { served } from "./addresses.js";
import { svg } from "./dom.js";

/**
 * Copies the icons into the page, where `<use>` can reach them: Firefox refuses a `<use>` of
 * another file under this Content-Security-Policy.
 */
export async function loadIcons() {
  const sheet = await loadXml(served("/assets/art/icons.svg"));
  document.body.append(svg("svg", { class: "sprites", "aria-hidden": "true" }, sheet));
}

/**
 * Trusted Types close `DOMParser`, but the browser may still parse what it fetches itself.
 * @param {string} url
 * @param {object} [question] to post
 * @returns {Promise<Element>}
 */
export function loadXml(url, question) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(question ? "POST" : "GET", url);
    if (question) request.setRequestHeader("Content-Type", "application/json");
    request.onloadend = () => {
      if (request.responseXML) resolve(request.responseXML.documentElement);
      else reject(new Problem("offline"));
    };
    request.send(question && JSON.stringify(question));
  });
}

/** @param {string} name what follows `icon-` in an id of `icons.svg` */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("use", { href: `#icon-${name}` }),
  );
}
