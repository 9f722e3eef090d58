//! The part of saving that is done in the background. It looks at the old file, and then either
//! writes or comes back with a question.

use std::path::{Path, PathBuf};

use super::pack_change::StoredPack;
use super::{Question, Save, questions};
use crate::editor::{LevelOrigin, Origin};
use crate::error::{Result, invalid};
use crate::formats::{self, Comments, Content, Format, Hints, PictureStyle};
use crate::job;
use crate::model::{Board, Goal};
use crate::pack::PackLevel;
use crate::storage::{self, Fingerprint, Modification, Source, is_same_file};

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
        Origin::Level(level) if path.exists() && is_same_file(&level.pack, &path) => {
            let cause = invalid!(
                "this is the level's pack, whose other levels would be lost; use Save, or another name"
            );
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

/// Rereads the pack and replaces only this level, so other changes to the pack are kept.
pub fn save_level(board: Board, origin: LevelOrigin, save: Save) -> Result<Written<Saved>> {
    let path = origin.pack.clone();
    if !path.exists() {
        return Ok(Written::NotYet(questions::pack_is_gone(save, &path)));
    }
    let mut stored = StoredPack::read(&path)?;
    let found = origin.place_in(&stored.pack);
    let levels = &mut stored.pack.levels;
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
    /// Differs from `path` if the file was named after its board, and was renamed with it.
    pub new_path: PathBuf,
    pub name: String,
    pub before: Fingerprint,
    pub after: Fingerprint,
}

pub fn rename(path: PathBuf, name: String, drops_comments: bool) -> Result<Written<Renamed>> {
    let seen = Modification::of(&path);
    let bytes = storage::read_regular(&path)?;
    let comments = Comments::of(&bytes);
    let mut content = own_content(&bytes).map_err(|error| error.in_file(&path))?;
    // A pack's file is never renamed, since the tabs of its levels refer to it by its path.
    let file_follows = !matches!(content, Content::Pack(_))
        && storage::is_named_after(&path, &storage::title_of(content.name(), &path))
        && !storage::is_named_after(&path, &name);
    content.set_name(&name);
    if comments.has_others && !drops_comments {
        return Ok(Written::NotYet(questions::renaming_drops_comments(&path, name)));
    }
    let before = Fingerprint::of(&bytes);
    let after = storage::save_content_over(seen, &content, &comments, &path)?;
    let wanted = storage::unused_path(storage::folder_of(&path), &name, "ron");
    // If the file cannot be renamed, the board in it has its new name all the same.
    let is_moved = file_follows && std::fs::rename(&path, &wanted).is_ok();
    let new_path = if is_moved { wanted } else { path.clone() };
    Ok(Written::Yes(Renamed { path, new_path, name, before, after }))
}

fn own_content(bytes: &[u8]) -> Result<Content> {
    let import = formats::read(bytes, &Hints::default())?;
    if import.format != Format::Ron {
        return Err(invalid!("this is not a RON file, so it has no name to change"));
    }
    Ok(import.content)
}

/// Writes a single board to `path`, or several to numbered files beside it that are named after it.
/// Returns the message for the user.
pub fn export_pictures(sources: &[Source], path: &Path, style: PictureStyle) -> Result<String> {
    let mut count = 0;
    for source in sources {
        let boards = source.load()?.into_boards();
        let is_alone = sources.len() == 1 && boards.len() == 1;
        for board in boards {
            count += 1;
            let title =
                format!("{} {count} {}", storage::title_of(None, path), board.name().unwrap_or(""));
            let file = if is_alone {
                path.into()
            } else {
                storage::unused_path(storage::folder_of(path), &title, "png")
            };
            let picture = formats::write_styled(
                &board,
                Format::Png,
                style.within(u32::MAX, board.grid.size()),
            )?;
            // A write forbids cancelling, so it runs outside the job, which stays cancellable.
            job::apart(|| storage::write(&file, &picture))?;
            if is_alone {
                return Ok(format!("Exported {}", storage::file_name(path)));
            }
            job::checkpoint();
        }
    }
    Ok(format!("Exported {count} pictures to {}", storage::folder_of(path).display()))
}
