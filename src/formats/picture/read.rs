use super::guess;
use super::pixels::{PixelColour, Pixels};
use super::tiles::TileSamples;
use crate::error::Result;
use crate::formats::guess::{Guess, settle};
use crate::formats::legend::{BLANK, LegendEntry};
use crate::formats::symbols::Symbols;
use crate::formats::{Format, Import};
use crate::model::{Plane, Size};

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

pub fn read(bytes: &[u8], legend: &[LegendEntry]) -> Result<Import> {
    let pixels = Pixels::decode(bytes)?;
    let TileSamples { middles: [columns, rows], ignores_detail } = TileSamples::of(&pixels);
    let size = Size::new(columns.len(), rows.len())?;
    let rows: Vec<&[u8]> = rows.into_iter().map(|y| pixels.row(y)).collect();
    let cells = Plane::from_fn(size, |pos| rows[pos.y as usize][columns[pos.x as usize]].into());
    let symbols = Symbols::new(pixels.colours.iter().map(name_of).collect(), cells);

    let in_lower_case =
        |entry: &LegendEntry| LegendEntry { symbol: entry.symbol.to_lowercase(), ..entry.clone() };
    let legend = Vec::from_iter(legend.iter().map(in_lower_case));
    let fitting = guess::fitting(&Guess::new(&symbols, &legend), &pixels.colours);
    let mut import = settle(fitting, None, Format::Png);
    if ignores_detail {
        import
            .warnings
            .push("some colours fill no whole tiles, so a tile has that of its middle".into());
    }
    Ok(import)
}

fn name_of(colour: &PixelColour) -> String {
    colour.map_or(BLANK.into(), |[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"))
}
