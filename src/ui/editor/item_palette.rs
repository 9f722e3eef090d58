//! The items that act, each a button with its sign.

use egui::{Button, Ui, vec2};

use crate::model::{Colour, Direction, LiveItem, TORCH_REACH};
use crate::signs::sign;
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
    for row in rows {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            row.into_iter().for_each(|item| button(ui, controls, item));
        });
    }
}

fn button(ui: &mut Ui, controls: &mut Controls, item: LiveItem) {
    let command = ToolCommand::PlaceItem(item);
    let button = Button::selectable(controls.state(command).is_on, "").min_size(vec2(27.0, 27.0));
    let centre = controls.explained(ui, command.into(), button, &purpose(item)).rect.center();
    let side = if item.is_portable() { 23.0 } else { 20.0 };
    ui.painter().extend(shapes(sign(item), item, centre, side, palette(ui)));
}

pub fn purpose(item: LiveItem) -> String {
    match item {
        LiveItem::Key(colour) => format!("Opens every {}, for everyone.", LiveItem::Door(colour)),
        LiveItem::Door(colour) => {
            format!("A wall until somebody takes a {}.", LiveItem::Key(colour))
        }
        LiveItem::Gem => {
            "In Explore, an Exit opens once every Gem is taken. In Tron it fills the boost.".into()
        }
        LiveItem::Portal(_) => "A step into one comes out of its twin.".into(),
        LiveItem::Arrow(_) => "Can be entered only the way it points, and left any way.".into(),
        LiveItem::Torch => format!("Its taker sees {TORCH_REACH} tiles further."),
        LiveItem::Map => "Opens every hidden tile.".into(),
    }
}
