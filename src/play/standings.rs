use crate::rules::Game;

/// How many matches each name has won since the window opened, the most first.
#[derive(Default)]
pub struct Standings(pub Vec<(String, usize)>);

impl Standings {
    /// `game` is the round that has decided a match.
    pub(super) fn add(&mut self, game: &Game) {
        for seat in game.seats() {
            let (name, wins) = (game.title(seat), usize::from(game.match_winner() == Some(seat)));
            match self.0.iter_mut().find(|(known, _)| *known == name) {
                Some((_, all)) => *all += wins,
                None => self.0.push((name, wins)),
            }
        }
        self.0.sort_by_key(|&(_, wins)| std::cmp::Reverse(wins));
    }
}
