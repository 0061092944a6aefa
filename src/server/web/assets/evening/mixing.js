/** Who sits with whom. */

/** Enough to find a seating without repeats for a class, in a few hundredths of a second. */
const SWAPS_TO_TRY = 200_000;
/** How readily a swap for the worse is taken, which leads out of a dead end. */
const TEMPERATURE = 0.15;

/**
 * Every table has as many seats as every other, so that everyone has the same chance. Dolls fill those left over.
 * @param {number} people
 * @param {number} size the most at a table
 * @param {number} fewest seats that the rules allow
 */
export function arrange(people, size, fewest) {
  const tables = Math.ceil(people / size);
  const seats = Math.max(fewest, Math.ceil(people / tables));
  return { tables, seats, dolls: tables * seats - people };
}

/**
 * @template T
 * @param {T[]} items
 * @param {() => number} random
 */
function shuffled(items, random) {
  const drawn = items.map((item) => ({ item, lot: random() }));
  return drawn.sort((a, b) => a.lot - b.lot).map(({ item }) => item);
}

/**
 * How often each two people have sat together, by their places in `people`.
 * @param {string[]} people
 * @param {string[][]} earlier
 */
function countMeetings(people, earlier) {
  const met = people.map(() => people.map(() => 0));
  for (const table of earlier) {
    const places = table.map((name) => people.indexOf(name)).filter((place) => place >= 0);
    for (const one of places) for (const other of places) if (one !== other) met[one][other]++;
  }
  return met;
}

/**
 * Shares people out evenly, and swaps them between tables until as few as it can find meet again.
 * @param {string[]} names
 * @param {number} count of tables
 * @param {string[][]} earlier the names at each table of earlier rounds
 * @param {() => number} [random]
 */
export function mix(names, count, earlier, random = Math.random) {
  const people = shuffled(names, random);
  const met = countMeetings(people, earlier);
  const order = [...people.keys()];
  /** @type {(person: number, seat: number) => number} The seats of one table are `count` apart. */
  const costAt = (person, seat) => {
    let sum = 0;
    for (let other = seat % count; other < order.length; other += count)
      if (other !== seat) sum += met[person][order[other]] ** 2;
    return sum;
  };
  let cost = order.reduce((sum, person, seat) => sum + costAt(person, seat), 0) / 2;
  let best = { cost, order: [...order] };
  for (let tries = 0; tries < SWAPS_TO_TRY && cost > 0; tries++) {
    const [a, b] = [Math.floor(random() * order.length), Math.floor(random() * order.length)];
    if (a % count === b % count) continue;
    const swap = () => ([order[a], order[b]] = [order[b], order[a]]);
    const before = costAt(order[a], a) + costAt(order[b], b);
    swap();
    const change = costAt(order[a], a) + costAt(order[b], b) - before;
    if (random() < Math.exp(-change / TEMPERATURE)) cost += change;
    else swap();
    if (cost < best.cost) best = { cost, order: [...order] };
  }
  const seated = best.order.map((person) => people[person]);
  return Array.from({ length: count }, (_, table) => seated.filter((_name, seat) => seat % count === table));
}
