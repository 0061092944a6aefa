//! Japanese.

use super::Label;
use super::Phrase::{self, *};
use crate::audit::{Ending, FaultCode, ReceiptCheck, ReceiptFinding, Verdict};
use crate::cards::{Colour, Kind};
use crate::game::DrawnBy;
use crate::rules::{Condition, Destination, HouseRule, Source, Winner};

pub fn say(phrase: Phrase) -> String {
    match phrase {
        And([one, other]) => format!("{one}と{other}"),
        Names(names) | And(names) => names.join("、"),
        Sentences(sentences) => sentences.concat(),
        CardNumbers(numbers) => numbers.join("・"),
        Clauses(clauses) => clauses.join("。"),

        KindName(Kind::Gentleman) => "殿".into(),
        KindName(Kind::Lady) => "姫".into(),
        KindName(Kind::ImperialGentleman) => "皇族の殿".into(),
        KindName(Kind::ImperialLady) => "皇族の姫".into(),
        KindName(Kind::Priest) => "坊主".into(),
        KindName(Kind::Semimaru) => "蝉丸".into(),
        KindName(Kind::Tengu) => "天狗".into(),
        CardName(card) => format!("{}番 {}", card.number, card.poet),
        CardLine(card) => format!("{}（{}）", say(CardName(card)), say(KindName(card.kind))),
        Gloss(card) => card.upper_kana.iter().chain(&card.lower_kana).cloned().collect::<Vec<_>>().join("\n"),

        HouseRuleTitle(HouseRule::SemimaruAllDiscard) => "蝉丸で全員が札を捨てる".into(),
        HouseRuleTitle(HouseRule::SemimaruTakesAll) => "蝉丸で総取り".into(),
        HouseRuleTitle(HouseRule::SemimaruMissesTurn) => "蝉丸で一回休み".into(),
        HouseRuleTitle(HouseRule::PriestCostsFive) => "坊主で捨てるのは五枚だけ".into(),
        HouseRuleTitle(HouseRule::LadyDrawsAgain) => "姫はいつでももう一枚".into(),
        HouseRuleTitle(HouseRule::ArchersReverse) => "弓持ちで逆回り".into(),
        HouseRuleTitle(HouseRule::ImperialTax) => "皇族は全員から一枚ずつ".into(),
        HouseRuleTitle(HouseRule::FewestWins) => "札が少ない人の勝ち".into(),
        HouseRuleTitle(HouseRule::SemimaruComesLast) => "蝉丸を引いたら最下位".into(),
        HouseRuleTitle(HouseRule::EmperorDrawsAgain) => "天皇はもう一枚".into(),
        HouseRuleTitle(HouseRule::Quick) => "三十枚の短いゲーム".into(),
        HouseRuleTitle(HouseRule::Blue) | PoemsOf(Colour::Blue) => "青札の二十首".into(),
        HouseRuleTitle(HouseRule::Pink) | PoemsOf(Colour::Pink) => "桃札の二十首".into(),
        HouseRuleTitle(HouseRule::Yellow) | PoemsOf(Colour::Yellow) => "黄札の二十首".into(),
        HouseRuleTitle(HouseRule::Green) | PoemsOf(Colour::Green) => "緑札の二十首".into(),
        HouseRuleTitle(HouseRule::Orange) | PoemsOf(Colour::Orange) => "橙札の二十首".into(),
        AllPoems => "百首の札".into(),
        Poems { count, numbers } => format!("{count}首の札（{numbers}番）"),
        WithTengu(poems) => format!("{poems}と天狗の札"),
        Dealt { count, from } => format!("{from}から見ずに選んだ{count}枚"),
        Setting { cards, decks, players, is_one: _ } => {
            let decks = if decks == 1 { "一つの山に積みます".into() } else { format!("山を{decks}個作ります") };
            format!("{cards}をうら向きにして、{decks}。{players}人以上で順番に一枚ずつめくり、自分の手札にします。")
        }
        CardsInstead { numbers, .. } => format!("ただし、{numbers}番の札"),
        Rule { subject, effects } => format!("{subject}が出たら、{effects}。"),
        KeepTheCard => "そのまま手札にします".into(),
        Pile(Source::Own) => "自分の手札".into(),
        Pile(Source::Left) => "左どなりの人の手札".into(),
        Pile(Source::Right) => "右どなりの人の手札".into(),
        Pile(Source::Pot) => "場の札".into(),
        Pile(Source::Others) => "ほかのみんなの手札".into(),
        Pile(Source::Leader) => "自分以外でいちばん多く持っている人の手札".into(),
        CardsOf { pile, count: None, .. } => format!("{pile}をぜんぶ"),
        CardsOf { pile, count: Some(count), from_each: false } => format!("{pile}を、新しいほうから{count}枚"),
        CardsOf { pile, count: Some(count), from_each: true } => format!("{pile}を、新しいほうから{count}枚ずつ"),
        MoveCards { cards, to: Destination::Own } => format!("{cards}もらいます"),
        MoveCards { cards, to: Destination::Pot } => format!("{cards}場に出します"),
        MoveCards { cards, to: Destination::Left } => format!("{cards}左どなりの人に渡します"),
        MoveCards { cards, to: Destination::Right } => format!("{cards}右どなりの人に渡します"),
        DrawAgain(None) => "もう一枚めくります".into(),
        DrawAgain(Some(count)) => format!("あと{count}枚めくります"),
        OnlyIf { condition: Condition::PotEmpty, clause } => format!("場に札がなかったときは、{clause}"),
        Reverse => "順番が逆回りになります".into(),
        MissTurn => "一回休みです".into(),
        Forfeit => "失格です。最後までいっしょにめくりますが、全員が失格にならないかぎり勝てません".into(),
        WhoWins(winner) => {
            let best = match winner {
                Winner::Most => "多い",
                Winner::Fewest => "少ない",
            };
            format!("山の札がなくなったらおしまいです。手札がいちばん{best}人の勝ちです。同じ枚数なら、いっしょに勝ちになります。")
        }

        Namesake { name, seat } => format!("{name}（{}番目の席）", seat.index() + 1),
        TimeRanOut => "時間切れです。".into(),
        Turns { name, card } => {
            let (kind, poet) = (say(KindName(card.kind)), &card.poet);
            match card.kind {
                Kind::Gentleman => format!("{name}がめくったのは{kind}、{poet}。"),
                Kind::Lady | Kind::Priest | Kind::ImperialGentleman | Kind::ImperialLady => {
                    format!("{name}がめくったのは{kind}、{poet}！")
                }
                Kind::Semimaru | Kind::Tengu => format!("{name}がめくったのは{kind}！"),
            }
        }
        CardStays => "札はそのまま手札になります。".into(),
        NothingToTake => "もらえる札がないので、この一枚だけが手札になります。".into(),
        ThePot => "場".into(),
        Transfer { count, from, to: Some(to) } => format!("{to}が{from}から{count}枚もらいます。"),
        Transfer { count, from, to: None } => format!("{from}が{count}枚を場に出します。"),
        Transfers { count, shares, to: Some(to) } => {
            format!("{to}が{}、合わせて{count}枚もらいます。", shares.join("、"))
        }
        Transfers { count, shares, to: None } => format!("{}、合わせて{count}枚が場に出ます。", shares.join("、")),
        Share { count, from } => format!("{from}から{count}枚"),
        EqualShares { count, sources } => format!("{}から{count}枚ずつ", say(And(sources))),
        Reversed => "順番が逆回りになります。".into(),
        Forfeits(name) => format!("{name}は失格です。全員が失格にならないかぎり勝てません。"),
        WillMiss { name, turns: 1 } => format!("{name}は一回休みになります。"),
        WillMiss { name, turns } => format!("{name}は{turns}回休みになります。"),
        Skipped(names) => format!("{}は休みなので、順番を飛ばします。", say(And(names))),
        Times { name, times } => format!("{name}（{times}回）"),
        DrawsAgain { name, for_empty_pot: true } => format!("場に札がなかったので、{name}がもう一枚めくります。"),
        DrawsAgain { name, for_empty_pot: false } => format!("{name}がもう一枚めくります。"),
        TurnComesBack(name) => format!("また{name}の番です。"),

        Objection(objection) => object(objection),

        BeyondTheRecord { logged } => format!(
            "これは記録されたゲームではありません。{}枚目からは実際にはめくられておらず、おまかせの山で続けたものです。",
            logged + 1
        ),
        FullWidthSeed(plain) => {
            format!("全角と半角は区別されます。半角の{plain}とは、札の並びが違います。")
        }
        RetypedSeed(plain) => {
            format!("大文字や空白も区別されます。{plain}とは、札の並びが違います。")
        }

        Title => "お坊さんめくり".into(),
        StillSealed => "終了まで封印されています".into(),
        FirstPlayer { name, is_named: true } => format!("{name}（指名）"),
        FirstPlayer { name, is_named: false } => format!("{name}（くじ）"),
        NoDraws => "なし".into(),
        DeckIndexes => "（山のインデックス。0が1番目の山、1が2番目の山です）".into(),
        RulesHeading(name) => format!("ルール：{name}"),

        Draws { name, deck } => format!("{name}が{deck}をめくる"),
        DeckPlace(deck) => format!("{}番目の山", deck.index() + 1),
        DeckName(deck) => format!("{}［インデックス{deck}］", say(DeckPlace(deck))),
        Maker(DrawnBy::Script) => "台本".into(),
        Maker(DrawnBy::Doll) => "人形".into(),
        Maker(DrawnBy::Host) => "ホスト".into(),
        Maker(DrawnBy::Guest) => "ゲスト".into(),
        Maker(DrawnBy::Timeout) => "時間切れ".into(),
        ByDefault => "おまかせ".into(),
        Parenthesis(words) => format!("（{words}）"),
        TakesOver { name, from } => format!("{name}が{from}の席を引き継ぐ。"),

        NotStarted => "ゲームは始まっていません。".into(),
        Scores => "得点".into(),
        HandsAfter(drawn) => format!("{drawn}枚めくった時点の手札"),
        PotRow => "（場）".into(),
        Wins(name) => format!("{name}の勝ちです。"),
        Tie(names) => format!("{names}の引き分けです。"),
        Forfeited(names) => format!("{}は失格でした。", say(And(names))),
        Abandoned => "このゲームは中止されました。".into(),
        AsExpected => "予想どおりの結果です。".into(),
        NotAsExpected => "予想と違う結果です：".into(),
        ToReplay => "このゲームを再現するには：".into(),
        CommandComesLater => "再現のコマンドは、終了してシードが公開されると表示されます。".into(),

        RulesInBrief { name, winner: Winner::Most } => format!("{name}（札が多い人の勝ち）"),
        RulesInBrief { name, winner: Winner::Fewest } => format!("{name}（札が少ない人の勝ち）"),
        TurningPoints => "勝負を分けた札".into(),
        HowMany(players) => format!("{players}人"),
        Score { name, cards } => format!("{name}：{cards}枚"),
        AndMore(players) => format!("ほか{players}人"),
        LeadsForGood(name) => format!("ここから最後まで{name}が首位です。"),

        Sound { verdict: Verdict::Verified, .. } => "ルールどおりに進んで終了し、信頼する鍵で署名されています".into(),
        Sound { verdict: Verdict::Unfinished, .. } => "誤りはなく、信頼する鍵の署名もありますが、途中までの記録です".into(),
        Sound { is_signed: true, .. } => "ルールどおりですが、署名の鍵は信頼したものではありません".into(),
        Sound { is_signed: false, .. } => "ルールどおりですが、署名がないので誰にでも作れます".into(),
        SoundToServer { verdict: Verdict::Verified, .. } => "ルールどおりに終了し、このサーバーの署名があります".into(),
        SoundToServer { verdict: Verdict::Unfinished, .. } => {
            "誤りはなく、このサーバーの署名もありますが、途中までの記録です".into()
        }
        SoundToServer { is_signed: true, .. } => "ルールどおりですが、このサーバーの署名ではありません".into(),
        SoundToServer { verdict, is_signed } => say(Sound { verdict, is_signed }),
        ServersOwnCheck => "これはサーバー自身による検査で、サーバーの言い分にすぎません。".into(),
        Meaning(FaultCode::Shape) => "形式に合わないイベントがあります".into(),
        Meaning(FaultCode::Chain) => "記録があとから書き換えられています".into(),
        Meaning(FaultCode::Rules) => "ルールが正しくありません".into(),
        Meaning(FaultCode::Sequence) => "その時点では起こりえないイベントがあります".into(),
        Meaning(FaultCode::Commitment) => "シードが最初に封印されたものと違います".into(),
        Meaning(FaultCode::Deal) => "ゲームがシードのとおりに進んでいません".into(),
        Meaning(FaultCode::Outcome) => "ゲームがルールのとおりに進んでいません".into(),
        Meaning(FaultCode::Signature) => "署名された記録と違います".into(),
        Meaning(FaultCode::Diverged) => "対戦中に確認された記録と違います".into(),

        DealChosen => "このゲームを作った人が札の並びを選びました。その人は、すべての札を前もって知ることができました。".into(),
        DealByServer => "参加者は札の並びを選べませんでした。サーバーの管理者なら選べました。".into(),
        DealByPlayers { guest } => {
            format!("最後に偶然を加えた{}を信頼できるなら、札の並びは誰も選んでいません。", guest.unwrap_or("ホスト"))
        }

        Fault { meaning, seq, draw: Some(draw) } => format!("{draw}枚目（イベント{seq}）：{meaning}。"),
        Fault { meaning, seq, draw: None } => format!("イベント{seq}：{meaning}。"),
        PlainFault { meaning, draw: Some(draw) } => format!("{draw}枚目：{meaning}。"),
        PlainFault { meaning, draw: None } => format!("{meaning}。"),
        FirstFault { seq, draw: Some(draw) } => format!("最初の誤りは{draw}枚目（イベント{seq}）です。"),
        FirstFault { seq, draw: None } => format!("最初の誤りはイベント{seq}です。"),
        FaultAt { code, seq, draw: Some(draw) } => format!("{code}、{draw}枚目（イベント{seq}）"),
        FaultAt { code, seq, draw: None } => format!("{code}、イベント{seq}"),
        WrongCard { found, expected, deck } => {
            format!("記録では{found}番の札ですが、{deck}のいちばん上は{expected}のはずです。")
        }
        FalseSeed => "記録の最後にあるシードは、最初に封印されたものではありません。".into(),
        RespelledTime => {
            "時刻（at）を、プログラムが日時として読み込み、別の書き方で書き直しています。自動生成のクライアントで起こることで、\
             それだけでは不正のしるしではありません。記録をもう一度ダウンロードして、そのまま保存してください。".into()
        }
        UnknownHead => "記録はルールどおりですが、指定されたハッシュがありません。写し間違いがないか、一文字ずつ確かめてください。".into(),
        TwoHistories => "この記録にも控えにも署名がありますが、両方が正しいことはありえません。".into(),
        PartAt(draw) | PartBy(draw @ 1) => format!("二つの経過が分かれるのは{draw}枚目です。"),
        PartBy(latest) => format!("二つの経過が分かれるのは、1枚目から{latest}枚目までのどこかです。"),
        SameDraws => "二つの経過の両方にある札は同じで、時刻などが違います。".into(),
        OtherUnknown => "もう一方でめくられた札の正しい写しは、ファイルにありません。".into(),
        OtherResult(Some(result)) => format!("もう一方の結果：{result}"),
        OtherResult(None) => "もう一方には結果がありません。".into(),

        Events { count, ending: Some(Ending::Finished) } => format!("{count}件、終了"),
        Events { count, ending: Some(Ending::Abandoned) } => format!("{count}件、中止のため結果なし"),
        Events { count, ending: None } => format!("{count}件、未終了"),
        Seal { has_ended: true } => "封印と一致するので、札の並びは対戦中に変えられていません".into(),
        Seal { has_ended: false } => "まだ封印中なので、札とは照合できません".into(),
        HeadFound => "指定されたハッシュは記録の中にあります".into(),
        Receipt(check) => receipt(check),
        NoResult => "結果はありません。".into(),

        Proves { verdict: Verdict::Verified, is_sealed: true } => {
            "証明されること：鍵の持ち主がこの記録に署名したこと、どの札もルールどおりだったこと、札の並びが最初の一枚より前に決まっていたこと。".into()
        }
        Proves { verdict: Verdict::Verified, is_sealed: false } => {
            "証明されること：鍵の持ち主がこの記録に署名したこと、どの札もルールとシードのとおりだったこと。".into()
        }
        Proves { verdict: Verdict::Unfinished, .. } => {
            "証明されること：鍵の持ち主がここまでの記録に署名したこと、どの札もルールどおりだったこと。".into()
        }
        Proves { verdict: Verdict::Untrusted, .. } => "証明されること：記録の中に矛盾がないことだけです。".into(),
        Proves { verdict: Verdict::Invalid, .. } => "証明されること：この記録をそのまま信じてはいけないこと。".into(),
        DoesNotProve { verdict: Verdict::Verified, is_sealed: true } => {
            "証明されないこと：その名前で誰が遊んだか、本人がどの山を選んだつもりか、サーバーの管理者が札をのぞかなかったか。".into()
        }
        DoesNotProve { verdict: Verdict::Verified, is_sealed: false } => {
            "証明されないこと：その名前で誰が遊んだか、本人がどの山を選んだつもりか、誰も札の並びを調べなかったか。".into()
        }
        DoesNotProve { verdict: Verdict::Unfinished, .. } => "証明されないこと：この先があったか、どう終わったか。".into(),
        DoesNotProve { verdict: Verdict::Untrusted, .. } => "証明されないこと：このゲームが実際に行われたか。".into(),
        DoesNotProve { verdict: Verdict::Invalid, .. } => {
            "証明されないこと：誰が書き換えたか、ゲームに不正があったか。サーバーから記録を取り直してください。".into()
        }
        ProvesTwoHistories { is_trusted: true } => {
            "証明されること：サーバーが一つのゲームについて二通りの経過に署名したこと。同じファイルがあれば誰でも確かめられます。".into()
        }
        ProvesTwoHistories { is_trusted: false } => {
            "証明されること：同じ鍵が一つのゲームについて二通りの経過に署名したこと。同じファイルがあれば誰でも確かめられます。".into()
        }
        DoesNotProveWhich { is_trusted: true } => {
            "証明されないこと：その理由。古いバックアップから復元したサーバーで続きを遊んでも、同じことが起こります。".into()
        }
        DoesNotProveWhich { is_trusted: false } => {
            "証明されないこと：その鍵がサーバーのものかどうかと、その理由。古いバックアップから復元したサーバーで続きを遊んでも、同じことが起こります。".into()
        }
        ProvesUnknownHead => "ハッシュが正しければ、この記録は、ハッシュを書きとめたときの経過と違います。".into(),
        DoesNotProveHead => "ハッシュには署名がないので、ほかの人への証拠にはなりません。".into(),
        HowToTrust(key) => {
            format!(
                "自分の鍵でなら誰でも署名できます。この鍵を、サーバーの /v1/keys か、対戦中に保存した応答と比べてください。\
                 同じなら、次を付けると信頼できます：\n  --key {key}"
            )
        }
        NotToBeBelieved => "この記録には誤りがあります。以上は、記録がそう主張しているだけです。".into(),
        Tally { verified, of, chosen: 0 } => format!("{of}件の記録のうち{verified}件を確認できました"),
        Tally { verified, of, chosen } => {
            format!("{of}件の記録のうち{verified}件を確認できました。そのうち{chosen}件は、札の並びが選ばれています")
        }
        CountedThoughChosen(game) => format!("{game}は数えていますが、シードが指定されていました。{}", say(DealChosen)),
    }
}

