//! Japanese.

use super::Phrase::{self, *};
use crate::cards::{Colour, Kind};
use crate::game::DrawnBy;
use crate::rules::{Condition, Destination, HouseRule, Source, Winner};

pub fn say(phrase: Phrase) -> String {
    match phrase {
        And([one, other]) => format!("{one}と{other}"),
        Names(names) | And(names) => names.join("、"),
        Sentences(sentences) => sentences.concat(),
        CardNumbers(numbers) => numbers.join("・"),
        Clauses(clauses) => clauses.join("。次に、"),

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
            let decks = if decks == 1 { "一つの山に積み".into() } else { format!("{decks}個の山に分け") };
            format!("{cards}を伏せて{decks}、{players}人以上で順に一枚ずつめくって手札に加えます。")
        }
        CardsInstead { numbers, .. } => format!("ただし{numbers}番の札"),
        Rule { subject, effects } => format!("{subject}：{effects}。"),
        KeepTheCard => "そのまま手札にします".into(),
        Pile(Source::Own) => "自分の手札".into(),
        Pile(Source::Left) => "左どなりの人の手札".into(),
        Pile(Source::Right) => "右どなりの人の手札".into(),
        Pile(Source::Pot) => "場の札".into(),
        Pile(Source::Others) => "ほかの人それぞれの手札".into(),
        Pile(Source::Leader) => "自分以外でいちばん多く持つ人の手札".into(),
        CardsOf { pile, count: None } => format!("{pile}をすべて"),
        CardsOf { pile, count: Some(count) } => format!("{pile}から新しい{count}枚を"),
        MoveCards { cards, to: Destination::Own } => format!("{cards}もらいます"),
        MoveCards { cards, to: Destination::Pot } => format!("{cards}場に出します"),
        MoveCards { cards, to: Destination::Left } => format!("{cards}左どなりの人に渡します"),
        MoveCards { cards, to: Destination::Right } => format!("{cards}右どなりの人に渡します"),
        DrawAgain(None) => "もう一枚めくります".into(),
        DrawAgain(Some(count)) => format!("あと{count}枚めくります"),
        OnlyIf { condition: Condition::PotEmpty, clause } => format!("めくったときに場が空だったなら、{clause}"),
        Reverse => "順番を逆回りにします".into(),
        MissTurn => "一回休みます".into(),
        Forfeit => "失格になります（最後まで続けますが、全員が失格にならないかぎり勝てません）".into(),
        WhoWins(winner) => {
            let best = match winner {
                Winner::Most => "多い",
                Winner::Fewest => "少ない",
            };
            format!("最後の札をめくったあと、手札がいちばん{best}人の勝ちです。同じ枚数なら勝ちを分け合います。")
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

        BeyondTheRecord { logged } => format!(
            "これは記録されたゲームではありません。{}枚目からは実際にはめくられておらず、おまかせの山で続けたものです。",
            logged + 1
        ),
        FullWidthSeed(plain) => {
            format!("シードに全角の文字があります。半角の{plain}とは別のシードで、札の並びも違います。")
        }

        Title => "お坊さんめくり".into(),
        AuditLabel => "監査".into(),
        NoteLabel => "注意".into(),
        GameLabel => "ゲーム".into(),
        SeedLabel => "シード".into(),
        CommitmentLabel => "封印".into(),
        EntropyLabel => "混ぜた言葉".into(),
        PlayersLabel => "参加者".into(),
        FirstLabel => "最初の人".into(),
        DrawsLabel => "引いた山".into(),
        StillSealed => "終了まで封印されています".into(),
        FirstPlayer { name, is_named: true } => format!("{name}（指名）"),
        FirstPlayer { name, is_named: false } => format!("{name}（くじ）"),
        NoDraws => "なし".into(),
        DeckIndexes => "（山のインデックス。0が1番目の山、1が2番目の山です）".into(),
        RulesHeading(name) => format!("ルール：{name}"),

        Draws { name, deck } => format!("{name}が{}をめくる", say(DeckName(deck))),
        DeckName(deck) => format!("{}番目の山［インデックス{deck}］", deck.index() + 1),
        Maker(DrawnBy::Script) => "台本".into(),
        Maker(DrawnBy::Doll) => "人形".into(),
        Maker(DrawnBy::Host) => "ホスト".into(),
        Maker(DrawnBy::Guest) => "ゲスト".into(),
        Maker(DrawnBy::Timeout) => "時間切れ".into(),
        ByDefault => "おまかせ".into(),
        Aside(words) => format!("（{words}）"),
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

        RulesLabel => "ルール".into(),
        RulesInBrief { name, winner: Winner::Most } => format!("{name}（札が多い人の勝ち）"),
        RulesInBrief { name, winner: Winner::Fewest } => format!("{name}（札が少ない人の勝ち）"),
        TurningPoints => "勝負を分けた札".into(),
        HowMany(players) => format!("{players}人"),
        Score { name, cards } => format!("{name}：{cards}枚"),
        AndMore(players) => format!("ほか{players}人"),
        LeadsForGood(name) => format!("ここから最後まで{name}が首位です。"),
    }
}
