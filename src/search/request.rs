//! A search as it is asked for.

use serde_json::Value;

use super::{Search, impossible};
use crate::game::{Draws, Seating};
use crate::json::{self, FromJson, MAX_SAFE_INTEGER, Mistake, Within};
use crate::replay::{Expected, Stop, digits};
use crate::text::{Lang, Seed, Text, Title};

const USUAL_TRIES: u64 = 10_000_000;

json::input! {
    /// A script with `expect` and no seed, and how many seeds to try.
    pub struct SearchRequest {
        #[json(flatten)]
        seating: Seating,
        draws: Option<Draws> = None => |draws| Draws::read(draws, &seating.rules).map(Some),
        expect: Expected,
        #[json(flatten)]
        stop: Stop,
        /// How many games to find; 1 if left out.
        count: Within<1, 100> = Within::LEAST,
        /// How many seeds to try at most; if left out, as many as the rules and seats allow.
        #[schema(minimum = 1, maximum = 100_000)]
        tries: Option<u64> = None => |tries| json::whole(tries, 1..=MAX_SAFE_INTEGER).map(Some),
        /// Seed `i`, from 0, is `PREFIX/i`, so another prefix finds other games. `find` if left out.
        prefix: Option<Text<200>> = None,
        /// Copied into each script that is found.
        name: Option<Title> = None,
        /// Copied into each script that is found.
        lang: Option<Lang> = None,
    }
}

impl Search {
    /// `most_tries` is a server's limit.
    pub(crate) fn read(mut script: Value, most_tries: Option<u64>) -> Result<Self, Mistake> {
        if script.as_object_mut().and_then(|members| members.remove("seed")).is_some_and(|seed| !seed.is_null()) {
            return Err(
                Mistake::new("a search finds the seed, so leave it out; for other games, give a prefix").at("seed")
            );
        }
        // A script that was found before may be searched for again, and gets a new one.
        if let Some(members) = script.as_object_mut() {
            members.remove("snapshot");
        }
        let SearchRequest { seating, draws, expect, stop, count, tries, prefix, name: _name, lang: _lang } =
            SearchRequest::from_json(&script)?;
        if let Some((tries, most)) = tries.zip(most_tries) {
            json::whole(&tries.into(), 1..=most).map_err(|mistake| mistake.at("tries"))?;
        }
        let decks = stop.decks(draws.as_ref(), &seating.rules)?;
        let conditions = expect.conditions(decks.len(), &seating.rules);
        impossible::refuse(&conditions, &seating, decks.len()).map_err(|mistake| mistake.at("expect"))?;

        let members = script.as_object_mut().expect("it was read as an object");
        members.retain(|name, _| !["count", "tries", "prefix", "finish", "until"].contains(&name.as_str()));
        members.insert("draws".into(), digits(decks.iter().copied()).into());
        Ok(Self {
            script,
            seating,
            decks,
            conditions,
            prefix: Seed::clean(prefix.as_ref().map_or("find", Text::as_str))?,
            count: count.get(),
            tries: tries.or(most_tries).unwrap_or(USUAL_TRIES),
        })
    }
}
