//! The words and the choices of each question.

use std::path::Path;

use super::{DocumentRequest, Output, PackEdit, Question, Quit, Save};
use crate::editor::{Tab, TabId, UnsavedBoard};
use crate::formats::{Format, Hints};
use crate::storage::{Fingerprint, RawFile, Recoverable, file_name};

const FILE_HAS_CHANGED: &str = "The file has changed";

pub fn closing(tab: &Tab) -> Question {
    unsaved_changes(tab, DocumentRequest::Close(tab.id))
        .or("Don't save", DocumentRequest::Discard(tab.id))
}

/// `others` is the number of unsaved boards apart from the one in `tab`.
pub fn quitting(tab: &Tab, others: usize, mut quit: Quit) -> Question {
    let mut question = unsaved_changes(tab, DocumentRequest::Quit(quit.clone()));
    if others > 0 {
        question.text += &format!(" In all, {} boards are unsaved.", others + 1);
        question = question
            .or("Save all", DocumentRequest::Quit(Quit { saves_all: true, ..quit.clone() }));
    }
    quit.given_up.push(tab.id);
    let refusal = if others > 0 { "Don't save this one" } else { "Don't save" };
    question.or(refusal, DocumentRequest::Quit(quit))
}

fn unsaved_changes(tab: &Tab, after_saving: DocumentRequest) -> Question {
    let text = format!("{} has changes that are not saved.", tab.document.title());
    Question::new("Save the changes?", text)
        .or("Save", DocumentRequest::Save(Save::of(tab.id).followed_by(after_saving)))
}

pub fn outside_change(tab: TabId, path: &Path, now: Fingerprint) -> Question {
    let name = file_name(path);
    let text = format!("Something else has written to {name}, and you have unsaved changes to it.");
    Question::new(FILE_HAS_CHANGED, text)
        .or("Keep my changes", DocumentRequest::KeepMine(tab, now))
        .or("Load the file", DocumentRequest::Reload(tab))
}

pub fn overwriting(save: Save, path: &Path, now: Fingerprint) -> Question {
    let text =
        format!("Something else has written to {} since it was opened here.", file_name(path));
    let overwrite = Output::Board(Save { overwrites: Some(now), ..save.clone() });
    Question::new(FILE_HAS_CHANGED, text)
        .or("Save as…", DocumentRequest::SaveAs(save))
        .or("Overwrite it", DocumentRequest::Write(overwrite, path.into()))
}

pub fn saving_drops_comments(save: Save, path: &Path) -> Question {
    let anyway = Output::Board(Save { drops_comments: true, ..save.clone() });
    dropping_comments(path)
        .or("Save as…", DocumentRequest::SaveAs(save))
        .or("Drop them and save", DocumentRequest::Write(anyway, path.into()))
}

pub fn renaming_drops_comments(path: &Path, name: String) -> Question {
    let anyway = DocumentRequest::Rename { path: path.into(), name, drops_comments: true };
    dropping_comments(path).or("Drop them and rename", anyway)
}

pub fn saving_a_level_drops_comments(save: Save, pack: &Path) -> Question {
    let anyway = Save { drops_comments: true, ..save.clone() };
    dropping_comments(pack)
        .or("Save as…", DocumentRequest::SaveAs(save))
        .or("Drop them and save", DocumentRequest::Save(anyway))
}

pub fn editing_drops_comments(pack: &Path, edit: PackEdit) -> Question {
    dropping_comments(pack)
        .or("Drop them and go on", DocumentRequest::EditPack { edit, drops_comments: true })
}

pub fn level_is_gone(save: Save, pack: &Path) -> Question {
    let text = format!(
        "Since this level was opened, it has been changed in {} or taken out.",
        file_name(pack)
    );
    let anyway = Save { adds_level: true, ..save.clone() };
    Question::new(FILE_HAS_CHANGED, text)
        .or("Add it as a new level", DocumentRequest::Save(anyway))
        .or("Save as…", DocumentRequest::SaveAs(save))
}

pub fn pack_is_gone(save: Save, pack: &Path) -> Question {
    let text =
        format!("{} is no longer there, so this level needs a file of its own.", file_name(pack));
    Question::new("The pack is gone", text).or("Save as…", DocumentRequest::SaveAs(save))
}

fn dropping_comments(path: &Path) -> Question {
    let name = file_name(path);
    let text =
        format!("{name} has comments among or below its contents. Only those at the top are kept.");
    Question::new("Some comments would be lost", text)
}

pub fn recovering<'a>(boards: impl Iterator<Item = &'a UnsavedBoard>) -> Question {
    let list: String =
        boards.map(|work| format!("\n•  {}, {}", work.title(), work.board.grid.size())).collect();
    let text = format!("Gridlight ended before these boards were saved:\n{list}");
    let question = Question { decline: "Later", ..Question::new("Recover unsaved work?", text) };
    question.or("Recover", DocumentRequest::Recover).or("Discard", DocumentRequest::DiscardLostWork)
}

pub fn unclear_format(file: RawFile, hints: &Hints) -> Question {
    let name = file.path.as_deref().map_or("This text".into(), file_name);
    let read_as = |format| DocumentRequest::Import {
        file: file.clone(),
        hints: Hints { from: Some(format), ..hints.clone() },
        is_accepted: false,
    };
    Question::new("Which format is this?", format!("{name} can be read in two ways."))
        .or("Rows: x is an Exit, and digits are starts", read_as(Format::Rows))
        .or("Dump: x is an obstacle, and digits are trails", read_as(Format::Dump))
}
