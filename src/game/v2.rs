//! The events of `mekuri/2`: those of `mekuri/1`, with one more member in `created`. Frozen.

use std::sync::Arc;

use super::{Event, Fact, v1};
use crate::format::Format;
use crate::json::{Members, Mistake};

pub fn event(members: &mut Members) -> Result<Event, Mistake> {
    let mut event = v1::event(Format::V2, members)?;
    if let Fact::Created(created) = &mut event.fact {
        Arc::make_mut(created).keep_seats = Some(members.required("keep_seats")?);
    }
    Ok(event)
}
