//! The possible readings of an ambiguous map, side by side as pictures to choose from.

use egui::{Label, Spinner, StrokeKind, Ui, vec2};

use crate::formats::{Hints, Import, Reading, printable};
use crate::job::{BackgroundCache, Jobs};
use crate::storage::RawFile;
use crate::ui::canvas::{BoardArt, Canvas, DrawOptions};
use crate::ui::widgets;

const CAPTION_HEIGHT: f32 = 24.0;
/// The gap between a picture and its outline.
const MARGIN: f32 = 5.0;

pub struct ReadingCard {
    caption: String,
    pub hints: Hints,
    import: BackgroundCache<Hints, Import>,
    art: BoardArt,
}

impl ReadingCard {
    pub fn new(jobs: &Jobs, reading: &Reading, hints: &Hints) -> Self {
        Self {
            caption: format!("Walls: {}", printable(&reading.walls)),
            hints: reading.settling(hints),
            import: BackgroundCache::new(jobs, "Reading the map"),
            art: BoardArt::default(),
        }
    }

    /// Returns whether it was clicked.
    fn show(&mut self, ui: &mut Ui, file: &RawFile, height: f32, is_chosen: bool) -> bool {
        let file = file.clone();
        self.import.update(&self.hints, move |hints| file.import(hints));
        let (id, rect) = ui.allocate_space(widgets::full_width(ui, height - CAPTION_HEIGHT));
        let button = widgets::area_button(ui, rect, id, &self.caption);
        match self.import.latest().map(|import| import.as_ref().ok()?.content.board().ok()) {
            Some(Some(board)) => {
                let canvas = Canvas::fitted(ui, rect.shrink(MARGIN), board.grid.size());
                self.art.paint(&canvas, &board.grid, DrawOptions::editing(&board.details));
            }
            Some(None) => {}
            None => Spinner::new()
                .paint_at(ui, egui::Rect::from_center_size(rect.center(), vec2(24.0, 24.0))),
        }
        let outline = match () {
            _ if is_chosen => (2.0, ui.visuals().selection.stroke.color).into(),
            _ => ui.style().interact(&button).bg_stroke,
        };
        ui.painter().rect_stroke(rect, 6, outline, StrokeKind::Inside);
        ui.vertical_centered(|ui| ui.add(Label::new(&self.caption).truncate()));
        button.clicked() || button.gained_focus()
    }
}

/// `chosen` becomes the hints of a card that is clicked.
pub fn side_by_side(
    ui: &mut Ui,
    cards: &mut [ReadingCard],
    file: &RawFile,
    height: f32,
    chosen: &mut Hints,
) {
    ui.columns(cards.len(), |columns| {
        for (card, ui) in cards.iter_mut().zip(columns) {
            if card.show(ui, file, height, card.hints == *chosen) {
                *chosen = card.hints.clone();
            }
        }
    });
}
