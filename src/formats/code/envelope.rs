//! Bytes as a line of URL-safe characters: deflated, with a version and a checksum.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use flate2::{Compression, Crc};

use crate::error::{Error, Result, invalid};
use crate::limits::MAX_CODE_BYTES;

const PREFIX: &str = "gridlight:";
/// The first byte. The checksum covers it, so a newer code is told from a damaged one.
const VERSION: u8 = 2;

/// What mail and chat programs put around a line, or where they break it.
fn is_wrapping(character: char) -> bool {
    character.is_whitespace() || "\"'`“”„‘’«»<>()*=\u{ad}\u{200b}".contains(character)
}

fn is_url_safe(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-_".contains(character)
}

fn after_prefix(text: &str) -> Option<&str> {
    text.trim_start_matches(is_wrapping).strip_prefix(PREFIX)
}

/// With a space after the colon, it is the title of a board in another format.
pub fn has_signature(text: &str) -> bool {
    after_prefix(text).is_some_and(|rest| !rest.starts_with(' '))
}

pub fn damaged() -> Error {
    invalid!("this share code is damaged or cut short; copy all of it again")
}

fn too_large() -> Error {
    invalid!("a share code holds at most {} MiB, and this board needs more", MAX_CODE_BYTES >> 20)
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

pub fn seal(bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_CODE_BYTES {
        return Err(too_large());
    }
    let mut sealed = vec![VERSION];
    let packed = DeflateEncoder::new(bytes, Compression::default()).read_to_end(&mut sealed);
    packed.map_err(|error| invalid!("{error}"))?;
    sealed.extend(checksum(&sealed));
    Ok(format!("{PREFIX}{}\n", URL_SAFE_NO_PAD.encode(sealed)))
}

/// Its version, and its bytes.
pub fn open(text: &str) -> Result<(u8, Vec<u8>)> {
    let rest = after_prefix(text).ok_or_else(|| invalid!("a share code begins with {PREFIX}"))?;
    if rest.contains(PREFIX) {
        return Err(invalid!("there are several share codes here; open one at a time"));
    }
    // After a blank line comes the rest of a mail, unless the code itself is double-spaced.
    let is_filled = |line: &&str| !line.chars().all(is_wrapping);
    let sealed = verified(rest.lines().take_while(is_filled)).or_else(|| verified(rest.lines()));
    let Some([version @ 1..=VERSION, packed @ ..]) = sealed.as_deref() else {
        let newer = |_| invalid!("this share code is from a newer Gridlight");
        return Err(sealed.map_or_else(damaged, newer));
    };
    let mut bytes = Vec::new();
    let mut unpacked = DeflateDecoder::new(packed).take(MAX_CODE_BYTES as u64 + 1);
    unpacked.read_to_end(&mut bytes).map_err(|_| damaged())?;
    if bytes.len() > MAX_CODE_BYTES { Err(too_large()) } else { Ok((*version, bytes)) }
}

/// What stands before the checksum, if that is right.
fn verified<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Vec<u8>> {
    let characters = lines.flat_map(str::chars).filter(|&character| !is_wrapping(character));
    let code = String::from_iter(characters.take_while(|&character| is_url_safe(character)));
    let mut sealed = URL_SAFE_NO_PAD.decode(code).ok()?;
    let sum = sealed.split_off(sealed.len().checked_sub(4).filter(|&length| length > 0)?);
    (sum == checksum(&sealed)).then_some(sealed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code_of(mut sealed: Vec<u8>) -> String {
        sealed.extend(checksum(&sealed));
        PREFIX.to_owned() + &URL_SAFE_NO_PAD.encode(sealed)
    }

    #[test]
    fn a_newer_code_and_one_that_expands_too_far_are_refused() {
        assert!(open(&code_of(vec![VERSION + 1])).unwrap_err().to_string().contains("newer"));
        let (zeros, mut sealed) = (vec![0; MAX_CODE_BYTES + 1], vec![VERSION]);
        DeflateEncoder::new(&zeros[..], Compression::fast()).read_to_end(&mut sealed).unwrap();
        assert!(open(&code_of(sealed)).unwrap_err().to_string().contains("at most 32 MiB"));
    }
}
