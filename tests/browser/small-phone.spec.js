/** The page at 360 by 560, for young fingers and old eyes. */
import { expect, SMALL_PHONE, test } from "./support/fixtures.js";
import { doll, OPEN } from "./support/guests.js";
import { DOLLS } from "./support/records.js";
import { button, deck, gameId, heading, story } from "./support/table.js";

const WHOLLY = { ratio: 0.99 };

/** Runs in the page. Card faces are pictures, furigana go with their word, and a link in a sentence goes with it. */
function findTooSmall() {
  const shown = [...document.querySelectorAll("body *")].filter(
    (element) => element.checkVisibility() && !element.closest(".card, .gallery, .unseen, rt, p a"),
  );
  const hasText = (element) => [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  const isSmallText = (element) => hasText(element) && parseFloat(getComputedStyle(element).fontSize) < 14;
  function isSmallTarget(element) {
    const { width, height } = (element.closest("label") ?? element).getBoundingClientRect();
    return element.matches("a, button, input, select, summary") && Math.min(width, height) < 43.99;
  }
  return shown
    .filter((element) => isSmallText(element) || isSmallTarget(element))
    .map((element) => `${element.localName}.${element.className}: ${element.textContent.slice(0, 20)}`);
}

async function expectLargeEnough(page) {
  expect(await page.evaluate(findTooSmall)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

/** Whether every letter of a phrase can be seen, where an ellipsis or another element might hide some. */
function canBeRead(element, phrase) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const letters = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (let offset = 0; offset < node.length; offset++) letters.push([node, offset]);
  }
  const start = element.textContent.indexOf(phrase);
  const isSeen = ([node, offset]) => {
    const range = new Range();
    range.setStart(node, offset);
    range.setEnd(node, offset + 1);
    const { x, y, width, height } = range.getBoundingClientRect();
    return width === 0 || element.contains(document.elementFromPoint(x + width - 1, y + height / 2));
  };
  return start >= 0 && letters.slice(start, start + phrase.length).every(isSeen);
}

test("one tap on the first screen starts a game, and the other choices unfold below", async ({ visit }) => {
  const page = await visit("/", { viewport: SMALL_PHONE });
  await expect(button(page, "Start the game")).toBeInViewport(WHOLLY);
  await expect(page.getByText("A doll is a computer player")).toBeInViewport(WHOLLY);
  await expect(page.getByLabel("Name at seat 1")).toBeHidden();
  await page.getByText("Players and rules").click();
  await page.getByLabel("Name at seat 1").fill("Hana");
  await expectLargeEnough(page);
  await button(page, "Start the game").click();
  await expect(heading(page)).toHaveText("Hana, pick a deck");
});

test("targets have 44 px and text 14 px, and text grows with the system's", async ({ server, host }) => {
  const script = { players: ["おばあちゃん", "おじいちゃん", "Christopher", "はな", "たろう"], seed: "fit" };
  const { steps } = await server.api("/replays", script);
  const biggest = steps.findIndex((step) => step.kind === "tengu");
  const draws = steps.slice(0, biggest + 1).map((step) => step.deck);
  const { page, id, token } = await host({ ...script, draws }, { viewport: SMALL_PHONE });
  await expect(story(page)).toHaveText(steps[biggest].text);
  await expectLargeEnough(page);

  const sizes = () =>
    page
      .locator("h1, .story, .seat bdi")
      .evaluateAll((all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize)));
  const usual = await sizes();
  const system = await page.context().newCDPSession(page);
  await system.send("Page.setFontSizes", { fontSizes: { standard: 24 } });
  await expect.poll(async () => (await sizes()).every((size, index) => size >= 1.3 * usual[index])).toBe(true);
  await expectLargeEnough(page);
  await system.send("Page.setFontSizes", { fontSizes: { standard: 16 } });

  await server.api(`/games/${id}/abandon`, {}, token);
  await expect(button(page, "Play again")).toBeVisible();
  await expectLargeEnough(page);
});

test("no name and no banner hides the prompt, and a name's error is at its field", async ({ server, host, relay }) => {
  const long = "Bartholomew Featherstonehaugh the Younger of Ambleside";
  const settings = { players: ["おばあちゃん", long], first: 0, rules: { base: "classic", pack: [3, 4, 6] } };
  const { page } = await host(settings, { viewport: SMALL_PHONE, locale: "ja-JP", origin: relay.url });
  const expectPrompt = (words) => expect.poll(() => heading(page).evaluate(canBeRead, words)).toBe(true);
  await expectPrompt("おばあちゃん、山を選んでください");
  const place = await page.locator(".deck").boundingBox();
  await page.locator(".deck").click();
  await expect(heading(page)).toContainText(long);
  await expectPrompt("山を選んでください");
  expect(await page.locator(".deck").boundingBox()).toEqual(place);
  relay.cut();
  await expect(page.getByText("接続が切れました")).toBeInViewport(WHOLLY);
  const [banner, title] = [await page.locator(".connection").boundingBox(), await heading(page).boundingBox()];
  expect(banner.y + banner.height).toBeLessThanOrEqual(title.y);
  relay.mend();

  const { game } = await server.api("/games", { players: ["Aki", "Ben", "Chie", "Dai", OPEN] });
  await page.goto(`/games/${game.id}`);
  const name = page.getByLabel("あなたの名前");
  await name.fill(" ");
  await name.press("Enter");
  await expect(name).toHaveAccessibleDescription(/^名前は/);
  const [field, error] = [await name.boundingBox(), await page.getByText("名前は、").boundingBox()];
  expect(error.y - field.y - field.height).toBeLessThan(20);
  await expectLargeEnough(page);
});

