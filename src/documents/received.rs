//! Saving a shared level or pack in the library, without asking where.

use std::path::PathBuf;

use crate::error::Result;
use crate::formats::{self, Comments, Content};
use crate::model::{Board, Goal};
use crate::storage::{self, Folders};

/// Saves `content` in the saves folder, unless an identical file is there, and returns the path.
/// Content without a name is named after `file_stem`, the stem of the file that it came in.
pub fn keep(
    content: &mut Content,
    file_stem: Option<String>,
    folders: &Folders,
) -> Result<PathBuf> {
    let name =
        content.name().map(String::from).or(file_stem).unwrap_or_else(|| description(content));
    content.set_name(&name);
    let bytes = formats::write_ron(content, &Comments::default())?;
    let mut files =
        folders.saves.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_it = |path: &PathBuf| {
        storage::is_named_after(path, &name)
            && storage::read_regular(path).is_ok_and(|held| held == bytes)
    };
    if let Some(known) = files.find(is_it) {
        return Ok(known);
    }
    let path = storage::unused_path(&folders.saves, &name, "ron");
    folders.prepare(&path)?;
    storage::write(&path, &bytes).map(|()| path)
}

fn description(content: &Content) -> String {
    match (content, content.board()) {
        (Content::Pack(pack), _) => format!("Shared pack of {}", pack.levels.len()),
        (_, board) => board.map_or_else(
            |_| "Shared level".into(),
            |board| format!("Shared {} {}", kind_of(board), board.grid.size()),
        ),
    }
}

fn kind_of(board: &Board) -> &'static str {
    match Goal::suiting(board) {
        Goal::Explore if !board.may_move() => "maze",
        Goal::Explore | Goal::Puzzle => "puzzle",
        Goal::Beat { .. } => "arena",
    }
}
