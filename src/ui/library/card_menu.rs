//! What can be done with a card.

use std::sync::Arc;

use egui::{Button, Ui};

use crate::documents::{self, Purpose};
use crate::storage::{Entry, EntryKind, Progress, Tag};
use crate::ui::command::LibraryCommand;
use crate::ui::controls::Controls;
use crate::ui::request::Request;
use crate::ui::widgets;

type Use = (&'static str, Purpose);

/// The first is what a click on the card does.
pub fn uses(entry: &Entry) -> &'static [Use] {
    const PLAY: Use = ("Play", Purpose::Ride);
    const EXPLORE: Use = ("Explore", Purpose::Explore);
    const EDIT: Use = ("Edit", Purpose::Edit);
    match entry.kind() {
        // Opening it tells the whole error.
        None => &[("Open", Purpose::Edit)],
        Some(EntryKind::Game { .. }) => &[("Resume", Purpose::Ride)],
        Some(EntryKind::Pack(_)) => {
            &[("Open", Purpose::Ride), ("Continue", Purpose::Continue), ("Edit", Purpose::Arrange)]
        }
        Some(EntryKind::Board(_)) if entry.is(Tag::Maze) => &[EXPLORE, PLAY, EDIT],
        Some(EntryKind::Board(_)) => &[PLAY, EXPLORE, EDIT],
    }
}

pub fn use_for(entry: &Entry, purpose: Purpose) -> Request {
    documents::DocumentRequest::Use(entry.source.clone(), purpose).into()
}

pub fn show(ui: &mut Ui, controls: &mut Controls, entry: &Arc<Entry>, progress: &Progress) {
    let mut item = |ui: &mut Ui, label: &str, is_enabled: bool, request: Request| {
        if ui.add_enabled(is_enabled, Button::new(label)).clicked() {
            controls.request(request);
        }
    };
    for &(label, purpose) in uses(entry) {
        item(ui, label, true, use_for(entry, purpose));
    }
    if matches!(entry.kind(), Some(&EntryKind::Board(key)) if progress.best_of(key).is_some()) {
        item(ui, "Watch your best", true, use_for(entry, Purpose::Watch));
    }
    ui.separator();
    let (file, is_whole) = (entry.source.file(), entry.summary.is_ok());
    item(
        ui,
        "Copy share code",
        is_whole && !entry.is(Tag::Pack),
        Request::CopyShareCode(entry.clone()),
    );
    item(ui, "Make a pack…", entry.is_board(), Request::AskForPackOf(vec![entry.source.clone()]));
    item(ui, "Duplicate", is_whole, Request::Duplicate(vec![entry.clone()]));
    item(ui, "Rename…", file.is_some() && is_whole, Request::AskForNewName(entry.clone()));
    item(ui, "Move to the trash", file.is_some(), Request::MoveToTrash(vec![entry.clone()]));
    if let Some(path) = file {
        ui.separator();
        ui.set_max_width(280.0);
        widgets::hint(ui, path.display().to_string());
    }
}

pub fn show_for_selection(ui: &mut Ui, controls: &mut Controls) {
    for command in [LibraryCommand::MakePack, LibraryCommand::Duplicate, LibraryCommand::Trash] {
        controls.button(ui, command);
    }
}
