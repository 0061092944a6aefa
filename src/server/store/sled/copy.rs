//! Copying a tree that has today's keys and rows, without its deleted games.
//!
//! This is also the upgrade from store format 3, whose only difference is that a page of memos may be too long.

use itertools::Itertools;

use super::changes::Changes;
use super::draft::Draft;
use super::rows::Head;
use super::tree::Tree;
use super::{layout, memos, queries, updates};
use crate::server::store::{Memo, Result};

const KEYS_PER_WRITE: usize = 256;

pub fn read_into(draft: &Draft, tree: &Tree) -> Result<()> {
    for pairs in &queries::all_but_deleted(tree).chunks(KEYS_PER_WRITE) {
        let mut changes = Changes::default();
        for pair in pairs {
            let (key, value) = pair?;
            let head = layout::game_of_head(&key).and_then(|game| Head::decode(game, &value).ok());
            if let Some(head) = head {
                put_with_its_memos(tree, head, &mut changes)?;
            } else if !key.starts_with(layout::MEMO_PAGES) {
                changes.put(key.to_vec(), &value[..]);
            }
        }
        draft.put(changes)?;
    }
    Ok(())
}

fn put_with_its_memos(tree: &Tree, mut head: Head, changes: &mut Changes) -> Result<()> {
    let paged = Memo::decode_all(&memos::in_pages(tree, &head)?)?;
    head.memo_pages = 0;
    updates::add_memo_pages(&mut head, &paged, changes);
    changes.put(layout::head(head.game()), head.encode());
    Ok(())
}
