//! The document's examples. They come from a short game played by the real code, so they stay true.

use std::collections::BTreeMap;

use serde_json::value::to_raw_value;
use serde_json::{Value, json};

use crate::cards::{CardNumber, Kind};
use crate::game::{Record, Secret};
use crate::json::{FromJson, tree};
use crate::replay::{Replay, ReplayRequest};
use crate::rules::default_rules;
use crate::search::Search;
use crate::server::http::reply::{GameView, RecordView};
use crate::server::http::routes::audits::KeyList;
use crate::server::http::routes::cards::{CardFilter, CardList, written};
use crate::server::http::routes::deals::DealView;
use crate::server::http::routes::games::{CreatedGame, GamePage};
use crate::server::http::routes::operations::HEALTHY;
use crate::server::http::routes::play::{Changed, Drawn, Seated};
use crate::server::http::routes::rematches::RematchLink;
use crate::server::http::routes::rules::{DescribedRules, RulesList};
use crate::server::http::routes::watch::EventPage;
use crate::server::live::{self, Caller, Command, Decision, Entry, GameId};
use crate::server::service::{KeyFile, Keys, Series};
use crate::server::standings::Scorebook;
use crate::simulation::Simulation;
use crate::table::Seat;
use crate::text::Lang;
use crate::time::Timestamp;
use crate::words::audit;

const NOW: Timestamp = Timestamp::from_millis(1_767_323_045_678);
const SVG: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\">…</svg>";
const SOUND: &str = "the examples are sound";

/// A request's body, null if it has none, and a reply's.
pub type Example = (Value, Value);

pub fn by_operation() -> BTreeMap<&'static str, Example> {
    game_examples().into_iter().chain(stateless_examples()).collect()
}

fn read<T: FromJson>(value: &Value) -> T {
    T::from_json(value).expect(SOUND)
}

fn reply_only(reply: impl serde::Serialize) -> Example {
    (Value::Null, tree(&reply))
}

fn game_examples() -> Vec<(&'static str, Example)> {
    let id = GameId::parse("7g2kq9xw4m1ahc8tvn5e").expect(SOUND);
    let keys = Keys::from(&KeyFile::new(Secret([1; 32]), Secret([2; 32])));
    let game = |step| {
        let Decision { game, .. }: &Decision = step;
        GameView::new(id, game, keys.sign(game), None)
    };
    let then = |step: &Decision, command| live::decide(&step.game, step.private, &command, NOW).expect(SOUND);
    let raw = |entries: &[Entry]| entries.iter().map(|entry| to_raw_value(entry).expect(SOUND)).collect();
    let changed = |step| tree(&Changed { game: game(step), events: &step.entries });

    let (first_game, join, draw) =
        (json!({"players": ["Aki", "Ben", "Chie"]}), json!({"name": "Chie"}), json!({"deck": 2}));
    let at_once = live::create(id, &read(&first_game), Secret([3; 32]), NOW);
    let with_guest = json!({"players": ["Aki", "Ben", {"role": "open"}], "first": 0, "auto_start": false});
    let created = live::create(id, &read(&with_guest), Secret([3; 32]), NOW);
    let joined = then(&created, Command::Join(read(&join)));
    let started = then(&joined, Command::Start(Caller::Host, read(&json!("plum"))));
    let drew = then(&started, Command::Draw(Caller::Host, read(&draw)));
    let left = then(&drew, Command::Leave(Caller::Host, Some(2)));
    let ended = then(&left, Command::Abandon(Caller::Host));

    let steps = [&created, &joined, &started, &drew, &left, &ended];
    let entries: Vec<_> = steps.iter().flat_map(|step| step.entries.clone()).collect();
    let replay = Replay::of_log(steps.map(|step| step.events.clone()).concat(), &entries, None).expect(SOUND);
    let record = tree(&RecordView { events: &entries, signature: keys.sign(&ended.game) });
    let verdict = tree(&audit(&Record::read(record.clone()).expect(SOUND), &keys.trusted(), None));
    let next_id = GameId::parse("c4v8n2tq6hw0bxe3ra9k").expect(SOUND);
    let next = live::create(next_id, &read(&with_guest), Secret([4; 32]), NOW).game;
    let (series, next_token) = (Series::default().next(id, &drew.game), keys.token(next.head));
    let rematch = GameView::new(next_id, &next, keys.sign(&next), None).in_series(&series, &next);
    let (host_token, guest_token) = (keys.token(at_once.entries[0].hash), keys.token(joined.game.head));
    let dolls = ["Aki", "Ben", "Chie"].map(|name| json!({"name": name, "role": "doll"}));
    let dolls = json!({"players": dolls});
    let mut scorebook = Scorebook::default();
    scorebook.enter(id.to_string(), Ok(&live::create(id, &read(&dolls), Secret([3; 32]), NOW).game));
    vec![
        ("getStandings", (json!({"games": [id]}), tree(&scorebook.standings(Lang::En)))),
        ("createGame", (first_game, tree(&CreatedGame { game: game(&at_once), token: &host_token }))),
        ("listGames", reply_only(GamePage { games: vec![game(&drew)], next: None, includes_unlisted: false })),
        ("getGame", reply_only(game(&drew))),
        ("deleteGame", reply_only(())),
        ("join", (join, tree(&Seated { seat: Seat::new(2), token: &guest_token, game: game(&joined) }))),
        ("start", (json!({"entropy": "plum"}), changed(&started))),
        ("draw", (draw, tree(&Drawn::new(&drew.entries, replay.steps.clone(), game(&drew))))),
        ("leave", (json!({"seat": 2}), changed(&left))),
        ("abandon", (json!({}), changed(&ended))),
        ("rematch", (json!({}), tree(&CreatedGame { game: rematch, token: &next_token }))),
        ("getRematch", reply_only(RematchLink { rematch: Some(next_id) })),
        (
            "getEvents",
            reply_only(EventPage {
                events: raw(&entries[1..4]),
                version: drew.game.version,
                status: drew.game.status,
                game: None,
            }),
        ),
        ("streamEvents", reply_only(&drew.entries[0])),
        ("getTranscript", reply_only(replay.transcript(Lang::En))),
        ("getReplay", reply_only(replay)),
        ("getRecord", reply_only(&record)),
        ("auditGame", reply_only(&verdict)),
        ("auditRecord", (record, verdict)),
        ("listKeys", reply_only(KeyList { keys: keys.published() })),
    ]
}

