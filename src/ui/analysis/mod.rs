//! The analysis board: its commands, and the board itself.

mod side_panel;

use egui::{Context, Event, Panel, Response, Ui, Vec2};

use super::canvas::{self, Canvas, banner, middle, trails};
use super::command::{AnalysisCommand, Scope, State, View, command_for};
use super::controls::Controls;
use super::tron::{PANEL_WIDTH, RoundArt, Scene};
use super::{key_sets, widgets};
use crate::model::{BotLevel, Direction, Seat};
use crate::play::Analysis;
use crate::rules::VisiblePosition;
use crate::storage::Settings;

/// The least distance in points from a rider's head to a step's label, for small tiles.
const LEAST_REACH: Vec2 = Vec2::new(30.0, 23.0);

pub struct AnalysisView {
    pub analysis: Analysis,
    pub came_from: View,
    title: String,
    art: RoundArt,
}

impl AnalysisView {
    pub fn new(title: String, analysis: Analysis, came_from: View) -> Self {
        Self { analysis, came_from, title, art: RoundArt::default() }
    }

    pub fn state(&self, command: AnalysisCommand) -> State {
        let (analysis, study) = (&self.analysis, self.analysis.study());
        State::enabled(match command {
            AnalysisCommand::NextExercise => {
                analysis.drill().is_some_and(|drill| drill.index + 1 < drill.exercises.len())
            }
            _ if analysis.is_asking() => false,
            AnalysisCommand::PlayTheBest | AnalysisCommand::HandOver => analysis.turn().is_some(),
            AnalysisCommand::StepBack | AnalysisCommand::ToStart => analysis.can_step_back(),
            AnalysisCommand::StepOn | AnalysisCommand::ToEnd => study.tick() < study.last_tick(),
            AnalysisCommand::Line { .. } => study.branches().count() > 1,
            AnalysisCommand::MainLine => study.bookmark().line > 0,
            AnalysisCommand::Rider(seat) => analysis.is_riding(seat),
        })
    }

    pub fn run(&mut self, command: AnalysisCommand) {
        let analysis = &mut self.analysis;
        let here = analysis.study().bookmark();
        let branches = Vec::from_iter(analysis.study().branches());
        match command {
            AnalysisCommand::PlayTheBest => analysis.play_the_best(),
            AnalysisCommand::StepBack => analysis.step_back(),
            AnalysisCommand::StepOn => analysis.seek(here.tick + 1),
            AnalysisCommand::ToStart => analysis.seek(0),
            AnalysisCommand::ToEnd => analysis.seek(usize::MAX),
            AnalysisCommand::Line { is_after } => {
                let step = if is_after { 1 } else { branches.len() - 1 };
                analysis.go_to(branches[(here.line + step) % branches.len()])
            }
            AnalysisCommand::MainLine => analysis.go_to(branches[0]),
            AnalysisCommand::Rider(seat) => analysis.give_turn_to(seat),
            AnalysisCommand::HandOver => {
                if let Some(seat) = analysis.turn() {
                    analysis.hand_over(seat, analysis.bot(seat).xor(Some(BotLevel::Champion)));
                }
            }
            AnalysisCommand::NextExercise => {
                if let Some(next) = analysis.next_exercise() {
                    *analysis = next;
                }
            }
        }
    }

    /// Returns whether `event` was a key for steering.
    pub fn take_key(&mut self, ctx: &Context, event: &Event, settings: &Settings) -> bool {
        let is_ours =
            command_for(event, Scope::Analysis).is_none() && !canvas::is_focus_elsewhere(ctx);
        let way = key_sets::step(settings, event).filter(|_| is_ours);
        way.map(|way| self.analysis.steer(way)).is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls, settings: &Settings) {
        widgets::side_panel(ui, Panel::right("analysis"), PANEL_WIDTH + 30.0, |ui| {
            side_panel::show(ui, controls, &self.title, &mut self.analysis, settings)
        });
        widgets::backdrop(ui, |ui| {
            let analysis = &mut self.analysis;
            let description = format!("Analysis board. {}", side_panel::status(analysis));
            let response = canvas::surface(ui, controls, &description);
            let scene = Scene { aims: analysis.chosen(), ..Scene::still(analysis.game()) };
            for pane in self.art.paint(ui, response.rect, &scene, settings) {
                paint(&pane, analysis);
                if response.clicked() && !controls.is_covered {
                    take_click(&pane, &response, analysis);
                    ui.ctx().request_repaint();
                }
            }
        });
    }
}

/// Where the label of a step stands.
fn label_place(canvas: &Canvas, head: Vec2, way: Direction) -> egui::Pos2 {
    let outwards = Vec2::new(way.offset().x as f32, way.offset().y as f32);
    canvas.point(head) + outwards * LEAST_REACH.max(Vec2::splat(canvas.tile))
}

/// Each step open to the rider whose turn it is: the seat, the head's place and the direction.
fn offers(analysis: &Analysis) -> impl Iterator<Item = (Seat, Vec2, Direction)> {
    let position = analysis.position();
    let rider = position.riding().filter(|&(seat, _)| analysis.turn() == Some(seat));
    rider.flat_map(move |(seat, head)| {
        let is_meant = move |&way: &Direction| VisiblePosition::on(position).is_meant(seat, way);
        Direction::ALL.into_iter().filter(is_meant).map(move |way| (seat, middle(head), way))
    })
}

fn paint(canvas: &Canvas, analysis: &Analysis) {
    let (position, thought) = (analysis.position(), analysis.thought());
    if let Some(thought) = thought {
        trails::paint_ghost(canvas, &thought.line, position.tick());
    }
    for (seat, head) in position.riding() {
        if let Some(way) = analysis.chosen()[seat.index()] {
            trails::paint_arrow(canvas, middle(head), way, canvas.palette.rider(seat).solid());
        }
    }
    for (seat, head, way) in offers(analysis) {
        let judgement = thought.map(|thought| &thought.judgement);
        let value = judgement.and_then(|it| it.values[seat.index()]).map(|it| it[way as usize]);
        let is_best = judgement.is_some_and(|it| it.best[seat.index()] == Some(way));
        let text = value.map_or(way.letter().into(), |value| format!("{:.0}%", 100.0 * value));
        let colour = if is_best { canvas.palette.exit } else { canvas.palette.rider(seat) };
        banner::paint_tag(canvas, label_place(canvas, head, way), &text, colour);
    }
}

/// A click on a rider gives that rider the turn, and a click on a step's label makes the step.
fn take_click(canvas: &Canvas, response: &Response, analysis: &mut Analysis) {
    let Some(point) = response.interact_pointer_pos().filter(|&it| canvas.rect.contains(it)) else {
        return;
    };
    let rider = analysis.position().riding().find(|&(_, head)| head == canvas.tile_at(point));
    let gaps = offers(analysis)
        .map(|(_, head, way)| (label_place(canvas, head, way).distance(point), way));
    let step = gaps
        .filter(|&(gap, _)| gap < LEAST_REACH.y.max(canvas.tile / 2.0))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    match (rider, step) {
        (Some((seat, _)), _) => analysis.give_turn_to(seat),
        (None, Some((_, way))) => analysis.steer(way),
        (None, None) => {}
    }
}
