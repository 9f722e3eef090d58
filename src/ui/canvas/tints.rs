use egui::Color32;

use super::Canvas;
use super::raster::Raster;
use crate::model::{Plane, Seat};
use crate::palette::Palette;

/// The colour that an overlay lays on a tile, by what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    None,
    Path,
    Unreachable,
    Territory(Seat),
    /// Territory that a better move would have won.
    Gain,
}

#[derive(Default)]
pub struct TintArt {
    raster: Raster<Tint>,
    palette: Option<&'static Palette>,
}

impl TintArt {
    pub fn paint(&mut self, canvas: &Canvas, tints: &Plane<Tint>) {
        let palette = canvas.palette;
        if self.palette.replace(palette) != Some(palette) {
            self.raster = Raster::default();
        }
        let riders = Seat::ALL.map(|seat| palette.rider(seat).faded(0.17));
        let others = [
            Color32::TRANSPARENT,
            palette.exit.faded(0.6),
            palette.exit.faded(0.2),
            palette.error.faded(0.2),
        ];
        // A lookup table avoids branches, which the processor would mispredict from tile to tile.
        let colours = [riders, others];
        self.raster.paint(canvas, tints, |tint| {
            colours.as_flattened()[match tint {
                Tint::Territory(seat) => seat.index(),
                Tint::None => 4,
                Tint::Path => 5,
                Tint::Gain => 6,
                Tint::Unreachable => 7,
            }]
        });
    }
}
