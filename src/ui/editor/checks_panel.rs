//! What the checks and the fairness test have found, in words.

use egui::{Button, ProgressBar, RichText, Ui};
use egui_phosphor::regular as icons;

use super::checks::{Findings, LONGEST_LINE};
use super::tab_view::TabView;
use crate::analysis::{Problem, Severity};
use crate::editor::Tab;
use crate::model::{Pos, Seat, TileFlags, counted};
use crate::play::{FairnessTest, Verdict};
use crate::ui::command::{Command, EditorCommand, Switch};
use crate::ui::controls::Controls;
use crate::ui::theme::palette;
use crate::ui::type_scale::SMALL;
use crate::ui::widgets;

/// Returns the place of a problem that was clicked.
pub fn show(ui: &mut Ui, controls: &mut Controls, tab: &Tab, view: &mut TabView) -> Option<Pos> {
    let TabView { checks, judging, .. } = view;
    let is_slow = !checks.is_current() && tab.grid().size().is_large();
    widgets::section(ui, if is_slow { "Checks (catching up)" } else { "Checks" });
    if let Some(fraction) = checks.progress(ui.input(|input| input.time)) {
        widgets::named(
            ui.add(ProgressBar::new(fraction).desired_height(4.0)),
            "Checking the board",
        );
    }
    let clicked = checks.findings().and_then(|findings| {
        figures(ui, controls, tab, findings);
        if findings.problems.is_empty() {
            ui.colored_label(
                palette(ui).exit.solid(),
                format!("{}  No problems", icons::CHECK_CIRCLE),
            );
        }
        findings.problems.iter().filter_map(|problem| problem_row(ui, problem)).last()
    });
    if let steps @ 1.. = tab.board().details.intended.len() {
        let state = match checks.findings().map(|findings| findings.has_lost_its_intention) {
            Some(true) if steps <= LONGEST_LINE => "is drawn in orange",
            Some(true) => "is too long to draw",
            Some(false) if checks.is_current() => "wins, with no shortcut",
            _ => "is not checked yet",
        };
        widgets::hint(ui, format!("The intended walk of {} {state}.", counted(steps, "step")));
        controls.wide_button(ui, EditorCommand::ForgetIntended);
    }
    let report = checks.findings().and_then(|findings| findings.report.as_ref());
    let clicked = report.and_then(|report| judging.show(ui, controls, tab, report)).or(clicked);
    if controls.state(EditorCommand::SwitchItemsOn).is_enabled {
        controls.wide_button(ui, EditorCommand::SwitchItemsOn);
    }
    if let Some(failure) = checks.failure() {
        ui.colored_label(ui.visuals().error_fg_color, failure.to_string());
    }
    let is_running = checks.fairness.as_ref().is_some_and(|test| fairness(ui, test));
    if !is_running {
        controls.wide_button(ui, EditorCommand::TestFairness);
    } else if ui.add(Button::new("Stop the test").min_size(widgets::full_width(ui, 28.0))).clicked()
    {
        checks.fairness = None;
    }
    clicked
}

/// Each figure stands beside the switch for its overlay.
fn figures(ui: &mut Ui, controls: &mut Controls, tab: &Tab, findings: &Findings) {
    let mut row = |switch, text: String| {
        ui.horizontal(|ui| {
            let command = Command::from(EditorCommand::Switch(switch));
            controls.toggle(ui, command, command.spec().icon);
            ui.add(egui::Label::new(text).wrap());
        });
    };
    match findings.steps {
        Some(steps) => {
            let bound = if findings.is_exact { "" } else { "At most " };
            let end = if tab.grid().has_any(TileFlags::EXIT) { "the Exit" } else { "win" };
            row(Switch::Path, format!("{bound}{} to {end}", counted(steps, "step")))
        }
        None if !findings.is_exact => row(Switch::Path, "No way found".into()),
        None if tab.board().has_a_finish() => row(Switch::Path, "No way to win".into()),
        None => {}
    }
    if let Some(ratio) = &findings.territory {
        row(
            Switch::Territory,
            format!("Territory {ratio}{}", if findings.starts_meet { "" } else { ", apart" }),
        );
    }
    if findings.unreachable_tiles > 0 {
        row(
            Switch::Unreachable,
            format!("{} cut off", counted(findings.unreachable_tiles, "tile")),
        );
    }
}

fn problem_row(ui: &mut Ui, problem: &Problem) -> Option<Pos> {
    let (symbol, colour) = match problem.severity {
        Severity::Error => (icons::X_CIRCLE, ui.visuals().error_fg_color),
        Severity::Warning => (icons::WARNING, ui.visuals().warn_fg_color),
    };
    let text = RichText::new(format!("{symbol}  {}", problem.message)).size(SMALL).color(colour);
    let Some(place) = problem.place else {
        ui.label(text);
        return None;
    };
    let row = widgets::named(ui.add(Button::new(text).frame(false).wrap()), &problem.message);
    row.on_hover_cursor(egui::CursorIcon::PointingHand)
        .on_hover_text(format!("Show {place}"))
        .clicked()
        .then_some(place)
}

/// Returns whether the test is still running.
fn fairness(ui: &mut Ui, test: &FairnessTest) -> bool {
    if let Some(failure) = &test.failure {
        ui.colored_label(ui.visuals().error_fg_color, failure);
        return false;
    }
    let played = test.played();
    for (&wins, seat) in test.wins.iter().zip(Seat::ALL) {
        let share = wins as f32 / played.max(1) as f32;
        let bar = ProgressBar::new(share)
            .fill(palette(ui).panel.mix(palette(ui).rider(seat), 0.45).solid());
        let text = RichText::new(format!("Start {seat} wins {:.0}%", 100.0 * share))
            .color(palette(ui).text.solid());
        ui.add(bar.text(text).corner_radius(4).desired_height(20.0));
    }
    widgets::hint(
        ui,
        format!("{played} of {} games between bots, {} drawn", FairnessTest::GAMES, test.draws),
    );
    if test.board.grid.seats() < 2 {
        widgets::hint(ui, "The board lacks a start for Tron, so one was placed for the test.");
    }
    if let Some(verdict) = test.verdict() {
        verdict_row(ui, verdict);
    }
    played < FairnessTest::GAMES
}

fn verdict_row(ui: &mut Ui, verdict: Verdict) {
    let (symbol, colour) = match verdict {
        Verdict::Fair => (icons::CHECK_CIRCLE, palette(ui).exit.solid()),
        _ => (icons::WARNING, ui.visuals().warn_fg_color),
    };
    let text = match verdict {
        Verdict::Fair => "Looks fair: chance explains these differences".into(),
        Verdict::Unfair { best, worst } => {
            format!("Unfair: start {best} does better than start {worst}, beyond chance")
        }
        Verdict::TooManyDraws => "Too many draws to tell".into(),
    };
    ui.colored_label(colour, format!("{symbol}  {text}"));
}
