//! A first look at a RON file, which works whatever else is in it. The parser stops at the first
//! thing that it does not know, but a file from a newer Gridlight must be refused as just that.

use crate::formats::text::decode;
use crate::job;

/// The fields that can come first in one of our files.
const FIELDS: [&str; 14] = [
    "version",
    "name",
    "author",
    "notes",
    "look",
    "rules",
    "live_items",
    "wrap",
    "sight",
    "tiles",
    "hidden",
    "items",
    "board",
    "levels",
];

#[derive(Clone, Copy, Default)]
pub enum Kind {
    #[default]
    Board,
    Game,
    Pack,
}

#[derive(Default)]
pub struct Outline {
    pub kind: Kind,
    /// The outermost `version` field.
    pub version: Option<u64>,
    pub deepest: usize,
    /// Where the last token starts, if the text ends inside brackets.
    pub unclosed_from: Option<usize>,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let mut outline = Self::default();
        let mut depth = 0_usize;
        let mut before = ["", ""];
        for token in Tokens(text).filter(|token| !is_comment(token)) {
            let offset = token.as_ptr().addr() - text.as_ptr().addr();
            job::report(offset, text.len());
            match (depth, before, token) {
                (_, _, "(" | "[" | "{") => depth += 1,
                (_, _, ")" | "]" | "}") => depth = depth.saturating_sub(1),
                (0, _, "Game") | (1, [_, "board"], ":") => outline.kind = Kind::Game,
                (0, _, "Pack") | (1, [_, "levels"], ":") => outline.kind = Kind::Pack,
                (1, ["version", ":"], number) => {
                    outline.version = outline.version.max(number.parse().ok())
                }
                _ => {}
            }
            outline.deepest = outline.deepest.max(depth);
            outline.unclosed_from = (depth > 0).then_some(offset);
            before = [before[1], token];
        }
        outline
    }
}

/// Whether `text` opens as a RON struct does, and not as a title with brackets in it.
pub fn has_signature(text: &str) -> bool {
    let opening: Vec<&str> = Tokens(text).filter(|token| !is_comment(token)).take(4).collect();
    match opening[..] {
        ["#", "!", "[", ..]
        | ["Board" | "Game" | "Pack", "("]
        | ["Board" | "Game" | "Pack", "(", ")", ..] => true,
        ["Board" | "Game" | "Pack", "(", _, ":"] | ["(", _, ":", ..] => true,
        ["Board" | "Game" | "Pack", "(", field, ..] => {
            FIELDS.iter().any(|known| known.starts_with(field))
        }
        [_, "(", field, ":"] => FIELDS.contains(&field),
        _ => false,
    }
}

/// The comments of a file that somebody typed. The parser drops them all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comments {
    /// Those before anything else, as whole lines.
    pub above: String,
    pub has_others: bool,
}

impl Comments {
    pub fn of(bytes: &[u8]) -> Self {
        let text = decode(bytes).unwrap_or_default();
        let mut tokens = Tokens(&text);
        let first = tokens.find(|token| !is_comment(token));
        let length = first.map_or(0, |token| token.as_ptr().addr() - text.as_ptr().addr());
        Self {
            above: text[..length].trim().lines().flat_map(|line| [line, "\n"]).collect(),
            has_others: tokens.inspect(|_| job::checkpoint()).any(is_comment),
        }
    }
}

fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
}

/// Words, strings, comments and single marks, without white space.
struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.0.trim_start();
        let (token, after) = rest.split_at(token_length(rest)?.min(rest.len()));
        self.0 = after;
        Some(token)
    }
}

fn token_length(text: &str) -> Option<usize> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let through = |from: usize, end: &str| {
        text[from..].find(end).map_or(text.len(), |at| from + at + end.len())
    };
    let raw_fence =
        text.strip_prefix('r').map(|rest| &rest[..rest.len() - rest.trim_start_matches('#').len()]);
    Some(match (text.chars().next()?, raw_fence) {
        ('/', _) if text.starts_with("//") => through(2, "\n"),
        ('/', _) if text.starts_with("/*") => block_comment_length(text.as_bytes()),
        ('"', _) => string_length(text),
        (_, Some(fence)) if text[1 + fence.len()..].starts_with('"') => {
            through(fence.len() + 2, &format!("\"{fence}"))
        }
        (first, _) if is_word(first) => text.find(|c| !is_word(c)).unwrap_or(text.len()),
        (mark, _) => mark.len_utf8(),
    })
}

fn string_length(text: &str) -> usize {
    let is_escaped =
        |at: usize| text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    let mut quotes = text.match_indices('"').skip(1);
    quotes.find(|&(at, _)| !is_escaped(at)).map_or(text.len(), |(at, _)| at + 1)
}

/// Block comments nest.
fn block_comment_length(text: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        (at, depth) = match &text[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}
