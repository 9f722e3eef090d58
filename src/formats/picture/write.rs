//! A picture of a board, written a row at a time in indexed colour.

use std::collections::HashMap;
use std::io::Write;

use super::flat::FlatPicture;
use super::tile_image::TileImage;
use super::{MOST_PIXELS_A_SIDE, TILE_SIZE_NOTE, colours};
use crate::error::{Result, invalid};
use crate::model::{Board, BoardInPlay, Contents, Size, TileFlags};
use crate::palette::{LookId, Palette};

/// Below this many pixels a tile is one flat colour.
const SMALLEST_SHAPES: u32 = 6;
/// The cache of tile images is emptied when it takes more bytes than this.
const MOST_IMAGE_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PictureStyle {
    /// The side of a tile in pixels. Without it, a size that suits the board is chosen.
    pub tile_size: Option<u32>,
    /// Whether hidden tiles are drawn covered, as a player first sees the board.
    pub covers_hidden: bool,
}

impl PictureStyle {
    /// This style, with smaller tiles where a board of `size` would take more than `pixels` a side.
    pub fn within(self, pixels: u32, size: Size) -> Self {
        let most =
            (pixels / size.width().max(size.height()) as u32).clamp(1, Self::largest_tile(size));
        Self { tile_size: self.tile_size.map(|tile| tile.clamp(1, most)), ..self }
    }

    pub fn with_tile(pixels: u32) -> Self {
        Self { tile_size: Some(pixels), covers_hidden: false }
    }

    pub fn largest_tile(size: Size) -> u32 {
        MOST_PIXELS_A_SIDE / size.width().max(size.height()) as u32
    }

    pub fn tile_on(self, size: Size) -> u32 {
        self.tile_size.unwrap_or((Self::largest_tile(size) / 4).clamp(1, 16))
    }
}

pub fn write(board: &Board, style: PictureStyle) -> Result<Vec<u8>> {
    let board = &if style.covers_hidden { covered(board) } else { board.clone() };
    let grid = &board.grid;
    let look = LookId::named(&board.details.look);
    let tile = style.tile_on(grid.size());
    let most = PictureStyle::largest_tile(grid.size());
    if !(1..=most).contains(&tile) {
        return Err(invalid!(
            "a picture is at most {MOST_PIXELS_A_SIDE} pixels a side: --tile-size can be 1 to \
             {most}"
        ));
    }

    let mut bytes = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut bytes, grid.width() as u32 * tile, grid.height() as u32 * tile);
    encoder.set_color(png::ColorType::Indexed);
    let all = colours::all(Palette::dark().with_look(look));
    let flat = (tile < SMALLEST_SHAPES).then(|| FlatPicture::new(BoardInPlay::new(board)));
    let used = flat.as_ref().map_or_else(|| Vec::from_iter(0..=u8::MAX), |flat| flat.used.clone());
    encoder
        .set_palette(Vec::from_iter(used.into_iter().flat_map(|index| all[usize::from(index)].0)));
    if flat.as_ref().is_some_and(FlatPicture::has_half_bytes) {
        encoder.set_depth(png::BitDepth::Four);
    }
    // With one pixel a tile there are few repeats, so a higher level would gain little.
    encoder.set_deflate_compression(png::DeflateCompression::Level(if tile == 1 { 1 } else { 2 }));
    encoder.set_filter(png::Filter::NoFilter);
    encoder
        .add_text_chunk(TILE_SIZE_NOTE.into(), tile.to_string())
        .map_err(std::io::Error::from)?;
    let mut writer = encoder.write_header().map_err(std::io::Error::from)?;
    let mut stream = writer.stream_writer().map_err(std::io::Error::from)?;
    let mut images = HashMap::new();
    for span in grid.size().area().spans_reported() {
        if let Some(flat) = &flat {
            stream.write_all(&flat.row(span, tile as usize).repeat(tile as usize))?;
            continue;
        }
        let side = tile as usize;
        let width = grid.width() * side;
        let mut band = vec![0; grid.width() * side * side];
        for (pos, &marks) in span.positions().zip(grid.marks().row(span.y)) {
            if images.len() * side * side > MOST_IMAGE_BYTES {
                images.clear();
            }
            let draw = |image: &TileImage| image.pixels(tile, look.walls());
            let pixels = images.entry(TileImage::of(board, pos, marks)).or_insert_with_key(draw);
            for (y, row) in pixels.chunks(side).enumerate() {
                band[y * width + pos.x as usize * side..][..side].copy_from_slice(row);
            }
        }
        stream.write_all(&band)?;
    }
    stream.finish().map_err(std::io::Error::from)?;
    writer.finish().map_err(std::io::Error::from)?;
    Ok(bytes)
}

/// A copy of `board` with its hidden tiles emptied.
fn covered(board: &Board) -> Board {
    let (mut covered, mut nothing) = (board.clone(), Contents::default());
    nothing.set_hidden(true);
    for pos in board
        .grid
        .marks()
        .find(|marks| marks.contains(TileFlags::HIDDEN) && marks != TileFlags::HIDDEN)
    {
        covered.grid.put(pos, nothing.clone());
    }
    covered
}
