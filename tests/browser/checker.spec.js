/** The checker as a parent meets it, on a phone. */
import AxeBuilder from "@axe-core/playwright";
import { CHECKER, savedFile } from "./support/checker.js";
import { test as base, expect, PHONE } from "./support/fixtures.js";
import { DOLLS, vector } from "./support/records.js";
import { startServer } from "./support/server.js";
import { button } from "./support/table.js";

const EXAMPLE = vector("record.json");
const SHORT_KEY = "fec1 4286 73f6 afe8 9264";

const test = base.extend({
  /** Every request that the checker makes. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  requests: ({}, use) => use([]),

  page: async ({ page, requests }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    await page.addInitScript(() =>
      addEventListener("securitypolicyviolation", (event) => reportError(event.blockedURI)),
    );
    await page.goto(CHECKER);
    page.on("request", (request) => requests.push(request.url()));
    await use(page);
    expect(errors).toEqual([]);
  },
});

test.use({ viewport: PHONE, locale: "en-GB" });

const verdict = (page) => page.locator(".verdict");
const expectOutcome = (page, outcome) => expect(verdict(page)).toHaveAttribute("data-outcome", outcome);

function choose(page, contents, field = "record") {
  const file = {
    name: `mekuri-${"0".repeat(20)}-${field}.json`,
    mimeType: "application/json",
    buffer: Buffer.from(contents),
  };
  return page.locator(`[name=${field}]`).setInputFiles(file);
}

async function enter(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).press("Enter");
}

async function expectSound(page) {
  await expect(page.locator("main section").first()).toBeVisible();
  await page.locator("details").evaluateAll((all) => all.forEach((each) => (each.open = true)));
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`)).toEqual([]);
}

test("a file is checked by keyboard with no request, and verified only with its key", async ({ page, requests }) => {
  await expect(page.getByRole("heading", { level: 1 })).toBeFocused();
  const chooser = page.waitForEvent("filechooser");
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await (await chooser).setFiles({ name: "game.json", mimeType: "application/json", buffer: Buffer.from(EXAMPLE) });
  await expect(page.getByRole("heading", { name: "Consistent. Now check the key" })).toBeFocused();
  for (const words of ["anyone can make up", "if you trust the host", "Aki, Renée, くま, Ben", "Ben wins."])
    await expect(verdict(page).getByText(words).first()).toBeInViewport({ ratio: 1 });
  await expect(verdict(page)).toContainText(SHORT_KEY);
  expect(await page.locator("main").innerText()).not.toMatch(/[0-9a-f]{64}|index/);

  await enter(page, "server’s key", SHORT_KEY.replace("9264", "9265"));
  await expectOutcome(page, "other_key");
  await enter(page, "server’s key", "fec1 4286");
  await expect(page.getByRole("alert")).toContainText("at least the first 20");
  await expect(verdict(page)).toHaveCount(0);
  await enter(page, "server’s key", "「ＦＥＣ１－4286　73f6 AFE8 9264」");
  await expectOutcome(page, "verified");
  expect(requests).toEqual([]);
});

test("a saved file vouches for its own game, and gives the key for another", async ({ page }) => {
  const saved = savedFile("first-history");
  await choose(page, saved);
  await expect(verdict(page)).toContainText("agrees with the receipts");
  await expectOutcome(page, "consistent");
  await button(page, "Yes, from that page").click();
  await expectOutcome(page, "verified");
  await enter(page, "server’s key", SHORT_KEY);
  await expectOutcome(page, "other_key");
  await enter(page, "server’s key", "");

  await button(page, "Check another game").click();
  await choose(page, EXAMPLE);
  await expectOutcome(page, "other_key");
  await expect(verdict(page)).toContainText("only its key was used");
  await button(page, "Stop using it").click();
  await expectOutcome(page, "consistent");
});

test("a receipt that does not confirm a record keeps it from being verified", async ({ page }) => {
  const file = JSON.parse(savedFile("first-history"));
  file.receipt.earlier[0].version += 1;
  await choose(page, JSON.stringify(file));
  await enter(page, "server’s key", file.signature.key);
  await expectOutcome(page, "doubted");
  await expect(verdict(page)).toContainText("signature on a saved receipt is false");
});

test("a record that stops early is still caught parting from a longer one", async ({ page }) => {
  const { events, receipt } = JSON.parse(savedFile("both-histories"));
  const midway = receipt.earlier.find(({ version, head }) => version > 3 && events[version - 1]?.hash !== head);
  const first = JSON.parse(savedFile("first-history")).events;
  expect(midway.version).toBeLessThan(first.length);
  await choose(page, JSON.stringify({ events: first.slice(0, midway.version), signature: midway.signature }));
  await expectOutcome(page, "consistent");
  await choose(page, JSON.stringify({ events, signature: receipt.game.signature }), "own");
  await expectOutcome(page, "two_histories");
  await expect(verdict(page)).toContainText("part at draw 2.");
});

test("a chosen deal is said first, and gets no green seal", async ({ page, server }) => {
  const { game } = await server.api("/games", { players: DOLLS, seed: "2027/25" });
  await choose(page, JSON.stringify(await server.api(`/games/${game.id}/record`)));
  await enter(page, "server’s key", game.signature.key);
  await expectOutcome(page, "chosen");
  await expect(verdict(page).getByText("picked the deal, and could know every card")).toBeInViewport({ ratio: 1 });
});

test("a file that was sent is not trusted, and its key is asked for", async ({ page }) => {
  await choose(page, savedFile("first-history"));
  await expect(verdict(page)).toContainText("from the page of a game that you played or watched?");
  await button(page, "No, it was sent to me").click();
  await expect(page.getByLabel("server’s key")).toBeInViewport({ ratio: 1 });
  await expectOutcome(page, "consistent");
});

test("two histories part within a true range, or at the draw that a second record shows", async ({ page }) => {
  await choose(page, savedFile("both-histories"));
  await expect(verdict(page)).toContainText("part somewhere from draw 1 to draw 4.");
  await choose(page, savedFile("first-history"), "own");
  await expect(verdict(page)).toContainText(/part at draw 2\. The other one's result: /);
  await expect(page.locator("li:nth-child(2) > #fault")).toContainText(
    "The other one has: Ben draws from the 1st deck",
  );
});

test("two histories are proof only with the key that signed them", async ({ page }) => {
  const file = savedFile("both-histories");
  await choose(page, file);
  await enter(page, "server’s key", SHORT_KEY);
  await expectOutcome(page, "other_key");
  await expect(verdict(page)).not.toContainText(/proof|proves/);
  await enter(page, "server’s key", "");
  await expectOutcome(page, "two_unchecked");
  await enter(page, "server’s key", JSON.parse(file).signature.key);
  await expectOutcome(page, "two_histories");
});

test("an altered file is refused as one's own, and receipts alone as a record", async ({ page }) => {
  const file = savedFile("first-history");
  const receipts = JSON.stringify(JSON.parse(file).receipt);
  await choose(page, file);
  await choose(page, file.replace("Aki", "Eve"), "own");
  await expect(page.getByRole("alert")).toContainText(/own\.json.*has been altered/);
  await choose(page, receipts, "own");
  await expectOutcome(page, "verified");
  await button(page, "Check another game").click();
  await choose(page, receipts);
  await expect(page.getByRole("alert")).toContainText("only receipts");
});

test("a mistyped hash or a changed key does not condemn a true record", async ({ page }) => {
  await choose(page, EXAMPLE);
  await page.getByText("I noted a hash").click();
  await enter(page, "A hash that you noted", "0".repeat(64));
  await expectOutcome(page, "other_hash");
  await expect(verdict(page)).toContainText("Check each character");
  await enter(page, "A hash that you noted", "");
  await enter(page, "server’s key", "0".repeat(20));
  await expect(verdict(page)).toContainText("key can also be changed");
});

test("a reload keeps the file, the answer and the language", async ({ page }) => {
  await choose(page, savedFile("first-history"));
  await expectOutcome(page, "consistent");
  await page.reload();
  await button(page, "Yes, from that page").click();
  await expectOutcome(page, "verified");
  await button(page, "日本語").click();
  await page.reload();
  await expectOutcome(page, "verified");
  await expect(verdict(page)).toContainText("確認できました");
});

test("the seed's form words its mistakes, and points out capitals", async ({ page }) => {
  await button(page, "日本語").click();
  await page.locator("summary").click();
  const sound = { seed: "NEW-YEAR", players: "3", length: "", draws: "" };
  async function submit(changes) {
    for (const [name, value] of Object.entries({ ...sound, ...changes }))
      await page.locator(`[name=${name}]`).fill(value);
    await page.keyboard.press("Enter");
  }
  for (const [mistake, words] of [
    [{ players: "2" }, "その人数では"],
    [{ players: `あき,${"べ".repeat(65)},ちえ` }, "2番の席の名前"],
    [{ seed: " " }, "シードは"],
    [{ length: "200" }, "枚数"],
    [{ length: "x" }, "枚数"],
    [{ draws: "09" }, "2枚目"],
    [{ draws: "0x" }, "1けた"],
  ]) {
    await submit(mistake);
    await expect(page.getByRole("alert")).toContainText(words);
    await expect(page.getByRole("alert")).not.toContainText(/[a-z/]/);
  }
  await submit({});
  await expect(verdict(page)).toContainText('"new-year"とは、札の並びが違います');
});

for (const locale of ["en-GB", "ja-JP"]) {
  test.describe(locale, () => {
    test.use({ locale });
    test("the step that finishes the check is on a small phone's first screen", async ({ page }) => {
      await page.setViewportSize({ width: 360, height: 640 });
      for (const file of [savedFile("first-history"), savedFile("both-histories"), EXAMPLE]) {
        await choose(page, file);
        await expect(page.locator("main button").first()).toBeInViewport({ ratio: 1 });
        await expect(page.locator("main button").first()).toHaveText(/Yes|はい|Check again|もう一度/);
        await expectSound(page);
        await page.locator(".verdict ~ button").last().click();
      }
    });

    test("every view fits a phone and satisfies axe, and names stay text", async ({ page, server }) => {
      await expectSound(page);
      const name = "<img src=x onerror=alert(1)>" + "W".repeat(30) + "\u202e";
      const players = [{ name, role: "doll" }, ...DOLLS];
      const { game } = await server.api("/games", { players, rules: { length: 10 } });
      const record = await server.api(`/games/${game.id}/record`);
      await choose(page, JSON.stringify(record));
      await expect(verdict(page)).toContainText(name.replace("\u202e", "\\u{202e}"));
      await expect(page.locator("img")).toHaveCount(0);
      await expectSound(page);

      record.events[8].hash = "0".repeat(64);
      await page.locator(".verdict ~ button").click();
      await choose(page, JSON.stringify(record));
      await page
        .locator(".verdict + button")
        .filter({ hasText: /fault|誤り/ })
        .click();
      await expect(page.locator("#fault")).toBeFocused();
      await expect(page.locator("#fault")).toHaveText(/At draw 7,|7枚目：/);
      await expect(page.locator("#fault")).toBeInViewport({ ratio: 1 });
      await expectSound(page);
    });
  });
}

test("the verdict follows a change of language", async ({ page }) => {
  await choose(page, EXAMPLE);
  await expectOutcome(page, "consistent");
  await button(page, "日本語").click();
  await expect(verdict(page)).toContainText("Benの勝ちです");
  await expect(page.locator("html")).toHaveAttribute("lang", "ja");
});

test("what is no record is refused with its cause, however the record itself was saved", async ({ page }) => {
  for (const [contents, cause] of [
    ["", "it is empty"],
    [EXAMPLE.slice(0, 900), "cut off"],
    ["<!doctype html>", "HTML"],
    [" ".repeat(5 << 20), "larger than 4 MiB"],
  ]) {
    await choose(page, contents);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  const lines = Buffer.from(`${savedFile("first-history")}\n`.repeat(2));
  await page.locator("[name=record]").setInputFiles({ name: "a.jsonl", mimeType: "text/plain", buffer: lines });
  await expect(page.getByRole("alert")).toContainText("one game at a time");
  await choose(page, Buffer.from(`\ufeff${EXAMPLE.replaceAll("\n", "\r\n")}`, "utf16le"));
  await expectOutcome(page, "consistent");
  await choose(page, "{}", "own");
  await expect(page.getByRole("alert")).toContainText("own.json");
});

test("a link is fetched once, in any of its forms, and without its token", async ({ page, server, requests }) => {
  const { id } = (await server.api("/games", { players: DOLLS, rules: { length: 10 } })).game;
  const { keys } = await server.api("/keys");
  const links = [
    `見て！${server.url}/games/${id}。`,
    `${server.url}/games/${id}#token=secret`,
    `${server.url}/replay?at=3&game=${id.toUpperCase()}`,
    `${server.url}/v1/games/${id}/record`,
  ];
  for (const link of links) {
    await enter(page, "game’s link", link);
    await enter(page, "server’s key", keys[0].key);
    await expectOutcome(page, "verified");
    await button(page, "Check another game").click();
  }
  expect(requests).toEqual(links.map(() => `${server.url}/v1/games/${id}/record`));

  await enter(page, "game’s link", id);
  await expect(page.getByRole("alert")).toContainText("not a game’s link");
  await enter(page, "game’s link", `${server.url}/games/${"0".repeat(20)}`);
  await expect(page.getByRole("alert")).toContainText("no such game");
  await page.route("**/record", (route) => route.fulfill({ body: EXAMPLE }));
  await enter(page, "game’s link", links[0]);
  await expect(page.getByRole("alert")).toContainText("the record of another game");
});

