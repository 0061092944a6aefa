/** The checker's verdicts, in Chromium and in WebKit. */
import { spawnSync } from "node:child_process";
import { cp, rm } from "node:fs/promises";
import { AT_THE_CHECKER } from "./support/checker.js";
import { test as base, expect } from "./support/fixtures.js";
import { doll, OPEN, seatGuest } from "./support/guests.js";
import { startLiar } from "./support/liar.js";
import { download, openRecord, vector } from "./support/records.js";
import { BINARY } from "./support/server.js";

const test = base.extend({
  liar: async ({ server }, use) => {
    const liar = await startLiar(server);
    await use(liar);
    liar.stop();
  },
});

const vectors = (name) =>
  [`${name}.jsonl`, `mekuri-2/${name}.jsonl`].flatMap((file) => vector(file).trim().split("\n").map(JSON.parse));

const mekuri = (options, input) => spawnSync(BINARY, options, { input, encoding: "utf8" });

/** What the checker calls a vector's audit. Their only `diverged` fault is a head that the log lacks. */
function outcomeOf({ verdict, fault }, { events: [created] }) {
  if (fault?.code === "diverged") return "other_hash";
  if (verdict === "verified" && created.seed !== null) return "chosen";
  return verdict === "untrusted" ? "unsigned" : verdict;
}

function linkTo({ seed, players, rules = "obousan", first, draws }) {
  const query = new URLSearchParams({ seed, rules: typeof rules === "string" ? rules : JSON.stringify(rules) });
  for (const name of players) query.append("name", name);
  if (first !== null) query.set("first", first);
  return `https://table.example/replay?${query}&draws=${draws}`;
}

for (const [engine, atTheChecker] of Object.entries(AT_THE_CHECKER)) {
  test(`${engine}: every record among the vectors gets the verdict of mekuri verify`, ({ browser, server }) =>
    atTheChecker({ browser, server }, async (person) => {
      await person.open();
      for (const { about, record, key, head, audit } of vectors("audits")) {
        const [text, options] = [
          JSON.stringify(record),
          ["verify", "-", "--key", key, ...(head ? ["--head", head] : [])],
        ];
        const [said, { fault }] = [mekuri(options, text), JSON.parse(mekuri([...options, "--json"], text).stdout)];
        await person.check(text);
        const seen = await person.submit({ key, head: head ?? "" });
        expect(seen.report, about).toBe(said.stdout);
        expect(seen.outcome, about).toBe(outcomeOf(audit, record));
        if (fault?.draw) expect(seen.faultAt, about).toBe(fault.draw);
        await person.another();
      }
    }));

  test(`${engine}: every game among the vectors is played as mekuri replay plays it`, ({ browser, server }) =>
    atTheChecker({ browser, server }, async (person) => {
      await person.open();
      for (const game of vectors("games").filter(({ steps }) => steps.length > 0)) {
        const { script, steps } = JSON.parse(mekuri(["replay", "-", "--json"], JSON.stringify(game.script)).stdout);
        const { draws } = await person.submit({ link: linkTo(script) });
        expect(draws, game.about).toEqual(steps.map((step) => step.text));
        await person.another();
      }
    }));
}

/** Plays the guest's seat to the end, from the first deck that has cards, counting from `deck`. */
async function playOut(server, id, token, deck) {
  for (let game = await server.api(`/games/${id}`); game.status === "playing";) {
    while (game.table.decks[deck] === 0) deck = (deck + 1) % game.table.decks.length;
    ({ game } = await server.api(`/games/${id}/draws`, { deck }, token));
  }
}

test("saved files and the checker expose a server that lies", async ({ browser, server, visit, liar }, {
  outputDir,
}) => {
  const players = [OPEN, doll("Ben"), doll("Chie")];
  const { id } = (await server.api("/games", { players, first: 0, rules: { length: 10 } })).game;
  const guest = await seatGuest(visit, id, "Aki", { origin: liar.url });
  const token = await guest.evaluate((key) => JSON.parse(localStorage[key]).guest.token, `mekuri:game:${id}`);
  const saveAt = async (page) => download(await openRecord(page));

  await server.restart((data) => cp(data, outputDir, { recursive: true }));
  await playOut(server, id, token, 0);
  const first = await saveAt(guest);

  // The operator goes back to a copy, and has the same key sign other draws.
  await server.restart(async (data) => {
    await rm(data, { recursive: true });
    await cp(outputDir, data, { recursive: true });
  });
  await playOut(server, id, token, 1);
  await guest.reload();
  await expect(guest.getByRole("dialog")).toContainText("not the game that this browser saw");
  const both = await download(guest.getByRole("dialog"));
  const second = await saveAt(await visit(`/games/${id}`, { origin: liar.url }));

  liar.forge = (record) => ((record.events.at(-1).scores = [10, 0, 0]), (record.events[4].card = 102), record);
  const spectator = await visit(`/games/${id}`, { origin: liar.url });
  const forged = await saveAt(spectator);
  await expect(spectator.locator(".verdict[data-verdict=verified]")).toContainText("the server’s own check");
  expect(first + both).not.toContain(token);

  for (const [engine, atTheChecker] of Object.entries(AT_THE_CHECKER)) {
    await atTheChecker({ browser, server: liar }, async (person) => {
      await person.open();
      expect(await person.check(forged), engine).toMatchObject({ outcome: "invalid", faultAt: 2 });
      await person.another();
      const link = `${liar.url}/mekuri/games/${id}`;
      expect(await person.submit({ link }), engine).toMatchObject({ outcome: "invalid", faultAt: 2 });
      await person.another();
      expect((await person.check(both)).outcome, engine).toBe("two_unchecked");
      await person.another();

      // Each family's file is sound, and only the two together show what happened, and where.
      expect((await person.check(first)).outcome, engine).toBe("consistent");
      await person.another();
      expect((await person.check(second)).outcome, engine).toBe("consistent");
      const seen = await person.giveOwn(first);
      expect(seen, engine).toMatchObject({ outcome: "two_histories", faultAt: 1 });
      expect(seen.verdict, engine).toContain("the server signed two histories");
      expect(seen.fault, engine).toContain("The other one has: Aki draws from the 1st deck");
    });
  }
  expect(liar.asked.filter((path) => path.startsWith("/mekuri/"))).toEqual(
    Array(2).fill(`/mekuri/v1/games/${id}/record`),
  );
});
