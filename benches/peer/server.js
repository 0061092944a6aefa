// Obou-san Mekuri on boardgame.io. Usage: node server.js PORT [DIR]; with DIR it stores games in files.
const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const COUNTS = { gentleman: 58, lady: 19, imperialGentleman: 8, imperialLady: 2, priest: 12, semimaru: 1, tengu: 1 };
const KINDS = Object.entries(COUNTS).flatMap(([kind, count]) => Array(count).fill(kind));

/**
 * @param {import("boardgame.io").FnContext} context
 * @param {number} deck
 */
function draw({ G, ctx, events }, deck) {
  if (!G.decks[deck]?.length) return INVALID_MOVE;
  const hand = (offset) => G.hands[(ctx.playOrderPos + offset + ctx.numPlayers) % ctx.numPlayers];
  const [own, left, right, pot] = [hand(0), hand(1), hand(-1), G.pot];
  const card = G.decks[deck].pop();
  const again = pot.length === 0 && ["lady", "imperialLady"].includes(KINDS[card]);
  const [to, ...sources] = {
    gentleman: [own],
    lady: [own, pot],
    imperialGentleman: [own, right],
    imperialLady: [own, left, pot],
    priest: [pot, own],
    semimaru: [pot, own, right, left],
    tengu: [own, right, left, pot],
  }[KINDS[card]];
  own.push(card);
  for (const source of sources) to.push(...source.splice(0));
  if (!again) events.endTurn();
}

const game = {
  name: "mekuri",
  disableUndo: true,
  setup({ ctx, random }) {
    const cards = random.Shuffle([...KINDS.keys()]);
    const decks = [21, 20, 20, 20, 20].map((size) => cards.splice(0, size));
    return { decks, pot: [], hands: Array.from({ length: ctx.numPlayers }, () => []) };
  },
  moves: { draw: { move: draw, client: false } },
  playerView: ({ G }) => ({ ...G, decks: G.decks.map((deck) => deck.length) }),
  endIf: ({ G }) => G.decks.every((deck) => deck.length === 0) && { scores: G.hands.map((hand) => hand.length) },
};

const [port, dir] = process.argv.slice(2);
Server({ games: [game], origins: [false], db: dir && new FlatFile({ dir }) })
  .run({ port: { port: Number(port), host: "127.0.0.1" }, callback: () => console.log("ready") });
