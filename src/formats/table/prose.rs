//! Telling words and comments from the rows of a map.

use std::collections::HashSet;

use crate::formats::legend::LegendEntry;
use crate::formats::text_body::TextLine;

/// Whether the line has a word: a run of three or more different letters, with few repeats.
pub fn has_word(line: &TextLine) -> bool {
    let is_word = |run: &str| {
        let letters = || run.chars().take(24);
        run.len() > 2 && HashSet::<char>::from_iter(letters()).len() > 2.max(letters().count() / 3)
    };
    line.text.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Rows of tiles in capitals can look like words, so a sentence has small letters too.
pub fn is_a_sentence(line: &TextLine) -> bool {
    has_word(line) && line.text.contains(char::is_lowercase)
}

/// How many comments `lines` begin with. Their `#` would otherwise be taken for a wall.
pub fn comment_lines(lines: &[TextLine], legend: &[LegendEntry]) -> usize {
    let is_a_tile = |value: &str| legend.iter().any(|entry| entry.symbol == value);
    let is_worded = |line: &TextLine| has_word(line) && !line.values().all(is_a_tile);
    let is_a_comment = |line: &&TextLine| match line.text.trim_end().strip_prefix('#') {
        Some(rest) if is_worded(line) => !rest.ends_with('#'),
        Some(rest) => rest.is_empty() || is_a_size(rest),
        None => line.text.starts_with("//") && (is_worded(line) || !is_a_tile("/")),
    };
    let opens = |line: &TextLine| {
        is_worded(line) && ["# ", "// "].iter().any(|it| line.text.starts_with(it))
    };
    if !lines.first().is_some_and(opens) {
        return 0;
    }
    let count = lines.iter().take_while(is_a_comment).count();
    // A lone `#` is the first row if a row with only a left wall follows.
    let is_open_row =
        |line: &TextLine| line.text.starts_with('#') && !line.text.trim_end().ends_with('#');
    let may_be_rows = lines.get(count).is_some_and(is_open_row);
    count
        - lines[..count].iter().rev().take_while(|it| may_be_rows && it.text.trim() == "#").count()
}

/// Such as " 5 x 3".
fn is_a_size(text: &str) -> bool {
    let sides = text.split_once(['x', '×']);
    sides.is_some_and(|sides| {
        <[_; 2]>::from(sides).iter().all(|it| it.trim().parse::<u32>().is_ok())
    })
}
