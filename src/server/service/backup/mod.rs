//! The export file: a header, a line for each game and for each recent deletion, and a trailer that proves that
//! nothing is missing.

mod check;
mod export;
mod import;
mod line;
mod lines;
mod spool;

use futures_util::Stream;

pub use check::{Judged, all_games, check};
pub use export::export;
pub use import::{Checked, Unfinished, check_export, import};
pub use lines::Lines;

use super::{Error, Service};

const FORMAT: &str = "mekuri-export/2";
/// It has each memo as a note in `receipts`, calls `series` `aside`, and has no deletions.
const FORMAT_1: &str = "mekuri-export/1";

impl Service {
    pub async fn export(&self) -> Result<impl Stream<Item = Result<String, Error>> + use<>, Error> {
        export(self.store.clone(), all_games(self.store.clone())).await
    }
}
