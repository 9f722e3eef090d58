//! Decoding a PNG a row at a time, keeping only the rows that differ from the one above.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::Cursor;

use png::{Decoder, Limits, Transformations};

use super::{MOST_PIXELS_A_SIDE, TILE_SIZE_NOTE};
use crate::error::{Result, invalid};
use crate::job;
use crate::limits::{MAX_FILE_BYTES, MAX_SIDE};

/// A sketch has a few colours, and a smoothed one has some greys more. A photograph is no map.
const MOST_COLOURS: usize = 256;

/// `None` is transparent.
pub type PixelColour = Option<[u8; 3]>;

pub struct Pixels {
    pub colours: Vec<PixelColour>,
    /// Each run of equal rows: where it starts, and indices into `colours`.
    pub bands: Vec<(usize, Vec<u8>)>,
    pub width: usize,
    pub height: usize,
    /// Known only for Gridlight's exports. Only the rows through the tiles' middles are then kept.
    pub tile_size: Option<usize>,
    indices: HashMap<PixelColour, u8>,
}

impl Pixels {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let damaged = |cause: png::DecodingError| invalid!("the picture cannot be read: {cause}");
        let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: 16 << 20 });
        decoder.set_transformations(Transformations::normalize_to_color8());
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if width.max(height) > MOST_PIXELS_A_SIDE {
            return Err(invalid!(
                "the picture is {width} × {height}, past the limit of {MOST_PIXELS_A_SIDE} pixels \
                 a side"
            ));
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (width, height) = (width as usize, height as usize);
        let note = reader
            .info()
            .uncompressed_latin1_text
            .iter()
            .find(|note| note.keyword == TILE_SIZE_NOTE);
        let fits = |&tile: &usize| tile > 0 && width % tile == 0 && height % tile == 0;
        let tile_size = note.and_then(|note| note.text.parse().ok()).filter(fits);
        let mut pixels = Self {
            colours: Vec::new(),
            bands: Vec::new(),
            width,
            height,
            tile_size,
            indices: HashMap::new(),
        };

        if reader.info().interlaced {
            let length = reader.output_buffer_size().filter(|&length| length <= MAX_FILE_BYTES);
            let mut whole = vec![
                0;
                length.ok_or_else(|| invalid!(
                    "a picture this large must be saved without interlacing"
                ))?
            ];
            let row_length = reader.next_frame(&mut whole).map_err(damaged)?.line_size;
            whole
                .chunks(row_length)
                .take(height)
                .enumerate()
                .try_for_each(|(y, row)| pixels.add_row(y, row))?;
        } else {
            for y in 0..height {
                let row = reader
                    .next_row()
                    .map_err(damaged)?
                    .ok_or_else(|| invalid!("the picture ends early"))?;
                pixels.add_row(y, row.data())?;
            }
        }
        Ok(pixels)
    }

    fn add_row(&mut self, y: usize, samples: &[u8]) -> Result<()> {
        job::report(y, 2 * self.height);
        if self.tile_size.is_some_and(|tile| y % tile != tile / 2) {
            return Ok(());
        }
        let mut row = Vec::with_capacity(self.width);
        let mut last: Option<(&[u8], u8)> = None;
        for pixel in samples.chunks(samples.len() / self.width) {
            let index = match last {
                Some((same, index)) if same == pixel => index,
                _ => self.index_of(colour_of(pixel))?,
            };
            last = Some((pixel, index));
            row.push(index);
        }
        if self.bands.last().is_none_or(|(_, above)| *above != row) {
            self.bands.push((y, row));
        }
        if self.bands.len() > MAX_SIDE {
            return Err(invalid!(
                "the picture has more rows of tiles than the limit of {MAX_SIDE}"
            ));
        }
        Ok(())
    }

    fn index_of(&mut self, colour: PixelColour) -> Result<u8> {
        if let Some(&known) = self.indices.get(&colour) {
            return Ok(known);
        }
        let index = u8::try_from(self.colours.len()).map_err(|_| {
            invalid!(
                "the picture has more than {MOST_COLOURS} colours; reduce it to one for each kind \
                 of tile"
            )
        })?;
        self.colours.push(colour);
        self.indices.insert(colour, index);
        Ok(index)
    }

    /// The indices of the two colours that cover the most pixels.
    pub fn main_colours(&self) -> [u8; 2] {
        let mut counts = [0; MOST_COLOURS];
        let ends = self.bands.iter().skip(1).map(|&(y, _)| y).chain([self.height]);
        for ((start, row), end) in self.bands.iter().zip(ends) {
            job::checkpoint();
            for &index in row {
                counts[usize::from(index)] += end - start;
            }
        }
        let mut indices: Vec<u8> = (0..=u8::MAX).collect();
        indices.sort_by_key(|&index| Reverse(counts[usize::from(index)]));
        [indices[0], indices[1]]
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.bands[self.bands.partition_point(|&(start, _)| start <= y).saturating_sub(1)].1
    }
}

fn colour_of(pixel: &[u8]) -> PixelColour {
    match *pixel {
        [grey] | [grey, 128..=255] => Some([grey; 3]),
        [red, green, blue] | [red, green, blue, 128..=255] => Some([red, green, blue]),
        _ => None,
    }
}
