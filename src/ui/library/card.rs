//! What the card of a file or a folder shows.

use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use egui::{Align2, FontId, Id, Label, Rect, Response, RichText, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icons;

use super::card_menu::{self, use_for, uses};
use crate::documents::Purpose;
use crate::model::counted;
use crate::play::PackProgress;
use crate::storage::{
    Entry, EntryKind, MOST_STARS, Source, Summary, Tag, Unread, file_name, with_its_folder,
};
use crate::ui::cards::{Face, Thumbnails, more_button, small_button, stars};
use crate::ui::controls::Controls;
use crate::ui::owners::Owners;
use crate::ui::request::Request;
use crate::ui::theme::palette;
use crate::ui::type_scale::{SCORE, SMALL, TITLE};
use crate::ui::widgets;

pub struct EntryCard<'a> {
    pub entry: &'a Arc<Entry>,
    pub owners: &'a Owners,
    /// Whether another card has the same title. If so, this card also names its file.
    pub has_namesake: bool,
    pub is_selected: bool,
    /// How many cards are selected.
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
        let file = self
            .has_namesake
            .then(|| entry.source.file().map_or("built in".into(), with_its_folder));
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
            more_button(ui, &card, &name, |ui| {
                if self.is_selected && self.selected > 1 {
                    card_menu::show_for_selection(ui, controls)
                } else {
                    card_menu::show(ui, controls, entry, self.owners)
                }
            });
            if entry.is_board() && small_button(ui, icons::PENCIL_SIMPLE, &format!("Edit {name}")) {
                controls.request(use_for(entry, Purpose::Edit));
            }
        });
        match &entry.summary {
            Ok(summary) => {
                art.paint(ui, face.picture, entry.source.clone(), &summary.preview);
                self.describe(ui, &face, summary, file);
            }
            Err(why @ Unread::Unclear) => {
                paint_why_unread(ui, face.picture, icons::QUESTION, why, ui.visuals().text_color());
                face.note(ui, 0, "A map from elsewhere");
            }
            Err(why) => {
                paint_why_unread(ui, face.picture, icons::FILE_X, why, ui.visuals().error_fg_color);
                face.note(ui, 0, "Cannot be read");
            }
        }
        let is_favourite = self.owners.settings.favourites.contains(&entry.source);
        if (is_favourite || card.contains_pointer()) && heart(ui, rect, &name, is_favourite) {
            controls.request(Request::ToggleFavourite(entry.source.clone()));
        }
        let offers_a_tick = self.selected > 0 || card.contains_pointer();
        (card, offers_a_tick && self.tick_box(ui, rect, &name))
    }

    fn describe(&self, ui: &mut Ui, face: &Face, summary: &Summary, file: Option<String>) {
        match &summary.kind {
            EntryKind::Board(key) => {
                let text = RichText::new(summary.describe());
                let is_lost = self.entry.is(Tag::Unwinnable);
                face.note(
                    ui,
                    0,
                    if is_lost { text.color(ui.visuals().error_fg_color) } else { text },
                );
                if let Some(file) = file {
                    face.note(ui, 1, file);
                } else if let Some(best) = self.owners.progress.get().best_of(*key) {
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
                let PackProgress { solved, stars, .. } =
                    PackProgress::of(levels, self.owners.progress.get());
                let all = levels.len();
                face.note(
                    ui,
                    0,
                    format!("{solved} of {all} solved · {stars} of {} stars", MOST_STARS * all),
                );
                if let Some(file) = file {
                    return face.note(ui, 1, file);
                }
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
        let palette = palette(ui);
        let rect = Rect::from_min_size(card.min + vec2(5.0, 5.0), vec2(26.0, 26.0));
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

/// Returns whether it was clicked. The card's menu does the same for the keyboard.
fn heart(ui: &Ui, card: Rect, name: &str, is_on: bool) -> bool {
    let rect = Rect::from_min_size(card.right_top() + vec2(-31.0, 5.0), vec2(26.0, 26.0));
    let response = ui.interact(rect, ui.id().with("heart"), egui::Sense::CLICK);
    let label = format!("Favourite {name}");
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::WidgetType::Checkbox, true, is_on, &label)
    });
    let palette = palette(ui);
    let [fill, ink] = if is_on {
        [palette.accent, palette.on_accent]
    } else {
        [palette.panel, palette.faint_text]
    };
    ui.painter().circle_filled(rect.center(), 10.5, fill.solid());
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        icons::HEART,
        FontId::proportional(SMALL + 2.0),
        ink.solid(),
    );
    response.on_hover_text("Favourite").clicked()
}

pub fn show_folder(ui: &mut Ui, rect: Rect, path: &Path, files: usize) -> Response {
    let name = file_name(path);
    let card = widgets::area_button(ui, rect, Id::new(("folder", path)), &format!("Folder {name}"));
    let face = Face::new(ui, &card, false);
    let colour = palette(ui).faint_text.solid();
    ui.painter().text(
        face.picture.center(),
        Align2::CENTER_CENTER,
        icons::FOLDER,
        FontId::proportional(SCORE),
        colour,
    );
    face.title(ui, &name, |_| {});
    face.note(ui, 0, counted(files, "file"));
    card
}

fn local_time(time: SystemTime) -> Option<String> {
    Some(jiff::ZonedDateTime::try_from(time).ok()?.strftime("%-d %b %Y, %H:%M").to_string())
}

fn paint_why_unread(ui: &mut Ui, picture: Rect, icon: &str, why: &Unread, colour: egui::Color32) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(picture));
    ui.shrink_clip_rect(picture);
    ui.label(RichText::new(icon).size(TITLE).color(colour));
    ui.add(Label::new(RichText::new(why.to_string()).size(SMALL).color(colour)).wrap());
}
