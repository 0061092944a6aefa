//! Which vocabulary each format's rules are held to.

use std::sync::Arc;

use serde_json::Value;

use super::vocabulary::Vocabulary;
use super::{Rules, v1, v2};
use crate::format::Format;
use crate::json::Mistake;

impl Format {
    pub(super) fn vocabulary(self) -> Vocabulary {
        match self {
            Self::V1 => v1::VOCABULARY,
            Self::V2 => v2::VOCABULARY,
        }
    }

    /// Reads the rules of a `created` event, which must have the shape of resolved rules.
    /// Whether they resolve to themselves is for an audit to say.
    pub fn read_rules(self, value: &Value) -> Result<Arc<Rules>, Mistake> {
        self.vocabulary().read(value)
    }
}
