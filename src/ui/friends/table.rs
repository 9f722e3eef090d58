//! Rows of text in columns. Only those in sight are laid out.

use egui::{Align, Layout, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};

use crate::ui::theme::palette;
use crate::ui::type_scale::{LARGE, SMALL};
use crate::ui::widgets;

pub const ROW_HEIGHT: f32 = 26.0;

pub struct Table<'a, const COLUMNS: usize> {
    /// Each column's heading, with its share of the width.
    pub headings: [(&'a str, f32); COLUMNS],
    pub rows: usize,
    /// The row that is highlighted. The table scrolls to it when it changes.
    pub marked: Option<usize>,
    pub most_height: f32,
}

impl<const COLUMNS: usize> Table<'_, COLUMNS> {
    /// Returns the row that is clicked.
    pub fn show(&self, ui: &mut Ui, cells: impl Fn(usize) -> [String; COLUMNS]) -> Option<usize> {
        let id = ui.id().with(self.headings[0].0);
        let was_marked =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), self.marked));
        ui.spacing_mut().item_spacing.y = 0.0;
        let (rect, _) = ui.allocate_exact_size(widgets::full_width(ui, ROW_HEIGHT), Sense::hover());
        self.row(
            ui,
            rect,
            self.headings.map(|(text, _)| RichText::new(text.to_uppercase()).size(SMALL).weak()),
        );

        let height = (self.most_height - ROW_HEIGHT).max(ROW_HEIGHT);
        let mut area =
            ScrollArea::vertical().id_salt(id).max_height(height).min_scrolled_height(height);
        if let Some(row) = self.marked.filter(|_| self.marked != was_marked) {
            area = area
                .vertical_scroll_offset(((row as f32 + 0.5) * ROW_HEIGHT - height / 2.0).max(0.0));
        }
        let mut clicked = None;
        area.show_rows(ui, ROW_HEIGHT, self.rows, |ui, shown| {
            for row in shown {
                let (rect, response) =
                    ui.allocate_exact_size(widgets::full_width(ui, ROW_HEIGHT), Sense::CLICK);
                let fill = match row {
                    _ if Some(row) == self.marked => ui.visuals().selection.bg_fill,
                    _ => palette(ui).panel.faded(if row % 2 == 0 { 1.0 } else { 0.0 }),
                };
                ui.painter().rect_filled(rect, 4, fill);
                self.row(ui, rect, cells(row).map(|text| RichText::new(text).size(LARGE)));
                clicked = clicked.or(response.clicked().then_some(row));
            }
        });
        clicked
    }

    fn row(&self, ui: &mut Ui, rect: Rect, texts: [RichText; COLUMNS]) {
        let mut corner = rect.min;
        for (text, (_, share)) in texts.into_iter().zip(self.headings) {
            let cell = Rect::from_min_size(corner, vec2(share * rect.width(), ROW_HEIGHT));
            let inside = UiBuilder::new().max_rect(cell.with_min_x(cell.left() + 8.0));
            widgets::clipped(
                &mut ui.new_child(inside.layout(Layout::left_to_right(Align::Center))),
                text,
            );
            corner = cell.right_top();
        }
    }
}
