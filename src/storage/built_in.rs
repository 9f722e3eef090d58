use std::sync::LazyLock;

use crate::model::Board;

macro_rules! shipped {
    ($($stem:literal),+ $(,)?) => {
        [$(include_bytes!(concat!("../../saves/", $stem, ".ron")).as_slice()),+]
    };
}

/// The boards of `saves/`, so that an installed copy has them too.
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
