//! Playing for a team: a bot leaves its mates the tiles that they reach first, and fights its
//! rivals for the rest.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::model::Seat;
use crate::rules::{Position, VisiblePosition};

/// A bot leaves a mate the tiles that the mate reaches first within this many steps. A larger
/// number won no more rounds.
const REACH: usize = 8;

/// The position to plan on: the mates of `seat` are removed, and the tiles left to them blocked.
pub fn without_mates(position: &Position, seat: Seat) -> Cow<'_, Position> {
    let Some(head) = position.head(seat).filter(|_| position.mates(seat).next().is_some()) else {
        return Cow::Borrowed(position);
    };
    // A tile that two riders reach at once goes to the earlier in `wave`: mates, then the bot, then
    // rivals. So a bot never rides into a mate, and may contest what a rival reaches first.
    let others = [(seat, head)].into_iter().chain(position.rivals(seat));
    let mut wave = Vec::from_iter(position.mates(seat).map(|(_, head)| (head, true)));
    let (mut seen, mut theirs) = (FxHashSet::default(), wave.clone());
    wave.extend(others.map(|(_, head)| (head, false)));
    for _ in 0..REACH {
        let onward = wave.iter().flat_map(|&(pos, is_a_mates)| {
            VisiblePosition::on(position).beside(pos).map(move |next| (next, is_a_mates))
        });
        wave = onward.filter(|&(next, _)| seen.insert(next)).collect();
        theirs.extend(wave.iter().filter(|&&(_, is_a_mates)| is_a_mates));
    }
    Cow::Owned(position.with_mates_gone(seat, theirs.into_iter().map(|(pos, _)| pos)))
}
