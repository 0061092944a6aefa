import { readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures.js";
import { choice, expectAccessible, title, wrongChoice } from "./support/learning.js";
import { button } from "./support/table.js";
import { heard, installVoices } from "./support/voice.js";

const SMALL_PHONE = { width: 360, height: 560 };
const FORMAT = "mekuri-progress/1";
/** One poem is shown, since a hundred take long to draw. */
const PATH = "/poems?q=1";

const met = (...numbers) => ({
  format: FORMAT,
  poems: Object.fromEntries(numbers.map((number) => [number, { streak: 0, answered: null }])),
});
const row = (page, set) => page.locator(`.sets [data-set=${set}]`);
const kept = (page) => page.evaluate(() => JSON.parse(localStorage["mekuri:progress"]));
const keptAnswers = async (page) =>
  Object.fromEntries(Object.entries((await kept(page)).poems).map(([number, { answers }]) => [number, answers]));

async function openPanel(page) {
  await page.locator(".progress summary").click();
  return page;
}

async function pickFile(page, contents) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Load a file").click()]);
  await chooser.setFiles({ name: "progress.json", mimeType: "application/json", buffer: Buffer.from(contents) });
}

test("a missed poem comes back, and then looks different from one only met", async ({ server, visit }) => {
  const [card, other] = await Promise.all([1, 15].map((n) => server.api(`/cards/${n}`)));
  const resting = { streak: 3, answered: new Date().toISOString() };
  const progress = { format: FORMAT, poems: { ...met(1).poems, 15: resting } };
  const page = await openPanel(await visit(PATH, { storage: { progress } }));
  await expect(page.locator(".gallery-standing")).toHaveText("Pink · Met");
  await button(page, "Quiz: Due today").click();
  await expect(page.locator(".quiz-poem")).toContainText("aki no ta no");
  await expect(page.locator(".quiz-choice")).toHaveCount(4);
  await expect(choice(page, card)).toHaveAccessibleName("waga koromode wa tsuyu ni nuretsutsu");
  await choice(page, other).dblclick();
  await expect(title(page)).toHaveText("Not that one");
  await expect(page.getByRole("dialog")).toContainText("another poem: kimi ga tame");

  await button(page, "Next").click();
  await expect(title(page)).toHaveText("Once more");
  await choice(page, card).click();
  await button(page, "Next").click();
  await expect(title(page)).toHaveText("0 of 1 right");
  await button(page, "Done").click();
  await expect(row(page, "due")).toContainText("1 poem");
  await expect(page.locator(".gallery-standing")).toHaveText("Pink · Missed");
  await expect(row(page, "pink").locator(".dot[data-standing=missed]")).toHaveCount(1);
});

test("Back closes the quiz, and closing it leaves nothing to go back through", async ({ visit }) => {
  const page = await visit("/");
  await page.goto(PATH);
  await button(await openPanel(page), "Quiz: Blue").click();
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page).toHaveURL(PATH);

  await button(page, "Quiz: Blue").click();
  await button(page, "Close").click();
  await expect.poll(() => page.evaluate(() => history.state)).toBe(null);
  await page.goBack();
  await expect(page).toHaveURL("/");
});

test("before a long rest, the browser is asked to keep the progress, and a file is offered", async ({
  server,
  visit,
}) => {
  const progress = { format: FORMAT, poems: { 87: { streak: 2, answered: "2025-01-01T00:00:00.000Z" } } };
  const page = await openPanel(await visit(PATH, { storage: { progress } }));
  await page.evaluate(() => void (navigator.storage.persist = async () => (window.wasAsked = true)));
  await button(page, "Quiz: Due today").click();
  await choice(page, await server.api("/cards/87")).click();
  await button(page, "Next").click();
  const save = button(page.getByRole("dialog"), "Save to a file");
  const [download] = await Promise.all([page.waitForEvent("download"), save.click()]);
  expect(JSON.parse(await readFile(await download.path())).poems[87].answers[0].streak).toBe(3);
  expect(await page.evaluate(() => window.wasAsked)).toBe(true);
});

