// A host, two guests and a doll play a sealed game, while a spectator follows it by long poll.
//
//   npm ci && npm run build && npm start -- http://127.0.0.1:8080

import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./generated/api.js";

type Schemas = components["schemas"];

const api = createClient<paths>({ baseUrl: process.argv[2] ?? "http://127.0.0.1:8080" });

/** Gives a reply's body, or throws its problem. */
async function accepted<T>(request: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await request;
  if (data === undefined) throw new Error(error ? `${error.code}: ${error.detail}` : "the reply has no body");
  return data;
}

const bearer = (token: string) => ({ Authorization: `Bearer ${token}` });

/** Each case sees the members of its own type alone. */
function describe(event: Schemas["Event"]): string | undefined {
  switch (event.type) {
    case "created":
      return `${event.seats.length} seats, commitment ${event.commitment}`;
    case "joined":
      return `${event.name} takes seat ${event.seat}`;
    case "started":
      return `seat ${event.first} goes first`;
    case "drew":
      return `seat ${event.seat} turns card ${event.card} (${event.kind}), by ${event.by}`;
    case "finished":
      return `scores ${event.scores.join(" ")}, seed ${event.seed}`;
    default:
      return undefined; // Skip the rest, types that a later server adds included.
  }
}

/** Prints a game's events until it ends, and gives the hash of the last. */
async function watch(id: string): Promise<string> {
  let after = 0;
  for (;;) {
    const page = await accepted(
      api.GET("/v1/games/{id}/events", { params: { path: { id }, query: { after, wait: 30 } } }),
    );
    for (const event of page.events) {
      after = event.seq;
      const line = describe(event);
      if (line !== undefined) console.log(`${event.seq}. ${line}`);
      if (event.type === "finished" || event.type === "abandoned") return event.hash;
    }
  }
}

/** Seats the guests, then draws with the token of whoever's turn it is. */
async function play(id: string, hostToken: string): Promise<void> {
  const path = { id };
  const guestTokens = new Map<number, string>();
  for (const name of ["Ben", "Chie"]) {
    const body = { name, entropy: randomUUID() };
    const { seat, token } = await accepted(api.POST("/v1/games/{id}/join", { params: { path }, body }));
    guestTokens.set(seat, token);
  }

  // The last join started the game.
  let game = await accepted(api.GET("/v1/games/{id}", { params: { path } }));
  while (game.table !== null && game.table.turn !== null) {
    const drawn = await accepted(
      api.POST("/v1/games/{id}/draws", {
        params: { path, header: { "Idempotency-Key": randomUUID() } },
        headers: bearer(guestTokens.get(game.table.turn) ?? hostToken),
        body: { deck: game.table.decks.findIndex((size) => size > 0), expected_version: game.version },
      }),
    );
    game = drawn.game;
  }
}

const { game, token } = await accepted(
  api.POST("/v1/games", {
    body: { players: ["Aki", { role: "open" }, { role: "open" }, { name: "Daruma", role: "doll" }] },
  }),
);
const [head] = await Promise.all([watch(game.id), play(game.id, token)]);

const audit = await accepted(api.GET("/v1/games/{id}/audit", { params: { path: { id: game.id }, query: { head } } }));
console.log(`game ${game.id}: ${audit.verdict}`);
if (audit.verdict !== "verified") process.exitCode = 1;
