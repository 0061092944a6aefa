/** The parts of an evening that need no browser: reading a roster, and sharing people out. */
import { expect, test } from "@playwright/test";
import { arrange, mix } from "../../src/server/web/assets/evening/mixing.js";
import { likeness } from "../../src/server/web/assets/evening/names.js";
import { readRoster } from "../../src/server/web/assets/evening/roster.js";

function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** Every round's tables, and how many times two people met who had met before. */
function playEvening(people, size, rounds, seed) {
  const [names, random, tables] = [Array.from({ length: people }, (_, index) => `P${index}`), seeded(seed), []];
  for (let round = 0; round < rounds; round++)
    tables.push(...mix(names, arrange(people, size, 3).tables, tables, random));
  const pairs = tables.flatMap((table) =>
    table.flatMap((one) => table.filter((other) => one < other).map((other) => one + other)),
  );
  return { names, tables, repeats: pairs.length - new Set(pairs).size };
}

test("a roster gives the same names however it was pasted", () => {
  for (const text of [
    "Aki\nBen Ito\n千恵",
    "\ufeff Aki \r\n\r\nBen\u00a0 Ito\r\n千恵\u200b\r\n,,\r\n",
    "1. Aki\n2) Ben Ito\n３．千恵",
    "① Aki\n(2) Ben Ito\n3千恵",
    "- Aki\n• Ben Ito\n・千恵",
    "Tonight\n1 Aki\n2 Ben Ito\n3 千恵",
    "Coming tonight:\nAki,\nBen Ito,\n千恵",
    "Aki, Ben Ito, and 千恵",
    "Aki、Ben Ito、千恵。",
    "Coming tonight: Aki, Ben Ito, 千恵",
    "参加者：Aki、Ben Ito、千恵",
    "Names\n1,Aki\n2,Ben Ito\n3,千恵\nTotal,3",
    "Aki\t1\nBen Ito\t2\n千恵\t3",
    '"No.";"Name";"Born"\n1;"Aki";May\n2;"Ben Ito";June\n3;"千恵";July',
    "3年2組 名簿\n\n番号\t氏名（漢字）\tふりがな\t性別\n1\tAki\tあき\t女\n2\tBen Ito\tべん\t男\n3\t千恵\tちえ\t女\n合計\t3",
    '"Student\nname"\tClass\nAki\t3B\n"Ben\nIto"\t3B\n千恵\t3C',
    "First name,Last name\nAki,\nBen,Ito\n千恵,",
    "No.\tName\tNo.\tName\n1\tAki\t2\tBen Ito\n3\t千恵\t\t",
  ])
    expect.soft(readRoster(text).names, text).toEqual(["Aki", "Ben Ito", "千恵"]);
});

test("a name is kept whole, and what is left out is told", () => {
  const names = ["Yui 2", "2Pac", "Anne-Marie", "Andy", "Classen", "計良", "O'Neil", "=A1"];
  expect(readRoster(names.join("\n")).names).toEqual(names);
  expect(readRoster('"Ito, Ben"\n"Mori, ""Aki"""').names).toEqual(["Ito, Ben", 'Mori, "Aki"']);
  expect(readRoster("Class 3B\nName\nAki\nBen\nChie").leftOut).toEqual(["Class 3B", "Name"]);
});

test("lines with several entries are not guessed at", () => {
  const text = "1,Ito,Ben\n2,Mori,Aki";
  expect(readRoster(text).names).toEqual([]);
  expect(readRoster(text).layouts.map(([layout]) => readRoster(text, layout).names)).toEqual([
    ["Ito", "Ben", "Mori", "Aki"],
    ["Ito Ben", "Mori Aki"],
    ["Ito", "Mori"],
    ["Ben", "Aki"],
  ]);
});

test("names look alike across case, width, spaces, accents and kana", () => {
  for (const [one, other] of [
    ["Aki", "ＡＫＩ"],
    ["山田 太郎", "山田太郎"],
    ["José", "Jose"],
    ["がく", "ｶﾞｸ"],
  ])
    expect(likeness(one)).toBe(likeness(other));
  expect(likeness("がく")).not.toBe(likeness("かく"));
});

test("tables come out even, and everyone has one seat", () => {
  for (let people = 2; people <= 40; people++)
    for (const size of [3, 5, 8]) {
      const { names, tables } = playEvening(people, size, 1, people);
      const [sizes, { seats }] = [tables.map((table) => table.length), arrange(people, size, 3)];
      expect(tables.flat().sort()).toEqual(names.sort());
      expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
      expect(seats).toBe(Math.max(3, ...sizes));
      expect(seats).toBeLessThanOrEqual(size);
    }
});

test("people meet again only as often as they must", () => {
  for (let seed = 1; seed <= 50; seed++) expect(playEvening(30, 5, 3, seed).repeats).toBe(0);
  // Two tables of four can do no better than to swap two people each.
  expect(playEvening(8, 4, 2, 1).repeats).toBe(4);
});
