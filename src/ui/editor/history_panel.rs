use egui::{Button, Rect, RichText, ScrollArea, Ui};

use crate::editor::{Edit, Tab};
use crate::ui::controls::Controls;
use crate::ui::widgets;

const HEIGHT: f32 = 180.0;
const ROW_HEIGHT: f32 = 24.0;

/// Lists every step of the history by name. A click undoes or redoes as far as that step.
pub fn show(ui: &mut Ui, controls: &mut Controls, tab: &Tab) {
    let history = tab.document.history();
    ui.spacing_mut().item_spacing.y = 1.0;
    let id = ui.id().with((tab.id, "step in sight"));
    let has_moved = ui
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0), history.done()))
        != history.done();
    let mut list =
        ScrollArea::vertical().id_salt(tab.id).max_height(HEIGHT).min_scrolled_height(HEIGHT);
    // After an undo by key, the current step must come into sight. A clicked row stays where it is.
    if has_moved
        && !ui.rect_contains_pointer(Rect::from_min_size(
            ui.cursor().min,
            widgets::full_width(ui, HEIGHT),
        ))
    {
        let top = (ROW_HEIGHT + 1.0) * history.done() as f32 - HEIGHT / 2.0;
        list = list.vertical_scroll_offset(top.max(0.0));
    }
    list.show_rows(ui, ROW_HEIGHT, history.names().len() + 1, |ui, rows| {
        for (name, done) in
            std::iter::once("The beginning").chain(history.names()).skip(rows.start).zip(rows)
        {
            let text = if done > history.done() { RichText::new(name).weak() } else { name.into() };
            let row = Button::selectable(done == history.done(), text).right_text("").truncate();
            if widgets::named(
                ui.add(row.min_size(widgets::full_width(ui, ROW_HEIGHT))),
                &format!("Step {done}: {name}"),
            )
            .clicked()
            {
                controls.edit(tab.id, Edit::GoToStep(done));
            }
        }
    });
}
