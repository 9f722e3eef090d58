//! Making a round ready, which on a large board takes a while.

use super::arena::{Arena, rematch};
use super::match_plan::MatchPlan;
use super::playlist::Playlist;
use super::setup_draft::{SetupDraft, Upcoming};
use crate::error::Result;
use crate::rules::Game;
use crate::storage::{Cup, Setup, Source, built_in_boards};

/// A round that is ready to ride, and the match that it belongs to.
pub type Prepared = (MatchPlan, Game);

/// A round on the set-up's board under `setup`: the first of a match, or the next of `earlier`.
pub fn on_chosen_board(
    draft: &SetupDraft,
    setup: Setup,
    earlier: Option<Prepared>,
) -> impl FnOnce() -> Result<Prepared> + use<> {
    let placed = draft.arena(setup.riders.len()).and_then(|arena| arena.as_ref().ok()).cloned();
    let board = draft.board().clone();
    let kept = draft.for_other_boards(setup.clone());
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

/// The first round of the next match of `cup`, under `setup`. A board that is missing or has no
/// room for the riders is skipped, so that a cup can always go on.
pub fn in_cup(cup: &Cup, setup: Setup) -> Result<Prepared> {
    let spare = Source::BuiltIn(built_in_boards()[0].details.name.to_string());
    let place = |source: &Source| -> Result<_> {
        let (board, _) = Playlist::begin(vec![source.clone()])?;
        Ok((Arena::new(board.board.clone(), setup.riders.len())?, board))
    };
    let picked = cup.next_boards().find_map(|source| place(source).ok());
    let (arena, board) = picked.map_or_else(|| place(&spare), Ok)?;
    let first = arena.game(&setup.with_rules_of(&board.board));
    let in_cup = Some(cup.next_match());
    Ok((MatchPlan { in_cup, is_level: false, ..MatchPlan::new(board, setup, &first) }, first))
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
