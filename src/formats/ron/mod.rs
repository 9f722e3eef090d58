//! Gridlight's own files: boards, saved games and packs.

mod board_file;
mod game_file;
mod lists;
mod opening;
mod pack_file;
mod version;

use ron::error::SpannedError;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::board_file::BoardFile;
pub use self::game_file::BareGame;
use self::game_file::GameFile;
pub use self::opening::has_signature;
use self::opening::{find_field, first_word, skip_comments};
use self::pack_file::PackFile;
use self::version::check_version;
use super::Content;
use super::text::{check_length, decode};
use super::text_body::TextBody;
use crate::error::{Error, Result, invalid};
use crate::job;
use crate::limits::MAX_NESTING;
use crate::model::Board;
use crate::rules::Game;

pub fn read(input: &TextBody) -> Result<Content> {
    let kind = match first_word(input.body).0 {
        "" => find_field(input.body, &["tiles", "board", "levels"]).map_or("", |(name, _)| name),
        name => name,
    };
    Ok(match kind {
        "Game" | "board" => {
            let file: GameFile = parse(input, game_file::VERSION)?;
            Content::Game(Box::new(job::part(0.4..1.0, || file.into_game())?))
        }
        "Pack" | "levels" => {
            let file: PackFile = parse(input, pack_file::VERSION)?;
            Content::Pack(job::part(0.4..1.0, || file.into_pack())?)
        }
        _ => {
            let file: BoardFile = parse(input, board_file::VERSION)?;
            Content::Board(job::part(0.4..1.0, || file.into_board())?)
        }
    })
}

/// The outermost `version` of a RON text, whatever else is in it.
pub fn version_of(text: &str) -> Option<u64> {
    find_field(text, &["version"])?.1
}

/// The comments in a hand-written file, which the parser would drop.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comments {
    /// The comments at the top of the file, as whole lines.
    pub above: String,
    pub has_others: bool,
}

impl Comments {
    pub fn of(bytes: &[u8]) -> Self {
        let text = decode(bytes).unwrap_or_default();
        let (head, body) = text.split_at(text.len() - skip_comments(&text).len());
        let above = head.trim().lines().filter(|line| !line.trim().starts_with("#!"));
        // `//` and `/*` may also stand in strings. Those survive a rewrite, and comments do not.
        let marks = |text: &str| text.matches("//").count() + text.matches("/*").count();
        let marks_in_strings = || {
            let rewritten = write_ron(&read(&TextBody::new(&text)).ok()?, &Self::default()).ok()?;
            Some(marks(&String::from_utf8_lossy(&rewritten)))
        };
        let has_others = marks(body) > 0 && marks(body) > marks_in_strings().unwrap_or(0);
        Self { above: above.flat_map(|line| [line, "\n"]).collect(), has_others }
    }
}

pub fn write_board(board: &Board) -> Result<Vec<u8>> {
    let file = BoardFile::new(board)?;
    serialise(&file, file.length(), 2)
}

pub fn write_game(game: &Game) -> Result<Vec<u8>> {
    let file = GameFile::new(game)?;
    serialise(&file, file.length(), 3)
}

/// Writes `content` as RON, below the comments that stood at the top of its file.
pub fn write_ron(content: &Content, comments: &Comments) -> Result<Vec<u8>> {
    let mut bytes = match content {
        Content::Board(board) => write_board(board)?,
        Content::Game(game) => write_game(game)?,
        Content::Pack(pack) => {
            let file = PackFile::new(pack)?;
            serialise(&file, file.length(), 5)?
        }
    };
    bytes.splice(..0, comments.above.bytes());
    check_length(bytes.len() as u64).map(|()| bytes)
}

fn parse<T: DeserializeOwned>(input: &TextBody, newest: u64) -> Result<T> {
    let parsed = ron::Options::default().with_recursion_limit(MAX_NESTING).from_str(input.body);
    parsed.or_else(|error| {
        // A file from a newer Gridlight is refused as just that, whatever the parser stumbled over.
        check_version(version_of(input.body).unwrap_or(1), newest)?;
        Err(explain(&error, input))
    })
}

fn explain(error: &SpannedError, input: &TextBody) -> Error {
    let (place, text) = (error.span.end, input.body.trim_end());
    let last_line = input.line_at(text.len());
    match &error.code {
        // Whatever ron makes of the last token of a cut-off file, the cut is the cause.
        code if *code == ron::Error::ExpectedStringEnd
            || *code == ron::Error::Eof
            || (input.skipped + place.line >= last_line
                && text.matches('(').count() > text.matches(')').count()) =>
        {
            invalid!("the file ends early, on line {last_line}")
        }
        ron::Error::Message(cause) => invalid!("line {}: {cause}", input.skipped + place.line),
        cause => invalid!("line {}, column {}: {cause}", input.skipped + place.line, place.col),
    }
}

/// Values nested deeper than `depth` stay on one line. `expected` is the text's rough length.
fn serialise(file: &impl Serialize, expected: usize, depth: usize) -> Result<Vec<u8>> {
    let layout = ron::ser::PrettyConfig::new().struct_names(true).depth_limit(depth).new_line("\n");
    let mut out = ReportedText { text: String::new(), expected, reported: 0 };
    ron::ser::to_writer_pretty(&mut out, file, layout).map_err(|error| invalid!("{error}"))?;
    let text = out.text + "\n";
    check_length(text.len() as u64)?;
    Ok(text.into())
}

/// Text that reports the progress of its job as it grows.
struct ReportedText {
    text: String,
    expected: usize,
    reported: usize,
}

impl std::fmt::Write for ReportedText {
    fn write_str(&mut self, more: &str) -> std::fmt::Result {
        if self.text.len() > self.reported + (1 << 16) {
            self.reported = self.text.len();
            job::report(self.reported, self.expected);
        }
        self.text.write_str(more)
    }

    fn write_char(&mut self, more: char) -> std::fmt::Result {
        self.text.write_char(more)
    }
}
