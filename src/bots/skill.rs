//! What each level and rank can do.

use crate::model::BotLevel;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thinking {
    /// No search: the bot rides straight, and swerves late.
    Habit,
    OneStep,
    ThreeSteps,
    Tree,
}

#[derive(Clone, Copy)]
pub struct Skill {
    pub thinking: Thinking,
    /// The most positions searched for a move, however much time there is.
    pub most_positions: u64,
    /// How often the bot skips its search and moves by habit.
    pub lapse_percent: u32,
    /// When moving by habit, the bot takes a dead end of this many tiles for open ground.
    pub horizon: usize,
}

impl Skill {
    pub fn of(level: BotLevel) -> Self {
        use Thinking::{Habit, OneStep, ThreeSteps, Tree};
        let steady =
            |thinking| Self { thinking, most_positions: u64::MAX, lapse_percent: 0, horizon: 10 };
        match level {
            BotLevel::Easy => steady(Habit),
            BotLevel::Medium => steady(OneStep),
            BotLevel::Hard => steady(ThreeSteps),
            BotLevel::Champion => steady(Tree),
            BotLevel::Rank(rank) => match rank.number() {
                1 => Self { horizon: 2, ..steady(Habit) },
                2 => steady(Habit),
                3 => Self { lapse_percent: 54, ..steady(OneStep) },
                4 => Self { lapse_percent: 16, ..steady(OneStep) },
                5 => Self { lapse_percent: 14, ..steady(ThreeSteps) },
                6 => Self { lapse_percent: 10, most_positions: 8, ..steady(Tree) },
                7 => Self { most_positions: 16, ..steady(Tree) },
                8 => Self { most_positions: 90, ..steady(Tree) },
                9 => Self { most_positions: 1000, ..steady(Tree) },
                _ => steady(Tree),
            },
        }
    }
}
