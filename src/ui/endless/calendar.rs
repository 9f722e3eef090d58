//! A month of daily puzzles.

use egui::{Button, Grid, RichText, Sides, Ui, vec2};
use egui_phosphor::regular as icons;
use jiff::ToSpan;
use jiff::civil::Date;

use crate::play::endless::{PuzzleWish, streak};
use crate::storage::{Ending, PuzzleLog};
use crate::ui::theme::palette;
use crate::ui::widgets;

const SPACING: f32 = 3.0;

#[derive(Default)]
pub struct Calendar {
    months_back: i16,
}

impl Calendar {
    /// Returns the day that is clicked.
    pub fn show(&mut self, ui: &mut Ui, log: &PuzzleLog, today: Date) -> Option<Date> {
        let first = today.first_of_month().saturating_sub(self.months_back.months());
        let title = |ui: &mut Ui| ui.label(first.strftime("%B %Y").to_string());
        Sides::new().height(28.0).show(ui, title, |ui| {
            for (icon, name, back) in
                [(icons::CARET_RIGHT, "Next month", -1), (icons::CARET_LEFT, "Previous month", 1)]
            {
                let months_back = self.months_back.saturating_add(back);
                if widgets::named(ui.add_enabled(months_back >= 0, widgets::icon(icon)), name)
                    .clicked()
                {
                    self.months_back = months_back;
                }
            }
        });
        let size = vec2((ui.available_width() - 6.0 * SPACING) / 7.0, 30.0);
        let mut clicked = None;
        ui.spacing_mut().button_padding.x = 0.0;
        Grid::new("days").min_col_width(size.x).spacing([SPACING; 2]).show(ui, |ui| {
            for weekday in ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"] {
                ui.add_sized(
                    [size.x, 16.0],
                    egui::Label::new(RichText::new(weekday).small().weak()),
                );
            }
            ui.end_row();
            for _ in 0..first.weekday().to_monday_zero_offset() {
                ui.allocate_space(size);
            }
            for day in first.series(1.day()).take(first.days_in_month() as usize) {
                let (button, name) = day_button(ui, log, day, today);
                let is_out = PuzzleWish::Daily(day).is_out(log, today);
                let button = widgets::named(ui.add_enabled(is_out, button.min_size(size)), &name);
                if super::is_pressed(&button.on_hover_text(name)) {
                    clicked = Some(day);
                }
                if day.weekday().to_monday_one_offset() == 7 {
                    ui.end_row();
                }
            }
        });
        widgets::hint(ui, "An earlier day can be played, but does not add to the streak.");
        clicked
    }
}

/// The button for `day`, and its name for the tooltip and the screen reader.
fn day_button(ui: &Ui, log: &PuzzleLog, day: Date, today: Date) -> (Button<'static>, String) {
    let (palette, number) = (palette(ui), day.day().to_string());
    let ticked = || format!("{number}{}", icons::CHECK);
    let (button, state) = match log.daily(day) {
        Some(puzzle) if streak::counts(puzzle) => (widgets::primary(ui, ticked()), "solved"),
        Some(puzzle) if puzzle.ending == Ending::Solved => (Button::new(ticked()), "solved later"),
        Some(_) => {
            (Button::new(RichText::new(number).color(palette.warning.solid()).underline()), "begun")
        }
        None => (Button::new(number), "not played"),
    };
    let button = if day == today { button.stroke((1.5, palette.text.solid())) } else { button };
    (button, format!("{}: {state}", day.strftime("%-d %B")))
}
