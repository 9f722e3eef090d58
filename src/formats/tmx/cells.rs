//! Decoding a tile layer, in any of Tiled's encodings, to no more than its declared size.

use std::io::Read;

use base64::Engine;
use quick_xml::events::BytesStart;

use super::xml::{Cursor, Node};
use crate::error::{Result, invalid};
use crate::formats::text::excerpt;
use crate::job;
use crate::limits::MAX_SIDE;
use crate::model::{Area, Pos, Size};

/// The top four bits of a cell only flip or turn its tile.
const TILE_ID: u32 = u32::MAX >> 4;

/// What the chunks of one infinite layer may expand to: the largest board, with a margin of
/// half-empty chunks on every side.
const MOST_CELLS: usize = 2 * MAX_SIDE * MAX_SIDE;

/// A whole finite layer, or one chunk of an infinite one.
pub struct Patch {
    pub area: Area,
    /// In reading order.
    pub filled: Vec<bool>,
}

impl Patch {
    pub fn filled_tiles(&self) -> impl Iterator<Item = Pos> {
        self.area.positions().zip(&self.filled).filter_map(|(pos, &filled)| filled.then_some(pos))
    }
}

struct Encoding {
    name: Option<String>,
    compression: Option<String>,
}

/// The cells of the layer that `cursor` is in. `size` is the map's, unless it is infinite.
pub fn decode(mut cursor: Cursor, size: Option<Size>) -> Result<Vec<Patch>> {
    while let Some(data) = cursor.child()? {
        if data.name().0 != "data" {
            cursor.leave()?;
            continue;
        }
        let encoding = Encoding {
            name: cursor.text(&data, "encoding")?,
            compression: cursor.text(&data, "compression")?,
        };
        if let Some(size) = size {
            return Ok(vec![read_patch(&mut cursor, size.area(), &encoding)?]);
        }
        let mut patches = Vec::new();
        let mut cells = 0;
        while let Some(chunk) = cursor.child()? {
            let area = chunk_area(&cursor, &chunk)?;
            cells += area.size().tiles().max(64);
            if cells > MOST_CELLS {
                return Err(cursor.error(format_args!(
                    "the layer expands past the limit of {MOST_CELLS} cells"
                )));
            }
            patches.push(read_patch(&mut cursor, area, &encoding)?);
        }
        return Ok(patches);
    }
    Ok(Vec::new())
}

fn chunk_area(cursor: &Cursor, chunk: &BytesStart) -> Result<Area> {
    let size = Size::new(cursor.required(chunk, "width")?, cursor.required(chunk, "height")?)?;
    let corner = Pos::new(cursor.required(chunk, "x")?, cursor.required(chunk, "y")?);
    if !Area::around(Pos::ORIGIN, 1_000_000_000).contains(corner) {
        return Err(cursor.error(format_args!("a chunk at {corner} is too far from the origin")));
    }
    Ok(Area::at(corner, size))
}

fn read_patch(cursor: &mut Cursor, area: Area, encoding: &Encoding) -> Result<Patch> {
    let expected = area.size().tiles();
    let mut filled = Vec::new();
    let mut text = String::new();
    while let Some(node) = cursor.node()? {
        match node {
            Node::Text(more) if encoding.name.is_some() => {
                text.extend(more.split_ascii_whitespace())
            }
            Node::Text(_) => {}
            Node::Element(tile) => {
                filled.push(cursor.number::<u32>(&tile, "gid")?.unwrap_or(0) & TILE_ID != 0);
                cursor.leave()?;
            }
        }
    }
    // One cell more than is expected shows that there are too many.
    let decoded = match encoding.name.as_deref() {
        None => Ok(filled),
        Some("csv") => from_csv(&text, expected + 1),
        Some("base64") => from_base64(&text, encoding.compression.as_deref(), expected + 1),
        Some(other) => Err(invalid!("the layer encoding {} is unknown", excerpt(other))),
    };
    let filled = decoded.map_err(|cause| cursor.error(cause))?;
    match filled.len() {
        found if found < expected => {
            Err(cursor.error(format_args!("the layer has {found} of its {expected} cells")))
        }
        found if found > expected => {
            Err(cursor.error(format_args!("the layer has more than its {expected} cells")))
        }
        _ => Ok(Patch { area, filled }),
    }
}

fn from_csv(text: &str, most: usize) -> Result<Vec<bool>> {
    let cell = |value: &str| match value.parse::<u32>() {
        Ok(id) => Ok(id & TILE_ID != 0),
        Err(_) => Err(invalid!("{} in the layer is not a tile number", excerpt(value))),
    };
    text.split_terminator(',').take(most).inspect(|_| job::checkpoint()).map(cell).collect()
}

fn from_base64(text: &str, compression: Option<&str>, most: usize) -> Result<Vec<bool>> {
    let damaged = |cause: &dyn std::error::Error| invalid!("the layer's data is damaged: {cause}");
    let packed =
        base64::engine::general_purpose::STANDARD.decode(text).map_err(|cause| damaged(&cause))?;
    let packed = packed.as_slice();
    let unpacked: Box<dyn Read> = match compression {
        None | Some("") => Box::new(packed),
        Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(packed)),
        Some("zstd") => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed).map_err(|cause| damaged(&cause))?,
        ),
        Some(other) => return Err(invalid!("the layer compression {} is unknown", excerpt(other))),
    };
    let mut unpacked = unpacked.take(4 * most as u64);
    let mut filled = Vec::new();
    let mut block = Vec::new();
    while unpacked
        .by_ref()
        .take(1 << 16)
        .read_to_end(&mut block)
        .map_err(|cause| damaged(&cause))?
        > 0
    {
        filled.extend(block.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id) & TILE_ID != 0));
        block.clear();
        job::report(filled.len(), most);
    }
    Ok(filled)
}