test("a server that is closed to other pages leads to the file instead", async ({ page }) => {
  const closed = await startServer("--allow-origin", "https://table.example");
  try {
    const { game } = await closed.api("/games", { players: 3 });
    await enter(page, "game’s link", `${closed.url}/games/${game.id}`);
    await expect(page.getByRole("alert")).toContainText("Save the record from the game’s page");
  } finally {
    await closed.stop();
  }
});

test("a seed, players and draws are replayed with no request", async ({ page, server, requests }) => {
  const rules = { base: "fewest-wins", pack: "blue", length: 10 };
  const script = { seed: "梅", players: ["あき", "べん", "ちえ"], first: 2, rules, draws: "0413201234" };
  const { steps, result } = await server.api("/replays", script);
  await page.getByText("Replay a game from its seed").click();
  await page.getByLabel("Seed", { exact: true }).fill("梅");
  await page.getByLabel("Players").fill("あき、べん，　ちえ");
  await page.getByLabel("First seat").fill("ちえ");
  await page.getByLabel("Rules").selectOption({ label: "Fewest cards wins" });
  await page.getByLabel("Poems").selectOption("blue");
  await page.getByLabel("Number of cards").fill("１０");
  await enter(page, "Draws:", "000");
  await expect(page.getByRole("alert")).toContainText("Draw 3 cannot happen");
  await enter(page, "Draws:", "０４１３２ ０１２３４");
  await expect(verdict(page)).toContainText("does not prove that anyone made them");
  await expect(verdict(page)).toContainText(`あき: ${result.scores[0]}, べん: ${result.scores[1]}`);
  await expect(page.locator("li > .hint + p")).toHaveText(steps.map((step) => step.text));
  expect(requests).toEqual([]);
});
