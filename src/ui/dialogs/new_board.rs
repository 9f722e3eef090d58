use egui::{Context, DragValue, Sense, Slider, Ui};
use egui_phosphor::regular as icons;

use super::frame::{Dialog, Flow, confirm, modal, preview_size};
use crate::dice::Dice;
use crate::documents::DocumentRequest;
use crate::editor::{Document, Origin};
use crate::error::Result;
use crate::generate::{BoardKind, DEFAULT_DENSITY, MAX_DENSITY, MAX_KEYS, Recipe};
use crate::job::{BackgroundCache, Jobs};
use crate::model::{Board, Grid, Size};
use crate::puzzles::{HARDEST, PuzzleKind, PuzzleRecipe};
use crate::ui::canvas::{BoardArt, Canvas, DrawOptions};
use crate::ui::widgets;

#[derive(Clone, Copy, PartialEq, Eq)]
enum BoardChoice {
    Blank,
    Board(BoardKind),
    Puzzle { kind: PuzzleKind, difficulty: u8 },
}

const CHOICES: [(&str, BoardChoice); 6] = [
    ("Blank", BoardChoice::Blank),
    ("Maze", BoardChoice::Board(BoardKind::Maze { loops: 0 })),
    ("Cave", BoardChoice::Board(BoardKind::Cave)),
    (
        "Arena",
        BoardChoice::Board(BoardKind::Arena { four_riders: false, density: DEFAULT_DENSITY }),
    ),
    ("Dungeon", BoardChoice::Board(BoardKind::Dungeon { keys: MAX_KEYS })),
    ("Puzzle", BoardChoice::Puzzle { kind: PuzzleKind::Crates, difficulty: 5 }),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum AnyRecipe {
    Board(Recipe),
    Puzzle(PuzzleRecipe),
}

impl AnyRecipe {
    fn generate(&self) -> Result<Board> {
        match self {
            Self::Board(recipe) => recipe.generate(),
            Self::Puzzle(recipe) => Ok(recipe.generate().board),
        }
    }
}

pub struct NewBoard {
    name: String,
    /// The index into [`CHOICES`]. `choice` is that entry with the user's adjustments.
    chosen: usize,
    choice: BoardChoice,
    size: Size,
    seed: u64,
    hidden: bool,
    preview: BackgroundCache<AnyRecipe, Board>,
    art: BoardArt,
}

impl NewBoard {
    pub fn new(jobs: &Jobs) -> Self {
        Self {
            name: String::new(),
            chosen: 0,
            choice: BoardChoice::Blank,
            size: Size::clamped(25, 25),
            seed: Dice::fresh_seed(),
            hidden: false,
            preview: BackgroundCache::new(jobs, "Generating the board"),
            art: BoardArt::default(),
        }
    }

    fn recipe(&self) -> Option<AnyRecipe> {
        let Self { size, seed, hidden, .. } = *self;
        match self.choice {
            BoardChoice::Blank => None,
            BoardChoice::Board(kind) => Some(AnyRecipe::Board(Recipe { kind, size, seed, hidden })),
            BoardChoice::Puzzle { kind, difficulty } => {
                Some(AnyRecipe::Puzzle(PuzzleRecipe { kind, difficulty, seed }))
            }
        }
    }

    fn is_a_puzzle(&self) -> bool {
        matches!(self.choice, BoardChoice::Puzzle { .. })
    }

    fn form(&mut self, ui: &mut Ui) {
        widgets::main_field(ui, &mut self.name, "Board name");
        ui.horizontal_wrapped(|ui| {
            for (index, (label, choice)) in CHOICES.into_iter().enumerate() {
                if ui.selectable_value(&mut self.chosen, index, label).changed() {
                    self.choice = choice;
                }
            }
        });
        if !self.is_a_puzzle() {
            widgets::size_fields(ui, &mut self.size);
        }
        match &mut self.choice {
            BoardChoice::Puzzle { kind, difficulty } => {
                ui.separator();
                ui.horizontal_wrapped(|ui| {
                    for other in PuzzleKind::ALL {
                        ui.selectable_value(kind, other, other.to_string());
                    }
                });
                ui.add(Slider::new(difficulty, 1..=HARDEST).text("Difficulty"));
            }
            BoardChoice::Blank => {
                return widgets::hint(
                    ui,
                    "An empty floor to draw on. Each side is 1 to 4096 tiles.",
                );
            }
            BoardChoice::Board(BoardKind::Maze { loops }) => {
                ui.add(Slider::new(loops, 0..=100).suffix("%").text("Loops"));
            }
            BoardChoice::Board(BoardKind::Cave) => {}
            BoardChoice::Board(BoardKind::Dungeon { keys }) => {
                ui.add(Slider::new(keys, 1..=MAX_KEYS).text("Keys"));
            }
            BoardChoice::Board(BoardKind::Arena { four_riders, density }) => {
                ui.add(Slider::new(density, 0..=MAX_DENSITY).suffix("%").text("Density"));
                ui.checkbox(four_riders, "Four riders");
            }
        }
        if !self.is_a_puzzle() {
            ui.checkbox(&mut self.hidden, "Hide the tiles");
        }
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
            self.preview.update(&recipe, AnyRecipe::generate);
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
                let is_behind =
                    self.recipe().is_some_and(|recipe| self.preview.current(&recipe).is_none());
                if is_behind && (self.size.is_large() || self.is_a_puzzle()) {
                    ui.painter().rect_filled(rect, 0, canvas.palette.panel.faded(0.7));
                    egui::Spinner::new().paint_at(
                        ui,
                        egui::Rect::from_center_size(rect.center(), [32.0; 2].into()),
                    );
                }
                !(is_behind && self.is_a_puzzle())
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
        let mut board = match (self.recipe(), self.preview.latest()) {
            (Some(AnyRecipe::Board(recipe)), _) => {
                return DocumentRequest::Generate { recipe, name };
            }
            (Some(AnyRecipe::Puzzle(_)), Some(Ok(puzzle))) => puzzle.clone(),
            _ => Board::new(Grid::empty(self.size)),
        };
        if !name.is_empty() {
            board.set_name(&name);
        }
        let document = if self.is_a_puzzle() {
            Document::unsaved(board)
        } else {
            Document::new(board, Origin::Nowhere)
        };
        DocumentRequest::Add(Box::new(document))
    }
}

impl Dialog for NewBoard {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, "A new board", 760.0, |ui| {
            let is_possible = ui.columns_const(|[form, preview]| {
                form.vertical(|ui| self.form(ui));
                self.preview(preview)
            });
            confirm(ui, "Create", is_possible, || self.create().into())
        })
    }
}
