use serde::Serialize;

use crate::model::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    /// The tile to look at, unless the problem is that something is missing.
    pub place: Option<Pos>,
}

pub(super) fn error(place: Pos, message: String) -> Problem {
    Problem { severity: Severity::Error, message, place: Some(place) }
}

pub(super) fn warning(place: impl Into<Option<Pos>>, message: String) -> Problem {
    Problem { severity: Severity::Warning, message, place: place.into() }
}
