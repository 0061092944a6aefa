/** Opens the list of house rules, and ticks those with these titles. */
export async function tickRules(page, ...titles) {
  await page.locator(".house-rules summary").click();
  for (const name of titles) await page.getByRole("checkbox", { name }).check();
}
