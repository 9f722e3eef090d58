//! A picture of a board, written a row at a time in indexed colour.

use std::collections::HashMap;
use std::io::Write;
use std::sync::LazyLock;

use super::tile_image::TileImage;
use super::{MOST_PIXELS_A_SIDE, TILE_SIZE_NOTE, colours};
use crate::error::{Result, invalid};
use crate::model::{Board, Contents, Ground, Marks, Size, Span};
use crate::palette::{LookId, Palette};
use crate::signs::Tone;

/// Below this many pixels a tile is one flat colour.
const SMALLEST_SHAPES: u32 = 6;
/// The images are forgotten when they take more bytes than this.
const MOST_IMAGE_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PictureStyle {
    /// In pixels. Without it, one that suits the board is chosen.
    pub tile_size: Option<u32>,
    /// As a player first sees the board.
    pub covers_hidden: bool,
}

impl PictureStyle {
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
    let (grid, look) = (&board.grid, LookId::named(&board.details.look));
    let (tile, most) = (style.tile_on(grid.size()), PictureStyle::largest_tile(grid.size()));
    if !(1..=most).contains(&tile) {
        return Err(invalid!(
            "a picture is at most {MOST_PIXELS_A_SIDE} pixels a side: --tile-size can be 1 to {most}"
        ));
    }

    let mut bytes = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut bytes, grid.width() as u32 * tile, grid.height() as u32 * tile);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(
        colours::all(Palette::dark().with_look(look))
            .iter()
            .flat_map(|colour| colour.0)
            .collect::<Vec<u8>>(),
    );
    // Where each pixel is a tile, a longer search for repeats finds few.
    encoder.set_deflate_compression(png::DeflateCompression::Level(if tile == 1 { 1 } else { 2 }));
    encoder.set_filter(png::Filter::NoFilter);
    encoder
        .add_text_chunk(TILE_SIZE_NOTE.into(), tile.to_string())
        .map_err(std::io::Error::from)?;
    let mut writer = encoder.write_header().map_err(std::io::Error::from)?;
    let mut stream = writer.stream_writer().map_err(std::io::Error::from)?;
    let (ground, mut images) = (Ground::new(board), HashMap::new());
    for span in grid.size().area().spans_reported() {
        if tile < SMALLEST_SHAPES {
            stream.write_all(&flat_row(&ground, span, tile as usize).repeat(tile as usize))?;
            continue;
        }
        let side = tile as usize;
        let (width, mut band) = (grid.width() * side, vec![0; grid.width() * side * side]);
        for (pos, &marks) in span.positions().zip(grid.marks().row(span.y)) {
            if images.len() * side * side > MOST_IMAGE_BYTES {
                images.clear();
            }
            let draw =
                |image: &TileImage| image.pixels(tile, look.walls(), board.details.live_items);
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

fn flat_row(ground: &Ground, span: Span, side: usize) -> Vec<u8> {
    static INDICES: LazyLock<[u8; 256]> = LazyLock::new(|| {
        std::array::from_fn(|bits| colours::tile_index(Marks::from_bits_retain(bits as u8)))
    });
    let (grid, indices) = (&ground.grid, &*INDICES);
    let mut row = Vec::from_iter(
        grid.marks().row(span.y).iter().map(|marks| indices[usize::from(marks.bits())]),
    );
    for (pos, _) in grid
        .names_in(span.area())
        .filter(|&(pos, _)| !grid.is_marked(pos, Marks::STARTS | Marks::EXIT))
    {
        if let Some(item) = ground.terrain().items(pos).next() {
            row[pos.x as usize] = colours::sign_index(item, Tone::Bright);
        }
    }
    if side == 1 {
        row
    } else {
        row.into_iter().flat_map(|index| std::iter::repeat_n(index, side)).collect()
    }
}

/// With nothing on its hidden tiles.
fn covered(board: &Board) -> Board {
    let (mut covered, mut nothing) = (board.clone(), Contents::default());
    nothing.set_hidden(true);
    for pos in
        board.grid.marks().find(|marks| marks.contains(Marks::HIDDEN) && marks != Marks::HIDDEN)
    {
        covered.grid.put(pos, nothing.clone());
    }
    covered
}
