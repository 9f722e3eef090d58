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
/// Compressing takes most of an export's time, so the layer's two halves are compressed in
/// parallel. The first is flushed but not finished, so the second continues the same stream.
pub fn layer_data(grid: &Grid, mark: TileFlags, tile: u32) -> io::Result<String> {
    let cell = |marks: &TileFlags| (tile * u32::from(marks.contains(mark))).to_le_bytes();
    let pack = |rows: Range<i32>| -> io::Result<_> {
        let mut packer = DeflateEncoder::new(Vec::new(), LEVEL);
        let mut checksum = Adler32::new();
        for y in rows.clone() {
            job::report((y - rows.start) as usize, rows.len());
            let cells = Vec::from_iter(grid.marks().row(y).iter().map(cell));
            packer.write_all(cells.as_flattened())?;
            checksum.write(cells.as_flattened());
        }
        Ok((packer, checksum.finish()))
    };
    let height = grid.size().height();
    let (top, bottom) = job::join(|| pack(0..height / 2), || pack(height / 2..height));
    let ((top, top_sum), (bottom, bottom_sum)) = (top?, bottom?);
    let bottom_bytes = size_of::<u32>() * grid.width() * (height - height / 2) as usize;
    let checksum = joined_checksum(top_sum, bottom_sum, bottom_bytes).to_be_bytes();
    let stream = [&ZLIB_HEADER[..], &top.flush_finish()?, &bottom.finish()?, &checksum].concat();
    Ok(base64::engine::general_purpose::STANDARD.encode(stream))
}

/// The Adler-32 of two runs of bytes together, from that of each.
fn joined_checksum(first: u32, second: u32, second_length: usize) -> u32 {
    const PRIME: u64 = 65_521;
    let halves = |sum: u32| [sum & 0xffff, sum >> 16].map(u64::from);
    let ([first_low, first_high], [second_low, second_high]) = (halves(first), halves(second));
    // The low half is 1 plus all bytes so far, and the high half adds that up after each byte.
    let carried = first_low + PRIME - 1;
    let low = (second_low + carried) % PRIME;
    let high = (first_high + second_high + carried * second_length as u64) % PRIME;
    (high << 16 | low) as u32
}
