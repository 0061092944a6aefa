/** Every view on small phones, upright and sideways, with the system's text at up to twice its size. */
import { setUp, startRound } from "./support/evening.js";
import { expect, test } from "./support/fixtures.js";
import { OPEN } from "./support/guests.js";
import { DOLLS } from "./support/records.js";
import { story } from "./support/table.js";

const SCREENS = [
  { width: 320, height: 568 },
  { width: 360, height: 640 },
  { width: 568, height: 320 },
  { width: 640, height: 360 },
];
const FONTS = [16, 21, 24, 32];
const FAMILY = ["おかあさん", "おとうさん", "おばあちゃん"];

/** Runs in the page. Gives what is wider than the screen, and each control that cannot be brought into view. */
function misfits() {
  const dialog = document.querySelector("dialog[open]");
  const name = (element) =>
    `${element.localName}.${element.className} ${(element.ariaLabel ?? element.textContent).slice(0, 16)}`;
  const boxes = dialog?.querySelectorAll(".dialog-contents, .study-body, .study-actions") ?? [];
  const tooWide = [document.documentElement, ...boxes].filter((box) => box.scrollWidth > box.clientWidth);
  function isCovered(control) {
    control.scrollIntoView({ block: "center", inline: "center" });
    const [{ x, y, width, height }] = control.getClientRects();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return !(control.closest("label") ?? control).contains(top);
  }
  const controls = [...(dialog ?? document).querySelectorAll("a, button, input, select, summary, textarea")];
  const covered = controls.filter((control) => control.checkVisibility() && isCovered(control));
  for (const box of document.querySelectorAll("*")) if (box.scrollTop || box.scrollLeft) box.scrollTo(0, 0);
  return [...tooWide.map((box) => `too wide: ${name(box)}`), ...covered.map((control) => `covered: ${name(control)}`)];
}

/** Runs in the page. Gives the text of each element that cannot be read whole without scrolling. */
function unread(elements) {
  const isSeen = (element, { x, y, width, height }) =>
    element.contains(document.elementFromPoint(x + width / 2, y + height - 2));
  function isRead(element) {
    const range = new Range();
    range.selectNodeContents(element);
    return [...range.getClientRects()].every((box) => box.width < 2 || isSeen(element, box));
  }
  return elements.filter((element) => !isRead(element)).map((element) => `unread: ${element.textContent.slice(0, 16)}`);
}

