//! A walk in words, for a screen reader. It says only what the screen shows.

use super::Walk;
use crate::model::{Direction, Pos, TileFlags, counted, listed, short_title};

/// More names than this on one tile are not read out.
const MOST_NAMES: usize = 5;

/// What the last step did, where the Player is, and what is on that tile and round it.
pub fn narrate(walk: &Walk) -> String {
    let here = walk.player();
    let mut sentences = Vec::from_iter(last_step(walk));
    sentences.push(format!("The Player is at {here}, on {}", what_is_on(walk, here)));
    sentences.extend(Direction::ALL.map(|way| {
        format!(
            "{way:?}: {}",
            what_is_on(walk, walk.in_play().step_rules().wrapped(here.step(way)))
        )
    }));
    sentences.join(". ") + "."
}

fn last_step(walk: &Walk) -> Option<String> {
    if walk.bump().is_some() {
        return Some("The way is blocked".into());
    }
    let (step, now) = (walk.footsteps().last()?, walk.state());
    let taken = Vec::from_iter(step.taken().take(MOST_NAMES).map(|name| short_title(name)));
    let deeds = [
        Some(match step.path().count() {
            _ if !step.crate_path.is_empty() => format!("pushed a Crate {}", step.way.name()),
            1 => format!("went {}", step.way.name()),
            tiles => format!("slid {} {}", counted(tiles, "tile"), step.way.name()),
        }),
        (!taken.is_empty()).then(|| format!("picked up {}", listed(&taken))),
        (now.targets_left < step.before.targets_left).then(|| "filled a Target".into()),
        (now.gates != step.before.gates).then(|| "swapped the gates".into()),
        walk.has_won().then(|| "won".into()),
    ];
    Some(format!("You {}", listed(&Vec::from_iter(deeds.into_iter().flatten()))))
}

fn what_is_on(walk: &Walk, pos: Pos) -> String {
    let grid = &walk.in_play().grid;
    if !grid.size().contains(pos) {
        return "the edge".into();
    } else if grid.is_marked(pos, TileFlags::HIDDEN) {
        return "a hidden tile".into();
    }
    let contents = grid.contents(pos);
    let items = contents.items().filter(|item| !TileFlags::STARTS.intersects(item.mark()));
    let names = Vec::from_iter(items.take(MOST_NAMES).map(|item| short_title(item.name())));
    if names.is_empty() { "floor".into() } else { listed(&names) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Direction::{East, North};
    use crate::model::testing::live;

    #[test]
    fn a_step_is_told_with_what_lies_round_the_player_and_nothing_that_is_hidden() {
        let mut board = live("P*X #~.");
        board.details.sight = 0;
        let mut walk = Walk::new(&board).unwrap();
        let mut after = |way| {
            walk.walk(way);
            narrate(&walk)
        };
        assert_eq!(
            after(North),
            "The way is blocked. The Player is at (0, 0), on floor. North: the edge. East: Gem. \
             South: Obstacle. West: the edge."
        );
        assert_eq!(
            after(East),
            "You went east and picked up Gem. The Player is at (1, 0), on floor. North: the edge. \
             East: Exit. South: a hidden tile. West: floor."
        );
        assert!(
            after(East).starts_with("You went east and won. The Player is at (2, 0), on Exit.")
        );
    }
}
