use egui::{Context, DragValue, Grid, Ui};

use super::frame::{Dialog, Flow, confirm, modal, text_rows};
use super::level_goal::match_form;
use crate::documents::DocumentRequest;
use crate::editor::{Operation, Tab, TabId};
use crate::limits::MAX_SIDE;
use crate::model::{Acting, BoardRules, Details, Extras, Goal, Preset};
use crate::palette::{DEFAULT_LOOK, LookId};
use crate::ui::drop_down;

/// The dialog for an open board's name, author, notes, look, rules and goal.
pub struct BoardDetails {
    tab: TabId,
    details: Details,
    name: String,
    author: String,
    notes: String,
    /// The goal that is set if the user chooses to beat bots at Tron.
    beat: Goal,
}

impl BoardDetails {
    pub fn new(tab: &Tab) -> Self {
        let details = tab.board().details.clone();
        let [name, author, notes] =
            [&details.name, &details.author, &details.notes].map(|text| text.to_string());
        Self { tab: tab.id, details, name, author, notes, beat: Goal::beat_on(tab.board()) }
    }

    fn form(&mut self, ui: &mut Ui) {
        text_rows(ui, "Board name", [&mut self.name, &mut self.author, &mut self.notes]);

        ui.label("Look");
        look(ui, &mut self.details);
        ui.end_row();

        let label = ui.label("Sight radius");
        let sight = DragValue::new(&mut self.details.sight)
            .range(0..=MAX_SIDE)
            .clamp_existing_to_range(false);
        ui.add(sight.speed(0.1))
            .labelled_by(label.id)
            .on_hover_text("How many tiles far one sees in Explore and under Fog");
        ui.end_row();

        ui.label("Items that act").on_hover_text("The others are names like any other");
        acting(ui, &mut self.details.acting);
        ui.end_row();

        ui.label("Tron rules");
        rules(ui, &mut self.details.rules);
        ui.end_row();

        ui.label("Goal");
        goal(ui, &mut self.details.goal, &self.beat);
        ui.end_row();
    }

    fn request(&self) -> DocumentRequest {
        let [name, author, notes] =
            [&self.name, &self.author, &self.notes].map(|text| text.as_str().into());
        let details = Details { name, author, notes, ..self.details.clone() };
        DocumentRequest::Edit(self.tab, Operation::Describe(details).into())
    }
}

impl Dialog for BoardDetails {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, "Board details", 440.0, |ui| {
            Grid::new("details").num_columns(2).spacing([12.0, 8.0]).show(ui, |ui| self.form(ui));
            if let Some(Goal::Beat { rivals, first_to, speed }) = &mut self.details.goal {
                match_form(ui, rivals, first_to, speed);
            }
            ui.checkbox(&mut self.details.wrap, "The edges wrap")
                .on_hover_text("A step over an edge comes in at the opposite one");
            ui.checkbox(&mut self.details.trail, "The Player leaves a trail")
                .on_hover_text("In Explore, no tile can be entered twice");
            confirm(ui, "Apply", true, || self.request().into())
        })
    }
}

fn look(ui: &mut Ui, details: &mut Details) {
    let shown = if details.look.is_empty() { DEFAULT_LOOK } else { &details.look }.to_owned();
    let mut chosen = &*shown;
    let options = Vec::from_iter(LookId::names().map(|name| (name, name)));
    drop_down::show(ui, "Look", 150.0, &shown, &mut chosen, &options);
    if chosen != shown {
        details.look = if chosen == DEFAULT_LOOK { "" } else { chosen }.into();
    }
}

fn acting(ui: &mut Ui, acting: &mut Acting) {
    let label = |acting| match acting {
        Acting::None => "none",
        Acting::Fixed => "those that stay put",
        Acting::Moving => "all",
    };
    let options = [Acting::None, Acting::Fixed, Acting::Moving].map(|it| (it, label(it)));
    drop_down::show(ui, "Items that act", 150.0, label(*acting), acting, &options);
}

fn goal(ui: &mut Ui, goal: &mut Option<Goal>, beat: &Goal) {
    let name = |goal: Option<&Goal>| match goal {
        None => "as it is drawn",
        Some(Goal::Explore) => "win a walk",
        Some(Goal::Beat { .. }) => "beat bots at Tron",
        Some(Goal::Puzzle) => "a Tron puzzle",
    };
    let choices = [None, Some(&Goal::Explore), Some(beat), Some(&Goal::Puzzle)];
    let shown = name(goal.as_ref());
    let options = choices.map(|choice| (name(choice), name(choice)));
    let mut chosen = shown;
    drop_down::show(ui, "Goal", 150.0, shown, &mut chosen, &options);
    if chosen != shown {
        *goal = choices.into_iter().flatten().find(|&goal| name(Some(goal)) == chosen).cloned();
    }
}

fn rules(ui: &mut Ui, rules: &mut Option<BoardRules>) {
    let name = |extras: Option<Extras>| {
        extras
            .map_or("the player's choice", |extras| extras.preset().map_or("custom", Preset::name))
    };
    let mut extras = rules.map(|rules| rules.extras);
    let race = rules.is_some_and(|rules| rules.race);
    let choices = [None].into_iter().chain(Preset::ALL.map(|preset| Some(preset.into())));
    let options = Vec::from_iter(choices.map(|choice| (choice, name(choice))));
    drop_down::show(ui, "Tron rules", 150.0, name(extras), &mut extras, &options);
    *rules = extras.map(|extras| BoardRules { extras, race });
    let Some(BoardRules { extras, race }) = rules else { return };
    ui.end_row();
    ui.label("With");
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(race, "Race").on_hover_text("The first to enter an Exit wins");
        ui.checkbox(&mut extras.walled_in, "Walled in");
        ui.checkbox(&mut extras.boost, "Boost");
        ui.checkbox(&mut extras.closing, "Closing walls");
        ui.checkbox(&mut extras.vanishing, "Vanishing trails");
    });
}
