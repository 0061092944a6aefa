import { expect, test } from "./support/fixtures.js";
import { button } from "./support/table.js";
import { finishSpeaking, heard, installVoices, LOCAL_VOICE } from "./support/voice.js";

const SMALL_PHONE = { width: 360, height: 560 };

const numbers = (page) => page.locator(".gallery-poet b");
const marks = (page) =>
  page
    .locator(".gallery-opening")
    .evaluateAll((lines) =>
      lines.map((line) => [...line.querySelectorAll("mark")].map((mark) => mark.textContent).join(" ")),
    );

test("the server's search orders the poems, and the filters narrow them", async ({ visit }) => {
  const page = await visit("/poems");
  await expect(numbers(page)).toHaveCount(100);
  await page.getByRole("searchbox").fill("sakura");
  await expect(numbers(page)).toHaveText(["73", "61", "66"]);
  await page.getByLabel("Subject").selectOption("Spring");
  await expect(numbers(page)).toHaveText(["73", "61"]);
  await page.getByRole("searchbox").fill("zzz");
  await expect(page.getByRole("status")).toContainText("No poem matches.");
  await page.goto("/poems?set=first");
  await expect(numbers(page)).toHaveText(["18", "22", "57", "70", "77", "81", "87"]);
});

test("a slow reply does not replace a later one, and a lost one is reported", async ({ visit }) => {
  const page = await visit("/poems");

  const held = [];
  await page.route("**/cards?q=moon", (route) => held.push(route));
  await page.getByRole("searchbox").fill("moon");
  await expect.poll(() => held.length).toBe(1);
  await page.getByRole("searchbox").fill("Teika");
  await expect(numbers(page)).toHaveText(["97"]);
  await Promise.all([page.waitForEvent("requestfinished"), held[0].continue()]);

  await page.route("**/cards?q=snow", (route) => route.abort());
  await page.getByRole("searchbox").fill("snow");
  await expect(page.getByRole("search").getByRole("alert")).toContainText("cannot be reached");
  await expect(numbers(page)).toHaveText(["97"]);
});

test("a search, a kind and an open poem survive a reload", async ({ visit }) => {
  const page = await visit("/poems?q=tenno");
  await page.getByLabel("Kind of card").selectOption("Imperial lady");
  await page.getByRole("button", { name: "Jitō" }).click();
  await page.reload();
  await expect(page.getByRole("dialog")).toContainText("持統天皇");
  await expect(numbers(page)).toHaveText(["2"]);
});

test("on a phone, Back closes a poem, and its close button stays in view", async ({ visit }) => {
  const page = await visit("/", { viewport: SMALL_PHONE });
  await page.goto("/poems?q=Teika");
  const teika = page.getByRole("button", { name: "Sadaie" });
  await teika.click();
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(teika).toBeFocused();

  await page.goForward();
  await page.getByText("Fujiwara no Teika").scrollIntoViewIfNeeded();
  await expect(page.locator(".card-pair")).not.toBeInViewport();
  await expect(button(page, "Close")).toBeInViewport({ ratio: 1 });
  await button(page, "Close").click();
  await expect(page).toHaveURL("/poems?q=Teika");
  await page.goBack();
  await expect(page).toHaveURL("/");
});

test("a set's row lists its poems, and Next and Previous go round them", async ({ visit }) => {
  const page = await visit("/poems?q=Teika", { viewport: SMALL_PHONE });
  await page.locator(".progress summary").click();
  await page.getByRole("button", { name: /^First seven/ }).click();
  await expect(numbers(page)).toHaveText(["18", "22", "57", "70", "77", "81", "87"]);
  await expect(page.locator(".gallery .card").first()).toBeInViewport();

  await page.getByRole("button", { name: "Toshiyuki" }).click();
  await expect(button(page, "Next")).toBeInViewport({ ratio: 1 });
  await button(page, "Next").click();
  await expect(page.getByRole("dialog")).toHaveAccessibleName("Fun'ya no Yasuhide");
  await button(page, "Previous").click();
  await page.keyboard.press("ArrowLeft");
  await expect(page).toHaveURL("/poems?set=first&poem=87");
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.locator(".progress summary")).toContainText("Met 3,");
});

