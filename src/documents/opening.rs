//! The part of opening a file that is done in the background.

use std::path::Path;

use super::{Event, questions};
use crate::editor::{Document, Origin, Tab};
use crate::error::{Error, Result, invalid};
use crate::formats::{Content, Format, Hints};
use crate::notice::Notice;
use crate::storage::{self, Fingerprint, RawFile, Source};

/// At most this many damaged levels of a collection get a warning of their own.
const MOST_NAMED: usize = 3;

pub enum Opened {
    File {
        content: Content,
        origin: Origin,
        /// Whether the file alone would not give this board again.
        is_unsaved: bool,
        /// Whether it was shared: as a code, or as a pack that is not in a RON file on the disk.
        is_received: bool,
        warnings: Vec<String>,
    },
    /// The user has to be asked first.
    NotYet(Event),
}

pub fn open(file: RawFile, hints: Hints, is_accepted: bool) -> Result<Opened> {
    let import = match file.import(&Hints { is_preview: true, ..hints.clone() }) {
        Ok(import) if import.choices.is_some() && !is_accepted => {
            return Ok(Opened::NotYet(Event::AskForLegend(file, hints)));
        }
        Ok(import) => import,
        Err(error) if matches!(error.root(), Error::UnclearFormat) => {
            return Ok(Opened::NotYet(Event::Ask(questions::unclear_format(file, &hints))));
        }
        Err(error) => return Err(error),
    };
    // A board is never saved over another format, nor into a pipe.
    let origin = match (file.path.clone(), import.format) {
        // Saving one level must not replace its whole pack.
        _ if hints.level.is_some() => Origin::Nowhere,
        (Some(path), Format::Ron) if path.is_file() => {
            Origin::File(path, Fingerprint::of(&file.bytes))
        }
        (Some(path), _) => Origin::Imported(path),
        (None, _) => Origin::Nowhere,
    };
    let has_users_choices = import.choices.is_some_and(|choices| {
        choices.doubt.is_some() || !hints.legend.is_empty() || hints.obstacles.is_some()
    });
    let is_unsaved = has_users_choices || origin == Origin::Nowhere;
    // If the user accepted a preview, that has already shown the import's warnings.
    let mut warnings = if is_accepted { Vec::new() } else { import.warnings };
    warnings
        .extend(import.damaged.values().take(MOST_NAMED).map(|cause| format!("Left out: {cause}")));
    if let more @ 1.. = import.damaged.len().saturating_sub(MOST_NAMED) {
        warnings.push(format!("{more} more levels are damaged; `gridlight check` names them all"));
    }
    let is_a_pack = matches!(import.content, Content::Pack(_));
    let is_received =
        import.format == Format::Code || (is_a_pack && !matches!(origin, Origin::File(..)));
    Ok(Opened::File { content: import.content, origin, is_unsaved, is_received, warnings })
}

/// Opens a board without asking the user anything, and fails if it would have to ask.
pub fn document(source: &Source) -> Result<Document> {
    match source {
        Source::BuiltIn(name) => {
            Ok(Document::new(source.load()?.into_board()?, Origin::BuiltIn(name.clone())))
        }
        Source::File(path) => document_in(path),
    }
}

fn document_in(path: &Path) -> Result<Document> {
    storage::require_regular(path)?;
    match open(RawFile::read(path)?, Hints::default(), true)? {
        Opened::File { content: Content::Board(board), origin, is_unsaved: false, .. } => {
            Ok(Document::new(board, origin))
        }
        Opened::File { content: Content::Game(_), .. } => {
            Err(invalid!("this file now holds a saved game").in_file(path))
        }
        Opened::File { content: Content::Pack(_), .. } => {
            Err(invalid!("this file now holds a pack").in_file(path))
        }
        _ => {
            Err(invalid!("this file can be read in several ways; open it to choose one")
                .in_file(path))
        }
    }
}

/// Returns `tab` with its board read again from `path`.
pub fn reload(mut tab: Tab, path: &Path) -> Result<Tab> {
    let fresh = document_in(path)?;
    tab.reload(fresh.board().clone(), fresh.origin().clone())?;
    Ok(tab)
}

/// Reopens the last run's boards, with a warning for each that cannot be opened.
pub fn reopen(sources: &[Source]) -> (Vec<Document>, Vec<Notice>) {
    let (mut documents, mut warnings) = (Vec::new(), Vec::new());
    for source in sources {
        match document(source) {
            Ok(document) => documents.push(document),
            Err(error) => warnings.push(Notice::warning(format!("Not reopened: {error}"))),
        }
    }
    (documents, warnings)
}
