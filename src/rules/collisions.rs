//! Who gets where when several riders step at the same moment.

use super::moves::Cause;
use crate::model::{Blocked, Direction, Pos, Seat, StepRules, TronState};

pub struct RiderStep {
    pub seat: Seat,
    pub from: Pos,
    /// The tile that the step ends on, or the tile that blocks the step.
    pub to: Pos,
    /// The direction of a step that succeeds, or the cause of the crash.
    pub result: Result<Direction, Cause>,
}

/// Works out where each rider's step ends, or why it crashes. A rider without a direction forfeits.
pub fn resolve(
    step_rules: StepRules,
    state: &TronState,
    riders: impl Iterator<Item = (Seat, Pos, Option<Direction>)>,
) -> Vec<RiderStep> {
    let alone = |(seat, from, direction): (Seat, Pos, Option<Direction>)| {
        let (to, result) = match direction.map(|way| (way, step_rules.step(from, way))) {
            None => (from, Err(Cause::Forfeit)),
            Some((way, Ok(to))) => (to, Ok(way)),
            Some((_, Err(Blocked { by, place }))) => (place, Err(Cause::Barrier(by))),
        };
        RiderStep { seat, from, to, result }
    };
    let steps: Vec<RiderStep> = riders.map(alone).collect();
    let among_others = |step: &RiderStep| {
        let result =
            step.result.and_then(|way| collision(step, &steps, state).map_or(Ok(way), Err));
        RiderStep { result, ..*step }
    };
    steps.iter().map(among_others).collect()
}

fn collision(step: &RiderStep, all: &[RiderStep], state: &TronState) -> Option<Cause> {
    let mut others = all.iter().filter(|other| other.seat != step.seat && other.result.is_ok());
    let head_on = |other: &RiderStep| Cause::HeadOn(other.seat);
    let swap = others.clone().find(|other| (other.from, other.to) == (step.to, step.from));
    let shared = others.find(|other| other.to == step.to);
    swap.map(head_on).or_else(|| user_of(state, step.to)).or(shared.map(head_on))
}

/// The head or the trail that a rider would hit on `pos`.
pub fn user_of(state: &TronState, pos: Pos) -> Option<Cause> {
    let head = Seat::ALL.into_iter().find(|seat| state.heads[seat.index()] == Some(pos));
    head.map(Cause::Rider).or_else(|| state.squares.get(pos)?.trail().map(Cause::Trail))
}
