//! How far a player has come in a pack, and which to go on with.

use super::{KeptMatch, MatchId, Matches};
use crate::pack::{BoardKey, Goal};
use crate::rules::Game;
use crate::storage::{Entry, Kind, LevelSummary, Listing, Progress, Settings};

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

/// What "Continue" goes to.
pub enum Continuation<'a> {
    Match(MatchId, &'a KeptMatch),
    /// The first of that pack that is not solved.
    Level {
        pack: &'a Entry,
        level: &'a LevelSummary,
        is_begun: bool,
    },
}

impl<'a> Continuation<'a> {
    /// The last match, unless a level was played since. Of the packs, the one that holds that
    /// level comes first, then those that are begun, and then the built-in ones.
    pub fn find(
        matches: &'a Matches,
        listing: &'a Listing,
        progress: &Progress,
        settings: &Settings,
    ) -> Option<Self> {
        let packs = listing.entries().filter_map(|pack| {
            let Kind::Pack(levels) = pack.kind()? else { return None };
            let PackProgress { solved, first_unsolved, .. } = PackProgress::of(levels, progress);
            let was_last = levels.iter().any(|level| Some(level.key) == settings.last_level);
            let level = Self::Level { pack, level: &levels[first_unsolved?], is_begun: solved > 0 };
            Some(((!was_last, solved == 0, pack.source.file().is_some()), level))
        });
        let level = packs.min_by_key(|&(rank, _)| rank).map(|(_, level)| level);
        let unfinished = matches.unfinished().next().map(|(id, kept)| Self::Match(id, kept));
        if settings.last_level.is_some() && !settings.is_match_newer {
            level.or(unfinished)
        } else {
            unfinished.or(level)
        }
    }
}

/// The listed pack that has a level for `game`, and which level that is.
pub fn level_of<'a>(game: &Game, listing: &'a Listing) -> Option<(&'a Entry, usize)> {
    let (goal, key) = (Goal::of_match(game)?, BoardKey::of(game.round.board()));
    listing.entries().find_map(|pack| {
        let Kind::Pack(levels) = pack.kind()? else { return None };
        Some((&**pack, levels.iter().position(|level| level.key == key && level.goal == goal)?))
    })
}
