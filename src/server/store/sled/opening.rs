//! From a folder's files to a tree that can be believed. Nothing is written to them before that is sure.

use std::path::Path;

use super::disk::Disk;
use super::draft::{self, Draft};
use super::fingerprint::Fingerprint;
use super::folder::{CONF, DB, Folder, JOURNAL};
use super::journal::Contents;
use super::salvage::{self, Losses};
use super::tally::Mark;
use super::tree::{self, Layer, Tree};
use super::{engine, format_1, trial};
use crate::server::store::{Result, StoreError};

/// What the journal says that the store holds.
struct Claim {
    checkpoint: Mark,
    fingerprint: Option<u64>,
    backlog: Layer,
    latest: Mark,
}

impl Claim {
    fn of(journal: &Contents) -> Result<Self> {
        let (header, changes, latest) = journal.backlog()?;
        let backlog = changes.iter().map(tree::entry).collect();
        Ok(Self { checkpoint: header.checkpoint, fingerprint: header.fingerprint, backlog, latest })
    }

    fn try_on_a_copy(&self, folder: &Folder, scratch: &Path) -> Result<Tree> {
        trial::whole_copy(&folder.path, scratch, self.checkpoint, self.backlog.clone(), self.latest)
    }
}

pub fn is_format_1(folder: &Folder) -> anyhow::Result<bool> {
    let journal = folder.read_journal()?;
    let journal = Contents::read(&journal)?;
    let has = |name| folder.path.join(name).exists();
    // Only a journal with nothing beside it can stand for a whole store.
    let is_complete = has(DB) || (has(JOURNAL) && !has(CONF));
    Ok(is_complete && journal.marks().next().is_none() && !salvage::has_frames(&folder.path))
}

/// Makes the store if there is none, and upgrades one of format 1.
pub fn open(folder: Folder) -> anyhow::Result<(Tree, Disk)> {
    let is_format_1 = is_format_1(&folder)?;
    folder.tidy()?;
    if is_format_1 {
        draft::install(&folder, |draft| format_1::read_into(draft, &folder, &folder.trial()))?;
    } else if !folder.has_store() {
        draft::install(&folder, |_| Ok(()))?;
    }
    let claim = Claim::of(&Contents::read(&folder.read_journal()?)?)?;
    if claim.fingerprint.is_none() || claim.fingerprint != Fingerprint::new(&folder.path).take(claim.checkpoint) {
        claim.try_on_a_copy(&folder, &folder.trial())?;
    }
    // A kill can leave writes that are not on disk yet, and nothing may be built on those.
    folder.secure()?;
    let db = engine::open(&folder.path)?;
    // Again, for the snapshot that sled has just written.
    folder.secure()?;
    let tree = Tree::new(db.clone(), Layer::new());
    trial::check_age(tree.checkpoint()?, claim.checkpoint, claim.latest)?;
    Ok((tree, Disk::open(folder, db, &claim.backlog, claim.latest)?))
}

/// What reading a folder from end to end has shown.
#[derive(Default)]
pub struct Findings {
    /// Why a server would not start on these files.
    pub damage: Option<String>,
    pub losses: Losses,
}

/// All that can be read of the store, as a copy in the system's temporary folder.
pub fn examine(folder: &Folder) -> anyhow::Result<(Tree, Findings)> {
    let scratch = tempfile::tempdir()?;
    let (copy, draft) = (scratch.path().join("copy"), scratch.path().join("draft"));
    super::folder::make_folder(&draft)?;
    let draft = Draft(engine::open_scratch(&draft)?);
    if is_format_1(folder)? {
        let damage = damage_in(format_1::read_into(&draft, folder, &copy))?.err();
        return Ok((draft.into_tree(), Findings { damage, ..Findings::default() }));
    }
    let journal = folder.read_journal()?;
    let journal = Contents::read(&journal)?;
    match damage_in(Claim::of(&journal).and_then(|claim| Ok((claim.try_on_a_copy(folder, &copy)?, claim.latest))))? {
        Ok((tree, mark)) => {
            Ok((tree, Findings { damage: None, losses: Losses { counted: Some(mark.tally), ..Losses::default() } }))
        }
        Err(cause) => {
            let losses = salvage::read_into(&draft, &folder.path, &journal)?;
            Ok((draft.into_tree(), Findings { damage: Some(cause), losses }))
        }
    }
}

/// Tells damage, which is a finding, from being unable to look.
fn damage_in<T>(outcome: Result<T>) -> Result<std::result::Result<T, String>> {
    match outcome {
        Err(StoreError::Damaged(cause)) => Ok(Err(cause)),
        other => other.map(Ok),
    }
}
