//! The limits of what users write: names, authors and notes.

use crate::error::{Result, invalid};
use crate::limits::{MAX_TEXT_BYTES, MAX_TITLE_CHARACTERS};

/// `what` names the text for the message.
pub fn check_text(what: &str, text: &str) -> Result<()> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(invalid!("{what} is longer than the limit of {} MiB", MAX_TEXT_BYTES >> 20));
    }
    Ok(())
}

/// As much of a name as tabs, cards and the window's title show.
pub fn short_title(name: &str) -> String {
    match name.char_indices().nth(MAX_TITLE_CHARACTERS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into(),
    }
}

/// "1 step", "2 steps".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "Ann", "Ann and Ben", "Ann, Ben and Cy".
pub fn listed(names: &[impl ToString]) -> String {
    match &Vec::from_iter(names.iter().map(ToString::to_string))[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        alone => alone.concat(),
    }
}
