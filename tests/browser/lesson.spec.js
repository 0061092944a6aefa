import { expect, test } from "./support/fixtures.js";
import { expectAccessible, takeRound, title } from "./support/learning.js";
import { button } from "./support/table.js";
import { heard, installVoices } from "./support/voice.js";

const SMALLEST_PHONE = { width: 320, height: 568 };
/** One poem is listed, since a hundred take long to draw. */
const PATH = "/poems?q=1";

/** Runs in the page. Gives the poems whose question, with its four choices, does not fit without scrolling. */
async function crampedInQuiz() {
  const { allPoems } = await import("/assets/cards/catalogue.js");
  const { openQuiz } = await import("/assets/learn/quiz.js");
  const cramped = allPoems().filter((card) => {
    const dialog = openQuiz([card]);
    const [body, choices] = [".study-body", ".quiz-choices"].map((part) => dialog.querySelector(part));
    const fits = body.scrollHeight <= body.clientHeight && choices.getBoundingClientRect().bottom <= innerHeight;
    dialog.remove();
    return !fits;
  });
  return cramped.map((card) => card.number);
}

test("Learn leads through a set, with a game as the reward, and on to the next set", async ({ server, visit }) => {
  const page = await visit(PATH);
  await installVoices(page);
  await page.locator(".progress summary").click();
  await button(page, "Learn: First seven").click();
  const card = await server.api("/cards/18");
  await expect(title(page)).toHaveText("New poem 1 of 4");
  await expect(page.getByRole("dialog")).toContainText(card.english);
  await expect(page.locator(".glossed li > span")).toHaveText(card.gloss);
  await expect(page.locator(".hook :is(mark, b)")).toHaveText(["su", "yume"]);
  expect(await heard(page)).toEqual(["local: スミノエノ、キシニヨルナミ、ヨルサエヤ"]);

  const { titles } = await page.evaluate(takeRound, 2);
  expect([...new Set(titles)].slice(4)).toEqual([
    "How does it end?",
    "Right!",
    "Not that one",
    "Which ending goes with this?",
    "How does it begin?",
    "Now from memory",
    "Did you have it?",
  ]);
  await expect(title(page)).toHaveText("4 poems learnt!");
  await expect(page.getByRole("dialog")).toContainText("4 poems learnt or reviewed today.");

  await button(page, "Play a game with them").click();
  await page.waitForURL("/games/*");
  const game = new URL(page.url()).pathname;
  expect((await server.api(`${game}/record`)).events[0].rules.pack).toEqual(expect.arrayContaining([18, 22, 57, 70]));
  const { host } = await page.evaluate((id) => JSON.parse(localStorage[`mekuri:game:${id}`]), game.split("/")[2]);
  while ((await server.api(game)).status === "playing") await server.api(`${game}/draws`, {}, host);
  await page.getByRole("link", { name: "Go on with the lesson" }).click();

  await expect(title(page)).toHaveText("New poem 1 of 3");
  await page.evaluate(takeRound);
  await button(page, "Go on without a game").click();
  await expect(title(page)).toHaveText("You have learnt all 7!");
  await button(page.getByRole("dialog"), "Learn: Blue").click();
  await expect(title(page)).toHaveText("New poem 1 of 5");
  await expect(page).toHaveURL("/poems?learn=blue");
  await button(page, "Close").click();
  await expect(page.locator(".sets [data-set=first]")).toContainText("Met 7, learnt 7, known 0");
});

test("Back closes a lesson, which goes on where it stopped, and the next day makes its poems known", async ({
  visit,
}) => {
  const earlier = new Date(Date.now() - 2 * 24 * 60 * 60 * 1000).toISOString();
  const taught = { answers: [{ streak: 1, answered: earlier }], stage: 4 };
  const poems = Object.fromEntries([18, 22, 57, 70, 77, 81].map((number) => [number, taught]));
  const progress = { format: "mekuri-progress/2", poems: { ...poems, 87: { answers: [], stage: 3 } } };
  const page = await visit(PATH, { storage: { progress } });
  await page.locator(".progress summary").click();
  await button(page, "Learn: First seven").click();
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.goForward();
  await expect(title(page)).toBeVisible();
  expect((await page.evaluate(takeRound)).titles).toHaveLength(4);
  await button(page, "Go on without a game").click();
  await button(page, "Go over them again").click();
  await page.evaluate(takeRound);
  await button(page, "Close").click();
  await expect(page.locator(".sets [data-set=first]")).toContainText("Met 7, learnt 1, known 6");
});

test("a lesson goes on where the browser can keep nothing, and says so", async ({ visit }) => {
  const page = await visit(`${PATH}&learn=first`, { storage: { progress: { format: "mekuri-progress/3" } } });
  await expect(title(page)).toHaveText("New poem 1 of 4");
  await page.evaluate(takeRound);
  await expect(page.getByRole("dialog")).toContainText("could not keep the progress");
  await button(page, "Go on without a game").click();
  await expect(title(page)).toHaveText("New poem 1 of 3");
});

for (const locale of ["en-GB", "ja-JP"]) {
  test(`every question fits the smallest phone, and the lesson passes axe, in ${locale}`, async ({ visit }) => {
    const page = await visit(`${PATH}&learn=blue`, { locale, viewport: SMALLEST_PHONE });
    await expect(title(page)).toBeVisible();
    await expectAccessible(page);
    for (let round = 0; round < 4; round++) {
      if (round > 0) await page.locator(".study-actions .button").last().click();
      expect((await page.evaluate(takeRound)).cramped).toEqual([]);
    }
    await expectAccessible(page);
    expect(await page.evaluate(crampedInQuiz)).toEqual([]);
  });
}
