//! Beside the analysis board: the puzzle, the riders with the values of their steps, and the lines.

use egui::{RichText, Ui};

use crate::model::{BotLevel, Direction, Seat};
use crate::play::{Analysis, AnalysisAction, DEEPEST, Drill, explain_mark};
use crate::rules::{VisiblePosition, ending};
use crate::storage::Settings;
use crate::ui::command::AppCommand;
use crate::ui::controls::Controls;
use crate::ui::request::Request;
use crate::ui::theme::palette;
use crate::ui::tron::{advice_label, seat_badge};
use crate::ui::type_scale::SMALL_GAP;
use crate::ui::{drop_down, key_sets, widgets};

pub fn status(analysis: &Analysis) -> String {
    let (game, tick) = (analysis.game(), analysis.study().tick());
    match analysis.turn() {
        Some(seat) => format!("Tick {}: {} to move", tick + 1, game.title(seat)),
        None => ending(game).unwrap_or_default(),
    }
}

pub fn show(
    ui: &mut Ui,
    controls: &mut Controls,
    title: &str,
    analysis: &Analysis,
    settings: &Settings,
) {
    widgets::one_line(ui, RichText::new(title).heading());
    ui.label(status(analysis));
    if let Some(drill) = analysis.drill() {
        exercise(ui, drill);
        controls.wide_button(ui, AnalysisAction::NextExercise);
    }
    let keys = key_sets::describe(settings, 0..2);
    widgets::hint(ui, format!("Move with {keys}, or click a step. Nothing here changes a result."));
    if !analysis.is_asking() {
        for seat in analysis.game().seats() {
            rider(ui, controls, analysis, seat);
        }
        let depth = analysis.thought().map(|thought| thought.depth);
        let is_thinking = analysis.turn().is_some() && depth != Some(DEEPEST);
        widgets::hint(ui, if is_thinking { "Thinking…" } else { "The dots are the best line." });
        ui.horizontal(|ui| {
            use AnalysisAction::{StepBack, StepOn, ToEnd, ToStart};
            for command in [ToStart, StepBack, StepOn, ToEnd] {
                controls.icon_button(ui, command);
            }
            ui.label(format!("{} of {}", analysis.study().tick(), analysis.study().last_tick()));
        });
        controls.wide_button(ui, AnalysisAction::PlayTheBest);
    }
    controls.wide_button(ui, AppCommand::LeaveAnalysis);
    if analysis.study().branches().count() > 1 {
        lines(ui, controls, analysis);
    }
}

fn exercise(ui: &mut Ui, drill: &Drill) {
    let (game, mark) = (&drill.exercise().game, &drill.exercise().mark);
    widgets::section(ui, &format!("Puzzle {} of {}", drill.index + 1, drill.exercises.len()));
    match &drill.verdict {
        None => {
            let who = game.title(mark.seat);
            ui.label(format!(
                "Here {who} went wrong in round {}. Find the best move.",
                game.round_number
            ));
        }
        Some(advice) => {
            advice_label(ui, advice);
            ui.label(format!("In the match: {}", explain_mark(game, mark)));
            let is_last = drill.index + 1 == drill.exercises.len();
            widgets::hint(
                ui,
                if is_last {
                    "Backspace tries again. This was the last."
                } else {
                    "Backspace tries again."
                },
            );
        }
    }
}

fn rider(ui: &mut Ui, controls: &mut Controls, analysis: &Analysis, seat: Seat) {
    let colour = palette(ui).rider(seat);
    let has_turn = analysis.turn() == Some(seat);
    let card = widgets::card(ui).inner_margin(egui::Margin::symmetric(8, 4));
    card.fill(colour.faded(if has_turn { 0.16 } else { 0.0 })).show(ui, |ui| {
        let title = analysis.game().title(seat);
        let mut bot = analysis.bot(seat);
        let who = |ui: &mut Ui| {
            seat_badge(ui, seat);
            widgets::one_line(ui, &title);
        };
        let driver = |ui: &mut Ui| {
            let name = |bot: Option<BotLevel>| bot.map_or("you", BotLevel::name);
            let options = [None].into_iter().chain(BotLevel::ALL.map(Some));
            let options = Vec::from_iter(options.map(|bot| (bot, name(bot))));
            drop_down::show(
                ui,
                &format!("Who moves rider {seat}"),
                84.0,
                name(bot),
                &mut bot,
                &options,
            );
        };
        egui::Sides::new().shrink_left().truncate().show(ui, who, driver);
        ui.label(RichText::new(values(analysis, seat)).small());
        if bot != analysis.bot(seat) {
            controls.request(Request::Analyse(AnalysisAction::SetBot(seat, bot)));
        }
    });
}

/// The value of each step that `seat` can make, as one line of text with the best first.
fn values(analysis: &Analysis, seat: Seat) -> String {
    let known = analysis.thought().and_then(|thought| thought.judgement.values[seat.index()]);
    let Some(values) = known else {
        return if analysis.position().crash(seat).is_some() { "crashed" } else { " " }.into();
    };
    let is_meant = |&way: &Direction| VisiblePosition::on(analysis.position()).is_meant(seat, way);
    let mut ways = Vec::from_iter(Direction::ALL.into_iter().filter(is_meant));
    ways.sort_by(|&a, &b| values[b as usize].total_cmp(&values[a as usize]));
    let value = |way: Direction| format!("{} {:.0}%", way.letter(), 100.0 * values[way as usize]);
    Vec::from_iter(ways.into_iter().map(value)).join("  ·  ")
}

fn lines(ui: &mut Ui, controls: &mut Controls, analysis: &Analysis) {
    ui.add_space(SMALL_GAP);
    widgets::section(ui, "Lines");
    let current = analysis.study().bookmark().line;
    for branch in analysis.study().branches() {
        let label = match branch.line {
            0 => "The main line".into(),
            number => format!("Line {number}, from tick {}", branch.tick),
        };
        if ui.selectable_label(branch.line == current, label).clicked() {
            controls.request(Request::Analyse(AnalysisAction::GoTo(branch)));
        }
    }
}