fn object(objection: super::Objection) -> String {
    use super::Objection::*;
    match objection {
        NotStarted => "ゲームはまだ始まっていません。席がそろうか、ホストが始めるまでお待ちください。".into(),
        AlreadyStarted => "ゲームはもう始まっています。".into(),
        EntropyTooLate => "ゲームはもう始まっていて札の順番が決まっているため、エントロピーは加えられません。".into(),
        GameOver => "ゲームは終わりました。もう一度遊ぶには、新しいゲームを始めてください。".into(),
        Interrupted => {
            "サーバーがバックアップから復元されたため、このゲームは中断されました。続きは遊べません。新しいゲームを始めてください。".into()
        }
        NotEnded => "ゲームはまだ終わっていません。最後まで遊ぶか、中止してください。".into(),
        MovedOn { expected, actual } => format!(
            "ゲームが先に進みました（バージョン{expected}から{actual}）。場を見てから、もう一度選んでください。"
        ),
        OthersTurn { turn, claimed } => format!("今は{turn}の番です。{claimed}の番ではありません。"),
        GuestsTurn(name) => format!("今は{name}の番です。ほかの人が代わりにめくることはできません。"),
        DeckEmpty(deck) => format!("{}には、もう札がありません。札のある山を選んでください。", say(DeckName(deck))),
        SeatTaken(name) => format!("その席には{name}が座っています。空いている席を選んでください。"),
        TableFull => "空いている席がありません。観戦はできます。席が空いたら参加できます。".into(),
        SeatReserved(name) => {
            format!("その席は、前のゲームにいた{name}のために取ってあります。ホストなら空けられます。")
        }
        AllReserved => {
            "空いている席はすべて、前のゲームにいた人のために取ってあります。ホストなら空けられます。".into()
        }
        TooManyJoins(most) => format!("このゲームは、参加できる回数の上限（{most}回）に達しました。"),
    }
}

