use std::mem::discriminant;

use egui::{Context, DragValue, Sense, Slider, Ui};
use egui_phosphor::regular as icons;

use super::frame::{Dialog, Flow, confirm, modal, preview_size};
use crate::dice::Dice;
use crate::documents::DocumentRequest;
use crate::editor::{Document, Origin};
use crate::generate::{DEFAULT_DENSITY, Kind, MAX_DENSITY, MAX_KEYS, Recipe};
use crate::job::{BackgroundCache, Jobs};
use crate::model::{Board, Grid, Size};
use crate::ui::canvas::{BoardArt, Canvas, DrawOptions};
use crate::ui::widgets;

const KINDS: [(&str, Option<Kind>); 5] = [
    ("Blank", None),
    ("Maze", Some(Kind::Maze { loops: 0 })),
    ("Cave", Some(Kind::Cave)),
    ("Arena", Some(Kind::Arena { four_riders: false, density: DEFAULT_DENSITY })),
    ("Dungeon", Some(Kind::Dungeon { keys: MAX_KEYS })),
];

pub struct NewBoard {
    name: String,
    /// `None` for a blank board.
    kind: Option<Kind>,
    size: Size,
    seed: u64,
    hidden: bool,
    preview: BackgroundCache<Recipe, Board>,
    art: BoardArt,
}

impl NewBoard {
    pub fn new(jobs: &Jobs) -> Self {
        Self {
            name: String::new(),
            kind: None,
            size: Size::clamped(25, 25),
            seed: Dice::fresh_seed(),
            hidden: false,
            preview: BackgroundCache::new(jobs, "Generating the board"),
            art: BoardArt::default(),
        }
    }

    fn recipe(&self) -> Option<Recipe> {
        Some(Recipe { kind: self.kind?, size: self.size, seed: self.seed, hidden: self.hidden })
    }

    fn form(&mut self, ui: &mut Ui) {
        widgets::main_field(ui, &mut self.name, "Board name");
        ui.horizontal_wrapped(|ui| {
            for (label, kind) in KINDS {
                let is_chosen =
                    kind.as_ref().map(discriminant) == self.kind.as_ref().map(discriminant);
                if ui.selectable_label(is_chosen, label).clicked() && !is_chosen {
                    self.kind = kind;
                }
            }
        });
        widgets::size_fields(ui, &mut self.size);
        match &mut self.kind {
            None => {
                return widgets::hint(
                    ui,
                    "An empty floor to draw on. Each side is 1 to 4096 tiles.",
                );
            }
            Some(Kind::Maze { loops }) => {
                ui.add(Slider::new(loops, 0..=100).suffix("%").text("Loops"));
            }
            Some(Kind::Cave) => {}
            Some(Kind::Dungeon { keys }) => {
                ui.add(Slider::new(keys, 1..=MAX_KEYS).text("Keys"));
            }
            Some(Kind::Arena { four_riders, density }) => {
                ui.add(Slider::new(density, 0..=MAX_DENSITY).suffix("%").text("Density"));
                ui.checkbox(four_riders, "Four riders");
            }
        }
        ui.checkbox(&mut self.hidden, "Hide the tiles");
        ui.horizontal(|ui| {
            let label = ui.label("Seed");
            ui.add(DragValue::new(&mut self.seed).range(0..=u32::MAX)).labelled_by(label.id);
            if ui.button(format!("{}  Another", icons::DICE_FIVE)).clicked() {
                self.seed = Dice::fresh_seed();
            }
        });
    }

    /// Returns whether the board can be made, as far as is known.
    fn preview(&mut self, ui: &mut Ui) -> bool {
        if let Some(recipe) = self.recipe() {
            self.preview.cancel_unless_on(&recipe);
            self.preview.update(&recipe, Recipe::generate);
        }
        let blank = Ok(Board::new(Grid::empty(self.size)));
        let board = self.recipe().and_then(|recipe| {
            self.preview.current(&recipe).or(self.preview.latest().filter(|last| last.is_ok()))
        });
        let size = preview_size(ui);
        match board.unwrap_or(&blank) {
            Ok(board) => {
                let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
                let canvas = Canvas::fitted(ui, rect, board.grid.size());
                self.art.paint(&canvas, &board.grid, DrawOptions::editing(&board.details));
                if self.recipe().is_some_and(|recipe| self.preview.current(&recipe).is_none())
                    && self.size.is_large()
                {
                    ui.painter().rect_filled(rect, 0, canvas.palette.panel.faded(0.7));
                    egui::Spinner::new().paint_at(
                        ui,
                        egui::Rect::from_center_size(rect.center(), [32.0; 2].into()),
                    );
                }
                true
            }
            Err(error) => {
                ui.add_sized(
                    size,
                    egui::Label::new(
                        egui::RichText::new(error.to_string()).color(ui.visuals().error_fg_color),
                    ),
                );
                false
            }
        }
    }

    fn create(&self) -> DocumentRequest {
        let name = self.name.trim().to_owned();
        match self.recipe() {
            Some(recipe) => DocumentRequest::Generate { recipe, name },
            None => {
                let mut board = Board::new(Grid::empty(self.size));
                board.set_name(&name);
                DocumentRequest::Add(Box::new(Document::new(board, Origin::Nowhere)))
            }
        }
    }
}

impl Dialog for NewBoard {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, "A new board", 640.0, |ui| {
            let is_possible = ui.columns_const(|[form, preview]| {
                form.vertical(|ui| self.form(ui));
                self.preview(preview)
            });
            confirm(ui, "Create", is_possible, || self.create().into())
        })
    }
}
