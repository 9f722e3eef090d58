use egui::{ComboBox, Response, Ui};

use super::widgets;

/// A list that sets `current` to one of `options`. `shown` is the label for `current`, which need
/// not be among them.
pub fn show<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    shown: &str,
    current: &mut T,
    options: &[(T, impl AsRef<str>)],
) -> Response {
    let list = ComboBox::from_id_salt(name).width(width).height(400.0).truncate();
    let list = list.selected_text(shown).show_ui(ui, |ui| {
        let mut is_chosen = false;
        for (option, label) in options {
            is_chosen |= ui.selectable_value(current, *option, label.as_ref()).clicked();
        }
        // egui closes the list for a click, but not for Enter.
        is_chosen.then(|| ui.close()).is_some()
    });
    if list.inner == Some(true) && !ui.input(|input| input.pointer.any_released()) {
        list.response.request_focus();
    }
    widgets::named(list.response, name)
}
