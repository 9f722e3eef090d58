//! A picture of a board, written a row at a time in indexed colour.

use std::io::Write;
use std::iter::repeat_n;

use super::colours::{self, GRID_LINE};
use super::{MOST_PIXELS_A_SIDE, TILE_SIZE_NOTE};
use crate::error::{Result, invalid};
use crate::model::{Board, Ground, LiveItem, Marks};
use crate::signs::{Tone, sign};

/// Below this many pixels a tile is one flat colour.
const SMALLEST_SHAPES: u32 = 6;

pub fn write(board: &Board, tile_size: Option<u32>) -> Result<Vec<u8>> {
    let (grid, ground) = (&board.grid, Ground::new(board));
    let longest = grid.width().max(grid.height()) as u32;
    let tile = tile_size.unwrap_or((4096 / longest).clamp(1, 16));
    if tile == 0 || tile.saturating_mul(longest) > MOST_PIXELS_A_SIDE {
        let most = MOST_PIXELS_A_SIDE / longest;
        return Err(invalid!(
            "a picture is at most {MOST_PIXELS_A_SIDE} pixels a side: --tile-size can be 1 to {most}"
        ));
    }

    let mut bytes = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut bytes, grid.width() as u32 * tile, grid.height() as u32 * tile);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colours::all().iter().flat_map(|colour| colour.0).collect::<Vec<u8>>());
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    encoder
        .add_text_chunk(TILE_SIZE_NOTE.into(), tile.to_string())
        .map_err(std::io::Error::from)?;
    let mut writer = encoder.write_header().map_err(std::io::Error::from)?;
    let mut stream = writer.stream_writer().map_err(std::io::Error::from)?;
    let (mut pixels, indices) =
        (Vec::new(), Vec::from_iter(Marks::every().map(colours::tile_index)));
    for (span, row) in grid.size().area().spans_reported().zip(grid.marks().rows()) {
        let is_alone = |&(pos, _): &(_, _)| !grid.is_marked(pos, Marks::STARTS | Marks::EXIT);
        let items = grid.names_in(span.area()).filter(is_alone);
        let signs = items
            .filter_map(|(pos, _)| Some((pos.x as usize, ground.terrain().items(pos).next()?)));
        let signs: Vec<(usize, LiveItem)> = signs.collect();
        for y in 0..tile {
            pixels.clear();
            if tile < SMALLEST_SHAPES {
                let whole =
                    |marks: &Marks| repeat_n(indices[usize::from(marks.bits())], tile as usize);
                pixels.extend(row.iter().flat_map(whole));
            } else {
                pixels.extend(
                    row.iter().flat_map(|&marks| (0..tile).map(move |x| pixel(marks, x, y, tile))),
                );
            }
            for &(column, item) in &signs {
                let under = row[column] & Marks::HIDDEN;
                draw_sign(&mut pixels[column * tile as usize..][..tile as usize], item, under, y);
            }
            stream.write_all(&pixels)?;
        }
    }
    stream.finish().map_err(std::io::Error::from)?;
    writer.finish().map_err(std::io::Error::from)?;
    Ok(bytes)
}

/// Fills row `y` of one tile. Its middle pixel always has one of the item's colours.
fn draw_sign(pixels: &mut [u8], item: LiveItem, under: Marks, y: u32) {
    let (tile, figures) = (pixels.len() as u32, sign(item));
    let [bright, shade] = [Tone::Bright, Tone::Shade].map(|tone| colours::sign_index(item, tone));
    for (index, x) in pixels.iter_mut().zip(0..) {
        let point = [x, y].map(|at| (at as f32 + 0.5) / tile as f32 - 0.5);
        *index = match figures.iter().rfind(|(_, figure)| figure.contains(point)) {
            _ if tile < SMALLEST_SHAPES => bright,
            Some((Tone::Bright, _)) => bright,
            None if [x, y] != [tile / 2; 2] => pixel(under, x, y, tile),
            _ => shade,
        };
    }
}

/// Starts are discs, Exits diamonds and other items small squares, on the tile's floor.
fn pixel(marks: Marks, x: u32, y: u32, tile: u32) -> u8 {
    let [dx, dy] = [x, y].map(|at| ((at as f32 + 0.5) / tile as f32 - 0.5).abs());
    let under = marks & (Marks::OBSTACLE | Marks::HIDDEN);
    match marks {
        _ if marks.intersects(Marks::STARTS) && dx.hypot(dy) < 0.36 => colours::tile_index(marks),
        _ if marks.contains(Marks::EXIT) && dx + dy < 0.5 => (marks - Marks::STARTS).bits(),
        _ if marks & (Marks::NAMED | Marks::OBSTACLE) == Marks::NAMED && dx.max(dy) < 0.22 => {
            (marks & (Marks::NAMED | Marks::HIDDEN)).bits()
        }
        _ if under.is_empty() && (x == 0 || y == 0) => GRID_LINE,
        _ => under.bits(),
    }
}
