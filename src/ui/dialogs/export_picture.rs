use egui::Context;

use super::frame::{Dialog, Flow, confirm, modal};
use crate::documents::DocumentRequest;
use crate::editor::{Tab, TabId};
use crate::formats::{Format, PictureStyle};
use crate::model::{Size, TileFlags};
use crate::ui::widgets;

const TILE_SIZES: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];
/// The size that is offered first is the largest that stays within this many pixels a side.
const USUAL_SIDE: u32 = 2048;

pub struct ExportPicture {
    tab: TabId,
    size: Size,
    has_hidden: bool,
    tile: u32,
    covers_hidden: bool,
}

impl ExportPicture {
    pub fn new(tab: &Tab) -> Self {
        let size = tab.grid().size();
        let fits = |tile: &u32| tile * size.width().max(size.height()) as u32 <= USUAL_SIDE;
        let tile = TILE_SIZES.into_iter().rfind(fits).unwrap_or(1);
        Self {
            tab: tab.id,
            size,
            has_hidden: tab.grid().has_any(TileFlags::HIDDEN),
            tile,
            covers_hidden: false,
        }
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
            confirm(ui, "Export", true, || {
                DocumentRequest::Export(self.tab, Format::Png, style).into()
            })
        })
    }
}
