//! What a puzzle on foot is made of, by its kind and difficulty.

use super::PuzzleKind;
use crate::analysis::Effort;
use crate::model::LiveItem::{self, Crate, Gate, Gem, OpenGate, Switch, Target};

pub struct Outfit {
    pub kind: PuzzleKind,
    /// About how many tiles lie between opposite walls.
    pub side: i32,
    /// The percentage of the inner tiles that start as walls.
    pub wall_share: u32,
    pub is_symmetric: bool,
    /// Each kind of item, and the most of it that a puzzle may have.
    pub items: Vec<(LiveItem, usize)>,
    /// The items that define this kind of puzzle. The solution must use the first.
    pub mechanism: &'static [LiveItem],
    /// The solver's effort for a sketch. A low effort also rejects sketches that are too open.
    pub effort: Effort,
    /// A sketch is given up after this many rounds that get no nearer to the wanted difficulty.
    pub patience: usize,
}

impl Outfit {
    /// `None` for Tron, which is not played on foot.
    pub fn new(kind: PuzzleKind, difficulty: u8) -> Option<Self> {
        let of = |by_difficulty: [usize; 10]| by_difficulty[usize::from(difficulty - 1)];
        let side = |by_difficulty| of(by_difficulty) as i32;
        let plain = Self {
            kind,
            side: 0,
            wall_share: 18,
            is_symmetric: true,
            items: Vec::new(),
            mechanism: &[],
            effort: Effort::Glance,
            patience: 12,
        };
        Some(match kind {
            PuzzleKind::Crates => Self {
                side: side([4, 5, 5, 5, 5, 6, 6, 6, 6, 6]),
                items: [Crate, Target]
                    .map(|item| (item, of([1, 1, 2, 2, 2, 3, 3, 3, 4, 4])))
                    .into(),
                mechanism: &[Crate],
                ..plain
            },
            PuzzleKind::Ice => Self {
                side: side([5, 6, 6, 7, 7, 8, 8, 8, 8, 8]),
                items: vec![
                    (Gem, of([0, 0, 0, 0, 0, 1, 2, 2, 3, 3])),
                    (Crate, of([0, 0, 0, 0, 0, 0, 0, 1, 1, 1])),
                ],
                mechanism: &[LiveItem::Ice],
                ..plain
            },
            PuzzleKind::Trail => Self {
                side: side([4, 4, 5, 5, 6, 6, 6, 7, 7, 8]),
                wall_share: of([18, 18, 18, 18, 22, 22, 22, 22, 22, 28]) as u32,
                items: vec![(Gem, of([1, 2, 3, 4, 6, 7, 8, 10, 12, 14]))],
                patience: 6,
                ..plain
            },
            PuzzleKind::Switches => Self {
                side: side([4, 5, 5, 5, 6, 6, 6, 6, 6, 6]),
                wall_share: 30,
                is_symmetric: difficulty <= 6,
                items: vec![
                    (Switch, of([1, 2, 2, 3, 4, 4, 4, 4, 4, 4])),
                    (Gate, of([1, 1, 2, 3, 3, 4, 4, 4, 4, 4])),
                    (OpenGate, of([1, 1, 2, 3, 3, 4, 4, 4, 4, 4])),
                    (Gem, of([0, 0, 0, 1, 2, 2, 3, 3, 4, 5])),
                    (Crate, of([0, 0, 0, 0, 0, 0, 0, 1, 1, 1])),
                ],
                mechanism: &[Switch, Gate, OpenGate],
                effort: Effort::Brief,
                ..plain
            },
            PuzzleKind::Tron => return None,
        })
    }
}
