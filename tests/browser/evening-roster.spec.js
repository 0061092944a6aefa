/** The parts of an evening that need no browser: reading a roster, and sharing people out. */
import { expect, test } from "@playwright/test";
import { arrange, mix } from "../../src/server/web/assets/evening/mixing.js";
import { likeness } from "../../src/server/web/assets/evening/names.js";
import { readPaste } from "../../src/server/web/assets/evening/paste.js";
import { entriesOf, guessLayout } from "../../src/server/web/assets/evening/roster.js";

/** The names that are ticked before the organiser has changed anything. */
function guessed(text) {
  const rows = readPaste(text);
  const { layout, start } = guessLayout(rows, text.includes("\t"));
  return entriesOf(rows, layout, start).flatMap(({ name, isTicked }) => (isTicked ? [name] : []));
}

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
    expect.soft(guessed(text), text).toEqual(["Aki", "Ben Ito", "千恵"]);
});

test("a name is kept whole", () => {
  const names = ["Yui 2", "2Pac", "Anne-Marie", "Andy", "Classen", "計良", "O'Neil", "=A1"];
  expect(guessed(names.join("\n"))).toEqual(names);
  expect(guessed('"Ito, Ben"\n"Mori, ""Aki"""')).toEqual(["Ito, Ben", 'Mori, "Aki"']);
});

test("the first guess finds the columns and the rows that are names", () => {
  for (const [text, ...names] of [
    ["氏名\t氏名（ふりがな）\n山田 花子\tやまだ はなこ", "山田 花子"],
    ["氏名（カナ）\t氏名\nヤマダ ハナコ\t山田 花子", "山田 花子"],
    ["組\t番号\t氏名\n1組\t1\t山田 花子", "山田 花子"],
    ["Name\tRole\nAki Mori\tStudent", "Aki Mori"],
    ["Aki Mori\tStudent\nBen Ito\tStudent", "Aki Mori", "Ben Ito"],
    ["名字\t名前\n山田\t花子", "山田 花子"],
    ["Name\tSurname\nAki\tMori", "Aki Mori"],
    ["Name\tSurname\nAki Mori\tMori", "Aki Mori"],
    ["Student\tName\nS01\tAki Mori", "Aki Mori"],
    ["First\tLast\nAki\tMori", "Aki Mori"],
    ["Nr\tVorname\tNachname\n1\tAki\tMori\n2\tBen\tIto", "Aki Mori", "Ben Ito"],
    ["Karuta night\n\nAki\nBen", "Aki", "Ben"],
    ["Year 4 karuta night\nAki\nBen", "Aki", "Ben"],
    ["Karuta night\nAki\tMori\nBen\tIto", "Aki Mori", "Ben Ito"],
    ["【女子】\n花子\n【男子】\n太郎", "花子", "太郎"],
    ['Student,ID,Section,Quiz\n    Points Possible,,,10\n"Mori, Aki",7,3B,9', "Mori, Aki"],
    ["Aki Mori <a@example.org>; Ben Ito <b@example.org>", "Aki Mori", "Ben Ito"],
    ['To: "Mori, Aki" <a@example.org>, Ben Ito <b@example.org>', "Mori, Aki", "Ben Ito"],
    ["Aki Mori (a@example.org)\nb@example.org", "Aki Mori"],
    ["Aki, Ben, Chie and Dan", "Aki", "Ben", "Chie", "Dan"],
    ["Aki, Ben, Chie\nDan & Emi", "Aki", "Ben", "Chie", "Dan", "Emi"],
    ["1,Ito,Ben\n2,Mori,Aki", "Ito Ben", "Mori Aki"],
  ])
    expect.soft(guessed(text), text).toEqual(names);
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
