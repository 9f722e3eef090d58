use egui::{Button, Context, Key, Modifiers};

use super::frame::{Dialog, Flow, is_entered, modal};
use crate::ui::command::Spec;
use crate::ui::widgets;

const ROWS: usize = 10;

/// Finds a command by words of its name.
pub struct CommandPalette {
    /// The commands that were enabled when the palette was opened.
    commands: Vec<&'static Spec>,
    query: String,
    chosen: usize,
}

impl CommandPalette {
    pub fn new(commands: Vec<&'static Spec>) -> Self {
        Self { commands, query: String::new(), chosen: 0 }
    }

    /// The commands whose label has every word of the query. Labels that begin with it come first.
    fn matches(&self) -> Vec<&'static Spec> {
        let query = self.query.trim().to_lowercase();
        let is_match = |spec: &&Spec| {
            query.split_whitespace().all(|word| spec.label.to_lowercase().contains(word))
        };
        let mut found: Vec<&Spec> = self.commands.iter().copied().filter(is_match).collect();
        found.sort_by_key(|spec| !spec.label.to_lowercase().starts_with(&query));
        found
    }
}

impl Dialog for CommandPalette {
    fn show(&mut self, ctx: &Context) -> Flow {
        let presses =
            |key| ctx.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        self.chosen = (self.chosen + presses(Key::ArrowDown)).saturating_sub(presses(Key::ArrowUp));
        modal(ctx, "Find a command", 440.0, |ui| {
            ui.set_min_height(370.0);
            if widgets::main_field(ui, &mut self.query, "Type to search").changed() {
                self.chosen = 0;
            }
            let found = self.matches();
            self.chosen = self.chosen.min(found.len().saturating_sub(1));
            let mut taken = found.get(self.chosen).filter(|_| is_entered(ui));
            ui.spacing_mut().item_spacing.y = 3.0;
            for (index, spec) in
                found.iter().enumerate().skip((self.chosen + 1).saturating_sub(ROWS)).take(ROWS)
            {
                let row = Button::selectable(index == self.chosen, spec.label)
                    .shortcut_text(spec.shortcut(ctx));
                if ui.add(row.min_size(widgets::full_width(ui, 28.0))).clicked() {
                    taken = Some(spec);
                }
            }
            match found.len() {
                0 => widgets::hint(ui, "No command that works here has those words. Try fewer."),
                1..=ROWS => {}
                all => widgets::hint(ui, format!("{all} in all. Type, or go on with the arrows.")),
            }
            taken.map_or(Flow::Stay, |spec| Flow::Submit(spec.command.into()))
        })
    }
}
