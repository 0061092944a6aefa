import { expect, test } from "./support/fixtures.js";

const numbers = (page) => page.locator(".gallery-poet b");

test("poems are found by poet or opening words, however they are spelled", async ({ visit }) => {
  const page = await visit("/poems");
  await expect(numbers(page)).toHaveCount(100);
  const searches = {
    komachi: 9,
    小町: 9,
    ちはやぶる: 17,
    チハヤ: 17,
    ちわやぶる: 17,
    "Aki no ta": 1,
    saigyou: 86,
    Saigyō: 86,
    おおこ: 44,
    あふこと: 44,
    76: 76,
  };
  for (const [query, number] of Object.entries(searches)) {
    await page.getByRole("searchbox").fill(query);
    await expect(numbers(page).first(), query).toHaveText(String(number));
  }
  await page.getByRole("searchbox").fill("zzz");
  await expect(page.getByRole("status")).toContainText("No poem matches.");
});

test("a kind and an open poem survive a reload", async ({ visit }) => {
  const page = await visit("/poems");
  await page.getByLabel("Imperial lady").check();
  await page.getByRole("button", { name: "Jitō" }).click();
  await page.reload();
  await expect(page.getByRole("dialog")).toContainText("持統天皇");
  await expect(numbers(page)).toHaveText(["2", "89"]);
});

test("every kimariji is marked, in the poem's own spelling", async ({ server, visit }) => {
  const poems = (await server.api("/cards")).cards.slice(0, 100);
  const page = await visit("/poems");
  await expect(numbers(page)).toHaveCount(100);
  const marked = await page
    .locator(".gallery-opening")
    .evaluateAll((lines) =>
      lines.map((line) => [...line.querySelectorAll("mark")].map((mark) => mark.textContent).join("")),
    );
  expect(marked.map((kana) => kana.length)).toEqual(poems.map((poem) => poem.kimariji.length));
  expect([marked[43], marked[75], marked[86]]).toEqual(["あふこ", "わたのはらこ", "む"]);
});
