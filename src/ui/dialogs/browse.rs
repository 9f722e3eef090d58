use std::path::Path;

use egui::{Align2, Context, vec2};
use egui_file_dialog::{DialogState, FileDialog};
use egui_phosphor::regular as icons;

use super::frame::{Dialog, Flow};
use crate::documents::Request;
use crate::formats::Hints;

/// A file browser that starts in `folder`, or in the working folder if that does not exist.
pub(super) fn browser(folder: &Path, title: &str) -> Box<FileDialog> {
    let start = if folder.is_dir() { Ok(folder.into()) } else { std::env::current_dir() };
    let dialog = FileDialog::new()
        .title(title)
        .initial_directory(start.unwrap_or_default())
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size(vec2(620.0, 340.0))
        .default_file_icon(icons::FILE)
        .default_folder_icon(icons::FOLDER)
        .device_icon(icons::HARD_DRIVE)
        .parent_directory_icon(icons::ARROW_UP)
        .back_icon(icons::ARROW_LEFT)
        .forward_icon(icons::ARROW_RIGHT)
        .new_folder_icon(icons::FOLDER_PLUS)
        .menu_icon(icons::LIST)
        .search_icon(icons::MAGNIFYING_GLASS)
        .path_edit_icon(icons::PENCIL_SIMPLE);
    Box::new(dialog)
}

/// Its text fields are black in any theme, so it is always drawn in the dark one.
pub(super) fn show_browser(browser: &mut FileDialog, ctx: &Context) {
    let theme = ctx.theme();
    ctx.set_theme(egui::Theme::Dark);
    browser.update(ctx);
    ctx.set_theme(theme);
}

pub struct OpenFile(Box<FileDialog>);

impl OpenFile {
    pub fn new(folder: &Path) -> Self {
        let mut browser = browser(folder, "Open a board or a game");
        browser.pick_file();
        Self(browser)
    }
}

impl Dialog for OpenFile {
    fn show(&mut self, ctx: &Context) -> Flow {
        show_browser(&mut self.0, ctx);
        match self.0.take_picked() {
            Some(path) => Flow::Submit(Request::Open(path, Hints::default()).into()),
            None if *self.0.state() == DialogState::Open => Flow::Stay,
            None => Flow::Close,
        }
    }
}
