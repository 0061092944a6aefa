/** Time to read, reading aloud, and what a game leaves behind of its poems. */
import { expect, SMALL_PHONE, test } from "./support/fixtures.js";
import { doll, seedOpening } from "./support/guests.js";
import { button, deck, heading, story } from "./support/table.js";
import { finishSpeaking, heard, installVoices } from "./support/voice.js";

const WITH_DOLLS = { players: ["Aki", doll("Daruma"), doll("Hina")], first: 0 };
/** As a new browser has it. */
const UNSET = { storage: { "wait-for-me": null } };

/** Lets a minute go by on the page, in which everything that is not held back is shown. */
async function aMinutePasses(page) {
  await page.clock.runFor(60_000);
}

async function open(host, settings, options) {
  const table = await host(settings, options);
  await table.page.clock.install();
  await table.page.reload();
  return table;
}

test("a person's own card stays until they go on, and one key does both", async ({ server, host }) => {
  const { page } = await open(host, { ...WITH_DOLLS, seed: await seedOpening(server, ["gentleman"]) }, UNSET);
  await expect(deck(page, 0)).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(button(page, "Go on")).toBeFocused();
  await aMinutePasses(page);
  await expect(story(page)).toContainText("Aki turns");
  await page.keyboard.press("Enter");
  await expect(story(page)).toContainText("Hina turns");
  await expect(deck(page, 0)).toBeEnabled();
  await expect(deck(page, 0)).toBeFocused();
});

test("on a small phone, the poem of a card that waits is one tap away", async ({ server, host }) => {
  const seed = await seedOpening(server, ["gentleman"]);
  const { page, id } = await host({ ...WITH_DOLLS, seed }, { ...UNSET, viewport: SMALL_PHONE });
  await deck(page, 0).click();
  for (const part of [button(page, "Go on"), page.locator(".poem-in-brief .half").first()])
    await expect(part).toBeInViewport({ ratio: 0.99 });
  await button(page, "Open this card").click();
  const { steps } = await server.api(`/games/${id}/replay`);
  await expect(page.getByRole("dialog")).toContainText((await server.api(`/cards/${steps[0].card}`)).english);
});

test("on a shared screen the next draw goes on, and the last card waits too", async ({ host }) => {
  const { page } = await open(
    host,
    { players: ["Aki", "Ben"], first: 0, rules: { base: "classic", pack: [3, 4] } },
    UNSET,
  );
  await deck(page, 0).click();
  await expect(heading(page)).toHaveText("Ben, pick a deck");
  await expect(button(page, "Go on")).toBeHidden();
  await deck(page, 0).click();
  await expect(story(page)).toContainText("Ben turns");
  await aMinutePasses(page);
  await button(page, "Go on").click();
  await expect(heading(page)).toHaveText("Everyone ties");
});

test("with a time limit, no card waits", async ({ server, host }) => {
  const seed = await seedOpening(server, ["gentleman"]);
  const { page } = await host({ ...WITH_DOLLS, seed, turn_seconds: 600 }, UNSET);
  await deck(page, 0).click();
  await expect(story(page)).toContainText("Hina turns");
  await expect(button(page, "Pause")).toBeHidden();
});

test("a pause holds other people's draws back", async ({ server, visit }) => {
  const { game, token } = await server.api("/games", { players: ["Aki", "Ben", "Chie"], first: 0 });
  const page = await visit(`/games/${game.id}`);
  await page.clock.install();
  await button(page, "Pause").click();
  const arrived = page.waitForRequest(/events\?after=3/);
  await server.api(`/games/${game.id}/draws`, {}, token);
  await arrived;
  await aMinutePasses(page);
  await expect(heading(page)).toHaveText("Paused");
  await expect(story(page)).toHaveText("The cards are dealt.");
  await button(page, "Go on").click();
  await expect(story(page)).toContainText("Aki turns");
});

test("the next card waits for the reading, unless someone goes on", async ({ server, host }) => {
  const seed = await seedOpening(server, ["gentleman"]);
  const { page, id } = await host({ ...WITH_DOLLS, seed });
  await installVoices(page);
  await button(page, "Pace and sound").click();
  await page.getByLabel(/aloud/).check();
  await page.keyboard.press("Escape");
  await deck(page, 0).click();
  await expect.poll(() => heard(page)).toHaveLength(1);
  await finishSpeaking(page);
  // The pause between the halves is longer than a fast doll's wait.
  await expect.poll(() => heard(page)).toHaveLength(2);
  await expect(story(page)).toContainText("Aki turns");
  const { steps } = await server.api(`/games/${id}/replay`);
  const { spoken } = await server.api(`/cards/${steps[0].card}`);
  expect((await heard(page))[1]).toContain(spoken.lower.split(" ")[0]);

  await finishSpeaking(page);
  await expect(story(page)).toHaveText(steps[1].text);
  await expect.poll(() => heard(page)).toHaveLength(3);
  await button(page, "Go on").click();
  await expect(story(page)).toHaveText(steps[2].text);
});

test("a voice that ignores the page is noticed within two seconds, and a tap wakes it", async ({ server, visit }) => {
  const { game, token } = await server.api("/games", { players: 3, seed: await seedOpening(server, ["gentleman"]) });
  const page = await visit(`/games/${game.id}`, { storage: { "read-aloud": true } });
  await installVoices(page, undefined, { needsTap: true });
  await expect(story(page)).toContainText("The cards are dealt.");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await server.api(`/games/${game.id}/draws`, { deck: 0 }, token);
  await expect(story(page)).toContainText("turns");
  await page.clock.runFor(2000);
  await button(page, "Tap to listen").click();
  expect(await heard(page)).toHaveLength(1);
  await expect(button(page, "Tap to listen")).toBeHidden();
});

test("a poem is met if it was turned or opened here, not if it flew by, and the ending has a quiz", async ({
  server,
  host,
}) => {
  const { page, id } = await host({ ...WITH_DOLLS, rules: { base: "classic", pack: [3, 4, 6, 7] } });
  await deck(page, 0).click();
  await expect(heading(page)).toHaveText("Aki, pick a deck");
  await expect(story(page)).toContainText("Hina turns");
  await button(page, "Open this card").click();
  await page.keyboard.press("Escape");
  await deck(page, 0).click();
  await page.getByRole("button", { name: /quiz/i }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
  const met = await page.evaluate(async () =>
    Object.keys((await import("/assets/learn/progress.js")).readProgress().progress),
  );
  const { steps } = await server.api(`/games/${id}/replay`);
  expect(met).toEqual([0, 2, 3].map((draw) => String(steps[draw].card)).sort());
});
