//! The items that act, each a button with its sign.

use egui::{Button, Ui, vec2};

use crate::model::{Colour, Direction, LiveItem};
use crate::ui::canvas::signs::shapes;
use crate::ui::command::ToolCommand;
use crate::ui::controls::Controls;
use crate::ui::theme::palette;

pub fn show(ui: &mut Ui, controls: &mut Controls) {
    use LiveItem::{Arrow, Door, Gem, Key, Map, Portal, Torch};
    let rows = [
        [&Colour::ALL.map(Key)[..], &[Gem, Torch]].concat(),
        [&Colour::ALL.map(Door)[..], &[Portal(1), Map]].concat(),
        Direction::ALL.map(Arrow).into(),
    ];
    for items in &rows {
        row(ui, controls, items);
    }
}

pub fn show_moving(ui: &mut Ui, controls: &mut Controls) {
    use LiveItem::{CrackedFloor, Crate, Gate, Ice, OpenGate, Plate, Signpost, Switch, Target};
    row(ui, controls, &[Crate, Target, Ice, CrackedFloor, Signpost]);
    row(ui, controls, &Colour::ALL.map(Plate));
    row(ui, controls, &[Switch, Gate, OpenGate]);
}

fn row(ui: &mut Ui, controls: &mut Controls, items: &[LiveItem]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &item in items {
            button(ui, controls, item);
        }
    });
}

fn button(ui: &mut Ui, controls: &mut Controls, item: LiveItem) {
    let command = ToolCommand::PlaceItem(item);
    let button = Button::selectable(controls.state(command).is_on, "").min_size(vec2(27.0, 27.0));
    let centre = controls.explained(ui, command.into(), button, &item.row().purpose).rect.center();
    let side = if item.can_be_picked_up() { 23.0 } else { 20.0 };
    ui.painter().extend(shapes(item.row().sign.clone(), item, centre, side, palette(ui)));
}
