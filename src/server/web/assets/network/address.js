/** The address that other devices should use. A page on `localhost` cannot know it, so it asks the server. */
/** @import { Network } from "../api/types.js" */
import { client, isProblem } from "../api/client.js";
import { served } from "../lib/addresses.js";
import { recall, remember } from "../lib/storage.js";

const THIS_MACHINE = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Whether this page's own address would lead another device nowhere. */
export const isOnLocalhost = THIS_MACHINE.test(location.hostname);

/** @type {Network | null} `null` if the server will not say, as in a container or behind a proxy */
let known = null;

export const network = () => known;

export async function askForNetwork() {
  if (!isOnLocalhost) return;
  try {
    known = await client.request("/network");
  } catch (error) {
    if (!isProblem(error, "forbidden")) throw error;
  }
}

/** The choice is kept by adapter, since its address can change. */
export function networkAddress() {
  return known?.addresses.find(({ adapter }) => adapter === recall("adapter")) ?? known?.addresses[0];
}

/** @param {string} adapter */
export const chooseAdapter = (adapter) => remember("adapter", adapter);

/**
 * A link to hand to someone else.
 * @param {string} path
 */
export function shareable(path) {
  const address = networkAddress();
  return address ? address.url + path : location.origin + served(path);
}