fn stateless_examples() -> Vec<(&'static str, Example)> {
    let script = json!({"seed": "new-year", "players": ["Aki", "Ben", "Chie"], "draws": "0413"});
    let replay = ReplayRequest::read(script.clone()).expect(SOUND).play().expect(SOUND);
    let (text, replay) = (tree(&replay.transcript(Lang::En)), tree(&replay));
    let (house, simulation) = (json!({"winner": "fewest"}), json!({"players": 3, "games": 100}));
    let report = Simulation::new(Simulation::DEFAULT_SEED, &read(&json!({"players": 3})), 100).expect(SOUND).run();
    let search = json!({"players": 3, "expect": {"cards": {"1": "semimaru"}, "largest_pot": {"min": 30}}});
    let findings = Search::read(search.clone(), None).expect(SOUND).run();
    let mut rules = RulesList::new();
    rules.house_rules.truncate(1);
    vec![
        ("replaySeed", reply_only(&replay)),
        ("transcribeSeed", reply_only(&text)),
        ("replayScript", (script.clone(), replay)),
        ("transcribeScript", (script, text)),
        ("getDeal", reply_only(DealView::new("new-year", &default_rules()))),
        ("listCards", reply_only(CardList::of(&CardFilter { kind: Some(Kind::ImperialLady), ..Default::default() }))),
        ("getCard", reply_only(written(CardNumber::new(10).expect(SOUND)))),
        ("getCardFace", reply_only(SVG)),
        ("getCardTorifuda", reply_only(SVG)),
        ("getCardThumbnail", reply_only(SVG)),
        ("getCardBack", reply_only(SVG)),
        ("getCardPortrait", reply_only("…PNG…")),
        ("listRules", reply_only(rules)),
        ("getPreset", reply_only(default_rules())),
        ("resolveRules", (json!({"rules": house}), tree(&DescribedRules::new(read(&house))))),
        ("search", (search, tree(&findings))),
        ("simulate", (simulation, tree(&report))),
        ("getQrCode", reply_only(SVG)),
        ("drawQrCode", (json!({"text": "http://localhost:8080/#secret"}), SVG.into())),
        ("getHealth", reply_only(HEALTHY)),
        ("getReadiness", reply_only(HEALTHY)),
        ("getMetrics", reply_only("# TYPE mekuri_watchers gauge\nmekuri_watchers 3\n# EOF\n")),
        ("exportStore", reply_only("{\"format\":\"mekuri-export/2\",…}\n{\"game\":…}\n{\"lines\":1,\"sha256\":…}\n")),
    ]
}
