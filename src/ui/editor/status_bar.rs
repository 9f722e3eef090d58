use egui::{RichText, Sides, Ui};

use crate::editor::{Effect, Ink, Press, Tab, Tool, Toolbox};
use crate::model::{Item, Mirror, Pos};
use crate::ui::canvas::Camera;
use crate::ui::command::{Command, EditorCommand, Preference, Switch};
use crate::ui::controls::Controls;
use crate::ui::widgets;

pub fn show(
    ui: &mut Ui,
    controls: &mut Controls,
    tab: &Tab,
    toolbox: &Toolbox,
    aim: Option<Pos>,
    camera: Option<Camera>,
) {
    let facts = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 18.0;
        ui.label(tab.grid().size().to_string());
        let aim = aim.filter(|&pos| tab.grid().size().contains(pos));
        let place = aim.unwrap_or(tab.cursor()).to_string();
        ui.add_sized([92.0, 20.0], egui::Label::new(place));
        if let Some(area) = tab.drag_extent().or(tab.selection()) {
            ui.colored_label(
                ui.visuals().selection.stroke.color,
                format!("{} × {}", area.width(), area.height()),
            );
        }
        widgets::one_line(
            ui,
            RichText::new(advice(tab, toolbox, aim.unwrap_or(tab.cursor()))).weak(),
        );
    };
    Sides::new().height(24.0).shrink_left().truncate().show(ui, facts, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let switch = |switch| Command::from(EditorCommand::Switch(switch));
        for command in
            [switch(Switch::SidePanel), switch(Switch::PlayersView), Preference::GridLines.into()]
        {
            controls.toggle(ui, command, command.spec().icon);
        }
        let zoom = camera.map_or(100.0, |camera| camera.percent());
        controls.toggle(ui, EditorCommand::Fit, format!("{zoom:.0$} %", usize::from(zoom < 9.5)));
    });
}

/// A hint on how to use the chosen tool.
fn advice(tab: &Tab, toolbox: &Toolbox, aim: Pos) -> String {
    let ink = &toolbox.ink;
    match toolbox.tool {
        _ if tab.is_pasting() => {
            "Click or press Enter to paste here. X and Y flip, Z rotates, Escape cancels.".into()
        }
        Tool::Picker => "Click a tile to take what is on it.".into(),
        Tool::Select => "Drag to select. Drag the selection, or nudge it with the arrows.".into(),
        _ if tab.selection().is_some_and(|area| !area.contains(aim)) => {
            "Tools keep inside the selection. Escape deselects.".into()
        }
        Tool::Clear => "Click or drag to erase everything on a tile.".into(),
        _ if *ink == Ink::Visibility && tab.drag_extent().is_some() => "Escape cancels.".into(),
        _ if *ink == Ink::Visibility => {
            match toolbox.effect(tab.board().grid(), aim, Press::default()) {
                Effect::Add(_) => {
                    "A stroke from here hides tiles. The right button reveals them.".into()
                }
                _ => "A stroke from here reveals tiles.".into(),
            }
        }
        Tool::Eraser => format!("Click or drag to erase {ink}. Shift+E erases everything."),
        _ if matches!(ink, Ink::Item(Item::Start(_))) => {
            format!("Click to move {ink} there. The right button erases it.")
        }
        _ if *ink == Ink::Portal && tab.mirror() != Mirror::Off => {
            "A click pairs a tile with its image, and a drag pairs its two ends.".into()
        }
        _ if *ink == Ink::Portal => "Click one end and then the other, or drag between them. The \
                                     right button erases one."
            .into(),
        Tool::Brush if let Some(item) = ink.live_item() => {
            format!("{ink}: {}", item.row().purpose)
        }
        Tool::Brush => format!("Click or drag to place {ink}. The right button erases it."),
        Tool::Line | Tool::Rectangle | Tool::Ellipse => {
            "Drag from one end to the other. Escape cancels.".into()
        }
        Tool::Fill => format!("Click to fill a region with {ink}. The right button erases it."),
    }
}
