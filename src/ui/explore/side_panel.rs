//! How a walk stands, in words and figures.

use egui::{Label, RichText, Ui};

use crate::model::{LiveItem, counted};
use crate::play::{Hint, Walk};
use crate::storage::Settings;
use crate::ui::canvas::markers;
use crate::ui::command::ExploreCommand;
use crate::ui::controls::Controls;
use crate::ui::theme::palette;
use crate::ui::type_scale::{LARGE, SMALL_GAP, TITLE, display};
use crate::ui::{key_sets, widgets};

const MOST_ITEMS_LISTED: usize = 50;
const LONGEST_NAME: usize = 22;

pub fn show(
    ui: &mut Ui,
    controls: &mut Controls,
    walk: &Walk,
    settings: &Settings,
    shows_par: bool,
) {
    ui.horizontal(|ui| {
        ui.label(display(counted(walk.steps_taken(), "step"), TITLE));
        if let Some((par, _)) = walk.par().filter(|_| shows_par) {
            ui.weak(format!("par {par}"));
        }
    });
    for (item, (done, all)) in [(LiveItem::Gem, walk.gems()), (LiveItem::Target, walk.targets())] {
        if all > 0 {
            let text = format!("{done} of {}", counted(all, &item.row().name));
            ui.label(RichText::new(text).size(LARGE).color(palette(ui).sign(item)[0].solid()));
        }
    }
    match walk.par() {
        Some((fewest, is_exact)) if walk.has_won() => {
            let verdict = match (walk.steps_taken() > fewest, is_exact) {
                (false, true) => "The fewest possible!".into(),
                (false, false) => "No shorter walk is known!".into(),
                (true, true) => format!("The fewest possible is {fewest}."),
                (true, false) => format!("It can be done in {fewest}."),
            };
            ui.colored_label(palette(ui).exit.solid(), verdict);
        }
        _ => widgets::hint(ui, task(walk, settings)),
    }
    let inventory = walk.inventory();
    if !inventory.is_empty() {
        widgets::section(ui, "Picked up");
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(12.0, 2.0);
        for (name, count) in inventory.into_iter().take(MOST_ITEMS_LISTED) {
            let short: String = name.chars().take(LONGEST_NAME).collect();
            let text = if count == 1 { short } else { format!("{short} × {count}") };
            ui.add(
                Label::new(RichText::new(text).color(markers::item_colour(name, palette(ui))))
                    .extend(),
            );
        }
    });
    ui.add_space(SMALL_GAP);
    if let Some(&Hint::GoBack(steps)) = walk.hint() {
        let text = format!(
            "This can no longer be won. The last chance was {} ago.",
            counted(steps, "step")
        );
        ui.colored_label(ui.visuals().warn_fg_color, text);
        controls.wide_button(ui, ExploreCommand::LastChance);
    }
    if controls.state(ExploreCommand::KeepIntended).is_enabled {
        controls.wide_button(ui, ExploreCommand::KeepIntended);
    }
    for command in ExploreCommand::BUTTONS {
        controls.wide_button(ui, command);
    }
    if walk.has_won() && walk.level().targets > 0 {
        controls.wide_button(ui, ExploreCommand::CopyWalk);
    }
}

/// The level's goal and the controls, in words.
fn task(walk: &Walk, settings: &Settings) -> String {
    let level = walk.level();
    let task = match (level.gems > 0, level.targets > 0, level.has_an_exit()) {
        (false, false, _) => "Find an Exit",
        (true, false, _) => "Take every Gem, then find an Exit",
        (false, true, false) => "Push a Crate onto every Target",
        (false, true, true) => "Push a Crate onto every Target, then find an Exit",
        (true, true, false) => "Take every Gem, and fill every Target",
        (true, true, true) => "Take every Gem and fill every Target, then find an Exit",
    };
    let trail = if level.has_trail { ", without crossing your trail" } else { "" };
    let drag = if level.targets > 0 { " Drag a Crate to push it." } else { "" };
    let keys = key_sets::describe(settings, 0..2);
    format!("{task}{trail}. Walk with {keys}, or click a tile that you have seen.{drag}")
}