pub fn label(label: Label) -> &'static str {
    match label {
        Label::Audit => "監査",
        Label::Note => "注意",
        Label::Game => "ゲーム",
        Label::Seed => "シード",
        Label::Commitment => "封印",
        Label::Entropy => "混ぜた言葉",
        Label::Players => "参加者",
        Label::First => "最初の人",
        Label::Draws => "引いた山",
        Label::Rules => "ルール",
        Label::Result => "結果",
        Label::Events => "イベント",
        Label::Deal => "札の並び",
        Label::Seal => "封印",
        Label::Head => "ハッシュ",
        Label::SeenHead => "照合",
        Label::Receipt => "控え",
        Label::SignedBy => "署名の鍵",
        Label::Fault => "誤り",
        Label::Cause => "原因",
        Label::Detail => "詳細",
    }
}

fn receipt(ReceiptCheck { finding, game, version, .. }: &ReceiptCheck) -> String {
    match finding {
        ReceiptFinding::Forged => "署名が合わないので、証拠になりません".into(),
        ReceiptFinding::OtherGame => format!("別のゲーム（{game}）の控えです"),
        ReceiptFinding::Unchecked => "署名は正しいものの、記録に誤りがあるので照合していません".into(),
        ReceiptFinding::Foreign => "記録の鍵でも信頼する鍵でもない署名なので、証拠になりません".into(),
        ReceiptFinding::Agrees => format!("一致します。イベント{version}まで書き換えられていません"),
        ReceiptFinding::StopsShort => {
            format!("記録がイベント{version}の手前で止まっています。控えより先に保存されたか、続きが失われています")
        }
        ReceiptFinding::TwoHistories => format!("イベント{version}までに食い違う、二通りの経過があります"),
        ReceiptFinding::Disagrees => {
            format!("イベント{version}で食い違います。この記録に控えのサーバーの署名はありません")
        }
    }
}
