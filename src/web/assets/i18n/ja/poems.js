/** @import { poems as english } from "../en/poems.js" */

/** @type {Record<keyof typeof english, string>} */
export const poems = {
  "kind.gentleman": "殿",
  "kind.lady": "姫",
  "kind.imperial_gentleman": "皇族の殿",
  "kind.imperial_lady": "皇族の姫",
  "kind.priest": "坊主",
  "kind.semimaru": "蝉丸",
  "kind.tengu": "天狗",
  "card.numbered": "{kind}・第{number}番",
  "card.kimariji": "決まり字は「{kimariji}」。この音で始まる歌は、ほかにありません。",
  "card.tengu": "山に住む、鼻の高いあやかし。歌は詠まず、札だけをさらいに来ます。",

  "poems.title": "小倉百人一首",
  "poems.intro": "百人の歌人の歌を、一首ずつ。下線は決まり字、そこまで聞けばどの歌かわかる音です。",
  "poems.search": "歌人や歌い出しでさがす",
  "poems.searchExample": "小町、ちはやぶる、aki no…",
  "poems.kind": "札の種類",
  "poems.all": "すべて",
  "poems.count": "{count}首",
  "poems.none": "見つかりませんでした。文字を減らすか、種類を変えてみてください。",
  "poems.credit": "かなは歴史的仮名遣い、ローマ字は現代の発音です。英訳はAIモデルによるものです。",
};
