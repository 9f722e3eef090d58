//! Decoding a tile layer, in any of Tiled's encodings, to no more than its declared size.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::error::{Result, invalid};
use crate::formats::text::excerpt;
use crate::job;
use crate::model::{Area, Pos, Size, Span};

/// The top four bits of a cell only flip or turn its tile.
pub const TILE_ID: u32 = u32::MAX >> 4;

/// A callback that gets each row of tile ids. The id 0 is an empty cell.
pub type CellVisitor<'a> = &'a mut dyn FnMut(Span, &[u32]) -> Result<()>;

/// Gathers the cells of a whole finite layer, or of one chunk of an infinite one, into rows.
pub struct CellRows<'a> {
    area: Area,
    row: Vec<u32>,
    done: i32,
    visit: CellVisitor<'a>,
}

pub fn chunk_area(corner: Pos, width: usize, height: usize) -> Result<Area> {
    if !Area::around(Pos::ORIGIN, 1_000_000_000).contains(corner) {
        return Err(invalid!("a chunk at {corner} is too far from the origin"));
    }
    Ok(Area::at(corner, Size::new(width, height)?))
}

impl<'a> CellRows<'a> {
    pub fn new(area: Area, visit: CellVisitor<'a>) -> Self {
        Self { area, row: Vec::new(), done: 0, visit }
    }

    #[inline]
    pub fn push(&mut self, cell: u32) -> Result<()> {
        self.row.push(cell & TILE_ID);
        if self.row.len() == self.area.width() as usize { self.end_row() } else { Ok(()) }
    }

    /// Pushes little-endian cells, much faster than `push` would one at a time.
    fn push_all(&mut self, mut cells: &[[u8; 4]]) -> Result<()> {
        let width = self.area.width() as usize;
        while !cells.is_empty() {
            let in_this_row;
            (in_this_row, cells) = cells.split_at(cells.len().min(width - self.row.len()));
            self.row.extend(in_this_row.iter().map(|&cell| u32::from_le_bytes(cell) & TILE_ID));
            if self.row.len() == width {
                self.end_row()?;
            }
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        if self.done == self.area.height() {
            return self.check_count();
        }
        job::report(self.done as usize, self.area.height() as usize);
        let span =
            Span { y: self.area.min.y + self.done, start: self.area.min.x, end: self.area.end.x };
        (self.visit)(span, &self.row)?;
        self.row.clear();
        self.done += 1;
        Ok(())
    }

    pub fn push_text(
        &mut self,
        text: &str,
        encoding: &str,
        compression: Option<&str>,
    ) -> Result<()> {
        match encoding {
            "csv" => text.split(',').map(str::trim).filter(|value| !value.is_empty()).try_for_each(
                |value| {
                    self.push(value.parse().map_err(|_| {
                        invalid!("{} in the layer is not a tile number", excerpt(value))
                    })?)
                },
            ),
            "base64" => self.push_base64(text, compression),
            other => Err(invalid!("the layer encoding {} is unknown", excerpt(other))),
        }
    }

    fn push_base64(&mut self, text: &str, compression: Option<&str>) -> Result<()> {
        let damaged =
            |cause: &dyn std::error::Error| invalid!("the layer's data is damaged: {cause}");
        // Tiled writes one line, and only other programs wrap it.
        let packed = STANDARD
            .decode(text.trim_ascii())
            .or_else(|_| STANDARD.decode(String::from_iter(text.split_ascii_whitespace())))
            .map_err(|cause| damaged(&cause))?;
        let packed = packed.as_slice();
        let mut unpacked: Box<dyn Read> = match compression {
            None | Some("") => Box::new(packed),
            Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(packed)),
            Some("zstd") => Box::new(
                ruzstd::decoding::StreamingDecoder::new(packed).map_err(|cause| damaged(&cause))?,
            ),
            Some(other) => {
                return Err(invalid!("the layer compression {} is unknown", excerpt(other)));
            }
        };
        let mut block = Vec::new();
        while unpacked
            .by_ref()
            .take(1 << 16)
            .read_to_end(&mut block)
            .map_err(|cause| damaged(&cause))?
            > 0
        {
            self.push_all(block.as_chunks().0)?;
            block.clear();
        }
        Ok(())
    }

    pub fn check_count(&self) -> Result<()> {
        let expected = self.area.size().tiles();
        match (self.done * self.area.width()) as usize + self.row.len() {
            found if found < expected => {
                Err(invalid!("the layer has {found} of its {expected} cells"))
            }
            found if found > expected => {
                Err(invalid!("the layer has more than its {expected} cells"))
            }
            _ => Ok(()),
        }
    }
}
