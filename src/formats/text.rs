//! From bytes to text, however an editor or a shell saved them.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result, invalid};
use crate::limits::MAX_FILE_BYTES;

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if bytes.starts_with(b"\x89PNG") {
        return Err(picture_refusal());
    }
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let mut text = match str::from_utf8(&bytes[mark_length..]) {
        Ok(text) if encoding == UTF_8 => Cow::Borrowed(text),
        _ => Cow::Owned(transcode(encoding, &bytes[mark_length..])?),
    };
    if text.contains('\0') {
        return Err(invalid!("this is not a text file, so it is not a board"));
    }
    if text.contains('\r') && !text.trim_end().contains('\n') {
        text = text.replace('\r', "\n").into();
    }
    Ok(text)
}

/// Text can triple as it is decoded, so it goes a block at a time and stops at the limit on files.
fn transcode(encoding: &'static Encoding, bytes: &[u8]) -> Result<String> {
    const BLOCK: usize = 1 << 20;
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut text = String::new();
    for block in bytes.chunks(BLOCK).chain([&[][..]]) {
        text.reserve_exact(3 * block.len() + 8);
        let (_, _, is_damaged) = decoder.decode_to_string(block, &mut text, block.is_empty());
        if is_damaged {
            let name = encoding.name();
            return Err(invalid!("the file is not valid {name} text: it is damaged or ends early"));
        }
        check_length(text.len() as u64)?;
    }
    Ok(text)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, _, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

pub fn picture_refusal() -> Error {
    invalid!("a PNG is only a picture: Gridlight writes them, but cannot read a board from one")
}

/// `text` with its control characters spelt out, so that a name cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The start of `text` in quotes, for a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}

pub fn check_length(bytes: u64) -> Result<()> {
    if bytes > MAX_FILE_BYTES as u64 {
        return Err(invalid!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20));
    }
    Ok(())
}
