//! From bytes to text, however an editor or a shell saved them.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::error::{Result, invalid};
use crate::limits::MAX_FILE_BYTES;

/// How many bytes after the leading ASCII the encoding detector is shown, since it is slow.
const SAMPLE: usize = 1 << 14;

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    let encoding = detector.guess(None, Utf8Detection::Allow);
    if encoding != UTF_8 {
        // Decoding reserves three times its size, and that is held to twice the limit.
        check_length(bytes.len() as u64 * 3 / 2)?;
    }
    let (mut text, encoding, is_damaged) = encoding.decode(bytes);
    check_length(text.len() as u64)?;
    if text.contains('\0') {
        return Err(invalid!(
            "this is neither text nor a PNG picture, or it is UTF-16 without a byte-order mark; \
             save it as UTF-8 or as PNG"
        ));
    }
    if is_damaged {
        return Err(invalid!(
            "the file is not valid {} text: it is damaged or ends early",
            encoding.name()
        ));
    }
    if text.contains('\r') && !text.trim_end().contains('\n') {
        text = text.replace('\r', "\n").into();
    }
    Ok(text)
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
