use egui::{Button, Context, Sense, Ui, vec2};
use egui_phosphor::regular as icons;

use super::frame::{Dialog, Flow, confirm, modal, preview_size};
use crate::documents::DocumentRequest;
use crate::editor::{Anchor, Operation, Tab, TabId, is_walled};
use crate::model::{Area, Board, Pos, Size};
use crate::ui::canvas::{BoardArt, Camera, Canvas, DrawOptions, middle};
use crate::ui::widgets;

const ANCHORS: [[(&str, &str); 3]; 3] = [
    [
        (icons::ARROW_UP_LEFT, "top left"),
        (icons::ARROW_UP, "top"),
        (icons::ARROW_UP_RIGHT, "top right"),
    ],
    [(icons::ARROW_LEFT, "left"), (icons::DOT_OUTLINE, "centre"), (icons::ARROW_RIGHT, "right")],
    [
        (icons::ARROW_DOWN_LEFT, "bottom left"),
        (icons::ARROW_DOWN, "bottom"),
        (icons::ARROW_DOWN_RIGHT, "bottom right"),
    ],
];

pub struct Resize {
    tab: TabId,
    board: Board,
    size: Size,
    anchor: Anchor,
    fills_with_wall: bool,
    is_walled: bool,
    art: BoardArt,
    art_of_result: BoardArt,
    options: DrawOptions,
}

impl Resize {
    pub fn new(tab: &Tab) -> Self {
        let grid = tab.grid();
        Self {
            tab: tab.id,
            size: grid.size(),
            is_walled: is_walled(grid),
            board: tab.board().clone(),
            anchor: Anchor::CENTRE,
            fills_with_wall: false,
            art: BoardArt::default(),
            art_of_result: BoardArt::default(),
            options: DrawOptions::editing(&tab.board().details),
        }
    }

    fn frame(&self) -> Area {
        self.anchor.frame(self.board.grid.size(), self.size)
    }

    fn operation(&self) -> Operation {
        Operation::Resize { frame: self.frame(), fills_with_wall: self.fills_with_wall }
    }

    /// The resized board for the preview, or `None` if it is too large to make within a frame.
    fn result(&self) -> Option<Board> {
        let is_large = self.size.is_large() || self.board.grid.size().is_large();
        let mut board = (!is_large).then(|| self.board.clone())?;
        self.operation().apply(&mut board).ok().map(|()| board)
    }

    fn form(&mut self, ui: &mut Ui) {
        widgets::size_fields(ui, &mut self.size);
        widgets::section(ui, "Anchor");
        for (row, y) in ANCHORS.iter().zip(0..) {
            ui.horizontal(|ui| {
                for ((symbol, name), x) in row.iter().zip(0..) {
                    let anchor = Anchor(Pos::new(x, y));
                    let button = Button::new(*symbol)
                        .selected(self.anchor == anchor)
                        .min_size(vec2(34.0, 30.0));
                    let name = format!("Keep the {name}");
                    if widgets::named(ui.add(button), &name).on_hover_text(name).clicked() {
                        self.anchor = anchor;
                    }
                }
            });
        }
        ui.checkbox(&mut self.fills_with_wall, "Fill new tiles with wall");
        let border = if self.is_walled && !self.fills_with_wall {
            " The border moves to the new edge."
        } else {
            ""
        };
        widgets::hint(ui, format!("What is shaded red is cut off.{border}"));
    }

    fn preview(&mut self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(preview_size(ui), Sense::hover());
        let old = self.board.grid.size().area();
        let new = self.frame();
        let both = old.union(new);
        let centre = (middle(both.min) + middle(both.end - Pos::new(1, 1))) / 2.0;
        let camera = Camera { centre, ..Camera::fitting(ui, rect, both.size()) };
        let canvas = Canvas::new(ui, rect, camera);
        let fill =
            if self.fills_with_wall { canvas.palette.obstacle } else { canvas.palette.floor };
        canvas.painter.rect_filled(canvas.area_rect(new), 0, fill.solid());
        self.art.paint(&canvas, &self.board.grid, self.options);
        if let Some(result) = self.result() {
            let centre = centre - (middle(new.min) - middle(Pos::ORIGIN));
            let canvas = Canvas::new(ui, rect, Camera { centre, ..camera });
            self.art_of_result.paint(&canvas, &result.grid, self.options);
        }
        let kept = old.intersection(new);
        for cut in [
            Area { min: old.min, end: Pos::new(old.end.x, kept.min.y) },
            Area { min: Pos::new(old.min.x, kept.end.y), end: old.end },
            Area { min: Pos::new(old.min.x, kept.min.y), end: Pos::new(kept.min.x, kept.end.y) },
            Area { min: Pos::new(kept.end.x, kept.min.y), end: Pos::new(old.end.x, kept.end.y) },
        ] {
            if !cut.is_empty() {
                canvas.painter.rect_filled(
                    canvas.area_rect(cut),
                    0,
                    canvas.palette.error.faded(0.4),
                );
            }
        }
        canvas.outline(new, 1.5, canvas.palette.accent.solid());
    }
}

impl Dialog for Resize {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, "Resize the board", 500.0, |ui| {
            ui.columns_const(|[form, preview]| {
                form.vertical(|ui| self.form(ui));
                self.preview(preview);
            });
            confirm(ui, "Resize", true, || {
                DocumentRequest::Edit(self.tab, self.operation().into()).into()
            })
        })
    }
}
