"""A report in words. The Japanese is model-written."""

from reading import Object

ENGLISH = {
    "verified": "a trusted key signed a game that followed its rules",
    "invalid": "event {seq}, {code}: {detail}",
    "untrusted": "the log is consistent, but no key given with --key signed it",
    "unfinished": "a trusted key signed the log, but the game has not ended",
    "chosen": "Whoever made this game picked the deal, and could know every card.",
    "server": "No player could pick the deal. The server's operator could have.",
    "players": "Nobody picked the deal, if you trust {who}, who added the last chance to it.",
    "host": "the host",
    "guest": "{name} (seat {place})",
    "forged": "its signature does not fit it, so it proves nothing",
    "other_game": "it is for another game",
    "foreign": "its key is neither trusted nor the record's, so it proves nothing",
    "unchecked": "the record has a fault of its own, so the two were not compared",
    "stops_short": "the record stops before event {version}, which the receipt shows",
    "agrees": "the record agrees with it up to event {version}",
    "two_histories": "two histories were signed, which differ at or before event {version}",
    "disagrees": "the record differs at or before event {version}, and only the receipt is vouched for",
}
JAPANESE = {
    "verified": "ルールどおりのゲームで、信頼する鍵で署名されています",
    "invalid": "イベント{seq}、{code}: {detail}",
    "untrusted": "記録に矛盾はありませんが、--key で指定した鍵の署名がありません",
    "unfinished": "信頼する鍵で署名されていますが、ゲームは終わっていません",
    "chosen": "このゲームを作った人が札の並びを選びました。その人は、すべての札を前もって知ることができました。",
    "server": "参加者は札の並びを選べませんでした。サーバーの管理者なら選べました。",
    "players": "最後に偶然を加えた{who}を信頼できるなら、札の並びは誰も選んでいません。",
    "host": "ホスト",
    "guest": "{place}番目の席の{name}",
    "forged": "署名が合わないので、証拠になりません",
    "other_game": "別のゲームの控えです",
    "foreign": "記録の鍵でも信頼する鍵でもない署名なので、証拠になりません",
    "unchecked": "記録に誤りがあるので、照合していません",
    "stops_short": "記録が、控えにあるイベント{version}の手前で止まっています",
    "agrees": "イベント{version}まで一致します",
    "two_histories": "イベント{version}までに食い違う、二通りの経過に署名されています",
    "disagrees": "イベント{version}までに食い違い、裏づけがあるのは控えだけです",
}
WORDS = {"en": ENGLISH, "ja": JAPANESE}


def describe(report: Object, record: Object, lang: str) -> str:
    """Put the report on a record into words."""
    words = WORDS[lang]
    verdict, deal = report["verdict"], report["deal"]
    lines = [f"{verdict}: {words[verdict].format_map(report['fault'] or {})}"]
    if report["fault"] is None:
        lines.append(f"deal:   {deal}: {words[deal].format(who=_last_to_add_entropy(record, words))}")
    lines.append(f"head:   {report['head'] or 'none'}")
    lines.append(f"sealed: {'yes' if report['sealed'] else 'no'}")
    lines.append(f"ending: {report['ending'] or 'none'}")
    if receipt := report.get("receipt"):
        lines.append(f"receipt: {receipt['finding']}: {words[receipt['finding']].format_map(receipt)}")
    return "\n".join(lines)


def _last_to_add_entropy(record: Object, words: dict[str, str]) -> str | None:
    for event in reversed(record["events"]):
        if event.get("entropy") is None:
            continue
        if event["type"] == "started":
            return words["host"]
        return words["guest"].format(name=_printable(event["name"]), place=event["seat"] + 1)
    return None


def _printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else f"\\u{{{ord(letter):x}}}" for letter in name)
