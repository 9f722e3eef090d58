//! The tile under the cursor: its visibility and its items.

use egui::{Button, Key, Ui};
use egui_phosphor::regular as icons;

use crate::editor::{Operation, Tab};
use crate::model::Item;
use crate::ui::controls::Controls;
use crate::ui::widgets;

const MOST_ITEMS: usize = 40;

pub fn show(ui: &mut Ui, controls: &mut Controls, tab: &Tab, new_item: &mut String) {
    let pos = tab.cursor();
    let contents = tab.grid().contents(pos);
    widgets::section(ui, &format!("Tile {pos}"));
    ui.horizontal_wrapped(|ui| {
        let mut is_visible = !contents.is_hidden();
        if ui.checkbox(&mut is_visible, "Visible").changed() {
            controls.edit(tab.id, Operation::SetHidden { pos, hidden: !is_visible });
        }
        for item in contents.items().take(MOST_ITEMS) {
            let short: String = item.name().chars().take(20).collect();
            let name = format!("Remove {item}");
            if widgets::named(ui.add(Button::new(format!("{short}  {}", icons::X))), &name)
                .on_hover_text(name)
                .clicked()
            {
                controls.edit(tab.id, Operation::SetItem { pos, item, held: false });
            }
        }
    });
    ui.horizontal(|ui| {
        let field =
            widgets::text_field(new_item, "Add an item").desired_width(ui.available_width() - 38.0);
        let is_entered = widgets::named(ui.add(field), "Item to add").lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter));
        let is_named = !new_item.trim().is_empty();
        let add =
            widgets::named(ui.add_enabled(is_named, Button::new(icons::PLUS)), "Add the item");
        if is_named && (add.on_hover_text("Add the item (Enter)").clicked() || is_entered) {
            let item = Item::new(std::mem::take(new_item).trim());
            controls.edit(tab.id, Operation::SetItem { pos, item, held: true });
        }
    });
}
