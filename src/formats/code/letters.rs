//! Writing a share code's bytes as letters and digits, and finding such a code in a text.
//!
//! A code is `gridlight:`, a `2`, five characters that give the length of the data, and the data.
//! The length shows where a code ends in a sentence, and whether it has been cut off.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::error::{Error, Result, invalid};

const PREFIX: &str = "gridlight:";
const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const LENGTH_DIGITS: usize = 5;
/// Each word of eight bytes is written as this many digits in base 62.
const WORD_DIGITS: usize = 11;
/// The fewest characters after the prefix. No code is shorter, and few ordinary words are as long.
const SHORTEST: usize = 16;

/// What mail and chat programs put around a line, or where they break it.
fn is_wrapping(character: char) -> bool {
    character.is_whitespace() || "\"'`“”„‘’«»<>()*=\u{ad}\u{200b}".contains(character)
}

fn is_url_safe(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-_".contains(character)
}

/// What follows the prefix, if `text` begins with it. With a space after the colon, the text is no
/// code but the title of a board in another format.
fn after_prefix(text: &str) -> Option<&str> {
    let rest = PREFIX.chars().try_fold(text, |rest, letter: char| {
        rest.trim_start_matches(is_wrapping).strip_prefix([letter, letter.to_ascii_uppercase()])
    });
    rest.filter(|rest| !rest.starts_with(' '))
}

pub fn has_signature(text: &str) -> bool {
    after_prefix(text).is_some()
}

/// The text after each prefix that either begins `text`, or is followed by what looks like a code.
fn codes(text: &str) -> impl Iterator<Item = &str> {
    let is_long = |rest: &&str| {
        let letters = rest.chars().filter(|&character| !is_wrapping(character));
        rest.trim_start_matches(is_wrapping).starts_with(|first| matches!(first, '2'..='9' | 'A'))
            && letters.take(SHORTEST).filter(|&character| is_url_safe(character)).count()
                == SHORTEST
    };
    let anywhere = text
        .match_indices(['g', 'G'])
        .filter_map(|(at, _)| after_prefix(&text[at..]))
        .filter(is_long);
    after_prefix(text).filter(|rest| !is_long(rest)).into_iter().chain(anywhere)
}

pub fn is_in(text: &str) -> bool {
    codes(text).next().is_some()
}

pub fn damaged() -> Error {
    invalid!("this share code is cut off or damaged; copy all of it again")
}

pub fn newer() -> Error {
    invalid!("this share code is from a newer Gridlight")
}

fn digits(number: u64, count: usize) -> impl Iterator<Item = char> {
    (0..count as u32)
        .rev()
        .map(move |place| DIGITS[(number / 62_u64.pow(place) % 62) as usize].into())
}

fn number(digits: &[u8]) -> Option<u64> {
    let value = |digit| DIGITS.iter().position(|known| known == digit);
    digits
        .iter()
        .try_fold(0_u64, |sum, digit| sum.checked_mul(62)?.checked_add(value(digit)? as u64))
}

/// The length of `bytes` must be a multiple of eight.
pub fn spell(bytes: &[u8]) -> String {
    let words = bytes.as_chunks().0.iter().map(|&word| u64::from_be_bytes(word));
    let length = digits((words.len() * WORD_DIGITS) as u64, LENGTH_DIGITS);
    let letters = String::from_iter(length.chain(words.flat_map(|word| digits(word, WORD_DIGITS))));
    format!("{PREFIX}2{letters}\n")
}

/// Decodes the only code in `text`. `verified` checks the checksum and strips it.
pub fn read(text: &str, verified: impl Fn(Vec<u8>) -> Option<Vec<u8>>) -> Result<Vec<u8>> {
    let mut codes = codes(text);
    let rest = codes.next().ok_or_else(|| invalid!("a share code begins with {PREFIX}"))?;
    if codes.next().is_some() {
        return Err(invalid!("there are several share codes here; open one at a time"));
    }
    // `letters` may run on into the words after the code. `ends` marks where wrapping was removed.
    let (mut letters, mut ends) = (Vec::new(), Vec::new());
    for character in
        rest.chars().take_while(|&character| is_url_safe(character) || is_wrapping(character))
    {
        if is_url_safe(character) {
            letters.push(character as u8);
        } else if ends.last() != Some(&letters.len()) {
            ends.push(letters.len());
        }
    }
    let bytes = match letters.split_first() {
        Some((b'2', rest)) => of_words(rest).and_then(verified),
        Some((b'3'..=b'9', _)) => return Err(newer()),
        _ => of_base64(&letters, &ends, verified),
    };
    bytes.ok_or_else(damaged)
}

fn of_words(letters: &[u8]) -> Option<Vec<u8>> {
    let (length, rest) = letters.split_at_checked(LENGTH_DIGITS)?;
    let words = rest.get(..number(length)? as usize)?.chunks(WORD_DIGITS);
    Some(words.map(|word| number(word).map(u64::to_be_bytes)).collect::<Option<Vec<_>>>()?.concat())
}

/// A version 1 code has no length, so each break in the text is tried as its end, the last first.
fn of_base64(
    letters: &[u8],
    ends: &[usize],
    verified: impl Fn(Vec<u8>) -> Option<Vec<u8>>,
) -> Option<Vec<u8>> {
    const MOST_LETTERS_TRIED: usize = 200_000_000;
    let ends = [letters.len()].into_iter().chain(ends.iter().rev().copied());
    let mut ends = ends.take(MOST_LETTERS_TRIED.div_ceil(letters.len().max(1)));
    ends.find_map(|end| verified(URL_SAFE_NO_PAD.decode(&letters[..end]).ok()?))
}
