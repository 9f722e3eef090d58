use std::path::{MAIN_SEPARATOR_STR, Path};

use egui::layers::ShapeIdx;
use egui::text::LayoutSection;
use egui::{Align2, Context, Frame, Key, Shape, vec2};
use egui_file_dialog::{DialogState, FileDialog};
use egui_phosphor::regular as icons;

use super::frame::{Dialog, Flow};
use crate::documents::DocumentRequest;
use crate::formats::Hints;

/// A file browser that starts in `folder`, or in the working folder if that does not exist.
pub(super) fn browser(folder: &Path, title: &str) -> Box<FileDialog> {
    let start = if folder.is_dir() { Ok(folder.into()) } else { std::env::current_dir() };
    let dialog = FileDialog::new()
        .title(title)
        .show_devices(false)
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

/// Shows the browser and corrects its colours: in any theme it paints its text fields black, and
/// the chosen name in a background colour.
pub(super) fn show_browser(browser: &mut FileDialog, ctx: &Context) {
    browser.update(ctx);
    let style = ctx.global_style();
    let layers = ctx.memory(|memory| Vec::from_iter(memory.layer_ids()));
    let black = Frame::dark_canvas(&style).fill;
    let themed = style.visuals.extreme_bg_color;
    let is_faint =
        |section: &LayoutSection| section.format.color == style.visuals.selection.bg_fill;
    ctx.graphics_mut(|graphics| {
        for layer in layers {
            let shapes = graphics.entry(layer);
            for index in 0..shapes.next_idx().0 {
                shapes.mutate_shape(ShapeIdx(index), |clipped| match &mut clipped.shape {
                    Shape::Rect(rect) if rect.fill == black => rect.fill = themed,
                    Shape::Text(text) if text.galley.job.sections.iter().any(is_faint) => {
                        text.override_text_color = Some(style.visuals.text_color());
                    }
                    _ => {}
                });
            }
        }
    });
}

pub struct OpenFile(Box<FileDialog>);

impl OpenFile {
    pub fn new(folder: &Path) -> Self {
        let mut browser = browser(folder, "Open a board, a game, a pack or a map from elsewhere");
        browser.pick_file();
        Self(browser)
    }
}

impl Dialog for OpenFile {
    fn show(&mut self, ctx: &Context) -> Flow {
        // The browser takes a slash to edit its folder's path. People type it to begin another path.
        if !ctx.text_edit_focused() && ctx.input(|input| input.key_pressed(Key::Slash)) {
            *self = Self::new(Path::new(MAIN_SEPARATOR_STR));
        }
        show_browser(&mut self.0, ctx);
        match self.0.take_picked() {
            Some(path) => Flow::Submit(DocumentRequest::Open(path, Hints::default()).into()),
            None if *self.0.state() == DialogState::Open => Flow::Stay,
            None => Flow::Close,
        }
    }
}
