//! Making a round ready, which on a large board takes a while.

use super::arena::{Arena, rematch};
use super::match_plan::MatchPlan;
use super::setup_draft::{SetupDraft, Upcoming};
use crate::error::Result;
use crate::rules::Game;
use crate::storage::Setup;

/// A round that is ready to ride, and the match that it belongs to.
pub type Prepared = (MatchPlan, Game);

/// A round on the set-up's board under `setup`: the first of a match, or the next of `earlier`.
pub fn on_chosen_board(
    draft: &SetupDraft,
    setup: Setup,
    earlier: Option<Prepared>,
) -> impl FnOnce() -> Result<Prepared> + use<> {
    let placed = draft.arena(setup.riders.len()).and_then(|arena| arena.as_ref().ok()).cloned();
    let (board, kept) = (draft.board().clone(), draft.for_other_boards(setup.clone()));
    let playlist = draft.playlist.clone();
    move || {
        let place = || Arena::new(board.board.clone(), setup.riders.len());
        let first = placed.map_or_else(place, Ok)?.game(&setup);
        Ok(match earlier {
            None => (MatchPlan { playlist, ..MatchPlan::new(board, kept, &first) }, first),
            Some((plan, earlier)) => {
                let game = earlier.followed_by(first.round);
                (MatchPlan { setup: kept, playlist, ..plan }.followed_by(board, &game), game)
            }
        })
    }
}

/// The round after `earlier`, on the same board unless another is `upcoming`.
pub fn next_round((mut plan, earlier): Prepared, upcoming: Option<Upcoming>) -> Result<Prepared> {
    let (board, game) = match upcoming {
        None => (plan.board.clone(), rematch(&earlier, !plan.is_level)),
        Some(upcoming) => {
            let (board, playlist) = upcoming.load()?;
            plan.playlist = playlist;
            let arena = Arena::new(board.board.clone(), earlier.riders.len())?;
            let round = arena.game(&plan.setup.with_rules_of(&board.board)).round;
            (board, earlier.followed_by(round))
        }
    };
    Ok((plan.followed_by(board, &game), game))
}
