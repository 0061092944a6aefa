//! Japanese.

use super::Label as L;
use super::Words::{self, *};
use crate::audit::{Ending, FaultCode, ReceiptCheck, ReceiptFinding, Verdict};

pub fn say(words: Words) -> String {
    let fixed = match words {
        Sound { verdict: Verdict::Verified, .. } => "ルールどおりに進んで終了し、信頼する鍵で署名されています",
        Sound { verdict: Verdict::Unfinished, .. } => "誤りはなく、信頼する鍵の署名もありますが、途中までの記録です",
        Sound { is_signed: true, .. } => "ルールどおりですが、署名の鍵は信頼したものではありません",
        Sound { is_signed: false, .. } => "ルールどおりですが、署名がないので誰にでも作れます",
        Meaning(FaultCode::Shape) => "形式に合わないイベントがあります",
        Meaning(FaultCode::Chain) => "記録があとから書き換えられています",
        Meaning(FaultCode::Rules) => "ルールが正しくありません",
        Meaning(FaultCode::Sequence) => "その時点では起こりえないイベントがあります",
        Meaning(FaultCode::Commitment) => "シードが最初に封印されたものと違います",
        Meaning(FaultCode::Deal) => "ゲームがシードのとおりに進んでいません",
        Meaning(FaultCode::Outcome) => "ゲームがルールのとおりに進んでいません",
        Meaning(FaultCode::Signature) => "署名された記録と違います",
        Meaning(FaultCode::Diverged) => "対戦中に確認された記録と違います",

        Fault { meaning, seq, draw: Some(draw) } => return format!("{draw}枚目（イベント{seq}）：{meaning}。"),
        Fault { meaning, seq, draw: None } => return format!("イベント{seq}：{meaning}。"),
        FirstFault { seq, draw: Some(draw) } => return format!("最初の誤りは{draw}枚目（イベント{seq}）です。"),
        FirstFault { seq, draw: None } => return format!("最初の誤りはイベント{seq}です。"),
        FaultAt { code, seq, draw: Some(draw) } => return format!("{code}、{draw}枚目（イベント{seq}）"),
        FaultAt { code, seq, draw: None } => return format!("{code}、イベント{seq}"),
        WrongCard { found, expected, deck } => {
            return format!("記録では{found}番の札ですが、{deck}のいちばん上は{expected}のはずです。");
        }
        FalseSeed => "記録の最後にあるシードは、最初に封印されたものではありません。",
        RespelledTime => {
            "時刻（at）を、プログラムが日時として読み込み、別の書き方で書き直しています。自動生成のクライアントで起こることで、\
             それだけでは不正のしるしではありません。記録をもう一度ダウンロードして、そのまま保存してください。"
        }

        Label(L::Game) => "ゲーム",
        Label(L::Players) => "参加者",
        Label(L::Result) => "結果",
        Label(L::Events) => "イベント",
        Label(L::Deal) => "札の並び",
        Label(L::Head) => "ハッシュ",
        Label(L::SeenHead) => "照合",
        Label(L::Receipt) => "控え",
        Label(L::SignedBy) => "署名の鍵",
        Label(L::Fault) => "誤り",
        Label(L::Cause) => "原因",
        Label(L::Detail) => "詳細",
        Events { count, ending: Some(Ending::Finished) } => return format!("{count}件、終了"),
        Events { count, ending: Some(Ending::Abandoned) } => return format!("{count}件、中止のため結果なし"),
        Events { count, ending: None } => return format!("{count}件、未終了"),
        Deal { is_sealed: true, has_ended: true } => "封印と一致するので、対戦中に変えられていません",
        Deal { is_sealed: true, has_ended: false } => "まだ封印中なので、札とは照合できません",
        Deal { is_sealed: false, .. } => "指定されたシードなので、誰でも前もって知ることができました",
        HeadFound => "指定されたハッシュは記録の中にあります",
        Receipt(check) => return receipt(check),
        NoResult => "結果はありません。",

        Proves { verdict: Verdict::Verified, is_sealed: true } => {
            "証明されること：鍵の持ち主がこの記録に署名したこと、どの札もルールどおりだったこと、札の並びが最初の一枚より前に決まっていたこと。"
        }
        Proves { verdict: Verdict::Verified, is_sealed: false } => {
            "証明されること：鍵の持ち主がこの記録に署名したこと、どの札もルールとシードのとおりだったこと。"
        }
        Proves { verdict: Verdict::Unfinished, .. } => {
            "証明されること：鍵の持ち主がここまでの記録に署名したこと、どの札もルールどおりだったこと。"
        }
        Proves { verdict: Verdict::Untrusted, .. } => "証明されること：記録の中に矛盾がないことだけです。",
        Proves { verdict: Verdict::Invalid, .. } => "証明されること：この記録をそのまま信じてはいけないこと。",
        DoesNotProve { verdict: Verdict::Verified, is_sealed: true } => {
            "証明されないこと：その名前で誰が遊んだか、本人がどの山を選んだつもりか、サーバーの管理者が札をのぞかなかったか。"
        }
        DoesNotProve { verdict: Verdict::Verified, is_sealed: false } => {
            "証明されないこと：その名前で誰が遊んだか、本人がどの山を選んだつもりか、誰も札の並びを調べなかったか。"
        }
        DoesNotProve { verdict: Verdict::Unfinished, .. } => "証明されないこと：この先があったか、どう終わったか。",
        DoesNotProve { verdict: Verdict::Untrusted, .. } => "証明されないこと：このゲームが実際に行われたか。",
        DoesNotProve { verdict: Verdict::Invalid, .. } => {
            "証明されないこと：誰が書き換えたか、ゲームに不正があったか。サーバーから記録を取り直してください。"
        }
        ProvesTwoHistories => {
            "証明されること：サーバーが一つのゲームについて二通りの経過に署名したこと。この二つのファイルがあれば誰でも確かめられます。"
        }
        DoesNotProveWhich => {
            "証明されないこと：その理由。古いバックアップから復元したサーバーで続きを遊んでも、同じことが起こります。"
        }
        HowToTrust(key) => {
            return format!(
                "自分の鍵でなら誰でも署名できます。この鍵を、サーバーの /v1/keys か、対戦中に保存した応答と比べてください。\
                 同じなら、次を付けると信頼できます：\n  --key {key}"
            );
        }
        NotToBeBelieved => "この記録には誤りがあります。以上は、記録がそう主張しているだけです。",
        Tally { verified, of } => return format!("{of}件の記録のうち{verified}件を確認できました"),
    };
    fixed.into()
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
