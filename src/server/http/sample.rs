//! A short game for the examples in the OpenAPI document. The real code plays it, so they stay true.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::reply::GameView;
use crate::game::Secret;
use crate::json::FromJson;
use crate::replay::Replay;
use crate::server::live::{self, Caller, Command, Decision, Entry, GameId};
use crate::server::service::{KeyFile, Keys};
use crate::time::Timestamp;

pub const SOUND: &str = "the examples are sound";
pub const SVG: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\">…</svg>";
pub const ID: &str = "7g2kq9xw4m1ahc8tvn5e";
pub const REMATCH_ID: &str = "c4v8n2tq6hw0bxe3ra9k";
const NOW: Timestamp = Timestamp::from_millis(1_767_323_045_678);

pub static KEYS: LazyLock<Keys> = LazyLock::new(|| Keys::from(&KeyFile::new(Secret([1; 32]), Secret([2; 32]))));
pub static GAME: LazyLock<SampleGame> = LazyLock::new(SampleGame::play);

/// Each of the game's writes, in order.
pub struct SampleGame {
    pub created: Decision,
    pub joined: Decision,
    pub started: Decision,
    pub drew: Decision,
    pub left: Decision,
    pub abandoned: Decision,
}

impl SampleGame {
    fn play() -> Self {
        let then = |last: &Decision, command| live::decide(&last.game, last.private, &command, NOW).expect(SOUND);
        let created = create(ID, table_with_a_guest(), Secret([3; 32]));
        let joined = then(&created, Command::Join(read(json!({"name": "Chie"}))));
        let started = then(&joined, Command::Start(Caller::Host, read(json!("plum"))));
        let drew = then(&started, Command::Draw(Caller::Host, read(json!({"deck": 2}))));
        let left = then(&drew, Command::Leave(Caller::Host, Some(2)));
        let abandoned = then(&left, Command::Abandon(Caller::Host));
        Self { created, joined, started, drew, left, abandoned }
    }

    fn writes(&self) -> [&Decision; 6] {
        [&self.created, &self.joined, &self.started, &self.drew, &self.left, &self.abandoned]
    }

    pub fn entries(&self) -> Vec<Entry> {
        self.writes().iter().flat_map(|write| write.entries.clone()).collect()
    }

    pub fn replay(&self) -> Replay {
        let events = self.writes().iter().flat_map(|write| write.events.clone()).collect();
        Replay::of_log(events, &self.entries(), None).expect(SOUND)
    }
}

pub fn table_with_a_guest() -> Value {
    json!({"players": ["Aki", "Ben", {"role": "open"}], "first": 0, "auto_start": false})
}

pub fn create(id: &str, setup: Value, secret: Secret) -> Decision {
    live::create(read(json!(id)), &read(setup), secret, NOW)
}

/// The game as it stands after a write.
pub fn view(Decision { game, .. }: &Decision) -> GameView<'_> {
    GameView::new(GameId::parse(&game.created.game).expect(SOUND), game, KEYS.sign(game), None)
}

pub fn read<T: FromJson>(value: Value) -> T {
    T::from_json(&value).expect(SOUND)
}
