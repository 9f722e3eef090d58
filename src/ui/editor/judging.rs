//! The board's difficulty, solution, idle parts and harder edits, with previews on the canvas.

use std::sync::Arc;

use egui::{Button, CollapsingHeader, ProgressBar, RichText, Slider, Ui};
use egui_phosphor::regular as icons;

use super::checks::Checks;
use crate::analysis::{IdlePart, Report, Suggestion, idle_parts};
use crate::editor::{HarderSearch, Operation, Tab};
use crate::job::{BackgroundCache, Jobs};
use crate::model::{Area, Board, Grid, Pos, Seat, WalkLevel, WalkState, counted};
use crate::ui::canvas::{Canvas, DrawOptions, banner};
use crate::ui::command::EditorCommand;
use crate::ui::controls::Controls;
use crate::ui::type_scale::SMALL;
use crate::ui::widgets;

const MOST_IDLE_LISTED: usize = 8;

pub struct Judging {
    jobs: Jobs,
    /// The board that the other fields describe. They are reset when it changes.
    board: Option<Board>,
    idle: BackgroundCache<Board, Vec<IdlePart>>,
    harder: Option<HarderSearch>,
    /// How many steps of the solution the user has stepped through. `stepped` is the state then.
    step: usize,
    stepped: Option<(WalkLevel, WalkState)>,
    /// The suggestion that is pointed at.
    previewed: Option<Suggestion>,
    /// The tiles of the idle part that was clicked.
    lit: Vec<Pos>,
}

impl Judging {
    pub fn new(jobs: &Jobs) -> Self {
        let idle = BackgroundCache::new(jobs, "Looking for idle parts");
        Self {
            jobs: jobs.clone(),
            board: None,
            idle,
            harder: None,
            step: 0,
            stepped: None,
            previewed: None,
            lit: Vec::new(),
        }
    }

    pub fn make_harder(&mut self, tab: &Tab) {
        let within = tab.selection().unwrap_or(tab.grid().size().area());
        self.harder = Some(HarderSearch::start(tab.board().clone(), within, &self.jobs));
    }

    pub fn update(&mut self, tab: &Tab, checks: &Checks) {
        let board = tab.shown();
        if self.board.as_ref() != Some(&board) {
            *self = Self { board: Some(board.clone()), ..Self::new(&self.jobs) };
        }
        self.previewed = None;
        if let Some(search) = &mut self.harder {
            search.update();
        }
        if let Some(report) = checks.current_report().map(Arc::clone) {
            self.idle.update(&board, move |board| Ok(idle_parts(board, &report)));
        }
    }

