/** What the quiz and the lesson ask, and what is remembered. These need no browser. */
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { createCourse, STAGES } from "../../src/server/web/assets/learn/course.js";
import { isDue, merged, ONLY_MET, standing, streakOf, withAnswer } from "../../src/server/web/assets/learn/memory.js";
import { fromSaved, toSaved } from "../../src/server/web/assets/learn/progress-format.js";
import { quizQuestions, shuffled } from "../../src/server/web/assets/learn/questions.js";

const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url)));
const POEMS = read("../../src/cards/catalogue.json").slice(0, 100);
const COLOURS = ["blue", "pink", "yellow", "green", "orange"].map((set) => POEMS.filter((card) => card.colour === set));
const SETS = [POEMS.filter((card) => card.kimariji.length === 1), ...COLOURS];
const DAY = 24 * 60 * 60 * 1000;

/** A time in January 2030, by the local clock. */
const january = (day, hour, minute = 0) => new Date(2030, 0, day, hour, minute).getTime();

/** A linear congruential generator. */
function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Takes a whole lesson, and gives each round with the questions that it asked. */
function takeLesson(set, random, isRight, progress = {}) {
  const course = createCourse(set, progress, random);
  const rounds = [];
  while (!course.isFinished()) {
    const round = course.nextRound(progress);
    const asked = [];
    for (let question; (question = round.nextQuestion());) {
      asked.push({ ...question, isRight: isRight() });
      round.answer(question.card, asked.at(-1).isRight);
    }
    rounds.push({ ...round, asked });
  }
  return rounds;
}

/** The score of someone who never reads the clue, and picks any choice that is among `likely`. */
function guessersScore(questions, likely) {
  const chance = ({ card, choices }) => {
    const picks = choices.filter((choice) => likely.includes(choice) === likely.includes(card));
    return 1 / picks.length;
  };
  return questions.reduce((sum, question) => sum + chance(question), 0) / questions.length;
}

test("picking whichever ending belongs to the set is no better than chance", () => {
  const random = seeded(1);
  for (const set of [...SETS, POEMS.slice(0, 4)]) {
    const questions = Array.from({ length: 100 }, () => quizQuestions(set, POEMS, {}, random)).flat();
    expect(guessersScore(questions, set)).toBe(0.25);
    for (const place of [0, 1, 2, 3]) {
      expect(questions.filter(({ card, choices }) => choices[place] === card).length / questions.length).toBeLessThan(
        0.35,
      );
    }
  }
});

test("in a lesson, knowing which poems are new is worth no more than one in three", () => {
  for (const set of SETS) {
    for (const { asked, batch } of takeLesson(set, seeded(2), () => true)) {
      expect(guessersScore(asked, batch)).toBeLessThan(0.35);
    }
  }
});

test("a quiz lays the poem that opens most alike beside the right one", () => {
  const questions = quizQuestions(POEMS, POEMS, { 1: withAnswer(ONLY_MET, false) }, seeded(3));
  expect(questions[0].card.number).toBe(1);
  expect(questions[0].choices).toContain(POEMS[78]);
});

test("a learner who misses one question in four learns a colour within 150 questions", () => {
  const random = seeded(4);
  const lengths = COLOURS.flatMap((set) =>
    Array.from(
      { length: 200 },
      () => takeLesson(set, random, () => random() >= 0.25).flatMap((round) => round.asked).length,
    ),
  );
  console.log(`questions: mean ${lengths.reduce((a, b) => a + b) / lengths.length}, most ${Math.max(...lengths)}`);
  expect(Math.max(...lengths)).toBeLessThanOrEqual(150);
});

test("a lesson takes each poem through every stage, brings a miss back soon, and mixes in earlier poems", () => {
  const random = seeded(5);
  for (const set of [...SETS, ...SETS, ...SETS]) {
    const rounds = takeLesson(set, random, () => random() >= 0.4);
    expect(rounds.map(({ batch }) => batch.length)).toEqual(set.length === 7 ? [4, 3] : [5, 5, 5, 5]);
    expect(new Set(rounds.flatMap(({ unseen }) => unseen)).size).toBe(set.length);
    rounds.forEach(({ batch, asked }, index) => {
      const passed = (card) => asked.filter((one) => one.card === card && one.isRight).map(({ stage }) => stage);
      expect(batch.map((card) => passed(card).slice(0, STAGES.length))).toEqual(batch.map(() => STAGES));
      expect(asked.some(({ card }) => !batch.includes(card))).toBe(index > 0);
      const waits = asked.flatMap(({ card, isRight }, at) =>
        isRight ? [] : asked.slice(at + 1).findIndex((later) => later.card === card),
      );
      expect(waits.filter((wait) => wait < 1 || wait > 2)).toEqual([]);
    });
  }
});

