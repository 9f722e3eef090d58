//! "A rival for me": the rank against which the player wins about every other match.

use crate::model::{BotLevel, Rank};
use crate::storage::Progress;

/// The `stored` rank, or without one, the rank above the strongest that the player mostly beats.
pub fn fitting(stored: Option<Rank>, progress: &Progress) -> Rank {
    let beaten = progress.tallies().filter(|(_, tally)| tally.won > tally.lost);
    let above = beaten.map(|(level, _)| level.rank().stepped(1)).max();
    stored.or(above).unwrap_or(Rank::LOWEST)
}

/// The rival's rank after a match. Beating a weaker bot or losing to a stronger changes nothing.
pub fn after_match(rival: Rank, against: BotLevel, is_won: bool) -> Rank {
    if is_won && against.rank() >= rival {
        rival.stepped(1).max(against.rank())
    } else if !is_won && against.rank() <= rival {
        rival.stepped(-1)
    } else {
        rival
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rival_begins_above_what_is_beaten_and_then_follows_the_results() {
        assert_eq!(fitting(None, &Progress::of_match(BotLevel::Hard, false)), Rank::LOWEST);
        let mut rival = fitting(None, &Progress::of_match(BotLevel::Medium, true));
        let ranks = [true, false, false, true].map(|is_won| {
            rival = after_match(rival, BotLevel::Rank(rival), is_won);
            rival.number()
        });
        assert_eq!(ranks, [7, 6, 5, 6]);
        assert_eq!(after_match(rival, BotLevel::Easy, true), rival);
        assert_eq!(after_match(rival, BotLevel::Champion, false), rival);
        assert_eq!(after_match(rival, BotLevel::Champion, true), Rank::HIGHEST);
        assert_eq!(after_match(Rank::LOWEST, BotLevel::Rank(Rank::LOWEST), false), Rank::LOWEST);
    }
}
