//! What the coach finds, in words. "You" is the rider who made the move.

use crate::bots::{Mark, MarkKind, Reason, Review};
use crate::model::{Barrier, Direction, counted};
use crate::rules::{Cause, Game, Move};

/// If even the best move has a lower chance of winning, in percent, no move is said to hold.
const HOPELESS: f32 = 5.0;

/// What the coach says of a move that is tried in place of another.
#[derive(Clone, Debug)]
pub struct Advice {
    pub holds: bool,
    pub text: String,
}

impl Advice {
    /// Judges a step in `way`. `values` is the share of the win left after a step each way.
    pub fn on(way: Direction, values: [f32; 4]) -> Self {
        let [kept, best] =
            [values[way as usize], values.into_iter().fold(0.0, f32::max)].map(|it| 100.0 * it);
        let (holds, text) = if MarkKind::of((best - kept) / 100.0).is_some() {
            (false, format!("{way:?} does not hold. It keeps {kept:.0}% of a possible {best:.0}%"))
        } else if best < HOPELESS {
            (false, "By now no move holds. Try from earlier".into())
        } else {
            (true, format!("{way:?} holds, at {kept:.0}%"))
        };
        Self { holds, text }
    }
}

/// The mistake that lost the round. `None` until the round is over, or if no single move did.
pub fn turning_point<'a>(game: &Game, review: &'a Review) -> Option<&'a Mark> {
    let end = Some(game.round.position()).filter(|end| end.outcome().is_some())?;
    review.turning_point(end, |seat| game.rider(seat).driver.is_human())
}

/// The turning point as a sentence. `None` until the round is over.
pub fn turning_point_line(game: &Game, review: &Review) -> Option<String> {
    game.round.position().outcome()?;
    Some(turning_point(game, review).map_or("No single move decided this round".into(), |mark| {
        let who = game.title(mark.seat);
        let what = what_was_done(mark.played);
        format!("The turning point was tick {}, where {who} {what}", mark.tick)
    }))
}

/// Who made which move, and what that cost.
pub fn describe_mark(game: &Game, mark: &Mark) -> String {
    let who = game.title(mark.seat);
    let what = what_was_done(mark.played);
    let kind = mark.kind.name();
    let article = if mark.kind == MarkKind::Inaccuracy { "an" } else { "a" };
    let since = mark.since().filter(|&since| since < mark.tick);
    let since = since
        .map(|since| format!(", the worst of several from tick {since} on"))
        .unwrap_or_default();
    format!("{who} {what}, {article} {kind} that cost {:.0}% of the win{since}", 100.0 * mark.loss)
}

/// What went wrong, in one sentence.
pub fn explain_mark(game: &Game, mark: &Mark) -> String {
    let played = match mark.played {
        Move::Ride(way) | Move::Rescue(way) => format!("{way:?}"),
        Move::Boost(first, extra) => format!("Boosting {}", both(first, extra)),
        Move::Forfeit => return format!("No move was made; {:?} was free", mark.better),
    };
    let better = if mark.played.first() == Some(mark.better) {
        "one step".into()
    } else {
        format!("{:?}", mark.better)
    };
    let tiles = |count| counted(count, "tile");
    let moves = |count| counted(count, "move");
    match mark.reason {
        Reason::Crash(cause) => {
            format!("{played} rides into {}; {better} is free", what_was_hit(game, mark, cause))
        }
        Reason::ClosingWalls => format!("{played} is caught by the closing walls; {better} is not"),
        Reason::SmallerRoom([small, large]) => {
            format!("{played} shuts you into {}; {better} keeps {large}", tiles(small))
        }
        Reason::HeadOn(rival) => {
            format!("{played} lets {} meet you head on; {better} keeps clear", game.title(rival))
        }
        Reason::LongerWay([long, short]) => {
            format!(
                "{played} leaves {} to the Exit; {better} leaves {short}",
                counted(long, "step")
            )
        }
        Reason::WastedTiles([most, ride]) => {
            format!("{played} lets you fill at most {}; {better} lets you fill {ride}", tiles(most))
        }
        Reason::CutOffMate(mate, [less, more]) => format!(
            "{played} leaves your team-mate {} {} of territory; {better} leaves {more}",
            game.title(mate),
            tiles(less)
        ),
        Reason::CutOff(cut) => format!(
            "{played} lets {} cut you off in {}, with {} to their {}",
            game.title(cut.rival),
            moves(cut.ticks),
            tiles(cut.own_tiles),
            cut.rival_tiles
        ),
        Reason::MissedCut(cut) => format!(
            "{played} misses a cut; {better} shuts {} into {} in {}, and keeps {}",
            game.title(cut.rival),
            tiles(cut.rival_tiles),
            moves(cut.ticks),
            cut.own_tiles
        ),
        Reason::Boost => format!("{played} goes too far; one step was better"),
        Reason::GaveGround { tiles: [less, more], ticks } => {
            let later = if ticks > 1 { format!(" after {}", moves(ticks)) } else { String::new() };
            format!(
                "{played} leaves you {} of territory{later}; {better} leaves {more}",
                tiles(less)
            )
        }
        Reason::Outplayed => {
            let best = 100.0 * mark.values[mark.better as usize];
            let kept = best - 100.0 * mark.loss;
            format!("{played} keeps {kept:.0}% against the best answer; {better} keeps {best:.0}%")
        }
    }
}

fn what_was_hit(game: &Game, mark: &Mark, cause: Cause) -> String {
    match cause {
        Cause::Trail(owner) | Cause::Rider(owner) if owner == mark.seat => "your own trail".into(),
        Cause::Trail(_) => "a trail".into(),
        Cause::Rider(rival) | Cause::HeadOn(rival) => game.title(rival),
        Cause::Barrier(Barrier::Edge) => "the edge".into(),
        Cause::Barrier(Barrier::Door(_)) => "a closed door".into(),
        Cause::Barrier(Barrier::Arrow) => "an arrow".into(),
        Cause::Barrier(Barrier::Portal) => "a blocked portal".into(),
        Cause::Barrier(_) | Cause::Crushed | Cause::Forfeit => "a wall".into(),
    }
}

fn what_was_done(made: Move) -> String {
    match made {
        Move::Ride(way) | Move::Rescue(way) => format!("went {}", way.name()),
        Move::Boost(first, extra) => format!("boosted {}", both(first, extra)),
        Move::Forfeit => "gave no move".into(),
    }
}

fn both(first: Direction, extra: Direction) -> String {
    if first == extra {
        first.name().into()
    } else {
        format!("{} and {}", first.name(), extra.name())
    }
}
