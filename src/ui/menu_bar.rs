//! The menus, and the switch between the views.

use std::path::PathBuf;

use egui::{Align, Button, Layout, MenuBar, Panel, RichText, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icons;

use super::command::{self, AppCommand, Command, Group, Spec, View};
use super::controls::Controls;
use super::widgets;
use crate::documents::Request;
use crate::formats::Hints;
use crate::storage::file_name;

const MENUS: [&str; 5] = ["File", "Edit", "Board", "View", "Help"];
const VIEWS: [View; 4] = [View::Library, View::Editor, View::Explore, View::Tron];

pub fn show(ui: &mut Ui, controls: &mut Controls, recent: &[PathBuf]) {
    widgets::bar(ui, Panel::top("menus"), |ui| {
        let style = ui.style().clone();
        MenuBar::new().ui(ui, |ui| {
            ui.set_min_height(28.0);
            ui.spacing_mut().button_padding.x = 7.0;
            for name in MENUS {
                ui.menu_button(name, |ui| menu(ui, controls, name, recent));
            }
            let rest = UiBuilder::new().style(style).layout(Layout::left_to_right(Align::Center));
            ui.scope_builder(rest, |ui| view_switch(ui, controls));
        });
    });
}

fn view_switch(ui: &mut Ui, controls: &mut Controls) {
    const WIDE: f32 = 98.0;
    let has_room = ui.available_width() > 4.0 * WIDE + 24.0;
    let width = if has_room { WIDE } else { 36.0 };
    let left = ui.ctx().content_rect().center().x - 2.0 * width;
    ui.add_space((left - ui.cursor().left()).max(0.0));
    ui.spacing_mut().item_spacing.x = 2.0;
    for view in VIEWS {
        let command = Command::App(AppCommand::Show(view));
        let text = if has_room { command.spec().caption() } else { command.spec().icon.into() };
        let button =
            Button::selectable(controls.state(command).is_on, RichText::new(text).size(15.0));
        controls.custom(ui, command, button.min_size(vec2(width, 28.0)));
    }
}

fn menu(ui: &mut Ui, controls: &mut Controls, name: &str, recent: &[PathBuf]) {
    ui.set_min_width(230.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    let mut needs_rule = false;
    for Group { menu, specs } in command::groups() {
        let (menu, submenu) = menu.split_once('/').unwrap_or((menu, ""));
        if menu != name {
            continue;
        }
        if std::mem::replace(&mut needs_rule, true) && submenu.is_empty() {
            ui.separator();
        }
        let mut items = |ui: &mut Ui| {
            for spec in specs {
                item(ui, controls, spec);
                if spec.command == AppCommand::Open.into() {
                    ui.menu_button("Recent files", |ui| recent_files(ui, controls, recent));
                }
            }
        };
        if submenu.is_empty() {
            items(ui);
        } else {
            ui.menu_button(submenu, items);
        }
    }
}

fn item(ui: &mut Ui, controls: &mut Controls, spec: &Spec) {
    let state = controls.state(spec.command);
    let label =
        if state.is_on { format!("{}  {}", spec.label, icons::CHECK) } else { spec.label.into() };
    let button = Button::new(label).shortcut_text(spec.shortcut(ui.ctx()));
    if widgets::named(ui.add_enabled(state.is_enabled, button), spec.name()).clicked() {
        controls.request(spec.command);
    }
}

fn recent_files(ui: &mut Ui, controls: &mut Controls, recent: &[PathBuf]) {
    if recent.is_empty() {
        ui.weak("The files that you open or save appear here");
    }
    for path in recent {
        if ui.button(file_name(path)).on_hover_text(path.display().to_string()).clicked() {
            controls.request(Request::Open(path.clone(), Hints::default()));
        }
    }
}