test("a lesson goes on where it stopped, and does not teach what is known", () => {
  const known = { answers: [{ streak: 2, answered: "2025-01-01T00:00:00Z" }], stage: 0 };
  const progress = { 18: known, 22: { answers: [], stage: 4 }, 57: { answers: [], stage: 3 } };
  const [{ batch, unseen, asked }, ...more] = takeLesson(SETS[0], seeded(6), () => true, progress);
  expect([batch, unseen, more].map((cards) => cards.map((card) => card.number))).toEqual([
    [57, 70, 77, 81, 87],
    [70, 77, 81, 87],
    [],
  ]);
  expect(asked.find(({ card }) => card.number === 57).stage).toBe("recall");
});

test("a poem is known only after a night has passed", () => {
  const twice = (first, second) => standing(withAnswer(withAnswer(ONLY_MET, true, first), true, second));
  expect(twice(january(1, 23, 58), january(2, 0, 1))).toBe("learnt");
  expect(twice(january(1, 9), january(2, 0, 1))).toBe("learnt");
  expect(twice(january(2, 3, 58), january(2, 4, 1))).toBe("learnt");
  expect(twice(january(1, 23, 58), january(2, 8))).toBe("known");
  expect(twice(january(1, 15), january(2, 6))).toBe("known");
});

test("a miss noted by a clock that ran ahead does not stop a poem from being learnt", () => {
  const memory = withAnswer(withAnswer(ONLY_MET, false, january(20, 12)), true, january(1, 12));
  expect(standing(fromSaved(toSaved({ 1: memory }))[1])).toBe("learnt");
});

test("a right answer from another browser adds to a streak only if the poem was due", () => {
  const streakOfBoth = (...times) => streakOf(times.map((time) => withAnswer(ONLY_MET, true, time)).reduce(merged));
  expect(streakOfBoth(january(1, 9), january(1, 20))).toBe(1);
  expect(streakOfBoth(january(1, 9), january(2, 9))).toBe(2);
  expect(streakOfBoth(january(1, 9), january(2, 9), january(3, 9))).toBe(2);
  expect(streakOfBoth(january(1, 9), january(2, 9), january(5, 9))).toBe(3);
});

test("in whatever order files are merged, the result is the same, and only a later miss lowers a streak", () => {
  const random = seeded(7);
  for (let run = 0; run < 500; run++) {
    // Four browsers answer one poem, and now and then one loads another's file.
    const files = Array(4).fill(ONLY_MET);
    const any = () => Math.floor(random() * files.length);
    let [now, lastMiss] = [january(1, 12), 0];
    for (let step = 0; step < 20; step++) {
      now += Math.ceil(random() * 5 * DAY);
      const [own, lot] = [any(), random()];
      if (lot < 0.1) lastMiss = now;
      files[own] = lot > 0.85 ? merged(files[own], files[any()]) : withAnswer(files[own], lot >= 0.1, now);
    }
    const whole = files.reduce(merged);
    const [a, b, c, d] = shuffled(files, random);
    expect([[a, b, c, d, a].reduce(merged), merged(merged(a, b), merged(c, d))]).toEqual([whole, whole]);
    const afterMiss = files.flatMap((file) => file.answers).filter(({ answered }) => Date.parse(answered) > lastMiss);
    const longest = Math.max(0, ...afterMiss.map(({ streak }) => streak));
    const others = Math.max(0, new Set(afterMiss.map(({ answered }) => answered)).size - 1);
    expect(streakOf(whole)).toBeGreaterThanOrEqual(longest);
    expect(streakOf(whole)).toBeLessThanOrEqual(longest + others);
  }
});

for (const path of [
  "progress-1/local-storage.json",
  "progress-1/mekuri-progress.json",
  "progress-2/mekuri-progress.json",
]) {
  test(`${path} opens whole`, () => {
    const progress = fromSaved(read(`../fixtures/${path}`));
    const summary = ([number, memory]) =>
      `${number} ${standing(memory)} ${streakOf(memory)} ${memory.answers.at(-1)?.answered.slice(5, 10) ?? "-"}`;
    expect(Object.entries(progress).map(summary).join(", ")).toBe(
      "1 missed 0 01-12, 9 met 0 -, 10 met 0 -, 18 known 4 01-12, 22 known 4 01-12, 57 known 4 01-12, " +
        "70 known 3 01-05, 77 missed 0 01-05, 81 known 2 01-02, 87 learnt 1 01-01, 100 learnt 1 01-12",
    );
    expect([progress[87].stage, progress[9].stage]).toEqual(path.startsWith("progress-1") ? [0, 0] : [4, 2]);
    const rested = (days) => isDue(progress[18], Date.parse("2025-01-12T10:30Z") + days * DAY);
    expect([rested(20), rested(21)]).toEqual([false, true]);
  });
}
