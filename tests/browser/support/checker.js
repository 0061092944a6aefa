/** The built checker, and a person at it in any engine. */
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { ENGINES, withEngine } from "./engines.js";

export const CHECKER = new URL("../../../target/checker.html", import.meta.url).href;

/** A file that the page saved, as text. */
export const savedFile = (name) =>
  readFileSync(new URL(`../../fixtures/receipts-1/${name}.json`, import.meta.url), "utf8");

/** Runs in the page. */
function hand({ field, text, name }) {
  const transfer = new DataTransfer();
  transfer.items.add(new File([text], name));
  const input = document.querySelector(`[name=${field}]`);
  input.files = transfer.files;
  input.dispatchEvent(new Event("change"));
}

/** Runs in the page. */
function submit(values) {
  const inputs = Object.entries(values).map(([name, value]) => {
    const input = Object.assign(document.querySelector(`[name=${name}]`), { value });
    input.dispatchEvent(new Event("input"));
    return input;
  });
  inputs[0].form.requestSubmit();
}

/** Runs in the page. Nothing, until it has an answer. */
function read() {
  if (!document.querySelector("main section")) return null;
  const textOf = (selector) => document.querySelector(selector)?.textContent ?? null;
  const item = document.querySelector("#fault")?.closest("li");
  return {
    outcome: document.querySelector(".verdict")?.dataset.outcome ?? null,
    verdict: textOf(".verdict"),
    refusal: textOf("[role=alert]"),
    report: textOf("pre"),
    fault: textOf("#fault"),
    faultAt: item ? item.value || [...item.parentNode.children].indexOf(item) + 1 : null,
    draws: [...document.querySelectorAll("li > .hint + p")].map((story) => story.textContent),
    overflows: document.documentElement.scrollWidth > innerWidth,
  };
}

function personAt(engine) {
  async function answer() {
    let seen;
    await expect.poll(async () => (seen = await engine.evaluate(read)), { intervals: [20] }).not.toBeNull();
    expect(seen.overflows).toBe(false);
    return seen;
  }
  const act = (script, argument) => engine.evaluate(script, argument).then(answer);
  return {
    open: () => engine.goto(CHECKER).then(answer),
    check: (text) => act(hand, { field: "record", text, name: "record.json" }),
    giveOwn: (text) => act(hand, { field: "own", text, name: "mine.json" }),
    submit: (values) => act(submit, values),
    another: () => act(() => document.querySelector(".verdict ~ button:last-of-type").click()),
  };
}

/** Each runs `use` with a person at the checker, which is opened from disk. */
export const AT_THE_CHECKER = {
  async Chromium({ browser }, use) {
    const page = await browser.newPage({ locale: "en-GB", viewport: { width: 360, height: 740 } });
    await use(personAt(page)).finally(() => page.close());
  },
  WebKit: ({ server }, use) => withEngine(ENGINES.WebKit, server, (engine) => use(personAt(engine))),
};
