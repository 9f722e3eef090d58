use egui::{Button, RichText, ScrollArea, Sides, Ui};
use egui_phosphor::regular as icons;

use crate::documents::{DocumentRequest, TabLabel, Tabs};
use crate::editor::{Origin, Tab};
use crate::ui::command::{AppCommand, Command, EditorCommand};
use crate::ui::controls::Controls;
use crate::ui::type_scale::{LARGE, SMALL, SMALL_GAP};
use crate::ui::widgets;

const LONGEST_TITLE: usize = 24;

pub fn show(ui: &mut Ui, controls: &mut Controls, open: &Tabs) {
    let active = open.active().map(|tab| tab.id);
    let tabs = |ui: &mut Ui| {
        let row = |ui: &mut Ui| {
            open.all()
                .iter()
                .filter_map(|tab| one_tab(ui, tab, open.label_of(tab), Some(tab.id) == active))
                .last()
        };
        ScrollArea::horizontal().min_scrolled_width(0.0).show(ui, row).inner
    };
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let commands: [Command; 4] = [
            AppCommand::Save.into(),
            EditorCommand::Redo.into(),
            EditorCommand::Undo.into(),
            AppCommand::New.into(),
        ];
        let has_room = ui.available_width() > 280.0 + 90.0 * open.all().len() as f32;
        for command in commands {
            let icon = RichText::new(command.spec().icon).size(LARGE);
            controls.custom(ui, command, Button::new(icon).frame_when_inactive(false));
        }
        if !has_room {
            tab_list(ui, controls, open);
        }
    };
    let (request, ()) = Sides::new().height(26.0).shrink_left().show(ui, tabs, buttons);
    controls.requests.extend(request.map(Into::into));
}

/// A menu of all the tabs, for when they do not fit in the bar.
fn tab_list(ui: &mut Ui, controls: &mut Controls, open: &Tabs) {
    let list = ui.menu_button(icons::CARET_DOWN, |ui| {
        for tab in open.all() {
            let TabLabel { title, hint } = open.label_of(tab);
            let label = title + &hint + if tab.document.is_modified() { " •" } else { "" };
            let is_active = open.active().is_some_and(|active| active.id == tab.id);
            if ui.selectable_label(is_active, label).clicked() {
                controls.request(DocumentRequest::Activate(tab.id));
            }
        }
    });
    widgets::named(list.response, "Open boards").on_hover_text("Open boards");
}

fn one_tab(
    ui: &mut Ui,
    tab: &Tab,
    TabLabel { title, hint }: TabLabel,
    is_active: bool,
) -> Option<DocumentRequest> {
    let mut label: String =
        title.chars().take(LONGEST_TITLE).map(|c| if c.is_control() { ' ' } else { c }).collect();
    label += if title.chars().count() > LONGEST_TITLE { "…" } else { "" };
    label += &hint;
    label += if tab.document.is_modified() { " •" } else { "" };
    let place = match tab.document.origin() {
        Origin::File(path, _) => path.display().to_string(),
        Origin::Level(level) => format!("A level of {}", level.pack.display()),
        _ => "Not saved to a file yet".into(),
    };

    ui.spacing_mut().item_spacing.x = 0.0;
    let name = widgets::named(
        ui.add(Button::selectable(is_active, label).wrap_mode(egui::TextWrapMode::Extend)),
        &format!("Tab {title}{hint}"),
    )
    .on_hover_text(place);
    let close =
        ui.add(Button::new(RichText::new(icons::X).size(SMALL).weak()).frame_when_inactive(false));
    let close = widgets::named(close, &format!("Close {title}{hint}")).on_hover_text("Close");
    ui.add_space(SMALL_GAP);

    let was_active = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(egui::Id::new(("tab", tab.id))), is_active)
    });
    if is_active && !was_active {
        ui.scroll_to_rect(name.rect.union(close.rect), None);
    }
    if close.clicked() || name.middle_clicked() {
        Some(DocumentRequest::Close(tab.id))
    } else {
        name.clicked().then_some(DocumentRequest::Activate(tab.id))
    }
}
