//! The body of a text file as numbered lines, with what people put around a board taken off.

use std::fmt::Display;

use crate::error::{Error, Result, invalid};
use crate::job;
use crate::limits::MAX_SIDE;

/// More lines than the longest form of the largest board has: a double-spaced `grid`.
const MOST_LINES: usize = 4 * MAX_SIDE + 8;

#[derive(Clone, Copy, Debug)]
pub struct TextLine<'a> {
    /// The line's number in the file, from 1.
    pub number: usize,
    pub text: &'a str,
}

impl<'a> TextLine<'a> {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn trimmed(self) -> Self {
        Self { text: self.text.trim(), ..self }
    }

    pub fn error(&self, cause: impl Display) -> Error {
        invalid!("line {}: {cause}", self.number)
    }

    /// The values on the line, between commas, semicolons, spaces or tabs.
    pub fn values(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let separates = |c: char| c.is_whitespace() || ",;\"'[]".contains(c);
        self.text.split(separates).filter(|value| !value.is_empty())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TextBody<'a> {
    /// The line above the board, if there is one.
    pub title: Option<&'a str>,
    pub body: &'a str,
    /// How many lines of the file come before `body`.
    pub skipped: usize,
}

impl<'a> TextBody<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { title: None, body: text, skipped: 0 }
    }

    /// This text with its first line of text taken as the title.
    pub fn titled(self) -> Self {
        let start = self.body.len() - self.body.trim_start().len();
        let (title, body) =
            self.body[start..].split_once('\n').unwrap_or((&self.body[start..], ""));
        Self { title: Some(title.trim()), body, skipped: self.line_at(start) }
    }

    /// The number of the line that holds this byte of the body.
    pub fn line_at(&self, offset: usize) -> usize {
        self.skipped + 1 + self.body.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    /// Every line, without its ending, or the quotes that it was pasted in.
    pub fn lines(&self) -> impl Iterator<Item = TextLine<'a>> + Clone + use<'a> {
        self.raw_lines().map(|line| TextLine { text: unquoted(line.text), ..line })
    }

    /// Every line, without its ending.
    pub fn raw_lines(&self) -> impl Iterator<Item = TextLine<'a>> + Clone + use<'a> {
        let numbered = self.body.lines().inspect(|_| job::checkpoint()).zip(self.skipped + 1..);
        numbered.map(|(text, number)| TextLine { number, text: text.trim_end_matches('\r') })
    }

    /// The lines that are not blank, without the space around them.
    pub fn filled_lines(&self) -> impl Iterator<Item = TextLine<'a>> + Clone + use<'a> {
        self.lines().filter(|line| !line.is_blank()).map(TextLine::trimmed)
    }
}

pub fn unquoted(line: &str) -> &str {
    let bare = line.trim().trim_end_matches(',');
    let quotes = [('"', '"'), ('\'', '\''), ('“', '”')];
    quotes
        .into_iter()
        .find_map(|(open, close)| bare.strip_prefix(open)?.strip_suffix(close))
        .unwrap_or(line)
}

/// Collects `lines`, unless they are more than any board has.
pub fn gather<'a>(lines: impl Iterator<Item = TextLine<'a>>) -> Result<Vec<TextLine<'a>>> {
    let lines: Vec<TextLine> = lines.take(MOST_LINES + 1).collect();
    if lines.len() > MOST_LINES {
        return Err(invalid!("there are more rows than the limit of {MAX_SIDE}"));
    }
    Ok(lines)
}

/// Checks that `rows` follow each other, or all have a blank line between them. Any other gap
/// could be a lost row, or the start of another board.
pub fn check_spacing(rows: &[TextLine]) -> Result<()> {
    let gap = rows.windows(2).find(|pair| pair[1].number != pair[0].number + 1);
    match gap {
        Some(pair) if !is_double_spaced(rows.iter().copied()) => Err(invalid!(
            "line {}: there is a blank line in the middle of the board",
            pair[0].number + 1
        )),
        _ => Ok(()),
    }
}

pub fn is_double_spaced<'a>(rows: impl Iterator<Item = TextLine<'a>> + Clone) -> bool {
    let mut pairs = rows.clone().zip(rows.clone().skip(1));
    rows.count() > 2 && pairs.all(|(above, below)| below.number == above.number + 2)
}
