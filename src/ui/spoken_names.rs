//! What a screen reader is told, where egui would give it an icon's code or nothing.

use egui::{Context, FullOutput, Plugin};
use egui_phosphor::regular as icons;

use super::window;

/// The file browser's buttons, which cannot be given names.
const BARE_ICONS: [(&str, &str); 6] = [
    (icons::ARROW_UP, "The folder above"),
    (icons::ARROW_LEFT, "Back"),
    (icons::ARROW_RIGHT, "Forward"),
    (icons::FOLDER_PLUS, "New folder"),
    (icons::PENCIL_SIMPLE, "Type a path"),
    (icons::LIST, "Options"),
];

pub struct SpokenNames;

impl Plugin for SpokenNames {
    fn debug_name(&self) -> &'static str {
        "spoken names"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        for (id, node) in
            output.platform_output.accesskit_update.iter_mut().flat_map(|update| &mut update.nodes)
        {
            if *id == egui::accesskit_root_id().accesskit_id() {
                node.set_label(window::title(ctx));
            } else if let Some(label) = node.label().and_then(spoken) {
                node.set_label(label);
            } else if let Some(text) = node
                .value()
                .filter(|_| node.role() == egui::accesskit::Role::Label)
                .and_then(spoken)
            {
                node.set_value(text);
            }
        }
    }
}

/// `label` with its icons named or removed, or `None` if it has no icon.
fn spoken(label: &str) -> Option<String> {
    let is_icon = |letter| ('\u{e000}'..='\u{f8ff}').contains(&letter);
    let named =
        BARE_ICONS.into_iter().find(|&(icon, _)| icon == label).map(|(_, name)| name.into());
    named.or_else(|| label.contains(is_icon).then(|| label.replace(is_icon, "").trim().into()))
}
