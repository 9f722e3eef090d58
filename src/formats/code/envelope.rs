//! The wrapping of a share code: a byte for its kind, the deflated content, and a checksum.

use std::io::Read;

use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use flate2::{Compression, Crc};

use super::letters::{self, damaged, newer};
use crate::error::{Error, Result, invalid};
use crate::limits::MAX_CODE_BYTES;

/// A code's first byte. The checksum covers it, so a newer code is not mistaken for a damaged one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeKind {
    /// A board of version 1 or 2. It is only read.
    FirstBoard = 1,
    Board,
    Pack,
}

fn too_large() -> Error {
    invalid!("a share code holds at most {} MiB, and this needs more", MAX_CODE_BYTES >> 20)
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

pub fn seal(kind: CodeKind, bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_CODE_BYTES {
        return Err(too_large());
    }
    let mut sealed = vec![kind as u8];
    let packed = DeflateEncoder::new(bytes, Compression::default()).read_to_end(&mut sealed);
    packed.map_err(|error| invalid!("{error}"))?;
    Ok(with_checksum(sealed))
}

/// Pads with zeros so that the checksum ends an 8-byte word. Inflating stops before the padding.
fn with_checksum(mut sealed: Vec<u8>) -> String {
    sealed.resize((sealed.len() + 4).next_multiple_of(8) - 4, 0);
    sealed.extend(checksum(&sealed));
    letters::spell(&sealed)
}

pub fn open(text: &str) -> Result<(CodeKind, Vec<u8>)> {
    let sealed = letters::read(text, verified)?;
    let (&first, packed) = sealed.split_first().ok_or_else(damaged)?;
    let kind = [CodeKind::FirstBoard, CodeKind::Board, CodeKind::Pack]
        .into_iter()
        .find(|&kind| kind as u8 == first)
        .ok_or_else(newer)?;
    let mut bytes = Vec::new();
    let mut unpacked = DeflateDecoder::new(packed).take(MAX_CODE_BYTES as u64 + 1);
    unpacked.read_to_end(&mut bytes).map_err(|_| damaged())?;
    if bytes.len() > MAX_CODE_BYTES { Err(too_large()) } else { Ok((kind, bytes)) }
}

/// Returns the bytes before the checksum, if the checksum matches.
fn verified(mut sealed: Vec<u8>) -> Option<Vec<u8>> {
    let sum = sealed.split_off(sealed.len().checked_sub(4).filter(|&length| length > 0)?);
    (sum == checksum(&sealed)).then_some(sealed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_code_and_one_that_expands_too_far_are_refused() {
        assert!(open(&with_checksum(vec![9])).unwrap_err().to_string().contains("newer"));
        let zeros = vec![0; MAX_CODE_BYTES + 1];
        let mut sealed = vec![CodeKind::Board as u8];
        DeflateEncoder::new(&zeros[..], Compression::fast()).read_to_end(&mut sealed).unwrap();
        assert!(open(&with_checksum(sealed)).unwrap_err().to_string().contains("at most 32 MiB"));
    }
}
