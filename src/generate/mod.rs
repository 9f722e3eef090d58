//! New boards from a seed.

mod arena;
mod cave;
mod dungeon;
mod maze;
mod walls;

pub use self::arena::{DEFAULT_DENSITY, MAX_DENSITY};
pub use self::dungeon::MAX_KEYS;
use crate::analysis::reveal_from;
use crate::dice::Dice;
use crate::error::{Result, invalid};
use crate::model::{Acting, Board, BoardInPlay, Seat, Size, TileFlags};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardKind {
    /// `loops` is the percentage of the spare inner walls that are opened.
    Maze {
        loops: u32,
    },
    Cave,
    /// `density` is the percentage of the inside that obstacles cover.
    Arena {
        four_riders: bool,
        density: u32,
    },
    /// `keys` is how many doors, each with its key, stand before the Exit.
    Dungeon {
        keys: u32,
    },
}

impl BoardKind {
    fn name(self) -> &'static str {
        match self {
            Self::Maze { .. } => "Maze",
            Self::Cave => "Cave",
            Self::Arena { .. } => "Arena",
            Self::Dungeon { .. } => "Dungeon",
        }
    }

    fn shortest_side(self) -> i32 {
        match self {
            Self::Maze { .. } => 5,
            Self::Cave | Self::Arena { .. } | Self::Dungeon { .. } => 7,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub kind: BoardKind,
    pub size: Size,
    pub seed: u64,
    /// Hides all that the riders cannot see from their starts.
    pub hidden: bool,
}

impl Recipe {
    /// An arena of 13 to 25 a side, its size and density drawn from the seed too.
    pub fn random_arena(seed: u64, riders: usize) -> Self {
        let mut dice = Dice::new(!seed);
        let size = Size::clamped(dice.between(13..=25), dice.between(13..=25));
        let kind =
            BoardKind::Arena { four_riders: riders > 2, density: dice.between(4..=20) as u32 };
        Self { kind, size, seed, hidden: false }
    }

    /// Like `random_arena`, but `shape` times as wide as it is high, and larger for more riders.
    pub fn shaped_arena(seed: u64, riders: usize, shape: f32) -> Self {
        let tiles = (Dice::new(!seed).between(420..=640) * (riders as i32 + 2) / 4) as f32;
        let height = (tiles / shape.clamp(0.4, 2.5)).sqrt();
        let size = Size::clamped((tiles / height).round() as i32, height.round() as i32);
        Self { size, ..Self::random_arena(seed, riders) }
    }

    pub fn generate(&self) -> Result<Board> {
        let Self { kind, size, seed, hidden } = *self;
        let least = kind.shortest_side();
        if size.width().min(size.height()) < least {
            let kind = kind.name().to_lowercase();
            return Err(invalid!("{size} is too small: the smallest {kind} is {least} × {least}"));
        }
        let mut dice = Dice::new(seed);
        let mut board = Board::new(match kind {
            BoardKind::Maze { loops } => maze::generate(size, loops, &mut dice),
            BoardKind::Cave => cave::generate(size, &mut dice),
            BoardKind::Arena { four_riders, density } => {
                arena::generate(size, four_riders, density, &mut dice)
            }
            BoardKind::Dungeon { keys } => dungeon::generate(size, keys, &mut dice),
        });
        board.set_name(&format!("{} {seed}", kind.name()));
        if let BoardKind::Dungeon { .. } = kind {
            board.details.acting = Acting::Fixed;
            board.details.look = "dungeon".into();
        }
        if hidden {
            hide(&mut board);
        }
        Ok(board)
    }
}

fn hide(board: &mut Board) {
    for span in board.grid.size().area().spans() {
        board.grid.change_marks(span, |_, marks| marks | TileFlags::HIDDEN);
    }
    let mut in_play = BoardInPlay::new(board);
    for start in Seat::ALL.into_iter().filter_map(|seat| board.grid.start(seat)) {
        reveal_from(&mut in_play, start, board.sight());
    }
    board.grid = in_play.grid;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Report;
    use crate::formats::{Format, to_text};
    use crate::model::{Item, LiveItem};

    const KINDS: [BoardKind; 6] = [
        BoardKind::Maze { loops: 0 },
        BoardKind::Maze { loops: 30 },
        BoardKind::Cave,
        BoardKind::Arena { four_riders: false, density: DEFAULT_DENSITY },
        BoardKind::Arena { four_riders: false, density: MAX_DENSITY },
        BoardKind::Arena { four_riders: true, density: MAX_DENSITY },
    ];

    fn generate(kind: BoardKind, width: i32, height: i32, seed: u64) -> Result<Board> {
        Recipe { kind, size: Size::clamped(width, height), seed, hidden: false }.generate()
    }

    #[test]
    fn every_board_has_its_size_and_no_problems() {
        for (kind, seed) in
            KINDS.into_iter().flat_map(|kind| (0..250).map(move |seed| (kind, seed)))
        {
            let (least, extra) = (kind.shortest_side(), seed as i32);
            let (width, height) = (least + extra % 7, least + extra % 36);
            let grid = generate(kind, width, height, seed).unwrap().grid;
            let report = Report::new(&Board::new(grid.clone()));
            assert_eq!(grid.size(), Size::clamped(width, height));
            assert_eq!(report.problems, [], "{kind:?}, seed {seed}\n{grid}");
            assert!(!grid.has_any(TileFlags::HIDDEN));
            if let BoardKind::Arena { four_riders, .. } = kind {
                assert_eq!(report.territory.shares.len(), if four_riders { 4 } else { 2 });
                assert_eq!(report.territory.balance(), 1.0);
            } else {
                assert!(report.steps().unwrap() as i32 >= width.max(height) / 3, "{grid}");
            }
        }
    }

    #[test]
    fn a_dungeon_needs_every_key_and_every_door() {
        for seed in 0..300 {
            let keys = 1 + seed as u32 % MAX_KEYS;
            let extra = seed as i32;
            let board = generate(BoardKind::Dungeon { keys }, 7 + extra % 23, 7 + extra % 37, seed)
                .unwrap();
            let report = Report::new(&board);
            assert!(report.steps().is_some() && report.problems.is_empty(), "{seed}: {report:?}");
            let items = Vec::from_iter(LiveItem::places(&board.grid, |_| true));
            let is_roomy = board.grid.width().min(board.grid.height()) >= 19;
            assert!(items.len() == 2 * keys as usize || (!is_roomy && items.len() >= 2), "{seed}");
            for (pos, item) in items {
                let mut without = board.clone();
                without.grid.set(pos, &item.into(), false);
                without.grid.set(pos, &Item::Obstacle, item.affects_steps());
                assert_eq!(Report::new(&without).steps(), None, "{seed}: {item}");
            }
        }
    }

    #[test]
    fn settings_do_what_they_say() {
        let walls = |kind| generate(kind, 41, 41, 1).unwrap().grid.count(TileFlags::OBSTACLE);
        assert!(walls(KINDS[1]) < walls(KINDS[0]) && walls(KINDS[3]) < walls(KINDS[4]));
        assert_eq!(walls(BoardKind::Arena { four_riders: true, density: 0 }), 160);
        let hidden = Recipe { kind: KINDS[0], size: Size::clamped(21, 21), seed: 1, hidden: true }
            .generate()
            .unwrap();
        assert!(
            hidden.grid.count(TileFlags::HIDDEN) > 400
                && hidden.grid.player_tile().unwrap().is_visible()
        );
    }

    #[test]
    fn a_size_too_small_is_refused_with_the_minimum() {
        assert!(generate(KINDS[0], 4, 30, 0).unwrap_err().to_string().contains("5 × 5"));
    }

    /// People share seeds, so these must never change.
    #[test]
    fn a_seed_always_gives_the_same_board() {
        let checksums = KINDS.map(|kind| {
            let mut checksum = flate2::Crc::new();
            checksum.update(
                to_text(&generate(kind, 24, 17, 7).unwrap(), Format::Rows).unwrap().as_bytes(),
            );
            checksum.sum()
        });
        assert_eq!(
            checksums,
            [2666798523, 3645576256, 3520635122, 1099138934, 1786791929, 4176189178]
        );
    }
}
