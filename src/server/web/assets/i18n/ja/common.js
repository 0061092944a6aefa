/** @import { common as english } from "../en/common.js" */

/** @type {Record<keyof typeof english, string>} */
export const common = {
  "app.name": "お坊さんめくり",
  "nav.play": "あそぶ",
  "nav.replay": "ふりかえる",
  "nav.poems": "百首",
  "common.cards": "{count}枚",
  "common.cancel": "やめる",
  "common.close": "閉じる",
  "common.continue": "続ける",
  "common.copy": "コピー",
  "common.copied": "コピー済み",
  "speech.tap": "タップして聞く",
  "failure.title": "ページを開けませんでした",
  "failure.retry": "もう一度試す",

  "role.player": "人",
  "role.doll": "人形",
  "role.open": "ゲスト",
  "problem.offline": "サーバーにつながりません。接続を確かめて、もう一度お試しください。",
  "problem.proxy_password":
    "サーバーの手前のプロキシがパスワード（Basic認証）を求めていますが、ゲームのトークンと同時には送れません。サーバーの管理者がそのパスワードを外すまで、あそべません。",
  "problem.no_storage":
    "ブラウザーがデータを保存しない設定のため、席を覚えておけません。サイトデータを許可してください。",
  "problem.broken_link": "リンクが壊れています。コピーの途中で切れたのかもしれません。",
  "problem.no_page": "このアドレスにページはありません。招待のリンクなら、途中で切れていないか確かめてください。",
  "problem.unknown": "うまくいきませんでした。もう一度お試しください。",
  "problem.malformed_json": "JSONとして読めません。",
  "problem.unauthorized": "このブラウザーの席は、もうありません。",
  "problem.forbidden": "それができるのはホストだけです。",
  "problem.not_found": "そのゲームは、このサーバーにありません。リンクを確かめてください。",
  "problem.not_your_turn": "あなたの番ではありません。",
  "problem.version_conflict": "めくる直前に状況が変わりました。確かめてから、もう一度選んでください。",
  "problem.deck_empty": "その山にはもう札がありません。ほかの山を選んでください。",
  "problem.not_started": "ゲームはまだ始まっていません。",
  "problem.already_started": "ゲームはもう始まっています。",
  "problem.game_over": "ゲームは終わりました。",
  "problem.game_interrupted":
    "サーバーがバックアップから復元されたため、このゲームは中断されました。続きはあそべません。",
  "problem.seat_taken": "その席には、もうほかの人がいます。",
  "problem.table_full": "満席です。このまま観戦できます。",
  "problem.too_large": "大きすぎて、サーバーが読み込めません。",
  "problem.invalid_request": "その内容は受け付けられませんでした。",
  "problem.unreadable_record": "そのファイルはゲームの記録ではありません。",
  "problem.rate_limited": "操作が多すぎます。少し待ってからお試しください。",
  "problem.overloaded": "サーバーが混み合っています。少し待ってからお試しください。",
  "problem.store_unavailable": "サーバーがゲームを読み書きできません。少し待ってからお試しください。",
  "problem.internal": "サーバーで問題が起きました。もう一度お試しください。",

  "mistake.name": "名前は、見える文字で1〜64文字にしてください。",
  "mistake.players.item": "{number}番の席の名前は、見える文字で1〜64文字にしてください。",
  "mistake.players": "このルールは、その人数ではあそべません。たいていのルールは3〜50人用です。",
  "mistake.seed": "合言葉は、見える文字で1〜256文字にしてください。",
  "mistake.first": "最初の席は、参加者の席から選んでください。",
  "mistake.draws.item":
    "{number}枚目はめくれません。札の残っている山の番号を、1枚につき1けたで書きます。最初の山は0です。",
  "network.closed":
    "このサーバーには、このパソコンからしかつながりません。スマートフォンを招くには、いったん止めて、次のように起動してください。",
  "network.none": "このパソコンはネットワークにつながっていません。スマートフォンを招くには、Wi-Fiにつないでください。",
  "network.unknown":
    "このアドレスは、スマートフォンからは開けません。招くには、サーバーのネットワーク上のアドレスでこのページを開いてください。",
  "network.choose": "このパソコンは、複数のネットワークにつながっています。スマートフォンと同じものを選んでください。",
  "network.noPhone": "まだ、どのスマートフォンもつながっていません。つながらないときは、次のことを試してください。",
  "network.sameWifi": "パソコンと同じWi-Fiにつなぎます。モバイル通信ではつながりません。",
  "network.firewall":
    "パソコンのファイアウォールにmekuriのことを聞かれたら、許可します。確認の画面は、この窓の後ろにあるかもしれません。",
  "network.isolated":
    "学校や来客用のWi-Fiでは、端末どうしの通信が止められていることがあります。担当の人に相談するか、スマートフォンのテザリングを使ってください。",
};
