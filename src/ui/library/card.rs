//! What the card of a file or a folder shows.

use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use egui::{Align2, FontId, Id, Label, Rect, Response, RichText, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icons;

use super::card_menu::{self, use_for, uses};
use crate::documents::Purpose;
use crate::play::PackProgress;
use crate::storage::{Entry, EntryKind, MOST_STARS, Progress, Source, Summary, file_name};
use crate::ui::cards::{Face, Thumbnails, more_button, small_button, stars};
use crate::ui::controls::Controls;
use crate::ui::theme::palette;
use crate::ui::type_scale::{SCORE, SMALL, TITLE};
use crate::ui::widgets;

pub struct EntryCard<'a> {
    pub entry: &'a Arc<Entry>,
    pub progress: &'a Progress,
    /// Then it names its file.
    pub has_namesake: bool,
    pub is_selected: bool,
    /// How many cards are.
    pub selected: usize,
}

impl EntryCard<'_> {
    /// Returns the card, and whether its tick box was clicked.
    pub fn show(
        &self,
        ui: &mut Ui,
        controls: &mut Controls,
        rect: Rect,
        art: &mut Thumbnails<Source>,
    ) -> (Response, bool) {
        let entry = self.entry;
        let file = self.has_namesake.then(|| place_of(entry));
        let name =
            file.as_ref().map_or(entry.title.clone(), |file| format!("{} ({file})", entry.title));
        let ui =
            &mut ui.new_child(UiBuilder::new().id(Id::new(("card", &entry.source))).max_rect(rect));
        let card = widgets::area_button(
            ui,
            rect,
            ui.id().with("whole"),
            &format!("{} {name}", uses(entry)[0].0),
        );
        let face = Face::new(ui, &card, self.is_selected);
        face.title(ui, &entry.title, |ui| {
            more_button(ui, &card, &name, |ui| match self.is_selected && self.selected > 1 {
                true => card_menu::show_for_selection(ui, controls),
                false => card_menu::show(ui, controls, entry, self.progress),
            });
            if entry.is_board() && small_button(ui, icons::PENCIL_SIMPLE, &format!("Edit {name}")) {
                controls.request(use_for(entry, Purpose::Edit));
            }
        });
        match &entry.summary {
            Ok(summary) => {
                art.paint(ui, face.picture, entry.source.clone(), &summary.preview);
                self.describe(ui, &face, summary);
            }
            Err(error) => {
                damage(ui, face.picture, error);
                face.note(ui, 0, "Cannot be read");
            }
        }
        if let Some(file) = file {
            file_label(ui, face.picture, &file);
        }
        let offers_a_tick = self.selected > 0 || card.contains_pointer();
        (card, offers_a_tick && self.tick_box(ui, rect, &name))
    }

    fn describe(&self, ui: &mut Ui, face: &Face, summary: &Summary) {
        match &summary.kind {
            EntryKind::Board(key) => {
                let tags = summary.tags.iter().map(|tag| tag.name().to_owned());
                face.note(
                    ui,
                    0,
                    Vec::from_iter(tags.chain([summary.size.to_string()])).join(" · "),
                );
                if let Some(best) = self.progress.best_of(*key) {
                    let line = &mut face.line(ui, 1);
                    stars::show(line, best.stars, 12.0);
                    widgets::clipped(line, RichText::new(best.describe()).small());
                }
            }
            EntryKind::Game { score, riders } => {
                face.note(ui, 0, format!("{score} · {riders}"));
                face.note(ui, 1, self.entry.date().and_then(local_time).unwrap_or_default());
            }
            EntryKind::Pack(levels) => {
                let (PackProgress { solved, stars, .. }, all) =
                    (PackProgress::of(levels, self.progress), levels.len());
                face.note(
                    ui,
                    0,
                    format!("{solved} of {all} solved · {stars} of {} stars", MOST_STARS * all),
                );
                let bar = face.line(ui, 1).max_rect().shrink2(vec2(0.0, 6.0));
                let done =
                    bar.with_max_x(bar.left() + bar.width() * solved as f32 / all.max(1) as f32);
                ui.painter().rect_filled(bar, 3, palette(ui).hover.solid());
                ui.painter().rect_filled(done, 3, palette(ui).accent.solid());
            }
        }
    }

    /// Returns whether it was clicked. The keyboard has Ctrl+Space for this, so it takes no focus.
    fn tick_box(&self, ui: &Ui, card: Rect, name: &str) -> bool {
        let (palette, rect) =
            (palette(ui), Rect::from_min_size(card.min + vec2(5.0, 5.0), vec2(26.0, 26.0)));
        let response = ui.interact(rect, ui.id().with("tick"), egui::Sense::CLICK);
        let name = format!("Select {name}");
        response.widget_info(|| {
            egui::WidgetInfo::selected(egui::WidgetType::Checkbox, true, self.is_selected, &name)
        });
        let fill = if self.is_selected { palette.accent } else { palette.panel };
        ui.painter().circle(rect.center(), 9.5, fill.solid(), (1.5, palette.faint_text.solid()));
        if self.is_selected {
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                icons::CHECK,
                FontId::proportional(SMALL),
                palette.on_accent.solid(),
            );
        }
        response.on_hover_text("Select (Ctrl+click)").clicked()
    }
}

pub fn show_folder(ui: &mut Ui, rect: Rect, path: &Path, files: usize) -> Response {
    let name = file_name(path);
    let card = widgets::area_button(ui, rect, Id::new(("folder", path)), &format!("Folder {name}"));
    let (face, colour) = (Face::new(ui, &card, false), palette(ui).faint_text.solid());
    ui.painter().text(
        face.picture.center(),
        Align2::CENTER_CENTER,
        icons::FOLDER,
        FontId::proportional(SCORE),
        colour,
    );
    face.title(ui, &name, |_| {});
    face.note(ui, 0, widgets::counted(files, "file"));
    card
}

/// Its file with the folder that it lies in.
fn place_of(entry: &Entry) -> String {
    let Some(path) = entry.source.file() else { return "built in".into() };
    Path::new(&path.parent().map(file_name).unwrap_or_default())
        .join(file_name(path))
        .display()
        .to_string()
}

fn file_label(ui: &mut Ui, picture: Rect, file: &str) {
    let strip = picture.with_min_y(picture.bottom() - 18.0);
    ui.painter().rect_filled(strip, 0, palette(ui).panel.faded(0.88));
    widgets::clipped(
        &mut ui.new_child(UiBuilder::new().max_rect(strip.translate(vec2(0.0, 2.0)))),
        RichText::new(file).small(),
    );
}

fn local_time(time: SystemTime) -> Option<String> {
    Some(jiff::ZonedDateTime::try_from(time).ok()?.strftime("%-d %b %Y, %H:%M").to_string())
}

fn damage(ui: &mut Ui, picture: Rect, error: &str) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(picture));
    ui.shrink_clip_rect(picture);
    let colour = ui.visuals().error_fg_color;
    ui.label(RichText::new(icons::FILE_X).size(TITLE).color(colour));
    ui.add(Label::new(RichText::new(error).size(SMALL).color(colour)).wrap());
}
