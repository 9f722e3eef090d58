//! What has been played since the window opened.

use super::MatchId;
use crate::rules::Game;

/// Past this many rounds of one match, or this many tiles in all their boards, the earliest are let go.
const MOST_ROUNDS: usize = 200;
const MOST_TILES: usize = 128 << 20;

pub struct PlayedRound {
    pub board_title: String,
    pub game: Game,
}

#[derive(Default)]
pub struct Results {
    /// Those of the last match in which one has ended.
    rounds: Vec<(MatchId, PlayedRound)>,
    /// For each match that is won, who took part and whether they won it.
    matches: Vec<Vec<(String, bool)>>,
}

impl Results {
    pub(super) fn add(&mut self, id: MatchId, board_title: String, game: Game) {
        if let Some(winner) = game.match_winner() {
            self.matches
                .push(game.seats().map(|seat| (game.title(seat), seat == winner)).collect());
        }
        self.rounds.retain(|(other, _)| *other == id);
        let most = MOST_ROUNDS.min(MOST_TILES / game.round.position().size().tiles());
        self.rounds.drain(..self.rounds.len().saturating_sub(most - 1));
        self.rounds.push((id, PlayedRound { board_title, game }));
    }

    pub(super) fn rounds_of(&self, id: MatchId) -> impl Iterator<Item = &PlayedRound> {
        self.rounds.iter().filter(move |(other, _)| *other == id).map(|(_, round)| round)
    }

    /// How many matches each name has won, the most first.
    pub fn tally(&self) -> Vec<(&str, usize)> {
        let mut tally: Vec<(&str, usize)> = Vec::new();
        for (name, has_won) in self.matches.iter().flatten() {
            match tally.iter_mut().find(|(known, _)| known == name) {
                Some((_, wins)) => *wins += usize::from(*has_won),
                None => tally.push((name, (*has_won).into())),
            }
        }
        tally.sort_by_key(|&(_, wins)| std::cmp::Reverse(wins));
        tally
    }
}
