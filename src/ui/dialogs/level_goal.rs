use egui::{Context, DragValue, Grid, Ui};

use super::frame::{Dialog, Flow, confirm, modal};
use crate::documents::{ChosenLevel, DocumentRequest, PackChange, PackEdit};
use crate::model::{BotLevel, Goal, Pace, Seat};
use crate::pack::PackLevel;
use crate::ui::{drop_down, widgets};

const FORM_HEIGHT: f32 = 220.0;

/// The dialog for the goal of a level in the open pack.
pub struct LevelGoal {
    index: usize,
    title: String,
    /// A goal of each kind, so that switching between kinds loses no settings.
    goals: [Goal; 3],
    chosen: usize,
}

impl LevelGoal {
    pub fn new(level: &ChosenLevel) -> Self {
        let PackLevel { goal, board } = level.level();
        let mut goals = [Goal::Explore, Goal::beat_on(board), Goal::Puzzle];
        let chosen = goals.iter().position(|kind| kind.name() == goal.name()).unwrap_or(0);
        goals[chosen] = goal.clone();
        Self {
            index: level.index(),
            title: format!("The goal of {}", level.summary().title),
            goals,
            chosen,
        }
    }
}

impl Dialog for LevelGoal {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, &self.title, 420.0, |ui| {
            let top = ui.cursor().top();
            ui.horizontal(|ui| {
                for (index, goal) in self.goals.iter().enumerate() {
                    ui.selectable_value(&mut self.chosen, index, goal.name());
                }
            });
            match &mut self.goals[self.chosen] {
                Goal::Explore => widgets::hint(
                    ui,
                    "Walk to an Exit, or fill the Targets. Par is the shortest walk.",
                ),
                Goal::Puzzle => widgets::hint(
                    ui,
                    "Win one classic round against Player 2, turn by turn. It must be small \
                     enough to prove.",
                ),
                Goal::Beat { rivals, first_to, speed } => {
                    widgets::hint(
                        ui,
                        "Win a match against bots, by the board's own rules or else the quick \
                         ones.",
                    );
                    match_form(ui, rivals, first_to, speed);
                }
            }
            // Pad the form to one height for all goals, so that no button moves under the pointer.
            ui.add_space((top + FORM_HEIGHT - ui.cursor().top()).max(0.0));
            let change = PackChange::SetGoal(self.index, self.goals[self.chosen].clone());
            confirm(ui, "Apply", true, || DocumentRequest::from(PackEdit::Change(change)).into())
        })
    }
}

pub fn match_form(ui: &mut Ui, rivals: &mut Vec<BotLevel>, first_to: &mut u32, speed: &mut u32) {
    Grid::new("match").num_columns(2).show(ui, |ui| {
        rival_rows(ui, rivals);
        for (name, value, range) in
            [("First to", first_to, 1..=20), ("Tiles a second", speed, Pace::SPEEDS)]
        {
            let label = ui.label(name);
            ui.add(DragValue::new(value).range(range).clamp_existing_to_range(false).speed(0.1))
                .labelled_by(label.id);
            ui.end_row();
        }
    });
}

fn rival_rows(ui: &mut Ui, rivals: &mut Vec<BotLevel>) {
    let mut seats =
        Vec::from_iter(rivals.iter().copied().map(Some).chain([None]).take(Seat::COUNT - 1));
    for (rival, number) in seats.iter_mut().zip(2..) {
        ui.label(format!("Rider {number}"));
        ui.horizontal(|ui| {
            for level in BotLevel::NAMED.map(Some).into_iter().chain((number > 2).then_some(None)) {
                let name = level.map_or("none", BotLevel::name);
                widgets::named(
                    ui.selectable_value(rival, level, name),
                    &format!("Rider {number}: {name}"),
                );
            }
            let ranks = BotLevel::ALL[BotLevel::NAMED.len()..].iter();
            let ranks = Vec::from_iter(ranks.map(|&rank| (Some(rank), rank.name())));
            let shown = ranks.iter().find(|(rank, _)| rank == rival).map_or("a rank", |it| it.1);
            drop_down::show(ui, &format!("Rank of rider {number}"), 70.0, shown, rival, &ranks);
        });
        ui.end_row();
    }
    *rivals = seats.into_iter().flatten().collect();
}
