use egui::{Label, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icons;

use crate::formats::{Format, to_text};
use crate::model::{Area, Board, Pos, Size};
use crate::ui::controls::Controls;
use crate::ui::request::Request;
use crate::ui::type_scale::SMALL;
use crate::ui::widgets;

/// No more than this many tiles a side are laid out as text. A copy has them all.
const SHOWN_SIDE: i32 = 48;

pub fn show(ui: &mut Ui, controls: &mut Controls, board: &Board, format: &mut Format) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (choice, name) in
            [(Format::Grid, "grid"), (Format::Dump, "dump"), (Format::Line, "line")]
        {
            ui.selectable_value(format, choice, name);
        }
        if widgets::named(ui.button(icons::COPY), "Copy the text")
            .on_hover_text("Copy the text")
            .clicked()
        {
            controls.request(Request::CopyAsText(Box::new(board.clone()), *format));
        }
    });
    let whole = board.grid.size().area();
    let shown = whole.intersection(Area::at(Pos::ORIGIN, Size::clamped(SHOWN_SIDE, SHOWN_SIDE)));
    if shown != whole {
        widgets::hint(ui, format!("This is the top left {}. A copy has all of it.", shown.size()));
    }
    let text = to_text(&Board::new(board.grid.reframed(shown)), *format).unwrap_or_default();
    let label = Label::new(RichText::new(text.trim_end()).monospace().size(SMALL)).selectable(true);
    ScrollArea::both()
        .max_height(200.0)
        .min_scrolled_height(200.0)
        .show(ui, |ui| ui.add(label.extend()));
}
