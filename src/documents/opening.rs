//! The part of opening a file that is done in the background.

use std::path::{Path, PathBuf};

use super::{Question, questions};
use crate::editor::{Document, Origin, Tab};
use crate::error::{Result, invalid};
use crate::formats::{Content, Format, Hints};
use crate::notice::Notice;
use crate::storage::{self, Source};

pub enum Opened {
    File { path: PathBuf, content: Content, origin: Origin, warnings: Vec<String> },
    Unclear(Question),
}

pub fn open(path: PathBuf, hints: &Hints) -> Result<Opened> {
    let (import, fingerprint) = match storage::open(&path, hints) {
        Ok(opened) => opened,
        Err(error) => {
            return questions::unclear_file(&error, &path, hints).map(Opened::Unclear).ok_or(error);
        }
    };
    // A board is never saved over another format, nor into a pipe.
    let origin = match import.format {
        Format::Ron if path.is_file() => Origin::File(path.clone(), fingerprint),
        _ => Origin::Imported(path.clone()),
    };
    Ok(Opened::File { path, content: import.content, origin, warnings: import.warnings })
}

/// A board that can be had without asking anything.
pub fn document(source: &Source) -> Result<Document> {
    match source {
        Source::BuiltIn(name) => {
            Ok(Document::new(source.load()?.into_board(), Origin::BuiltIn(name.clone())))
        }
        Source::File(path) => document_in(path),
    }
}

fn document_in(path: &Path) -> Result<Document> {
    storage::require_regular(path)?;
    match open(path.into(), &Hints::default())? {
        Opened::File { content: Content::Board(board), origin, .. } => {
            Ok(Document::new(board, origin))
        }
        Opened::File { .. } => Err(invalid!("this file now holds a saved game").in_file(path)),
        Opened::Unclear(_) => Err(invalid!("this file can be read in several ways").in_file(path)),
    }
}

/// `tab` with the board that `path` holds now.
pub fn reload(mut tab: Tab, path: &Path) -> Result<Tab> {
    let fresh = document_in(path)?;
    tab.reload(fresh.board().clone(), fresh.origin().clone())?;
    Ok(tab)
}

/// The last run's tabs, and a warning for each that is gone.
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