test("a link to a moment shows its card and its sentence", async ({ server, visit }) => {
  const { game } = await server.api("/games", { players: DOLLS, seed: "moment" });
  const page = await visit(`/replay?game=${game.id}&at=30`, { viewport: SMALL_PHONE });
  async function expectMoment() {
    for (const part of [heading(page), page.locator(".turned"), story(page)]) await expect(part).toBeInViewport(WHOLLY);
    await expectLargeEnough(page);
  }
  await expectMoment();
  await expect(page.locator(".verdict")).toBeInViewport(WHOLLY);
  await page.goto("/replay?seed=moment&at=30");
  await expectMoment();
});

test("each poem can be read as it is turned, and a doll's card opens and waits", async ({ server, host }) => {
  const players = ["Aki", doll("Daruma"), doll("Hina")];
  const settings = { players, first: 0, rules: { base: "classic", pack: [3, 4, 6, 7] } };
  const { page, id } = await host(settings, {
    viewport: { width: 390, height: 720 },
    storage: { "wait-for-me": true },
  });
  await page.clock.install();
  await deck(page, 0).click();
  await expect(story(page)).toContainText("Aki turns");
  const { steps } = await server.api(`/games/${id}/replay`);
  const [own, dolls] = await Promise.all(steps.slice(0, 2).map(({ card }) => server.api(`/cards/${card}`)));
  const floor = (await button(page, "Go on").boundingBox()).y;
  for (const words of [own.english, own.lower_romaji.split(" / ")[1]]) {
    const { y, height } = await page.getByText(words).filter({ visible: true }).boundingBox();
    expect(y + height, words).toBeLessThan(floor);
  }

  await story(page).evaluate((element) => {
    const openIfDolls = () => element.textContent.startsWith("Daruma") && document.querySelector(".turned").click();
    new MutationObserver(openIfDolls).observe(element, { childList: true });
  });
  await button(page, "Go on").click();
  await expect(page.getByRole("dialog")).toContainText(dolls.english);
  await page.clock.runFor(20_000);
  await expect(story(page)).toContainText("Daruma turns");
  await page.keyboard.press("Escape");
  await expect(story(page)).toContainText("Hina turns");
});

test("a Start that fails says why in view, and rock-paper-scissors is not played again", async ({ server, visit }) => {
  const seating = { chairs: Array(12).fill({ name: "", role: "doll", invited: false }), inviting: false };
  const page = await visit("/", {
    viewport: SMALL_PHONE,
    storage: { setup: { version: 1, seating, first: "janken" } },
  });
  await page.getByText("Players and rules").click();
  await page.getByLabel("Length").scrollIntoViewIfNeeded();
  await page.route("**/v1/games", (route) => route.fulfill({ status: 503, json: { code: "overloaded" } }));
  await button(page, "Start the game").click();
  const dialog = page.getByRole("dialog");
  while (await button(dialog, "Next round").isVisible()) await button(dialog, "Next round").dispatchEvent("click");
  const winner = await dialog.locator(".through bdi").textContent();
  await button(dialog, "Start the game").click();
  await expect(page.locator(".new-game > .problem")).toBeInViewport(WHOLLY);

  await page.unroute("**/v1/games");
  await button(page, "Start the game").click();
  const { steps, script } = await server.api(`/games/${await gameId(page)}/replay`);
  expect(script.players[steps[0].seat]).toBe(winner);
});

test("Start names the remembered choices, and covers no field that has the focus", async ({ visit }) => {
  const seating = { chairs: Array(12).fill({ name: "", role: "doll", invited: false }), inviting: false };
  const setup = { version: 1, seating, picks: { rules: "fewest-wins", length: "10" }, clock: "20" };
  const page = await visit("/", { viewport: SMALL_PHONE, storage: { setup } });
  await expect(page.locator(".chosen")).toHaveText(/^Fewest.* · 10 cards · Time for a turn: 20/);
  await page.getByText("Players and rules").click();
  function coveredWithFocus(fields) {
    return fields.reverse().filter((field) => {
      field.focus();
      const { x, y } = field.getBoundingClientRect();
      return document.elementFromPoint(x + 10, y + 2) !== field;
    }).length;
  }
  expect(await page.locator(".chairs input").evaluateAll(coveredWithFocus)).toBe(0);
});
