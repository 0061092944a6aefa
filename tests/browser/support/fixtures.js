/**
 * Every test also checks what must hold everywhere: no script error, no breach of the
 * Content-Security-Policy, nothing fetched from another origin, and no token in any URL that a server sees.
 */
import { test as base, expect } from "@playwright/test";
import { startRelay, startServer } from "./server.js";

export { expect };

export const PHONE = { width: 360, height: 740 };
export const SMALL_PHONE = { width: 360, height: 560 };
export const CLASSROOM = { width: 1920, height: 1080 };

/** Runs in the page. */
function prepare(storage) {
  addEventListener("securitypolicyviolation", (event) => reportError(new Error(`breaks ${event.violatedDirective}`)));
  for (const [key, value] of Object.entries(storage)) localStorage[`mekuri:${key}`] ??= JSON.stringify(value);
}

export const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],

  relay: async ({ server }, use) => {
    const relay = await startRelay(server);
    await use(relay);
    relay.stop();
  },

  /** Opens a path in a browser context of its own, as another person would. */
  visit: async ({ browser, server }, use) => {
    const contexts = [];
    const faults = [];
    const urls = new Set();
    const tokens = new Set();
    await use(async (path, { origin = server.url, storage = {}, ...options } = {}) => {
      const context = await browser.newContext({
        baseURL: origin,
        locale: "en-GB",
        reducedMotion: "reduce",
        ...options,
      });
      contexts.push(context);
      const page = await context.newPage();
      await page.addInitScript(prepare, { pace: "fast", "wait-for-me": false, ...storage });
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("framenavigated", (frame) => urls.add(frame.url().split("#")[0]));
      page.on("request", (request) => {
        const { authorization } = request.headers();
        if (authorization) tokens.add(authorization.replace("Bearer ", ""));
        if (!request.url().startsWith(origin)) faults.push(`fetched ${request.url()}`);
        if (request.method() === "POST" && request.headers()["content-type"] !== "application/json")
          faults.push(`posted to ${request.url()} without saying that it is JSON`);
        urls.add(decodeURIComponent(request.url()));
      });
      await page.goto(path);
      return page;
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
    expect([...urls].filter((url) => [...tokens].some((token) => url.includes(token)))).toEqual([]);
  },

  /** Makes a game through the API, and opens it in a browser that holds the host's token. */
  host: async ({ server, visit }, use) => {
    await use(async (settings, { storage, ...options } = {}) => {
      const { game, token } = await server.api("/games", settings);
      const page = await visit(`/games/${game.id}`, {
        ...options,
        storage: { ...storage, [`game:${game.id}`]: { host: token } },
      });
      return { page, id: game.id, token };
    });
  },
});
