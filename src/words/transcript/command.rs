//! The shell command that replays a game.

use crate::game::are_numbered;
use crate::json;
use crate::printable::is_unprintable;
use crate::replay::Script;
use crate::rules::Preset;
use crate::text::{Lang, Name};

/// `None` while the seed is sealed.
pub fn replay_command(script: &Script, lang: Lang) -> Option<String> {
    let rules = match script.rules.0.preset() {
        Some(Preset::Obousan) => None,
        Some(preset) => Some(preset.to_string()),
        None => Some(json::compact(&script.rules.0.as_changes())),
    };
    let options = [
        ("seed", Some(script.seed.as_ref()?.as_str().to_owned())),
        ("players", Some(players(script))),
        ("rules", rules),
        ("first", script.first.map(|seat| seat.to_string())),
        ("lang", (lang != Lang::En).then(|| lang.to_string())),
        ("draws", Some(script.draws.clone())),
    ];
    let words = options.into_iter().filter_map(|(option, value)| Some(format!(" --{option} {}", shell_word(&value?))));
    Some(words.fold("mekuri replay".into(), |command, words| command + &words))
}

fn players(script: &Script) -> String {
    let names: Vec<_> = script.players.iter().map(Name::as_str).collect();
    if are_numbered(&script.players) {
        names.len().to_string()
    } else if names.iter().any(|name| name.contains(json::COMMAS) || name.contains(['[', '{'])) {
        json::compact(&names)
    } else {
        names.join(",")
    }
}

/// `text` as one word that a shell takes literally and a terminal shows safely.
pub fn shell_word(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "-_,./".contains(character);
    if text.contains(is_unprintable) {
        format!("$'{}'", text.as_bytes().escape_ascii())
    } else if !text.is_empty() && text.chars().all(is_plain) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
