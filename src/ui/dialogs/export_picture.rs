use egui::Context;

use super::frame::{Dialog, Flow, confirm, modal};
use crate::documents::DocumentRequest;
use crate::formats::PictureStyle;
use crate::model::Size;
use crate::ui::widgets;

const TILE_SIZES: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];
/// Unless another was chosen before, the size that is offered first is the largest that stays
/// within this many pixels a side.
const USUAL_SIDE: u32 = 2048;

pub struct ExportPicture {
    /// The size of the board, or of the first board if there are several.
    size: Size,
    has_hidden: bool,
    tile: u32,
    covers_hidden: bool,
    export: Box<dyn Fn(PictureStyle) -> DocumentRequest>,
}

impl ExportPicture {
    pub fn new(
        size: Size,
        has_hidden: bool,
        last_tile: Option<u32>,
        export: impl Fn(PictureStyle) -> DocumentRequest + 'static,
    ) -> Self {
        let usual = USUAL_SIDE / size.width().max(size.height()) as u32;
        let most = last_tile.unwrap_or(usual).min(PictureStyle::largest_tile(size));
        let tile = TILE_SIZES.into_iter().rfind(|&tile| tile <= most).unwrap_or(1);
        Self { size, has_hidden, tile, covers_hidden: false, export: Box::new(export) }
    }
}

impl Dialog for ExportPicture {
    fn show(&mut self, ctx: &Context) -> Flow {
        modal(ctx, "Export a picture", 420.0, |ui| {
            ui.horizontal(|ui| {
                ui.label("Pixels a tile");
                for tile in TILE_SIZES
                    .into_iter()
                    .filter(|&tile| tile <= PictureStyle::largest_tile(self.size))
                {
                    ui.selectable_value(&mut self.tile, tile, tile.to_string());
                }
            });
            let [width, height] =
                [self.size.width(), self.size.height()].map(|side| side as u32 * self.tile);
            widgets::hint(ui, format!("{width} × {height} pixels"));
            ui.add_enabled(
                self.has_hidden,
                egui::Checkbox::new(&mut self.covers_hidden, "Cover the hidden tiles"),
            );
            let style =
                PictureStyle { tile_size: Some(self.tile), covers_hidden: self.covers_hidden };
            confirm(ui, "Export", true, || (self.export)(style).into())
        })
    }
}
