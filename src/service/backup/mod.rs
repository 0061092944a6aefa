//! The export file, `mekuri-export/1`: a header, a line for each game, and a trailer that proves
//! that nothing is missing.

mod export;
mod import;

use futures_util::Stream;

pub use export::export;
pub use import::{check_export, import};

use super::{Error, Service};

const FORMAT: &str = "mekuri-export/1";

impl Service {
    pub async fn export(&self) -> Result<impl Stream<Item = Result<String, Error>> + use<>, Error> {
        export(self.store.clone()).await
    }
}
