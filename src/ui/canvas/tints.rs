use egui::Color32;

use super::Canvas;
use super::raster::Raster;
use crate::model::{Plane, Seat};
use crate::palette::Palette;

/// What an overlay says of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    None,
    Path,
    Unreachable,
    Territory(Seat),
    /// What a better move would have won.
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
        let (path, unreachable) = (palette.exit.faded(0.6), palette.error.faded(0.2));
        self.raster.paint(canvas, tints, |tint| match tint {
            Tint::None => Color32::TRANSPARENT,
            Tint::Path => path,
            Tint::Gain => palette.exit.faded(0.2),
            Tint::Unreachable => unreachable,
            Tint::Territory(seat) => riders[seat.index()],
        });
    }
}
