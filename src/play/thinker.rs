//! Thinks about one position in the background, ever deeper, and then rests.

use std::sync::mpsc::Receiver;

use crate::bots::{Bot, Budget, Judgement, Line, ReviewEffort};
use crate::job::{Job, Jobs};
use crate::model::{BotLevel, Seat};
use crate::rules::{Move, Round};

pub const DEEPEST: u32 = 4;
const LINE_TICKS: usize = 12;
/// The most positions that a bot tries for its move.
const BOT_POSITIONS: u64 = 4000;

/// The bot that has each seat, if any.
pub type Bots = [Option<BotLevel>; Seat::COUNT];

pub struct Thought {
    /// From 0 to [`DEEPEST`].
    pub depth: u32,
    pub judgement: Judgement,
    /// The round as it would go on with the best moves.
    pub line: Round,
    pub bot_moves: [Option<Move>; Seat::COUNT],
}

pub struct Thinker {
    pub latest: Option<Thought>,
    thoughts: Receiver<Thought>,
    /// Dropping it stops the thinking.
    _job: Job<()>,
}

impl Thinker {
    pub fn start(jobs: &Jobs, round: Round, bots: Bots) -> Self {
        let (tell, thoughts) = jobs.channel();
        let job = jobs.spawn("Thinking", move || {
            let position = round.position();
            let mut bot_moves = [None; Seat::COUNT];
            for (seat, _) in position.riding() {
                let bot = bots[seat.index()].map(|level| Bot::new(level, position.tick() as u64));
                bot_moves[seat.index()] = bot
                    .map(|mut bot| bot.choose(position, seat, &mut Budget::nodes(BOT_POSITIONS)));
            }
            for depth in (0..=DEEPEST).filter(|_| position.outcome().is_none()) {
                let effort = ReviewEffort::at_depth(depth);
                let judgement = Judgement::of(position, effort);
                let line = Line::beginning_with(position, judgement.best, effort, LINE_TICKS);
                tell(Thought { depth, judgement, line: line.after(&round), bot_moves });
            }
            Ok(())
        });
        Self { latest: None, thoughts, _job: job }
    }

    pub fn update(&mut self) {
        self.latest = self.thoughts.try_iter().last().or(self.latest.take());
    }
}
