//! Encoding a tile layer as zlib in base64.

use std::io::{self, Write};
use std::ops::Range;

use base64::Engine;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use simd_adler32::Adler32;

use crate::job;
use crate::model::{Grid, TileFlags};

const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// Level 1 is hardly quicker, and its files are over twice as large.
const LEVEL: Compression = Compression::new(2);

/// Each cell is `tile` where the grid has `mark`, and empty elsewhere.
///
/// Packing is most of the time that an export takes, so the two halves of the layer are packed at
/// once. A half that is flushed and not finished is continued by whatever follows it.
pub fn layer_data(grid: &Grid, mark: TileFlags, tile: u32) -> io::Result<String> {
    let each_row = |rows: Range<i32>, take: &mut dyn FnMut(&[u8]) -> io::Result<()>| {
        let cell = |marks: &TileFlags| (tile * u32::from(marks.contains(mark))).to_le_bytes();
        rows.clone().try_for_each(|y| {
            job::report((y - rows.start) as usize, rows.len());
            take(Vec::from_iter(grid.marks().row(y).iter().map(cell)).as_flattened())
        })
    };
    let pack = |rows: Range<i32>| {
        let mut packer = DeflateEncoder::new(Vec::new(), LEVEL);
        each_row(rows, &mut |row| packer.write_all(row)).map(|()| packer)
    };
    let height = grid.size().height();
    let (top, bottom) =
        job::part(0.0..0.9, || job::join(|| pack(0..height / 2), || pack(height / 2..height)));
    let mut checksum = Adler32::new();
    job::part(0.9..1.0, || {
        each_row(0..height, &mut |row| {
            checksum.write(row);
            Ok(())
        })
    })?;
    let checksum = checksum.finish().to_be_bytes();
    let stream = [&ZLIB_HEADER[..], &top?.flush_finish()?, &bottom?.finish()?, &checksum].concat();
    Ok(base64::engine::general_purpose::STANDARD.encode(stream))
}
