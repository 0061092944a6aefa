//! Instants as the log writes them. Nothing here reads a clock.

use std::fmt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::json::{FromJson, Mistake};

/// The end of the year 9999, past which RFC 3339 has no spelling.
const LAST_MILLISECOND: u64 = 253_402_300_799_999;

/// UTC, to the millisecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(value_type = String, format = DateTime))]
pub struct Timestamp(pub u64);

impl Timestamp {
    pub const EPOCH: Self = Self(0);

    pub const fn from_millis(millis: u64) -> Self {
        Self(if millis > LAST_MILLISECOND { LAST_MILLISECOND } else { millis })
    }

    /// Whether this is a time, but not as a log spells it. A date library that writes a time back does that.
    pub fn is_respelled(value: &Value) -> bool {
        let to_the_second = value.as_str().and_then(|text| text.get(..19)).filter(|text| text.is_ascii());
        Self::exact(value).is_none() && to_the_second.is_some_and(|text| humantime::parse_rfc3339_weak(text).is_ok())
    }

    fn exact(value: &Value) -> Option<Self> {
        let text = value.as_str().filter(|text| text.is_ascii() && text.len() == 24)?;
        humantime::parse_rfc3339(text).ok().map(Self::from).filter(|time| time.to_string() == text)
    }

    pub fn plus(self, span: Duration) -> Self {
        Self::from_millis(self.0.saturating_add(millis(span)))
    }
}

pub fn millis(span: Duration) -> u64 {
    span.as_millis().try_into().unwrap_or(u64::MAX)
}

impl From<SystemTime> for Timestamp {
    fn from(time: SystemTime) -> Self {
        Self::EPOCH.plus(time.duration_since(UNIX_EPOCH).unwrap_or_default())
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        humantime::format_rfc3339_millis(UNIX_EPOCH + Duration::from_millis(self.0)).fmt(f)
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromJson for Timestamp {
    fn from_json(value: &Value) -> Result<Self, Mistake> {
        Self::exact(value).ok_or_else(|| {
            let mut mistake = Mistake::expected("a time like \"2026-01-02T03:04:05.678Z\"", value);
            if Self::is_respelled(value) {
                mistake.problem +=
                    "; a program seems to have read it as a date and written it again, so keep it as text";
            }
            mistake
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_exact_form_of_a_real_instant_is_read() {
        let read = |text: &str| Timestamp::from_json(&text.into());
        assert_eq!(read("2026-01-02T03:04:05.678Z").unwrap().0, 1_767_323_045_678);
        assert_eq!(read("9999-12-31T23:59:59.999Z").unwrap().0, LAST_MILLISECOND);
        for text in
            ["2026-01-02T03:04:05Z", "2026-02-30T03:04:05.678Z", "2016-12-31T23:59:60.000Z", "1969-12-31T23:59:59.999Z"]
        {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
