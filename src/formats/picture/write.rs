//! A picture of a board, written a row at a time in indexed colour.

use std::io::Write;

use super::{MOST_PIXELS_A_SIDE, TILE_SIZE_NOTE};
use crate::error::{Result, invalid};
use crate::model::{Grid, Marks};
use crate::palette::Palette;

/// Below this many pixels a tile is one flat colour.
const SMALLEST_SHAPES: u32 = 6;

pub fn write(grid: &Grid, tile_size: Option<u32>) -> Result<Vec<u8>> {
    let longest = grid.width().max(grid.height()) as u32;
    let tile = tile_size.unwrap_or((4096 / longest).clamp(1, 16));
    if tile == 0 || tile.saturating_mul(longest) > MOST_PIXELS_A_SIDE {
        let most = MOST_PIXELS_A_SIDE / longest;
        return Err(invalid!(
            "a picture is at most {MOST_PIXELS_A_SIDE} pixels a side: --tile-size can be 1 to {most}"
        ));
    }
    let palette = Palette::dark();
    let mut colours: Vec<_> = Marks::every().map(|marks| palette.tile(marks)).collect();
    colours[usize::from(GRID_LINE)] = palette.grid;

    let mut bytes = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut bytes, grid.width() as u32 * tile, grid.height() as u32 * tile);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colours.iter().flat_map(|colour| colour.0).collect::<Vec<u8>>());
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    encoder
        .add_text_chunk(TILE_SIZE_NOTE.into(), tile.to_string())
        .map_err(std::io::Error::from)?;
    let mut writer = encoder.write_header().map_err(std::io::Error::from)?;
    let mut stream = writer.stream_writer().map_err(std::io::Error::from)?;
    let mut pixels = Vec::new();
    let rows = grid.size().area().spans_reported().zip(grid.marks().rows());
    for (row, y) in rows.flat_map(|(_, row)| (0..tile).map(move |y| (row, y))) {
        pixels.clear();
        pixels
            .extend(row.iter().flat_map(|&marks| (0..tile).map(move |x| pixel(marks, x, y, tile))));
        stream.write_all(&pixels)?;
    }
    stream.finish().map_err(std::io::Error::from)?;
    writer.finish().map_err(std::io::Error::from)?;
    Ok(bytes)
}

/// A colour's index is the tile's marks. This one is free, as the Player's colour hides the rest.
const GRID_LINE: u8 = u8::MAX;

/// Starts are discs, Exits diamonds and other items small squares, on the tile's floor or wall.
fn pixel(marks: Marks, x: u32, y: u32, tile: u32) -> u8 {
    let whole = marks.bits().min(GRID_LINE - 1);
    if tile < SMALLEST_SHAPES {
        return whole;
    }
    let [dx, dy] = [x, y].map(|at| ((at as f32 + 0.5) / tile as f32 - 0.5).abs());
    let under = marks & (Marks::OBSTACLE | Marks::HIDDEN);
    match marks {
        _ if marks.intersects(Marks::STARTS) && dx.hypot(dy) < 0.36 => whole,
        _ if marks.contains(Marks::EXIT) && dx + dy < 0.5 => (marks - Marks::STARTS).bits(),
        _ if marks.contains(Marks::NAMED) && dx.max(dy) < 0.22 => {
            (marks & (Marks::NAMED | Marks::HIDDEN)).bits()
        }
        _ if under.is_empty() && (x == 0 || y == 0) => GRID_LINE,
        _ => under.bits(),
    }
}