/** Tries a view on every screen with every font. `more` gives other faults. SCREENSHOTS names a folder for pictures. */
async function expectToFit(page, view, more = () => []) {
  const system = await page.context().newCDPSession(page);
  const language = await page.locator("html").getAttribute("lang");
  const faults = [];
  for (const font of FONTS) {
    await system.send("Page.setFontSizes", { fontSizes: { standard: font } });
    for (const screen of SCREENS) {
      await page.setViewportSize(screen);
      const where = `${view}-${language}-${screen.width}-${font}`;
      const found = [...(await page.evaluate(misfits)), ...(await more({ font, ...screen }))];
      faults.push(...found.map((fault) => `${where} ${fault}`));
      if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${where}.png` });
    }
  }
  expect.soft(faults).toEqual([]);
  await system.send("Page.setFontSizes", { fontSizes: { standard: FONTS[0] } });
  await page.setViewportSize(SCREENS[1]);
}

for (const locale of ["en-GB", "ja-JP"]) {
  const phone = { locale, viewport: SCREENS[1] };

  test(`the home page, its names and rock-paper-scissors fit, in ${locale}`, async ({ visit }) => {
    const seating = { chairs: FAMILY.map((name) => ({ name, role: "player", invited: false })), inviting: false };
    const page = await visit("/", { ...phone, storage: { setup: { version: 1, seating, first: "janken" } } });
    await page.locator(".new-game > details > summary").click();
    await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    const cutShort = (names) => names.filter((name) => name.scrollWidth > name.clientWidth).map(({ value }) => value);
    await expectToFit(page, "home", () => page.locator(".chairs input").evaluateAll(cutShort));

    await page.locator(".new-game > .primary").click();
    function brokenWords(hands) {
      const isBroken = (hand) => {
        const range = new Range();
        range.selectNode(hand.lastChild);
        return range.getClientRects().length > 1;
      };
      return hands.filter(isBroken).map((hand) => `broken: ${hand.textContent}`);
    }
    await expectToFit(page, "janken", () => page.locator(".janken-hands button").evaluateAll(brokenWords));
  });

  test(`a game fits from its lobby to its ending, in ${locale}`, async ({ server, host }) => {
    const { page } = await host({ players: [...FAMILY, OPEN] }, phone);
    await expect(page.locator(".qr")).toBeVisible();
    await expectToFit(page, "lobby");
    const { game } = await server.api("/games", { players: [...FAMILY, OPEN] });
    await page.goto(`/games/${game.id}`);
    await expect(page.locator("form input")).toBeVisible();
    await expectToFit(page, "invitation");

    const settings = { players: [FAMILY[2], ...DOLLS.slice(1)], first: 0, seed: "fit", rules: { length: 10 } };
    const table = await host(settings, { ...phone, storage: { "wait-for-me": true } });
    await table.page.locator(".deck").first().click();
    await expect(table.page.locator(".prompt .primary")).toBeVisible();
    const smallDecks = (decks) => decks.filter((deck) => deck.offsetWidth < 44).map(() => "a small deck");
    await expectToFit(table.page, "table", async ({ font }) => [
      ...(font <= 24 ? await table.page.locator(".story, .prompt .primary, .deck .count").evaluateAll(unread) : []),
      ...(await table.page.locator(".deck").evaluateAll(smallDecks)),
    ]);
    await table.page.locator(".table-tools button").first().click();
    await expectToFit(table.page, "seats");

    while ((await server.api(`/games/${table.id}`)).status === "playing")
      await server.api(`/games/${table.id}/draws`, {}, table.token);
    await table.page.reload();
    await table.page.locator(".record summary").click();
    await expect(table.page.locator(".next-game").first()).toBeVisible();
    await expectToFit(table.page, "ending");
  });

  test(`replays, poems and lessons fit, in ${locale}`, async ({ visit }) => {
    const page = await visit("/replay", phone);
    await expect(page.locator("form").first()).toBeVisible();
    await expectToFit(page, "chooser");
    await page.goto("/replay?seed=fit&length=10&at=5");
    await expect(story(page)).toBeVisible();
    await expectToFit(page, "replay");

    // No poet has a longer name.
    await page.goto("/poems?q=76");
    await page.locator(".progress summary").click();
    await expectToFit(page, "poems");
    await page.locator(".gallery button").click();
    await expectToFit(page, "poem");
    await page.goto("/poems?q=76&learn=first");
    await expect(page.locator(".lesson-card")).toBeVisible();
    await expectToFit(page, "lesson");

    await page.goto("/poems?q=76");
    await page.locator(".progress summary").click();
    // The same question on every run.
    await page.evaluate(() => void (Math.random = () => 0));
    await page.locator("[data-set=blue] .set-actions button").nth(1).click();
    const answers = page.locator(".quiz-choice");
    const hidden = (all) => all.filter((one) => one.getBoundingClientRect().bottom > innerHeight).map(() => "hidden");
    await expectToFit(page, "quiz", ({ font }) => (font === 16 ? answers.evaluateAll(hidden) : []));
    await answers.first().click();
    await expectToFit(page, "answer");
  });

  test(`an evening fits, in ${locale}`, async ({ visit }) => {
    const page = await visit("/evening", phone);
    await page.locator("textarea").fill(FAMILY.join("\n"));
    await expectToFit(page, "roster");
    const organiser = await visit("/evening");
    await setUp(organiser, FAMILY, { size: 3, rounds: 2 });
    await startRound(organiser, 1, 1);
    await organiser.evaluate((code) => (localStorage["mekuri:language"] = `"${code}"`), locale.slice(0, 2));
    await organiser.reload();
    await expect(organiser.locator(".table-card")).toBeVisible();
    await expectToFit(organiser, "evening");
  });
}
