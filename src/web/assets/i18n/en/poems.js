/** English words for the poems. */
export const poems = {
  "kind.gentleman": "Gentleman",
  "kind.lady": "Lady",
  "kind.imperial_gentleman": "Imperial gentleman",
  "kind.imperial_lady": "Imperial lady",
  "kind.priest": "Priest",
  "kind.semimaru": "Semimaru",
  "kind.tengu": "Tengu",
  "card.numbered": "{kind} · Poem {number}",
  "card.kimariji": "Kimariji: {kimariji}. No other poem opens with these sounds.",
  "card.tengu": "The long-nosed goblin of the mountains. He wrote no poem, and came only for the cards.",

  "poems.title": "The hundred poems",
  "poems.intro":
    "The Ogura Hyakunin Isshu: one poem each by a hundred poets. Underlined are the kimariji, the opening sounds that tell a poem from all the others.",
  "poems.search": "Search by poet or opening words",
  "poems.searchExample": "Komachi, ちはやぶる, aki no…",
  "poems.kind": "Kind of card",
  "poems.all": "All",
  "poems.count": { one: "1 poem", other: "{count} poems" },
  "poems.none": "No poem matches. Try fewer letters, or another kind.",
  "poems.credit": "Kana are in the historical spelling, romaji as pronounced today. The English is model-written.",
};
