/** What the lesson and the list of poems say is so. */
import { expect, SMALL_PHONE, test } from "./support/fixtures.js";
import { choice, takeRound, title } from "./support/learning.js";
import { button } from "./support/table.js";

const FIRST_SEVEN = [18, 22, 57, 70, 77, 81, 87];
const MONDAY = "2030-01-07T15:00:00+09:00";
const TUESDAY = "2030-01-08T09:00:00+09:00";

function answered(numbers, streak, time) {
  const memory = { answers: [{ streak, answered: new Date(time).toISOString() }], stage: 4 };
  return { format: "mekuri-progress/2", poems: Object.fromEntries(numbers.map((number) => [number, memory])) };
}

async function visitAt(visit, time, path, progress, options = {}) {
  const page = await visit("/poems?q=1", { storage: { progress }, timezoneId: "Asia/Tokyo", ...options });
  await page.clock.install({ time });
  await page.goto(path);
  return page;
}

test("a tab that is left open overnight shows what is due, and its list follows a quiz", async ({ server, visit }) => {
  const page = await visitAt(visit, MONDAY, "/poems?set=due", answered([87], 1, MONDAY));
  await page.locator(".progress summary").click();
  await expect(page.locator(".todays-work")).toBeVisible();
  await page.clock.fastForward("18:00:00");
  await expect(page.locator(".todays-work")).toHaveCount(0);
  await expect(page.locator(".gallery li")).toHaveCount(1);

  await button(page, "Quiz: Due today").click();
  await choice(page, await server.api("/cards/87")).click();
  await button(page, "Close").click();
  await expect(page.locator(".gallery li")).toHaveCount(0);
});

test("a set with misses is not called learnt, nor a review with a miss perfect", async ({ visit }) => {
  const page = await visitAt(visit, TUESDAY, "/poems?q=1&learn=first", answered(FIRST_SEVEN, 0, MONDAY));
  await expect(title(page)).toHaveText("7 poems to go over again");
  await button(page, "Go over them again").click();
  await page.evaluate(takeRound, 2);
  await expect(title(page)).toHaveText("6 of 7 right the first time");
  await button(page, "Go on without a game").click();
  await expect(title(page)).toHaveText("You have learnt all 7!");
});

for (const [missed, advice] of [
  [undefined, ""],
  [2, " Come back tomorrow to keep what is new."],
]) {
  test(`a day's work counts each poem of a review with ${missed ? "a" : "no"} miss`, async ({ visit }) => {
    const page = await visitAt(visit, TUESDAY, "/poems?q=1&learn=first", answered(FIRST_SEVEN, 1, MONDAY));
    await button(page, "Go over them again").click();
    await page.evaluate(takeRound, missed);
    const work = page.getByRole("dialog").locator(".todays-work");
    await expect(work).toHaveText(`7 poems learnt or reviewed today.${advice}`);
  });
}

test("a reward outlasts a reload, is offered once, and has five turns for everyone", async ({ server, visit }) => {
  const page = await visit("/poems?q=1&learn=first");
  await expect(title(page)).toHaveText("New poem 1 of 4");
  await page.evaluate(takeRound);
  await page.reload();
  await expect(title(page)).toHaveText("4 poems learnt!");
  await button(page, "Play a game with them").click();
  await page.waitForURL("/games/*");
  const { events } = await server.api(`${new URL(page.url()).pathname}/record`);
  expect(events[0].rules.pack).toEqual(expect.arrayContaining(FIRST_SEVEN));
  expect(events[0].rules.pack).toHaveLength(14);
  await page.goto("/poems?q=1&learn=first");
  await expect(title(page)).toHaveText("New poem 1 of 3");
});

test("the second stage explains itself, and so does a Listen that has no voice", async ({ visit }) => {
  const progress = { format: "mekuri-progress/2", poems: {} };
  for (const number of FIRST_SEVEN) progress.poems[number] = { answers: [], stage: 1 };
  const page = await visit("/poems?q=1&learn=first", { storage: { progress }, viewport: SMALL_PHONE });
  await expect(page.getByRole("dialog")).toContainText("Only one poem opens with these sounds.");
  await page.goto("/poems?q=1&learn=green");
  await button(page, "Listen").click();
  await expect(page.getByText("has no Japanese voice")).toBeInViewport({ ratio: 0.95 });
});

test("every kanji of a lesson's and a quiz's prompts has furigana", async ({ visit }) => {
  const page = await visit("/poems?q=1&learn=first", { locale: "ja-JP" });
  await expect(title(page)).toBeVisible();
  function watchForBareKanji() {
    window.bare = new Set();
    function look() {
      for (const prompt of document.querySelectorAll(".study :is(h2, .button, .hint:not(.speech-note))")) {
        const copy = prompt.cloneNode(true);
        for (const ruby of copy.querySelectorAll("ruby")) ruby.remove();
        if (/\p{Script=Han}/u.test(copy.textContent)) window.bare.add(copy.textContent);
      }
    }
    addEventListener("click", look);
  }
  await page.evaluate(watchForBareKanji);
  await page.evaluate(takeRound, 2);
  await button(page, "閉じる").click();
  await page.locator(".progress summary").click();
  await button(page, "青のクイズ").click();
  await page.locator(".quiz-choice").first().click();
  await page.locator(".study-actions .primary").click();
  expect(await page.evaluate(() => [...window.bare])).toEqual([]);
});

test("right answers on two days make a poem known, though two browsers had them", async ({ visit }) => {
  const page = await visitAt(visit, TUESDAY, "/poems?q=1", answered([87], 1, TUESDAY));
  await page.locator(".progress summary").click();
  const buffer = Buffer.from(JSON.stringify(answered([87], 1, MONDAY)));
  await page.locator("input[type=file]").setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  await expect(page.locator(".progress summary")).toContainText("Met 1, learnt 0, known 1");
});

test("a subject finds all its poems, and a title finds its poet", async ({ visit }) => {
  const page = await visit("/poems?q=1");
  for (const [query, count] of [
    ["winter", 6],
    ["travel", 4],
    ["冬", 6],
    ["fisherman", 3],
    ["Priest Saigyo", 1],
  ]) {
    await page.getByRole("searchbox").fill(query);
    await expect(page.locator(".gallery li")).toHaveCount(count);
  }
});

test("after a network blip, a picture is fetched again and Enter repeats a search", async ({ server, visit }) => {
  const page = await visit("/poems?q=1");
  const card = await server.api("/cards/17");
  await page.route("**/v1/cards/**", (route) => route.abort());
  await page.goto("/poems?q=17&poem=17");
  const pair = page.locator(".card-pair");
  await expect(pair).toContainText(card.poet);
  await expect(pair).toContainText(card.torifuda);
  await page.unroute("**/v1/cards/**");
  const drawn = (images) => images.filter((image) => image.naturalWidth > 0).length;
  await expect.poll(() => pair.locator("img").evaluateAll(drawn)).toBe(2);
  await button(page, "Close").click();

  await page.route("**/v1/cards?*", (route) => route.abort());
  await page.getByRole("searchbox").fill("deer");
  await expect(page.getByRole("alert").filter({ hasText: /./ })).toBeVisible();
  await page.unroute("**/v1/cards?*");
  await page.getByRole("searchbox").press("Enter");
  await expect(page.locator(".gallery li")).toHaveCount(2);
});