test("a poem rests longer after each right answer, and is due at once after a miss", async ({ server, visit }) => {
  const card = await server.api("/cards/87");
  const page = await visit(PATH, { storage: { progress: met(87) }, timezoneId: "Asia/Tokyo" });
  async function comeBack(time) {
    await page.clock.setFixedTime(`2030-01-${time}:00+09:00`);
    await page.reload();
    await openPanel(page);
  }
  async function answer(pick) {
    await button(page, "Quiz: Due today").click();
    await pick(page, card).click();
    await button(page, "Close").click();
  }

  await comeBack("01T15:00");
  await answer(choice);
  await expect(row(page, "due")).toContainText("Nothing is due.");
  await expect(row(page, "due")).toBeFocused();
  await expect(row(page, "first")).toContainText("Met 1, learnt 1, known 0");
  await expect(page.locator(".todays-work")).toContainText("1 poem learnt or reviewed today.");
  await comeBack("02T08:00");
  await answer(choice);
  await expect(row(page, "first")).toContainText("Met 1, learnt 0, known 1");
  await expect(row(page, card.colour)).toContainText("Met 1, learnt 0, known 1");
  await comeBack("04T23:00");
  await expect(row(page, "due")).toContainText("Nothing is due.");
  await comeBack("05T08:00");
  await answer(wrongChoice);
  await expect(row(page, "first")).toContainText("Met 1, learnt 0, known 0");
  await expect(row(page, "due")).toContainText("1 poem");
});

test("a quiz by keyboard asks the missed poem first, and counts no answer before its day", async ({
  server,
  visit,
}) => {
  const { cards } = await server.api("/cards");
  const answered = new Date().toISOString();
  const progress = { format: FORMAT, poems: { 57: { streak: 3, answered }, 81: { streak: 0, answered } } };
  const page = await openPanel(await visit(PATH, { storage: { progress } }));
  await button(page, "Quiz: First seven").press("Enter");
  const tabTo = async (target) => {
    while (!(await target.evaluate((element) => element === document.activeElement))) await page.keyboard.press("Tab");
  };
  const asked = [];
  for (let number = 1; number <= 7; number++) {
    await expect(title(page)).toHaveText(`Poem ${number} of 7`);
    await expect(title(page)).toBeFocused();
    const phrase = await page.locator(".glossed li > span").first().textContent();
    asked.push(cards.find((card) => card.gloss[0] === phrase));
    await tabTo(choice(page, asked.at(-1)));
    await page.keyboard.press("Space");
    await expect(title(page)).toHaveText("Right!");
    await tabTo(button(page, "Next"));
    await page.keyboard.press("Enter");
  }
  await expect(title(page)).toHaveText("7 of 7 right");
  await page.keyboard.press("Escape");
  await expect(button(page, "Quiz: First seven")).toBeFocused();
  expect([asked[0].number, asked[6].number]).toEqual([81, 57]);
  expect((await keptAnswers(page))[57]).toEqual([{ streak: 3, answered }]);
});

test("by ear, the upper half is heard and not seen, unless there is no voice", async ({ visit }) => {
  const page = await visit(PATH, { storage: { progress: met(87) } });
  await installVoices(page);
  await button(await openPanel(page), "Quiz: Due today").click();
  await page.getByLabel("By ear").check();
  await expect(page.locator(".quiz-poem")).toBeHidden();
  expect(await heard(page)).toEqual(["local: ムラサメノ、ツユモマダヒヌ、マキノハニ"]);

  const silent = await visit(PATH, { storage: { progress: met(87), "quiz-by-ear": true } });
  await installVoices(silent, []);
  await button(await openPanel(silent), "Quiz: Due today").click();
  await expect(silent.getByRole("dialog")).toContainText("no Japanese voice");
  await expect(silent.locator(".quiz-poem")).toBeVisible();
});

for (const [locale, start, next] of [
  ["en-GB", "Quiz: Due today", "Next"],
  ["ja-JP", "今日のおさらいのクイズ", /^次\s*へ$/],
]) {
  test(`progress and the quiz fit a small phone and pass axe in ${locale}`, async ({ server, visit }) => {
    const card = await server.api("/cards/21");
    const page = await openPanel(await visit(PATH, { locale, viewport: SMALL_PHONE, storage: { progress: met(21) } }));
    await expectAccessible(page);
    await button(page, start).click();
    for (const last of [wrongChoice(page, card), button(page, next)]) {
      await expectAccessible(page);
      await last.click();
    }
  });
}

