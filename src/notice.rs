//! What an owner has to tell the user, as a plain value.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoticeKind {
    Done,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub kind: NoticeKind,
    pub text: String,
    /// A success takes away an error only if the two are about the same thing.
    pub subject: Option<String>,
}

impl Notice {
    pub fn done(text: impl ToString) -> Self {
        Self { kind: NoticeKind::Done, text: text.to_string(), subject: None }
    }

    pub fn warning(text: impl ToString) -> Self {
        Self { kind: NoticeKind::Warning, ..Self::done(text) }
    }

    pub fn error(text: impl ToString) -> Self {
        Self { kind: NoticeKind::Error, ..Self::done(text) }
    }

    pub fn about(self, subject: impl ToString) -> Self {
        Self { subject: Some(subject.to_string()), ..self }
    }
}
