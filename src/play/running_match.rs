//! One match as it runs: from the countdown through each round and the rest after it, to the
//! result.

use std::time::Duration;

use super::PlayEvent;
use super::kept_match::KeptMatch;
use super::match_plan::MatchPlan;
use super::setup_draft::{SetupDraft, Upcoming};
use super::{LiveRound, PlayId, RoundEvent};
use crate::model::short_title;
use crate::rules::{Game, Outcome, TickEvent};
use crate::storage::Rotation;

/// After this many draws in a row, a match in a cup moves to another board.
const MOST_DRAWS: usize = 3;
/// Copying a match for recovery is slower on a large board and in a long round. So the gap between
/// copies grows by a tick for every `TILES_A_TICK` tiles and every `TICKS_A_TICK` ticks played.
const TILES_A_TICK: usize = 16_384;
const TICKS_A_TICK: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchEvent {
    Round(RoundEvent),
    RoundEnded,
    /// The round that has just ended has won somebody the match.
    Decided,
    NextRoundIsDue,
    ResultIsDue,
}

pub struct PlayedRound<'a> {
    pub board_title: String,
    pub game: &'a Game,
}

pub struct RunningMatch {
    pub id: PlayId,
    pub plan: MatchPlan,
    pub live: LiveRound,
    /// The tick at which the match was last copied for recovery.
    pub copied_tick: usize,
}

impl RunningMatch {
    pub fn game(&self) -> &Game {
        self.live.game()
    }

    /// Lets `elapsed` pass, and returns what has happened.
    pub fn advance(&mut self, elapsed: Duration) -> Vec<MatchEvent> {
        let mut events = Vec::new();
        for event in self.live.advance(elapsed) {
            events.push(MatchEvent::Round(event));
            let is_decided = self.game().match_winner().is_some();
            match event {
                RoundEvent::Tick(TickEvent::Ended(_)) => {
                    events.push(MatchEvent::RoundEnded);
                    events.extend(is_decided.then_some(MatchEvent::Decided));
                }
                RoundEvent::RestEnded if is_decided => events.push(MatchEvent::ResultIsDue),
                // If a person has lost, the next round waits for a key, so that they can see why.
                RoundEvent::RestEnded if !has_a_person_lost(self.game()) => {
                    events.push(MatchEvent::NextRoundIsDue)
                }
                _ => {}
            }
        }
        events
    }

    /// The rounds that have ended.
    pub fn rounds<'a>(&'a self) -> Vec<PlayedRound<'a>> {
        let ended = self.game().earlier.iter().chain(self.live.has_ended().then_some(self.game()));
        let played = |game: &'a Game| {
            let (board, chosen) = (game.round.board(), &self.plan.board);
            let name = || short_title(board.name().unwrap_or("Untitled"));
            PlayedRound {
                board_title: if *board == chosen.board { chosen.title.clone() } else { name() },
                game,
            }
        };
        ended.map(played).collect()
    }

    /// The board of the next round, or `None` for the same one. `moves_on` asks for another.
    pub fn upcoming(&self, draft: &SetupDraft, moves_on: bool) -> Option<Upcoming> {
        let (plan, game) = (&self.plan, self.game());
        // Two equal bots can draw for ever on one board, and then their cup would never end.
        let moves_on = moves_on || (plan.in_cup.is_some() && game.draws_in_a_row() >= MOST_DRAWS);
        match plan.setup.rotation {
            _ if plan.playlist.is_some() => plan.playlist.clone().map(Upcoming::Picked),
            Rotation::SameBoard if !moves_on => None,
            Rotation::FreshArenas => Some(draft.fresh_arena(game.riders.len())),
            _ => draft.arena_after(&plan.board).map(Upcoming::Listed),
        }
    }

    /// Whether it is a duel against a bot, and no pack or cup says what follows it.
    pub fn is_a_free_duel(&self) -> bool {
        let is_a_duel = self.game().alone_among_bots().is_some_and(|(_, bots)| bots.len() == 1);
        is_a_duel && !self.plan.is_level && self.plan.in_cup.is_none()
    }

    /// The event for a decided match of one person against bots.
    pub fn against_bots(&self) -> Option<PlayEvent> {
        let (person, rivals) = self.game().alone_among_bots()?;
        let is_won = self.game().match_winner()? == person;
        let level = self.plan.level().map(|level| level.summary().key);
        Some(PlayEvent::Decided { strongest: rivals.into_iter().max()?, is_won, level })
    }

    pub fn is_due_a_copy(&self) -> bool {
        let position = self.game().round.position();
        let pause = position.size().tiles() / TILES_A_TICK + position.tick() / TICKS_A_TICK;
        position.tick().abs_diff(self.copied_tick)
            > if self.live.is_under_way() { pause } else { 0 }
    }

    /// A copy of the match for recovery. `None` if it has not begun, or is decided.
    pub fn copy(&mut self) -> Option<KeptMatch> {
        self.copied_tick = self.game().round.position().tick();
        let has_begun = self.game().round_number > 1 || self.copied_tick > 0;
        (has_begun && self.game().match_winner().is_none())
            .then(|| KeptMatch::new(&self.plan, self.game()))
    }
}

fn has_a_person_lost(game: &Game) -> bool {
    let Some(Outcome::Win(winner)) = game.round.position().outcome() else { return false };
    game.seats()
        .any(|seat| game.teams().are_rivals(seat, winner) && game.rider(seat).driver.is_human())
}