test("one tap starts a game with a colour, or with the poems that are due", async ({ server, visit }) => {
  const page = await visit(PATH, { storage: { progress: met(9, 57) } });
  const blue = (await server.api("/cards?colour=blue")).cards.map((card) => card.number);
  for (const [name, pack] of [
    ["Play: Due today", [9, 57]],
    ["Play: Blue", blue],
  ]) {
    await page.goto(PATH);
    await button(await openPanel(page), name).click();
    await page.waitForURL("/games/*");
    const { events } = await server.api(`${new URL(page.url()).pathname}/record`);
    await expect(page.getByText(`${pack.length + 1} cards left`)).toBeVisible();
    expect(events[0].rules.pack).toEqual(pack);
    expect(events[0].seats.map((seat) => seat.role)).toEqual(["player", "doll", "doll"]);
  }
});

test("a saved file adds to another browser's progress, where a later miss stands", async ({ visit }) => {
  const [early, late] = [
    { streak: 3, answered: "2026-01-01T00:00:00.000Z" },
    { streak: 0, answered: "2026-02-01T00:00:00.000Z" },
  ];
  const school = await visit(`${PATH}&poem=9`, {
    storage: { progress: { format: FORMAT, poems: { 1: early, 2: late } } },
  });
  await button(school, "Close").click();
  await openPanel(school);
  const [download] = await Promise.all([school.waitForEvent("download"), button(school, "Save to a file").click()]);
  const saved = await readFile(await download.path(), "utf8");

  const home = await visit(PATH, { storage: { progress: { format: FORMAT, poems: { 1: late, 2: early, 3: early } } } });
  await pickFile(await openPanel(home), `\ufeff${saved.replaceAll("\n", "\r\n")}`);
  await expect(home.locator(".progress")).toContainText("Loaded the progress of 3 poems.");
  await expect(home.locator("summary")).toContainText("Met 4, learnt 0, known 1");
  expect(await keptAnswers(home)).toEqual({ 1: [late], 2: [late], 3: [early], 9: [] });
});

test("a later right answer in a file does not lower what the first release kept", async ({ visit }) => {
  const progress = JSON.parse(await readFile(new URL("../fixtures/progress-1/local-storage.json", import.meta.url)));
  const page = await openPanel(await visit(PATH, { storage: { progress } }));
  await expect(page.locator("summary")).toContainText("Met 11, learnt 2, known 5");
  const once = { streak: 1, answered: new Date().toISOString() };
  await pickFile(page, JSON.stringify({ format: FORMAT, poems: { 2: once, 18: once, 22: once, 57: once } }));
  await expect(page.locator("summary")).toContainText("Met 12, learnt 3, known 5");
});

test("a file that cannot be loaded is refused with its cause, and changes nothing", async ({ visit }) => {
  const page = await openPanel(await visit(PATH, { storage: { progress: met(1) } }));
  for (const [contents, cause] of [
    ["", "not a file of progress"],
    [JSON.stringify(met(2, 101)), "damaged"],
    [JSON.stringify({ ...met(2), format: "mekuri-progress/3" }), "newer version"],
    [JSON.stringify(met(2, 3)).slice(0, -9), "cut short"],
    ["null", "not a file of progress"],
    [JSON.stringify({ format: FORMAT, poems: { 2: { streak: 1, answered: "soon" } } }), "damaged"],
  ]) {
    await pickFile(page, contents);
    await expect(page.locator(".progress [aria-live]")).toContainText(cause);
  }
  expect(await kept(page)).toEqual(met(1));
});

for (const [state, text] of [
  ["in a newer format", JSON.stringify({ format: "mekuri-progress/3", cards: [] })],
  ["that is cut off", JSON.stringify(met(2, 3)).slice(0, -9)],
]) {
  test(`progress ${state} is kept until it is erased on purpose`, async ({ visit }) => {
    const page = await visit(PATH);
    await page.evaluate((stored) => localStorage.setItem("mekuri:progress", stored), text);
    await page.goto(`${PATH}&poem=9`);
    await button(page, "Close").click();
    await expect((await openPanel(page)).getByText("It is left as it is")).toBeVisible();
    await button(page, "Erase progress").click();
    await button(page, "Cancel").click();
    expect(await page.evaluate(() => localStorage["mekuri:progress"])).toBe(text);

    await button(page, "Erase progress").click();
    await button(page.getByRole("alertdialog"), "Erase progress").click();
    await expect(page.getByText("It is left as it is")).toBeHidden();
  });
}