    /// Returns the place of a finding that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &mut Controls,
        tab: &Tab,
        report: &Report,
    ) -> Option<Pos> {
        let difficulty = report.difficulty.as_ref()?;
        let idle = self.idle.latest().and_then(|parts| parts.as_ref().ok()).map_or(0, Vec::len);
        let idle = if idle > 0 { format!(", {idle} idle") } else { String::new() };
        // A maze or an arena keeps its short panel.
        let is_a_puzzle = tab.board().may_move();
        let header =
            CollapsingHeader::new(format!("Difficulty {:.1} of 10{idle}", difficulty.rating()))
                .id_salt(("judging", is_a_puzzle))
                .default_open(is_a_puzzle)
                .open(self.harder.as_ref().and_then(HarderSearch::fraction).map(|_| true));
        let findings = |ui: &mut Ui| {
            widgets::hint(ui, format!("Because {}.", difficulty.reason));
            self.stepper(ui, tab.board(), report);
            let clicked = self.idle_rows(ui);
            self.suggestions(ui, controls, tab, difficulty.rating());
            clicked
        };
        header.show_unindented(ui, findings).body_returned.flatten()
    }

    fn stepper(&mut self, ui: &mut Ui, board: &Board, report: &Report) {
        let (Some(win), Some(start)) = (&report.solution.steps, board.grid.start(Seat::FIRST))
        else {
            return;
        };
        let before = self.step;
        widgets::hint(ui, "Step through the solution:");
        ui.horizontal(|ui| {
            for (icon, name, by) in
                [(icons::CARET_LEFT, "One step back", -1), (icons::CARET_RIGHT, "One step on", 1)]
            {
                if widgets::named(ui.button(icon), name).on_hover_text(name).clicked() {
                    self.step = self.step.saturating_add_signed(by).min(win.len());
                }
            }
            ui.spacing_mut().slider_width = 120.0;
            widgets::named(
                ui.add(Slider::new(&mut self.step, 0..=win.len()).show_value(false)),
                "Step of the solution",
            );
        });
        if self.step != before {
            let level = WalkLevel::new(board, start);
            let state =
                level.follow(&level.opening(), win).take(self.step).last().map(|step| step.state);
            self.stepped = state.map(|state| (level, state));
        }
    }

    fn idle_rows(&mut self, ui: &mut Ui) -> Option<Pos> {
        let parts = self.idle.latest()?.as_ref().ok()?;
        if !parts.is_empty() {
            widgets::hint(ui, "Idle, since the solution is the same without it:");
        }
        let mut clicked = None;
        for IdlePart { name, tiles } in parts.iter().take(MOST_IDLE_LISTED) {
            let text = format!("{name} could go");
            let row = ui.add(
                Button::new(RichText::new(format!("{}  {text}", icons::MOON)).size(SMALL))
                    .frame(false)
                    .wrap(),
            );
            if widgets::named(row, &text).clicked() {
                self.lit = tiles.clone();
                clicked = tiles.first().copied();
            }
        }
        if let more @ 1.. = parts.len().saturating_sub(MOST_IDLE_LISTED) {
            widgets::hint(ui, format!("And {more} more."));
        }
        clicked
    }

    fn suggestions(&mut self, ui: &mut Ui, controls: &mut Controls, tab: &Tab, now: f64) {
        if controls.state(EditorCommand::MakeHarder).is_enabled {
            controls.wide_button(ui, EditorCommand::MakeHarder);
        }
        let Some(search) = &self.harder else { return };
        if search.is_confined {
            widgets::hint(ui, "Inside the selection:");
        }
        for suggestion in &search.offered {
            let text = format!(
                "{}\nFrom {now:.1} to {:.1}, in {}",
                suggestion.name,
                suggestion.difficulty.rating(),
                counted(suggestion.steps, "step")
            );
            let button = ui.add(
                Button::new(RichText::new(text).size(SMALL))
                    .wrap()
                    .min_size(widgets::full_width(ui, 22.0)),
            );
            if button.hovered() || button.has_focus() {
                self.previewed = Some(suggestion.clone());
            }
            if button.clicked() {
                controls.edit(tab.id, Operation::Take(Box::new(suggestion.clone())));
            }
        }
        match (search.fraction(), &search.failure) {
            (Some(fraction), _) => {
                widgets::named(
                    ui.add(ProgressBar::new(fraction).desired_height(4.0)),
                    "Trying edits",
                );
                ui.ctx().request_repaint_after_secs(0.1);
            }
            (None, Some(failure)) => widgets::hint(ui, failure),
            (None, None) if search.offered.is_empty() => {
                widgets::hint(ui, "No small edit makes it harder.")
            }
            (None, None) => widgets::hint(ui, "Point at an edit to see it, and click to take it."),
        }
    }

    /// The grid to draw while a suggestion is pointed at or the solution is stepped through.
    pub fn in_place_of_the_board(&self, options: DrawOptions) -> Option<(Grid, DrawOptions)> {
        let stepped = |(level, state): &(WalkLevel, WalkState)| {
            (
                level.tiles_in(state),
                DrawOptions { open_doors: level.open_doors(state), gates: state.gates, ..options },
            )
        };
        self.previewed
            .as_ref()
            .map(|suggestion| (suggestion.grid.clone(), options))
            .or_else(|| self.stepped.as_ref().map(stepped))
    }

    /// While stepping, no tool works, since it would draw on tiles that are not shown.
    pub fn is_stepping(&self) -> bool {
        self.stepped.is_some()
    }

    pub fn stop_stepping(&mut self) {
        self.step = 0;
        self.stepped = None;
    }

    pub fn paint(&self, canvas: &Canvas) {
        if self.is_stepping() {
            let text = format!("Step {} of the solution. Click the board to edit again", self.step);
            banner::paint_tag(canvas, canvas.rect.center_top(), &text, canvas.palette.exit);
        }
        for &pos in self.previewed.as_ref().map_or(&self.lit, |suggestion| &suggestion.tiles) {
            canvas.outline(Area::between(pos, pos), 2.5, canvas.palette.warning.solid());
        }
    }
}
