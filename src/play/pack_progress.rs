use crate::storage::{LevelSummary, Progress};

/// How far a player has come in a pack.
pub struct PackProgress {
    pub solved: usize,
    pub stars: usize,
    pub first_unsolved: Option<usize>,
}

impl PackProgress {
    pub fn of(levels: &[LevelSummary], progress: &Progress) -> Self {
        let stars = || levels.iter().map(|level| progress.stars(level.key, &level.goal));
        Self {
            solved: stars().filter(|&stars| stars > 0).count(),
            stars: stars().sum(),
            first_unsolved: stars().position(|stars| stars == 0),
        }
    }
}
