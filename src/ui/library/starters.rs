//! The three ways to begin.

use egui::{Align, Button, Layout, Response, RichText, Ui, UiBuilder, vec2};

use crate::play::Continuation;
use crate::storage::Progress;
use crate::ui::command::{AppCommand, Command};
use crate::ui::controls::Controls;
use crate::ui::theme::palette;
use crate::ui::type_scale::{GAP, HEADING, TITLE, display};
use crate::ui::{widgets, wordmark};

const HEIGHT: f32 = 56.0;
const ROOM_FOR_THE_NAME: f32 = 800.0;

/// Returns the button for a quick match.
pub fn show(
    ui: &mut Ui,
    controls: &mut Controls,
    next: Option<Continuation>,
    progress: &Progress,
) -> Response {
    let next = match next {
        Some(Continuation::Resume(play)) => play.describe(),
        Some(Continuation::Level { pack, is_begun: false, .. }) => {
            format!("Begin with {}", pack.title)
        }
        Some(Continuation::Level { pack, level, .. }) => format!("{}: {}", pack.title, level.title),
        None => "Every level is solved".into(),
    };
    let tallies = progress.tallies().map(|(level, tally)| {
        format!("{} {} of {}", level.name(), tally.won, tally.won.saturating_add(tally.lost))
    });
    let record = match Vec::from_iter(tallies).join("  ·  ") {
        none if none.is_empty() => "Against friends or the computer".into(),
        record => format!("Matches won: {record}"),
    };
    ui.spacing_mut().item_spacing.x = GAP;
    let tiles = |[first, second, third]: &mut [Ui; 3]| {
        tile(first, controls, AppCommand::Continue, &next);
        let quick_match = tile(second, controls, AppCommand::QuickMatch, &record);
        tile(third, controls, AppCommand::New, "Draw your own, or generate one");
        quick_match
    };
    let row = |ui: &mut Ui| {
        if ui.available_width() > ROOM_FOR_THE_NAME {
            wordmark::show(ui, TITLE);
        }
        ui.vertical(|ui| ui.columns_const(tiles)).inner
    };
    ui.horizontal_top(row).inner
}

fn tile(ui: &mut Ui, controls: &mut Controls, command: AppCommand, note: &str) -> Response {
    let (palette, spec) = (palette(ui), Command::App(command).spec());
    let is_loud = command == AppCommand::Continue && controls.state(command).is_enabled;
    let button = if is_loud { widgets::primary(ui, "") } else { Button::new("") };
    let response = controls.explained(
        ui,
        spec.command,
        button.min_size(widgets::full_width(ui, HEIGHT)).corner_radius(10),
        note,
    );
    let [strong, faint] =
        if is_loud { [palette.on_accent; 2] } else { [palette.text, palette.faint_text] };
    let inside = UiBuilder::new().max_rect(response.rect.shrink2(vec2(14.0, 8.0)));
    let ui = &mut ui.new_child(inside.layout(Layout::top_down(Align::Min)));
    ui.spacing_mut().item_spacing.y = 2.0;
    widgets::clipped(
        ui,
        display(format!("{}  {}", spec.icon, spec.name()), HEADING).color(strong.solid()),
    );
    widgets::clipped(ui, RichText::new(note).small().color(faint.solid()));
    response
}
