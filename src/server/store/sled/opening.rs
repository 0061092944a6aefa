//! From a folder's files to a tree that can be believed. Nothing is written to them before that is sure.

use sled::Db;

use super::disk::Disk;
use super::draft::{self, Draft};
use super::fingerprint::{self, Fingerprint};
use super::folder::{CONF, DB, Folder, JOURNAL};
use super::journal::Contents;
use super::salvage::{self, Losses};
use super::tally::Mark;
use super::tree::{self, Layer, Tree};
use super::trial::{self, Pulse, Scratch};
use super::{FORMAT_VERSION, engine, format_1, format_2};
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

    /// The tree of `db`, if with the backlog it holds all that was acknowledged and nothing else.
    fn verify(self, db: Db, pulse: &Pulse) -> Result<Tree> {
        pulse.during(|| engine::gc_trigger(&db))?;
        let tree = Tree::new(db, self.backlog);
        trial::check_age(pulse.during(|| tree.checkpoint())?, self.checkpoint, self.latest)?;
        trial::check_tally(pulse.over(tree.tallies()), self.latest)?;
        Ok(tree)
    }

    fn try_on_a_copy(&self, folder: &Folder, scratch: Scratch) -> Result<Tree> {
        let claim = self.clone();
        trial::on_a_copy(&folder.path, scratch, move |db, pulse| claim.verify(db, pulse))
    }
}

/// Where a server tries its files: on their own disk if that has room, since the operator chose it for them.
fn scratch(folder: &Folder) -> Result<Scratch> {
    if folder.has_room_for_a_copy() { Scratch::at(folder.trial()) } else { Scratch::temporary() }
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
    let read_claim = || anyhow::Ok(Claim::of(&Contents::read(&folder.read_journal()?)?)?);
    folder.tidy()?;
    if format == 1 {
        draft::install(&folder, |draft| format_1::read_into(draft, &folder, scratch(&folder)?))?;
    } else if format == 2 {
        let old = read_claim()?.try_on_a_copy(&folder, scratch(&folder)?)?;
        draft::install(&folder, |draft| format_2::read_into(draft, &old))?;
    } else if !folder.has_store() {
        draft::install(&folder, |_| Ok(()))?;
    }
    let claim = read_claim()?;
    let db = open_db(&folder, &claim)?;
    // Again, for the snapshot that sled has just written.
    folder.secure()?;
    let tree = Tree::new(db.clone(), Layer::new());
    trial::check_age(tree.checkpoint()?, claim.checkpoint, claim.latest)?;
    Ok((tree, Disk::open(folder, db, &claim.backlog, claim.latest)?))
}

fn open_db(folder: &Folder, claim: &Claim) -> Result<Db> {
    let is_as_left =
        claim.fingerprint.is_some() && claim.fingerprint == Fingerprint::new(&folder.path).take(claim.checkpoint);
    let is_tried_in_place = !is_as_left && !folder.has_room_for_a_copy() && fingerprint::only_sled_wrote(&folder.path);
    if !is_as_left && !is_tried_in_place {
        claim.try_on_a_copy(folder, scratch(folder)?)?;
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
    let format = format(folder)?;
    if format == 1 {
        let draft = temporary_draft()?;
        let damage = damage_in(format_1::read_into(&draft, folder, Scratch::temporary()?))?.err();
        return Ok((draft.into_tree(), Findings { damage, ..Findings::default() }));
    }
    let journal = folder.read_journal()?;
    let journal = Contents::read(&journal)?;
    let whole = Claim::of(&journal).and_then(|claim| Ok((claim.try_on_a_copy(folder, Scratch::temporary()?)?, claim)));
    let (tree, findings) = match damage_in(whole)? {
        Ok((tree, claim)) => {
            (tree, Findings { damage: None, losses: Losses { counted: Some(claim.latest.tally), ..Losses::default() } })
        }
        Err(cause) => {
            let draft = temporary_draft()?;
            let losses = salvage::read_into(&draft, &folder.path, &journal)?;
            (draft.into_tree(), Findings { damage: Some(cause), losses })
        }
    };
    if format == 2 || format_2::has_heads_in(&tree) {
        let draft = temporary_draft()?;
        format_2::read_into(&draft, &tree)?;
        return Ok((draft.into_tree(), findings));
    }
    Ok((tree, findings))
}

fn temporary_draft() -> Result<Draft> {
    engine::open_scratch(&Scratch::temporary()?.0).map(Draft)
}

/// Tells damage, which is a finding, from being unable to look.
fn damage_in<T>(outcome: Result<T>) -> Result<std::result::Result<T, String>> {
    match outcome {
        Err(StoreError::Damaged(cause)) => Ok(Err(cause)),
        other => other.map(Ok),
    }
}
