//! The menus, and the switch between the views.

use egui::{Align, AtomExt, Button, Layout, MenuBar, Panel, RichText, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icons;

use super::command::{self, AppCommand, Command, Group, Spec, View};
use super::controls::Controls;
use super::menu_keys::{self, MenuEntry};
use super::type_scale::LARGE;
use super::{theme, widgets};
use crate::documents::DocumentRequest;
use crate::formats::Hints;
use crate::storage::{Settings, file_name};

const MENUS: [&str; 5] = ["File", "Edit", "Board", "View", "Help"];
const VIEWS: [View; 4] = [View::Library, View::Editor, View::Explore, View::Tron];

pub fn show(ui: &mut Ui, controls: &mut Controls, settings: &Settings) {
    widgets::bar(ui, Panel::top("menus"), |ui| {
        let style = ui.style().clone();
        MenuBar::new().ui(ui, |ui| {
            ui.set_min_height(28.0);
            ui.spacing_mut().button_padding.x = 7.0;
            let menus = MENUS.map(|name| {
                (name, ui.menu_button(name, |ui| menu(ui, controls, name, settings)).response)
            });
            if ui.memory(|memory| memory.top_modal_layer().is_none()) {
                menu_keys::follow_in_bar(ui.ctx(), &menus);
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
            Button::selectable(controls.state(command).is_on, RichText::new(text).size(LARGE));
        controls.custom(ui, command, button.min_size(vec2(width, 28.0)));
    }
}

fn menu(ui: &mut Ui, controls: &mut Controls, name: &str, settings: &Settings) {
    ui.set_min_width(230.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    let (mut entries, mut needs_rule) = (Vec::new(), false);
    for Group { menu, specs } in command::groups() {
        let (menu, part) = menu.split_once('/').unwrap_or((menu, ""));
        if menu != name {
            continue;
        }
        if std::mem::replace(&mut needs_rule, true) && part.is_empty() {
            ui.separator();
        }
        if !part.is_empty() {
            let title = title_of(part, ui, settings);
            entries.push(submenu(ui, &title, |ui| {
                specs.iter().filter_map(|spec| item(ui, controls, spec)).collect()
            }));
            continue;
        }
        for spec in specs {
            entries.extend(item(ui, controls, spec));
            if spec.command == AppCommand::Open.into() {
                entries
                    .push(submenu(ui, "Recent files", |ui| recent_files(ui, controls, settings)));
            }
        }
    }
    menu_keys::follow_in_menu(ui, &entries);
}

/// The title of a submenu, with the current value for the sound and the interface scale.
fn title_of(submenu: &str, ui: &Ui, settings: &Settings) -> String {
    match submenu {
        "Interface scale" => {
            format!("{submenu}: {:.0}%", 100.0 * theme::applied_scale(ui.ctx(), settings))
        }
        "Sound" if settings.muted => format!("{submenu}: off"),
        "Sound" => format!("{submenu}: {}%", settings.volume),
        _ => submenu.into(),
    }
}

/// Each entry has room for a tick, so that the ticks and the labels line up.
fn entry_button(label: &str, is_ticked: bool) -> Button<'_> {
    Button::new((if is_ticked { icons::CHECK } else { "" }.atom_size(vec2(16.0, 16.0)), label))
}

fn submenu(ui: &mut Ui, title: &str, add: impl FnOnce(&mut Ui) -> Vec<MenuEntry>) -> MenuEntry {
    let button = entry_button(title, false).right_text(icons::CARET_RIGHT);
    let (response, inside) =
        egui::containers::menu::SubMenuButton::from_button(button).ui(ui, |ui| {
            let entries = add(ui);
            menu_keys::follow_in_menu(ui, &entries);
        });
    MenuEntry { response: widgets::named(response, title), is_open: Some(inside.is_some()) }
}

/// Shows a command in a menu. Returns `None` if it is disabled, so that the arrows skip it.
fn item(ui: &mut Ui, controls: &mut Controls, spec: &Spec) -> Option<MenuEntry> {
    let state = controls.state(spec.command);
    let button = entry_button(spec.label, state.is_on).shortcut_text(spec.shortcut(ui.ctx()));
    let response = widgets::named(ui.add_enabled(state.is_enabled, button), spec.name());
    if response.clicked() {
        controls.request(spec.command);
        ui.close();
    }
    state.is_enabled.then_some(MenuEntry { response, is_open: None })
}

fn recent_files(ui: &mut Ui, controls: &mut Controls, settings: &Settings) -> Vec<MenuEntry> {
    if settings.recent_files.is_empty() {
        ui.weak("The files that you open or save appear here");
    }
    let mut entries = Vec::new();
    for path in &settings.recent_files {
        let response = ui.button(file_name(path)).on_hover_text(path.display().to_string());
        if response.clicked() {
            controls.request(DocumentRequest::Open(path.clone(), Hints::default()));
            ui.close();
        }
        entries.push(MenuEntry { response, is_open: None });
    }
    entries
}
