use egui::{Button, RichText, ScrollArea, Ui};

use crate::editor::{Edit, Tab};
use crate::ui::controls::Controls;
use crate::ui::widgets;

const ROW_HEIGHT: f32 = 24.0;

/// Lists every step of the history by name. A click undoes or redoes as far as that step.
pub fn show(ui: &mut Ui, controls: &mut Controls, tab: &Tab) {
    let history = tab.document.history();
    ui.spacing_mut().item_spacing.y = 1.0;
    let list = ScrollArea::vertical()
        .id_salt(tab.id)
        .max_height(180.0)
        .min_scrolled_height(180.0)
        .stick_to_bottom(true);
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
