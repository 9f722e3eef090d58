//! The three large buttons at the top of the library: continue, a quick match and a new board.

use egui::{
    Align, Button, FocusDirection, Key, Layout, Modifiers, Response, RichText, Ui, UiBuilder, vec2,
};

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
    let is_first_time = matches!(next, Some(Continuation::Level { is_begun: false, .. }));
    let first_command = if is_first_time { AppCommand::Begin } else { AppCommand::Continue };
    let next = match next {
        Some(Continuation::Resume(play)) => play.describe(),
        Some(Continuation::Cup(cup)) => cup.describe_next().unwrap_or_default(),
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
        let tiles = [
            tile(first, controls, first_command, &next),
            tile(second, controls, AppCommand::QuickMatch, &record),
            tile(third, controls, AppCommand::New, "Draw your own, or generate one"),
        ];
        pass_the_focus(first, &tiles);
        tiles[1].clone()
    };
    let row = |ui: &mut Ui| {
        if ui.available_width() > ROOM_FOR_THE_NAME {
            wordmark::show(ui, TITLE);
        }
        ui.vertical(|ui| ui.columns_const(tiles)).inner
    };
    ui.horizontal_top(row).inner
}

/// Left and Right move the focus between `tiles`. egui would choose a nearer control below them.
fn pass_the_focus(ui: &Ui, tiles: &[Response]) {
    for [left, right] in tiles.array_windows() {
        for (from, key, to) in [(left, Key::ArrowRight, right), (right, Key::ArrowLeft, left)] {
            if from.has_focus()
                && to.enabled()
                && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
            {
                ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                to.request_focus();
            }
        }
    }
}

fn tile(ui: &mut Ui, controls: &mut Controls, command: AppCommand, note: &str) -> Response {
    let palette = palette(ui);
    let spec = Command::App(command).spec();
    let is_loud = matches!(command, AppCommand::Begin | AppCommand::Continue)
        && controls.state(command).is_enabled;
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
