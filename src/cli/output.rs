//! Input and output for every subcommand. Unlike `println!`, nothing here panics on a closed pipe.

use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::error::{Error, Result, invalid};
use crate::formats::{self, Content, Format, Hints, Import, PictureStyle, printable};
use crate::model::Board;
use crate::storage::{self, Folders, RawFile};

/// Whether `path` stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == "-"
}

pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    stdout.write_all(bytes.as_ref())?;
    Ok(stdout.flush()?)
}

/// Whether the reader of our output has quit early, as `head` does. That is not a failure.
pub fn is_closed_pipe(error: &Error) -> bool {
    matches!(error.root(), Error::Io(error) if error.kind() == ErrorKind::BrokenPipe)
}

/// `value` as text. Even the control characters that JSON allows are escaped, since a terminal
/// would act on them.
pub fn json(value: &serde_json::Value, is_pretty: bool) -> String {
    let text = if is_pretty { format!("{value:#}\n") } else { format!("{value}\n") };
    let is_unsafe = |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{2028}' | '\u{2029}');
    text.chars()
        .map(|c| if is_unsafe(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() })
        .collect()
}

pub fn complain(message: &str) {
    complain_with_details(message, &[]);
}

/// Prints `message` on standard error, and each of `details` on an indented line below.
pub fn complain_with_details(message: &str, details: &[String]) {
    let details: String = details.iter().map(|line| format!("    {}\n", printable(line))).collect();
    // With standard error gone too, there is nobody left to tell.
    let _ = write!(std::io::stderr().lock(), "gridlight: {}\n{details}", printable(message));
}

pub fn warn(path: &Path, warnings: &[String]) {
    for warning in warnings {
        complain(&format!("{}: warning: {warning}", path.display()));
    }
}

pub fn raw_file(path: &Path) -> Result<RawFile> {
    if is_standard(path) {
        RawFile::standard_input().map_err(|error| error.in_file(path))
    } else {
        RawFile::read(path)
    }
}

pub fn read(path: &Path, hints: &Hints) -> Result<Content> {
    Ok(import(path, &raw_file(path)?, hints)?.content)
}

pub fn read_board(path: &Path, hints: &Hints) -> Result<Board> {
    board_in(read(path, hints)?, path)
}

pub fn board_in(content: Content, path: &Path) -> Result<Board> {
    content.into_board().map_err(|error| error.in_file(path))
}

/// Parses `file`, and says on standard error what was guessed and what was left out.
pub fn import(path: &Path, file: &RawFile, hints: &Hints) -> Result<Import> {
    let named = |error: Error| {
        if is_standard(path) { error.in_file(Path::new("standard input")) } else { error }
    };
    let import = file.import(hints).map_err(named)?;
    if let Some(flags) = import.choices.as_ref().and_then(|choices| choices.guessed_flags()) {
        complain(&format!("{}: read as with {flags}", path.display()));
    }
    warn(path, &import.warnings);
    for cause in import.damaged.values() {
        complain(&format!("{}: left out: {cause}", path.display()));
    }
    Ok(import)
}

/// `format` if given, else the one that the extension names, else RON for standard output.
pub fn format_for(path: &Path, format: Option<Format>) -> Result<Format> {
    let format =
        format.or_else(|| Format::for_extension(path)).or(is_standard(path).then_some(Format::Ron));
    format
        .ok_or_else(|| invalid!("its extension names no format: say which with --to").in_file(path))
}

pub fn write(board: &Board, path: &Path, format: Format, style: PictureStyle) -> Result<()> {
    let bytes = formats::write_styled(board, format, style).map_err(|error| error.in_file(path))?;
    write_bytes(&bytes, path)?;
    warn(path, &formats::losses(board, format, &bytes));
    Ok(())
}

/// Keeps a copy of a board, game or pack that is overwritten, so swapped arguments lose nothing.
pub fn write_bytes(bytes: &[u8], path: &Path) -> Result<()> {
    if is_standard(path) {
        return print(bytes);
    }
    if let Some(kept) = storage::write_keeping(path, bytes, &Folders::locate(None).replaced)? {
        let (path, copy) = (path.display(), kept.copy.display());
        complain(&format!(
            "{path}: the earlier file is kept as {copy}. Replaced files, in the library, brings \
             it back"
        ));
    }
    Ok(())
}
