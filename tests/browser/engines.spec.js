/** What a guest does, in the engines of an iPhone and of Firefox, over plain HTTP as on a home network. */
import { writeFile } from "node:fs/promises";
import { ENGINES, withEngine } from "./support/engines.js";
import { expect, test } from "./support/fixtures.js";
import { LAN_HOST } from "./support/server.js";

const ORIGIN = `http://${LAN_HOST}`;
const CARDS = 10;

/** Runs in the page. Where to press an element, `across` its width, if it is on view and uncovered. */
function pointOn({ selector, across }) {
  const element = [...document.querySelectorAll(selector)].find((each) => each.getClientRects().length > 0);
  if (!element) return null;
  element.scrollIntoView({ block: "nearest" });
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x + across * box.width, box.y + box.height / 2].map(Math.round);
  return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}

/** Runs in the page. */
function watchForErrors() {
  window.errors = [];
  addEventListener("error", (event) => window.errors.push(event.message));
  addEventListener("unhandledrejection", (event) => window.errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => window.errors.push(event.violatedDirective));
}

function person(engine) {
  const texts = (selector) =>
    engine.evaluate((all) => [...document.querySelectorAll(all)].map((element) => element.textContent), selector);

  async function find(selector, across = 0.5) {
    let point;
    await expect(async () => {
      point = await engine.evaluate(pointOn, { selector, across });
      expect(point, selector).not.toBeNull();
    }).toPass({ timeout: 30_000, intervals: [100] });
    return point;
  }

  return {
    find,
    sees: (selector) => expect.poll(() => texts(selector), { message: selector }),
    async open(path) {
      await engine.goto(ORIGIN + path);
      await engine.evaluate(watchForErrors);
    },
    async tap(selector) {
      const point = await find(selector);
      await engine.drag(point, point);
    },
    async expectSound() {
      const state = await engine.evaluate(() => ({
        errors: window.errors ?? [],
        secure: isSecureContext,
        overflows: document.documentElement.scrollWidth > innerWidth,
        calledTooOld: document.querySelector(".outdated").offsetHeight > 0,
      }));
      expect(state).toEqual({ errors: [], secure: false, overflows: false, calledTooOld: false });
    },
  };
}

async function playAsGuest(engine, server, info) {
  const guest = person(engine);
  const step = (title, body) =>
    test.step(title, async () => {
      try {
        await body();
        await guest.expectSound();
      } finally {
        await writeFile(info.outputPath(`${title}.png`), await engine.screenshot());
      }
    });
  const players = [{ role: "open" }, { name: "Ben", role: "doll" }, { name: "Chie", role: "doll" }];
  const { game } = await server.api("/games", { players, first: 0, rules: { length: CARDS } });
  const now = () => server.api(`/games/${game.id}`);

  await step("home", async () => {
    await guest.open("/");
    await guest.find("form .primary");
    await engine.evaluate(
      () => Object.assign(localStorage, { "mekuri:pace": '"fast"', "mekuri:wait-for-me": "false" }) && null,
    );
  });

  await step("table", async () => {
    await guest.open(`/games/${game.id}`);
    await guest.tap("input[autocomplete=nickname]");
    await engine.type("Aki");
    await guest.tap("form:has([autocomplete=nickname]) .primary");
    await guest.find(".deck[aria-disabled=false]");
  });

  await step("ending", async () => {
    for (let seen = await now(); seen.status === "playing"; seen = await now()) {
      await guest.sees(".deck .count").toEqual(seen.table.decks.map(String));
      await guest.tap(".deck[aria-disabled=false]");
      await expect.poll(async () => (await now()).version).toBeGreaterThan(seen.version);
    }
    await guest.find("[data-verdict=verified]");
    expect((await now()).seats[0].name).toBe("Aki");
  });

  await step("replay", async () => {
    const { table } = await server.api(`/games/${game.id}/replay?until=${CARDS / 2}`);
    await guest.open(`/replay?game=${game.id}`);
    await engine.drag(await guest.find("[type=range]", 0.02), await guest.find("[type=range]", 0.5));
    await guest.sees("h1").toEqual([`Draw ${CARDS / 2} of ${CARDS}`]);
    await guest.sees(".seat .count").toEqual(table.hands.map((hand) => String(hand.length)));
  });

  await step("poem", async () => {
    await guest.open("/poems");
    await guest.tap("main .card-button");
    await guest.sees("dialog[open]").toEqual([expect.stringContaining("Tenji")]);
  });
  await guest.tap("dialog > [aria-label=Close]");
  await guest.sees("dialog[open]").toEqual([]);
}

for (const [name, engine] of Object.entries(ENGINES)) {
  test(`${name}: a guest plays a game, scrubs its replay and opens a poem`, ({ server }, info) =>
    withEngine(engine, server, (browser) => playAsGuest(browser, server, info)));
}
