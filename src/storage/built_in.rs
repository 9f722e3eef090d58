use std::sync::LazyLock;

use crate::formats::{self, Content, Hints};
use crate::model::Board;
use crate::pack::Pack;

macro_rules! shipped {
    ($($stem:literal),+ $(,)?) => {
        [$(include_bytes!(concat!("../../saves/", $stem, ".ron")).as_slice()),+]
    };
}

/// The boards of `saves/`, compiled in so that an installed program has them too.
pub fn built_in_boards() -> &'static [Board] {
    static BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
        let files = shipped![
            "open-grid",
            "pillars",
            "hourglass",
            "switchback",
            "crossfire",
            "pinwheel",
            "wormholes",
            "lockdown",
            "night-ride",
            "photo-finish",
            "the-vault",
            "catacombs",
        ];
        files.map(|file| Board::from_bytes(file).expect("the built-in boards are valid")).into()
    });
    &BOARDS
}

/// The packs of `saves/packs/`, in the order in which a newcomer should meet them.
pub fn built_in_packs() -> &'static [Pack] {
    static PACKS: LazyLock<Vec<Pack>> = LazyLock::new(|| {
        let files = shipped![
            "packs/the-way-out",
            "packs/heavy-lifting",
            "packs/the-ladder",
            "packs/thin-ice",
            "packs/clockwork",
            "packs/first-moves",
            "packs/one-good-move"
        ];
        let read = |file| match formats::read(file, &Hints::default()).map(|import| import.content)
        {
            Ok(Content::Pack(pack)) => pack,
            other => panic!("the built-in packs are valid, but one is {other:?}"),
        };
        files.map(read).into()
    });
    &PACKS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Report;

    #[test]
    fn every_built_in_board_is_named_sound_and_fair() {
        for board in built_in_boards() {
            let report = Report::new(board);
            assert!(board.name().is_some());
            assert_eq!(report.problems, [], "{}", board.details.name);
            assert_eq!(report.territory.balance(), 1.0, "{}", board.details.name);
        }
    }
}
