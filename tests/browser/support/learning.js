/** What the quiz and the lesson show. */
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

export const title = (page) => page.getByRole("dialog").getByRole("heading");
const torifuda = (page, card) => page.locator(`img[src="${card.images.torifuda}"]`);
export const choice = (page, card) => page.locator(".quiz-choice", { has: torifuda(page, card) });
export const wrongChoice = (page, card) => page.locator(".quiz-choice", { hasNot: torifuda(page, card) }).first();

/** Also checks that nothing scrolls sideways: the page, or the dialog that covers it. */
export async function expectAccessible(page) {
  const overflows = (boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length;
  expect(await page.locator("html:not(:has(dialog)), .dialog-contents, .study-body").evaluateAll(overflows)).toBe(0);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().exclude(".card").analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`)).toEqual([]);
}

/**
 * Runs in the page. Presses on through a round, missing one question, and gives the title of each screen, and of each
 * question that does not fit without scrolling.
 */
export async function takeRound(missed) {
  const { allPoems } = await import("/assets/cards/catalogue.js");
  const { kimariji, opening } = await import("/assets/cards/verses.js");
  const marks = (element) => [...element.querySelectorAll("mark")].map((mark) => mark.textContent).join(" ");
  const [titles, cramped] = [[], []];
  let asked = 0;
  while (!document.querySelector(".lesson-fan") && titles.length < 200) {
    const [screen, body] = [".study-screen", ".study-body"].map((part) => document.querySelector(part));
    const choices = [...screen.querySelectorAll(".quiz-choice")];
    titles.push(screen.querySelector("h2").textContent);
    if (choices.length === 0) {
      screen.querySelector(".primary").click();
      continue;
    }
    const grabbing = body.querySelector(".torifuda")?.alt;
    const card = allPoems().find((one) =>
      grabbing ? one.torifuda === grabbing : marks(kimariji(one)) === marks(body),
    );
    if (body.scrollHeight > body.clientHeight || choices[3].getBoundingClientRect().bottom > innerHeight) {
      cramped.push(`${card.number}: ${titles.at(-1)}`);
    }
    const isRight = (offered) =>
      grabbing
        ? offered.textContent.includes(opening(card).textContent)
        : offered.querySelector(".torifuda").alt === card.torifuda;
    const isMissed = ++asked === missed;
    choices.find((offered) => isRight(offered) !== isMissed).click();
  }
  return { titles, cramped };
}
