use super::engine::{self, Budget, Graph, Memory};
use super::race::Racer;
use super::surroundings::Surroundings;
use super::{easy, reflex};
use crate::dice::Dice;
use crate::model::{Direction, Seat};
use crate::rules::{Level, Position};

/// One of Gridlight's own players. It knows only what the screen shows.
pub struct Bot {
    level: Level,
    /// Breaks ties, so that rounds differ. The same seed and node budget give the same game.
    dice: Dice,
    heading: Option<Direction>,
    racer: Racer,
    memory: Memory,
}

impl Bot {
    pub fn new(level: Level, seed: u64) -> Self {
        Self {
            level,
            dice: Dice::new(seed),
            heading: None,
            racer: Racer::default(),
            memory: Memory::default(),
        }
    }

    pub fn choose(&mut self, position: &Position, seat: Seat, budget: &mut Budget) -> Direction {
        let is_daydreaming = self.level == Level::Easy && self.dice.chance(easy::DAYDREAM_PERCENT);
        let racing = if is_daydreaming { None } else { self.racer.towards_exit(position, seat) };
        let choice = racing
            .or_else(|| self.fight(position, seat, budget))
            .unwrap_or_else(|| reflex(position, seat));
        self.heading = Some(choice);
        choice
    }

    fn fight(&mut self, position: &Position, seat: Seat, budget: &mut Budget) -> Option<Direction> {
        if self.level == Level::Easy {
            return easy::choose(position, seat, self.heading, &mut self.dice);
        }
        if let Some(graph) = Graph::of(position, seat) {
            return engine::choose_on_graph(
                &graph,
                self.level,
                budget,
                &mut self.memory,
                &mut self.dice,
            );
        }
        let around = Surroundings::of(position, seat)?;
        engine::choose(&around, self.level, budget, &mut self.memory, &mut self.dice)
            .map(|(way, _)| way)
    }
}
