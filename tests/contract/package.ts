/** Plays a series through the installed package of the JavaScript client, with its own types. */
import assert from "node:assert/strict";
import { createClient, isProblem, type Client, type GameEvent, type Room } from "obousan-mekuri-client";

const server = process.argv[2];

/** Draws whenever the turn is this room's, and checks that it was given every event once and in order. */
async function playOut(room: Room) {
  const events: GameEvent[] = [];
  const draws: Promise<void>[] = [];
  let drewAt = 0;
  function onChange() {
    if (!room.mayDraw() || drewAt === room.game().version) return;
    drewAt = room.game().version;
    draws.push(room.draw());
  }
  await room.follow({ onEvent: (event) => events.push(event), onChange });
  await Promise.all(draws);
  assert.equal(room.game().status, "finished");
  assert.deepEqual(
    events.map(({ seq }) => seq),
    Array.from({ length: room.game().version }, (_, index) => index + 1),
  );
  return events.flatMap((event) => (event.type === "drew" ? [event] : []));
}

async function nextGame(client: Client, id: string) {
  for await (const part of client.series(id)) if (part.game.id !== id) return part;
  throw new Error("the series ended");
}

const aki = createClient({ server });
const ben = createClient({ server: `${server}/`, lang: "ja" });
const { id } = await aki.create({ players: ["Aki", { role: "open" }, { role: "doll" }], first: 0, rules: { length: 20 } });
const bens = await ben.watch(id);
await bens.join({ name: "Ben" });
assert.deepEqual(bens.me(), { role: "guest", seat: 1, reason: null });
await assert.rejects(bens.join({ name: "Chie" }), (error) => isProblem(error, "already_seated"));
await assert.rejects(bens.abandon(), (error) => isProblem(error, "forbidden"));
assert.throws(() => createClient({ server: "127.0.0.1:8080" }), /begins with http/);
await assert.rejects(bens.draw(), (error) => isProblem(error, "not_your_turn"));

// A second tab, which has not heard of the first one's draw, must not draw for the next player.
const [akis, otherTab] = [await aki.watch(id), await aki.watch(id)];
await akis.draw(0);
await assert.rejects(otherTab.draw(0), (error) => isProblem(error, "turn_played"));

const [, draws] = await Promise.all([playOut(akis), playOut(bens)]);
assert.equal(draws.length, 20);
assert.ok(draws.every(({ step, table }) => step?.text.includes("めくった") && table));
const { text } = await ben.evidence(id);
const audit = await ben.request("/audits", { method: "POST", body: text });
assert.deepEqual([audit.verdict, audit.receipt.finding], ["verified", "agrees"]);
assert.match(await ben.request(`/games/${id}/transcript`), /Aki/);

const [part, rematch] = await Promise.all([nextGame(ben, id), aki.rematch(id)]);
assert.deepEqual([part.game.id, part.role, part.seat], [rematch.id, "reserved", 1]);
const again = await ben.watch(rematch.id);
await again.join();
await Promise.all([playOut(await aki.watch(rematch.id)), playOut(again)]);
assert.equal((await createClient({ server }).me(id)).game.id, id, "a stranger learns of no rematch");

// @ts-expect-error The types are the document's, and not `any`.
void again.game().no_such_member;
console.log("two games were played through the package");
