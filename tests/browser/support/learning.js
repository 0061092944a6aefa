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
