//! What there is to go on with, and which of it "Continue" goes to.

use std::time::SystemTime;

use super::kept_match::KeptMatch;
use super::unfinished::Kept;
use super::{KeptAttempt, PackProgress, PlayId};
use crate::model::{Board, Goal};
use crate::pack::BoardKey;
use crate::storage::{Cup, Entry, EntryKind, LevelSummary, Listing, Progress, Settings};

/// An unfinished match, walk or puzzle.
#[derive(Clone, Copy)]
pub enum Resumable<'a> {
    Match(&'a Kept<KeptMatch>),
    Solo(&'a Kept<KeptAttempt>),
}

impl<'a> Resumable<'a> {
    pub fn id(self) -> PlayId {
        match self {
            Self::Match(kept) => kept.id,
            Self::Solo(kept) => kept.id,
        }
    }

    pub fn played_at(self) -> SystemTime {
        match self {
            Self::Match(kept) => kept.played_at,
            Self::Solo(kept) => kept.played_at,
        }
    }

    /// Such as "the match on Pillars".
    pub fn name(self) -> String {
        match self {
            Self::Match(kept) => format!("the match on {}", kept.play.plan.title),
            Self::Solo(kept) => kept.play.name(),
        }
    }

    /// A line that names the board and says how play stands.
    pub fn describe(self) -> String {
        match self {
            Self::Match(kept) => {
                let KeptMatch { game, plan } = &*kept.play;
                let riders =
                    Vec::from_iter(game.captains().map(|seat| game.team_title(seat))).join(", ");
                format!(
                    "{}  ·  {}  ·  round {}  ·  {riders}",
                    if plan.in_cup.is_some() { "The cup" } else { &plan.title },
                    game.score(),
                    game.round_number
                )
            }
            Self::Solo(kept) => kept.play.describe(),
        }
    }

    /// If a level is being played, the listed pack that has it, and its index there.
    pub fn level_in(self, listing: &Listing) -> Option<(&Entry, usize)> {
        let (board, goal) = self.as_level()?;
        let key = BoardKey::of(board);
        listing.entries().find_map(|pack| {
            let EntryKind::Pack(levels) = pack.kind()? else { return None };
            Some((
                &**pack,
                levels.iter().position(|level| level.key == key && level.goal == *goal)?,
            ))
        })
    }

    fn as_level(self) -> Option<(&'a Board, &'a Goal)> {
        match self {
            Self::Match(Kept { play, .. }) => Some((
                play.game.round.board(),
                play.plan.goal.as_ref().filter(|_| play.plan.is_level)?,
            )),
            Self::Solo(Kept { play, .. }) => {
                play.label.is_level.then_some((&play.board, &play.label.goal))
            }
        }
    }
}

pub enum Continuation<'a> {
    Resume(Resumable<'a>),
    /// A cup that is between two of its matches.
    Cup(&'a Cup),
    /// The first unsolved level of a pack.
    Level {
        pack: &'a Entry,
        level: &'a LevelSummary,
        is_begun: bool,
    },
}

impl<'a> Continuation<'a> {
    /// The latest unfinished play, unless a level was begun or finished since: then a pack's next
    /// level. The pack of that last level is preferred, then packs that are begun, and then the
    /// built-in ones.
    pub fn find(
        unfinished: impl Iterator<Item = Resumable<'a>>,
        cup: Option<&'a Cup>,
        listing: &'a Listing,
        progress: &Progress,
        settings: &Settings,
    ) -> Option<Self> {
        let packs = listing.entries().filter_map(|pack| {
            let EntryKind::Pack(levels) = pack.kind()? else { return None };
            let PackProgress { solved, first_unsolved, .. } = PackProgress::of(levels, progress);
            let was_last = levels.iter().any(|level| Some(level.key) == settings.last_level);
            let level = Self::Level { pack, level: &levels[first_unsolved?], is_begun: solved > 0 };
            Some(((!was_last, solved == 0, pack.source.file().is_some()), level))
        });
        let level = packs.min_by_key(|&(rank, _)| rank).map(|(_, level)| level);
        let cup = cup.map(|cup| (cup.played_at, Self::Cup(cup)));
        let unfinished =
            cup.into_iter().chain(unfinished.map(|it| (it.played_at(), Self::Resume(it))));
        let unfinished = unfinished.max_by_key(|&(played_at, _)| played_at).map(|(_, it)| it);
        if settings.last_level.is_some() && !settings.has_played_since_level {
            level.or(unfinished)
        } else {
            unfinished.or(level)
        }
    }
}
