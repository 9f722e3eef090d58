use egui::{Context, DragValue, Grid, Ui};

use super::frame::{Dialog, Flow, confirm, modal, text_rows};
use crate::documents::DocumentRequest;
use crate::editor::{Operation, Tab, TabId};
use crate::limits::MAX_SIDE;
use crate::model::{BoardRules, Details, Preset};
use crate::palette::{DEFAULT_LOOK, LookId};
use crate::ui::drop_down;

/// All that an open board says of itself.
pub struct BoardDetails {
    tab: TabId,
    details: Details,
    name: String,
    author: String,
    notes: String,
}

impl BoardDetails {
    pub fn new(tab: &Tab) -> Self {
        let details = tab.board().details.clone();
        let [name, author, notes] =
            [&details.name, &details.author, &details.notes].map(|text| text.to_string());
        Self { tab: tab.id, details, name, author, notes }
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

        ui.label("Tron rules");
        ui.horizontal(|ui| rules(ui, &mut self.details.rules));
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
            ui.checkbox(&mut self.details.wrap, "The edges wrap")
                .on_hover_text("A step over an edge comes in at the opposite one");
            ui.checkbox(&mut self.details.live_items, "Items act")
                .on_hover_text("Otherwise keys, doors, Gems and the rest are names like any other");
            confirm(ui, "Apply", true, || self.request().into())
        })
    }
}

fn look(ui: &mut Ui, details: &mut Details) {
    let shown = if details.look.is_empty() { DEFAULT_LOOK } else { &details.look }.to_owned();
    let (mut chosen, options) = (&*shown, Vec::from_iter(LookId::names().map(|name| (name, name))));
    drop_down::show(ui, "Look", 150.0, &shown, &mut chosen, &options);
    if chosen != shown {
        details.look = if chosen == DEFAULT_LOOK { "" } else { chosen }.into();
    }
}

fn rules(ui: &mut Ui, rules: &mut Option<BoardRules>) {
    let name = |preset: Option<Preset>| preset.map_or("the player's choice", Preset::name);
    let (mut preset, race) =
        (rules.map(|rules| rules.preset), rules.is_some_and(|rules| rules.race));
    let choices = [None].into_iter().chain(Preset::ALL.map(Some));
    let options = Vec::from_iter(choices.map(|choice| (choice, name(choice))));
    drop_down::show(ui, "Tron rules", 150.0, name(preset), &mut preset, &options);
    *rules = preset.map(|preset| BoardRules { preset, race });
    if let Some(rules) = rules {
        ui.checkbox(&mut rules.race, "Race").on_hover_text("The first to enter an Exit wins");
    }
}
