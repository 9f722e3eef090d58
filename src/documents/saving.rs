//! The part of saving that is done in the background. It looks at the old file, and then either
//! writes or comes back with a question.

use std::path::PathBuf;

use super::pack_change::StoredPack;
use super::{Question, Save, questions};
use crate::editor::{LevelOrigin, Origin};
use crate::error::{Result, invalid};
use crate::formats::{self, Comments, Content, Format, Hints};
use crate::model::Board;
use crate::pack::{Goal, PackLevel};
use crate::storage::{self, Fingerprint, Modification, is_same_file};

pub enum Written<T> {
    Yes(T),
    NotYet(Question),
}

pub struct Saved {
    pub save: Save,
    pub path: PathBuf,
    pub origin: Origin,
}

pub fn save(board: Board, origin: &Origin, path: PathBuf, save: Save) -> Result<Written<Saved>> {
    let (mut comments, seen) = (Comments::default(), Modification::of(&path));
    match origin {
        Origin::Imported(source) if is_same_file(source, &path) => {
            let cause =
                invalid!("the board was imported from this file; save it under another name");
            return Err(cause.in_file(&path));
        }
        Origin::File(own, known) if let Ok(old) = storage::read_regular(own) => {
            comments = Comments::of(&old);
            let (is_replaced, now) = (is_same_file(own, &path), Fingerprint::of(&old));
            if is_replaced && now != *known && Some(now) != save.overwrites {
                return Ok(Written::NotYet(questions::overwriting(save, &path, now)));
            }
            if is_replaced && comments.has_others && !save.drops_comments {
                return Ok(Written::NotYet(questions::saving_drops_comments(save, &path)));
            }
        }
        _ => {}
    }
    let fingerprint = storage::save_content_over(seen, &Content::Board(board), &comments, &path)?;
    Ok(Written::Yes(Saved { save, origin: Origin::File(path.clone(), fingerprint), path }))
}

/// Only that level changes, so whatever else has happened to the pack meanwhile stays.
pub fn save_level(board: Board, origin: LevelOrigin, save: Save) -> Result<Written<Saved>> {
    let path = origin.pack.clone();
    if !path.exists() {
        return Ok(Written::NotYet(questions::pack_is_gone(save, &path)));
    }
    let mut stored = StoredPack::read(&path)?;
    let (found, levels) = (origin.place_in(&stored.pack), &mut stored.pack.levels);
    let index = match found {
        Some(index) => index,
        None if save.adds_level => {
            levels.push(PackLevel { goal: Goal::suiting(&board), board: board.clone() });
            levels.len() - 1
        }
        None => return Ok(Written::NotYet(questions::level_is_gone(save, &path))),
    };
    if stored.comments.has_others && !save.drops_comments {
        return Ok(Written::NotYet(questions::saving_a_level_drops_comments(save, &path)));
    }
    let origin = Origin::Level(LevelOrigin::new(&path, index, &board)?);
    levels[index].board = board;
    stored.write()?;
    Ok(Written::Yes(Saved { save, path, origin }))
}

pub struct Renamed {
    pub path: PathBuf,
    pub name: String,
    pub before: Fingerprint,
    pub after: Fingerprint,
}

pub fn rename(path: PathBuf, name: String, drops_comments: bool) -> Result<Written<Renamed>> {
    let seen = Modification::of(&path);
    let bytes = storage::read_regular(&path)?;
    let comments = Comments::of(&bytes);
    let content = ron_with_name(&bytes, &name).map_err(|error| error.in_file(&path))?;
    if comments.has_others && !drops_comments {
        return Ok(Written::NotYet(questions::renaming_drops_comments(&path, name)));
    }
    let before = Fingerprint::of(&bytes);
    let after = storage::save_content_over(seen, &content, &comments, &path)?;
    Ok(Written::Yes(Renamed { path, name, before, after }))
}

fn ron_with_name(bytes: &[u8], name: &str) -> Result<Content> {
    let mut import = formats::read(bytes, &Hints::default())?;
    if import.format != Format::Ron {
        return Err(invalid!("this is not a RON file, so it has no name to change"));
    }
    import.content.set_name(name);
    Ok(import.content)
}
