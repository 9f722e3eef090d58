//! The bars above and below the cards.

use std::path::Path;

use egui::{Button, Panel, Response, RichText, Sides, Ui};
use egui_phosphor::regular as icons;

use super::card_menu;
use crate::documents::{Library, Query};
use crate::model::counted;
use crate::storage::{Order, Tag, file_name};
use crate::ui::command::{AppCommand, Command, LibraryCommand};
use crate::ui::controls::Controls;
use crate::ui::owners::Owners;
use crate::ui::type_scale::LARGE;
use crate::ui::{drop_down, kept_menus, widgets};

const ORDERS: [(Order, &str); 3] = [
    (Order::Name, "Yours by name"),
    (Order::Newest, "Newest first"),
    (Order::Size, "Smallest first"),
];

/// Returns the search field.
pub fn show(
    ui: &mut Ui,
    controls: &mut Controls,
    query: &mut Query,
    order: &mut Order,
    owners: &Owners,
) -> Response {
    ui.spacing_mut().item_spacing.x = 6.0;
    let row = |ui: &mut Ui| {
        let hint = format!("{}  Search", icons::MAGNIFYING_GLASS);
        let search = widgets::named(
            ui.add(widgets::text_field(&mut query.search, &hint).desired_width(170.0)),
            "Search",
        );
        let filters = Vec::from_iter(
            [(None, "Everything")]
                .into_iter()
                .chain(Tag::NAMES.map(|(tag, name)| (Some(tag), name))),
        );
        choice(ui, "Show only", &mut query.filter, &filters);
        choice(ui, "Order", order, &ORDERS);
        ui.toggle_value(&mut query.only_mine, "Only mine");
        widgets::named(
            ui.toggle_value(&mut query.only_favourites, icons::HEART),
            "Only favourites",
        )
        .on_hover_text("Only favourites");
        let has_solo = owners.solo.unfinished.all().next().is_some();
        let label = if has_solo { "Unfinished play" } else { "Unfinished matches" };
        kept_menus::unfinished(ui, controls, label, owners.resumables());
        kept_menus::replaced_files(ui, controls, owners.replaced_files.all());
        for command in [AppCommand::Open, AppCommand::NewPack] {
            controls.custom(
                ui,
                command,
                Button::new(Command::App(command).spec().caption()).frame_when_inactive(false),
            );
        }
        search.on_hover_text(
            "Whatever a card shows, and file names, authors, notes and items (Ctrl+F)",
        )
    };
    let search = ui.horizontal_wrapped(row).inner;
    if query.subfolder != Path::new("") {
        ui.horizontal(|ui| path_buttons(ui, query));
    }
    search
}

fn choice<T: Copy + PartialEq>(ui: &mut Ui, name: &str, current: &mut T, options: &[(T, &str)]) {
    let shown =
        options.iter().find(|(option, _)| option == current).map_or("", |&(_, label)| label);
    drop_down::show(ui, name, 124.0, shown, current, options).on_hover_text(name);
}

fn path_buttons(ui: &mut Ui, query: &mut Query) {
    let here = query.subfolder.clone();
    for folder in Vec::from_iter(here.ancestors().skip(1)).into_iter().rev() {
        let name = if folder == Path::new("") { "All boards".into() } else { file_name(folder) };
        if ui.add(Button::new(name).truncate()).clicked() {
            query.subfolder = folder.into();
        }
        ui.weak(icons::CARET_RIGHT);
    }
    widgets::one_line(ui, RichText::new(file_name(&here)).size(LARGE));
}

/// The bar about the selection, the last deletion and unread files. It is hidden while empty.
pub fn show_status(ui: &mut Ui, controls: &mut Controls, library: &Library, selected: usize) {
    let listing = library.listing();
    if selected == 0
        && listing.unread == 0
        && !listing.is_cut_short
        && library.last_deleted().is_none()
    {
        return;
    }
    let left = |ui: &mut Ui| {
        if selected > 0 {
            ui.label(format!("{selected} selected"));
            card_menu::show_for_selection(ui, controls);
            controls.icon_button(ui, LibraryCommand::Back);
        } else if let Some(what) = library.last_deleted() {
            controls.button(ui, LibraryCommand::TakeBack);
            widgets::one_line(ui, RichText::new(format!("In the trash: {what}")).weak());
        }
    };
    let right = |ui: &mut Ui| {
        if listing.unread > 0 {
            ui.weak(format!("Reading {}…", counted(listing.unread, "more file")));
        } else if listing.is_cut_short {
            ui.weak("There are too many subfolders to show them all");
        }
    };
    widgets::bar(ui, Panel::bottom("library status"), |ui| {
        Sides::new().height(30.0).shrink_left().truncate().show(ui, left, right);
    });
}