test("closing a poem that a link opened stays on the page", async ({ visit }) => {
  const page = await visit("/poems?q=9&poem=9");
  await button(page, "Close").click();
  await expect(page).toHaveURL("/poems?q=9");
});

test("every kimariji is marked, in kana and in romaji", async ({ server, visit }) => {
  const poems = (await server.api("/cards")).cards.slice(0, 100);
  const japanese = await visit("/poems", { locale: "ja-JP" });
  await expect(numbers(japanese)).toHaveCount(100);
  const kana = (await marks(japanese)).map((mark) => mark.replace(" ", ""));
  expect(kana.map((mark) => mark.length)).toEqual(poems.map((poem) => poem.kimariji.length));
  expect([kana[43], kana[75], kana[86]]).toEqual(["おうこ", "わたのはらこ", "む"]);

  const english = await visit("/poems");
  await expect(numbers(english)).toHaveCount(100);
  const romaji = await marks(english);
  expect([17, 44, 60, 71, 76, 87].map((number) => romaji[number - 1])).toEqual([
    "chiha",
    "ō ko",
    "Ōe",
    "yū",
    "wata no hara ko",
    "mu",
  ]);
});

test("a poem has readings, today's spelling, and its meaning in the page's language", async ({ server, visit }) => {
  const card = await server.api("/cards/2");
  const page = await visit("/poems?q=2&poem=2", { locale: "ja-JP" });
  const poem = page.locator(".reading");
  await expect(poem.locator("ruby", { hasText: "白妙" }).locator("rt")).toHaveText("しろたえ");
  await expect(poem.locator(".lines-ruby .verse")).toHaveCount(5);
  await expect(poem).toContainText("ころもほすちょう");
  await expect(poem).toContainText(card.meaning_ja);
  await expect(page.getByRole("dialog")).toContainText(card.note.ja);
  await expect(page.locator(".hook :is(mark, b)")).toHaveText(["はるすぎて", "ころもほす"]);

  const english = await visit("/poems?q=2&poem=2");
  await expect(english.locator(".reading")).toContainText(card.english);
  await expect(english.getByRole("dialog")).toContainText(card.note.en);
  await expect(english.locator(".glossed li > span")).toHaveText(card.gloss);
  await expect(english.locator(".hook :is(mark, b)")).toHaveText(["haru sugite", "koromo hosu"]);
});

test("a local Japanese voice reads the upper half, then the lower, until the poem is closed", async ({ visit }) => {
  const page = await visit("/poems?q=2&poem=2");
  const others = [
    { name: "English", lang: "en-GB", localService: true },
    { name: "remote", lang: "ja-JP", localService: false },
  ];
  await installVoices(page, [...others, LOCAL_VOICE]);
  const [upper, lower] = ["local: ハルスギテ、ナツキニケラシ、シロタエノ", "local: コロモホスチョー、アマノカグヤマ"];
  await button(page, "Listen").click();
  expect(await heard(page)).toEqual([upper]);
  await finishSpeaking(page);
  await expect.poll(() => heard(page)).toEqual([upper, lower]);
  await finishSpeaking(page);

  await page.clock.install();
  await button(page, "Listen").click();
  await button(page, "Close").click();
  await expect(page).toHaveURL("/poems?q=2");
  await page.clock.runFor(30_000);
  expect(await heard(page)).toEqual([upper, lower, upper]);
});

test("a voice that is missing, fails or never finishes leaves nobody waiting", async ({ visit }) => {
  const silent = await visit("/poems?q=2&poem=2");
  await installVoices(silent, []);
  await button(silent, "Listen").click();
  await expect(silent.getByRole("dialog")).toContainText("no Japanese voice");

  const page = await visit("/poems?q=2&poem=2");
  await installVoices(page);
  await button(page, "Listen").click();
  await finishSpeaking(page, "onerror");
  await expect(page.getByRole("dialog")).toContainText("The voice did not work.");

  await page.clock.install();
  await button(page, "Listen").click();
  await expect(button(page, "Stop")).toBeVisible();
  await page.clock.runFor(30_000);
  await expect(button(page, "Listen")).toBeVisible();
});
