//! From a folder's files to a tree that can be believed. Nothing is written to them before that is sure.

use std::io::ErrorKind;

use sled::Db;

use super::disk::Disk;
use super::draft::{self, Draft};
use super::fingerprint::{self, Fingerprint};
use super::folder::{self, CONF, DB, Folder, JOURNAL};
use super::journal::Contents;
use super::salvage::{self, Losses};
use super::tally::Mark;
use super::tree::{self, Layer, Tree};
use super::trial::{self, Pulse, Scratch};
use super::{FORMAT_VERSION, copy, engine, format_1, format_2};
use crate::server::store::{Result, StoreError};

/// What the journal says that the store holds.
#[derive(Clone)]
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

    fn in_folder(folder: &Folder) -> anyhow::Result<Self> {
        Ok(Self::of(&Contents::read(&folder.read_journal()?)?)?)
    }

    /// The tree of `db`, if with the backlog it holds all that was acknowledged and nothing else.
    fn verify(self, db: Db, pulse: &Pulse) -> Result<Tree> {
        engine::gc_trigger(&db)?;
        let tree = Tree::new(db, self.backlog);
        trial::check_age(tree.checkpoint()?, self.checkpoint, self.latest)?;
        trial::check_tally(pulse.over(tree.tallies()), self.latest)?;
        Ok(tree)
    }

    fn try_on_a_copy(&self, folder: &Folder, scratch: &Scratch) -> Result<Tree> {
        let claim = self.clone();
        trial::on_a_copy(&folder.path, scratch, move |db, pulse| claim.verify(db, pulse))
    }
}

/// Where a server tries its files: on their own disk, which the operator chose for them, if that leaves `spare` bytes.
fn scratch(folder: &Folder, spare: u64) -> Result<Scratch> {
    let has_room = folder.has_room(folder::store_bytes(&folder.path)? + spare);
    if has_room { Scratch::at(folder.trial()) } else { Scratch::temporary() }
}

/// The format of the folder's store. Damage may hide it, and it is then taken to be today's.
pub fn format(folder: &Folder) -> anyhow::Result<u32> {
    let journal = folder.read_journal()?;
    let journal = Contents::read(&journal)?;
    let has = |name| folder.path.join(name).exists();
    // Only a journal with nothing beside it can stand for a whole store.
    let is_complete = has(DB) || (has(JOURNAL) && !has(CONF));
    let is_format_1 = is_complete && journal.marks().next().is_none() && !salvage::has_frames(&folder.path);
    Ok(if is_format_1 { 1 } else { journal.format().unwrap_or(FORMAT_VERSION) })
}

/// Makes the store if there is none, and upgrades one of an older format.
pub fn open(folder: Folder) -> anyhow::Result<(Tree, Disk)> {
    let format = format(&folder)?;
    folder.tidy()?;
    if format < FORMAT_VERSION {
        upgrade(&folder, format)?;
    } else if !folder.has_store() {
        draft::install(&folder, |_| Ok(()))?;
    }
    let claim = Claim::in_folder(&folder)?;
    let db = open_db(&folder, &claim)?;
    // Again, for the snapshot that sled has just written.
    folder.secure()?;
    let tree = Tree::new(db.clone(), Layer::new());
    trial::check_age(tree.checkpoint()?, claim.checkpoint, claim.latest)?;
    if folder.has_replaced_files() {
        claim.clone().verify(db.clone(), &Pulse::default())?;
        folder.remove_replaced_files()?;
        tracing::info!(games = claim.latest.tally.games, "checked the rewritten store, and removed the old files");
    }
    Ok((tree, Disk::open(folder, db, &claim.backlog, claim.latest)?))
}

fn upgrade(folder: &Folder, format: u32) -> anyhow::Result<()> {
    let room = draft::room_to_replace(folder)?;
    tracing::info!(from = format, to = FORMAT_VERSION, "upgrading the store");
    let claim = if format == 1 { None } else { Some(Claim::in_folder(folder)?) };
    let scratch = scratch(folder, room)?;
    Ok(draft::install(folder, |draft| match claim {
        None => format_1::read_into(draft, folder, &scratch),
        Some(claim) => rewrite(&claim.try_on_a_copy(folder, &scratch)?, format, draft),
    })?)
}

/// For any format but the first. The heads count too, since damage may have taken the journal's word for it.
fn rewrite(tree: &Tree, format: u32, draft: &Draft) -> Result<()> {
    if format == 2 || format_2::has_heads_in(tree) {
        format_2::read_into(draft, tree)
    } else {
        copy::read_into(draft, tree)
    }
}

fn open_db(folder: &Folder, claim: &Claim) -> Result<Db> {
    let is_as_left =
        claim.fingerprint.is_some() && claim.fingerprint == Fingerprint::new(&folder.path).take(claim.checkpoint);
    let is_tried_in_place = !is_as_left && !folder.has_room_for_a_copy() && fingerprint::only_sled_wrote(&folder.path);
    if !is_as_left && !is_tried_in_place {
        claim.try_on_a_copy(folder, &scratch(folder, 0)?)?;
    }
    // A kill can leave writes that are not on disk yet, and nothing may be built on those.
    folder.secure()?;
    if is_tried_in_place {
        let claim = claim.clone();
        trial::in_place(&folder.path, move |db, pulse| claim.verify(db.clone(), pulse).map(|_| db))
    } else {
        engine::open(&folder.path)
    }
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
    read_copy(folder).map_err(|error| match error.downcast_ref() {
        // Nothing is written to the data folder, so that is not the disk which is full.
        Some(StoreError::Unavailable(cause)) if cause == engine::DISK_FULL => {
            trial::no_scratch(&std::env::temp_dir(), &ErrorKind::StorageFull.into()).into()
        }
        _ => error,
    })
}

fn read_copy(folder: &Folder) -> anyhow::Result<(Tree, Findings)> {
    let format = format(folder)?;
    let scratch = Scratch::temporary()?;
    if format == 1 {
        let draft = Draft::temporary()?;
        let damage = damage_in(format_1::read_into(&draft, folder, &scratch))?.err();
        return Ok((draft.into_tree(), Findings { damage, ..Findings::default() }));
    }
    let journal = folder.read_journal()?;
    let journal = Contents::read(&journal)?;
    let whole = Claim::of(&journal).and_then(|claim| Ok((claim.try_on_a_copy(folder, &scratch)?, claim)));
    match damage_in(whole)? {
        Ok((tree, claim)) => {
            let losses = Losses { counted: Some(claim.latest.tally), ..Losses::default() };
            let tree = if format < FORMAT_VERSION { rewritten(&tree, format)? } else { tree };
            Ok((tree, Findings { damage: None, losses }))
        }
        Err(cause) => {
            drop(scratch);
            let scratch = Scratch::temporary()?;
            let (tree, losses) = salvage::read(&folder.path, &journal, &scratch)?;
            Ok((rewritten(&tree, format)?, Findings { damage: Some(cause), losses }))
        }
    }
}

/// A copy in today's format, which has no long values and so needs no folder.
fn rewritten(tree: &Tree, format: u32) -> Result<Tree> {
    let draft = Draft::temporary()?;
    rewrite(tree, format, &draft)?;
    Ok(draft.into_tree())
}

/// Tells damage, which is a finding, from being unable to look.
fn damage_in<T>(outcome: Result<T>) -> Result<std::result::Result<T, String>> {
    match outcome {
        Err(StoreError::Damaged(cause)) => Ok(Err(cause)),
        other => other.map(Ok),
    }
}
