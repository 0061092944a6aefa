//! The export file, `mekuri-export/1`: a header, a line for each game, and a trailer that proves
//! that nothing is missing.

mod check;
mod export;
mod import;
mod lines;
mod spool;

use futures_util::Stream;

pub use check::{Judged, all_games, check};
pub use export::export;
pub use import::{check_export, import};
pub use lines::Lines;

use super::{Error, Service};

const FORMAT: &str = "mekuri-export/1";

impl Service {
    pub async fn export(&self) -> Result<impl Stream<Item = Result<String, Error>> + use<>, Error> {
        export(self.store.clone(), all_games(self.store.clone())).await
    }
}
