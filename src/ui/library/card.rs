use std::sync::Arc;

use egui::{Align, Button, Label, Layout, Rect, RichText, Sense, StrokeKind, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icons;

use crate::documents::{self, Purpose};
use crate::model::Keys;
use crate::storage::{Entry, Source, Summary};
use crate::ui::canvas::{BoardArt, Canvas, DrawOptions};
use crate::ui::controls::Controls;
use crate::ui::request::Request;
use crate::ui::theme::palette;
use crate::ui::widgets;

pub const HEIGHT: f32 = 236.0;
const PICTURE_HEIGHT: f32 = 146.0;

/// Returns where it is.
pub fn show(
    ui: &mut Ui,
    controls: &mut Controls,
    entry: &Arc<Entry>,
    art: &mut BoardArt,
    width: f32,
) -> Rect {
    let palette = palette(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::hover());
    let border = if ui.rect_contains_pointer(rect) {
        palette.border.mix(palette.accent, 0.5)
    } else {
        palette.border
    };
    ui.painter().rect(rect, 10, palette.panel.solid(), (1.0, border.solid()), StrokeKind::Inside);

    let inside = UiBuilder::new()
        .id_salt(&entry.source)
        .max_rect(rect.shrink(10.0))
        .layout(Layout::top_down(Align::Min));
    let ui = &mut ui.new_child(inside);
    ui.spacing_mut().item_spacing = vec2(5.0, 3.0);
    ui.spacing_mut().button_padding.x = 7.0;
    let (picture, _) =
        ui.allocate_exact_size(widgets::full_width(ui, PICTURE_HEIGHT), Sense::hover());
    match &entry.summary {
        Ok(summary) => art.paint(
            &Canvas::fitted(ui, picture, summary.preview.grid.size()),
            &summary.preview.grid,
            DrawOptions::playing(&summary.preview.details, false, Keys::NONE),
        ),
        Err(error) => damage(ui, picture, error),
    }
    widgets::one_line(ui, RichText::new(&entry.title).size(16.0));
    widgets::one_line(ui, RichText::new(details(entry)).small().weak());
    ui.add_space(5.0);
    ui.horizontal(|ui| {
        for (index, &(label, purpose)) in
            entry.summary.as_ref().map_or(&[][..], uses).iter().enumerate()
        {
            let button = if index == 0 { widgets::primary(ui, label) } else { Button::new(label) };
            let name = format!("{label} {}", entry.title);
            let response = widgets::named(ui.add(button), &name).on_hover_text(name);
            if response.clicked() {
                controls.request(documents::Request::Use(entry.source.clone(), purpose));
            }
        }
    });
    let corner = Rect::from_min_size(picture.right_bottom() + vec2(-26.0, 18.0), vec2(26.0, 24.0));
    ui.scope_builder(UiBuilder::new().max_rect(corner), |ui| more_menu(ui, controls, entry));
    rect
}

/// What its main button asks for.
pub fn main_request(entry: &Entry) -> Option<Request> {
    let &(_, purpose) = uses(entry.summary.as_ref().ok()?).first()?;
    Some(documents::Request::Use(entry.source.clone(), purpose).into())
}

/// The card's buttons, the main one first.
fn uses(summary: &Summary) -> &'static [(&'static str, Purpose)] {
    const PLAY: (&str, Purpose) = ("Play", Purpose::Ride);
    const EDIT: (&str, Purpose) = ("Edit", Purpose::Edit);
    const EXPLORE: (&str, Purpose) = ("Explore", Purpose::Explore);
    match summary {
        Summary { score: Some(_), .. } => &[("Resume", Purpose::Ride)],
        Summary { has_exit: true, starts: ..=1, .. } => &[EXPLORE, PLAY, EDIT],
        Summary { has_exit: true, .. } => &[PLAY, EDIT, EXPLORE],
        _ => &[PLAY, EDIT],
    }
}

fn details(entry: &Entry) -> String {
    match &entry.summary {
        Err(_) => "Cannot be read".into(),
        Ok(Summary { score: Some(score), .. }) => format!("Saved game  ·  {score}"),
        Ok(Summary { size, .. }) if matches!(entry.source, Source::BuiltIn(_)) => {
            format!("{size}  ·  built in")
        }
        Ok(Summary { size, .. }) => size.to_string(),
    }
}

fn damage(ui: &mut Ui, picture: Rect, error: &str) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(picture));
    ui.shrink_clip_rect(picture);
    let colour = ui.visuals().error_fg_color;
    ui.label(RichText::new(icons::FILE_X).size(26.0).color(colour));
    ui.add(Label::new(RichText::new(error).size(13.0).color(colour)).wrap()).on_hover_text(error);
}

fn more_menu(ui: &mut Ui, controls: &mut Controls, entry: &Arc<Entry>) {
    let button = Button::new(icons::DOTS_THREE_OUTLINE).frame_when_inactive(false);
    let (response, _) = egui::containers::menu::MenuButton::from_button(button).ui(ui, |ui| {
        let (is_file, is_whole) = (matches!(entry.source, Source::File(_)), entry.summary.is_ok());
        if ui.add_enabled(is_whole, Button::new("Copy share code")).clicked() {
            controls.request(Request::CopyShareCode(entry.clone()));
        }
        if ui.add_enabled(is_whole, Button::new("Duplicate")).clicked() {
            controls.request(Request::Duplicate(entry.clone()));
        }
        if ui.add_enabled(is_file && is_whole, Button::new("Rename…")).clicked() {
            controls.request(Request::AskForNewName(entry.clone()));
        }
        if ui.add_enabled(is_file, Button::new("Move to the trash")).clicked() {
            controls.request(Request::MoveToTrash(entry.clone()));
        }
        if let Source::File(path) = &entry.source {
            ui.separator();
            widgets::hint(ui, path.display().to_string());
        }
    });
    widgets::named(response, &format!("More for {}", entry.title))
        .on_hover_text("Share, duplicate, rename or delete");
}
