use super::engine::{self, Budget, Choice, Graph, Searcher};
use super::race::Racer;
use super::skill::{Skill, Thinking};
use super::surroundings::Surroundings;
use super::{boost, easy, escape, habits, reflex, teamwork};
use crate::model::{BotLevel, Direction, Seat};
use crate::rules::{Move, Position, VisiblePosition};

/// One of Gridlight's own players. It knows only what the screen shows.
pub struct Bot {
    skill: Skill,
    searcher: Searcher,
    racer: Racer,
}

/// A step, and why it was chosen.
#[derive(Clone, Copy)]
enum BotStep {
    Racing(Direction),
    Fighting(Choice),
    Fleeing(Direction),
}

impl BotStep {
    fn way(self) -> Direction {
        match self {
            Self::Racing(way) | Self::Fighting(Choice { way, .. }) | Self::Fleeing(way) => way,
        }
    }
}

impl Bot {
    pub fn new(level: BotLevel, seed: u64) -> Self {
        let skill = Skill::of(level);
        Self { skill, searcher: Searcher::new(skill.thinking, seed), racer: Racer::default() }
    }

    pub fn choose(&mut self, position: &Position, seat: Seat, budget: &mut Budget) -> Move {
        let Skill { thinking, most_positions, lapse_percent, .. } = self.skill;
        let has_lapse = lapse_percent > 0 && self.searcher.dice.chance(lapse_percent);
        self.searcher.thinking = if has_lapse { Thinking::Habit } else { thinking };
        budget.allow_at_most(most_positions);
        if !position.can_boost(seat) {
            return Move::Ride(self.single_step(position, seat, budget));
        }
        let first = budget.with_share(0.6, |budget| self.step(position, seat, budget));
        let extra = self.extra_step(position, seat, first, budget);
        self.searcher.heading = extra.or(Some(first.way()));
        extra.map_or(Move::Ride(first.way()), |extra| Move::Boost(first.way(), extra))
    }

    pub(super) fn single_step(
        &mut self,
        position: &Position,
        seat: Seat,
        budget: &mut Budget,
    ) -> Direction {
        self.step(position, seat, budget).way()
    }

    /// Chooses the extra step of a boost, if one is worth its charge. It is searched like any other
    /// step, from the position after the first step and with the rivals not yet moved.
    fn extra_step(
        &mut self,
        position: &Position,
        seat: Seat,
        first: BotStep,
        budget: &mut Budget,
    ) -> Option<Direction> {
        let visible = VisiblePosition::on(position);
        let head = position.head(seat)?;
        let between = visible
            .ahead(head, first.way())
            .filter(|&pos| !visible.is_covered(pos) && !visible.is_goal(pos))?;
        let then = position.with_rider_on(seat, between);
        let second = match first {
            BotStep::Fighting(Choice { odds: None, .. })
                if self.searcher.thinking != Thinking::Habit =>
            {
                return None;
            }
            _ => self.step(&then, seat, budget),
        };
        let is_worth_it = match (first, second) {
            (BotStep::Racing(_), BotStep::Racing(_))
            | (BotStep::Fleeing(_), BotStep::Fleeing(_)) => true,
            (BotStep::Fighting(a), BotStep::Fighting(b)) => match a.odds.zip(b.odds) {
                Some((without, with)) => boost::pays(with - without, position, seat),
                None => {
                    self.searcher.thinking == Thinking::Habit
                        && a.way == b.way
                        && boost::tempts(&then, seat, a.way)
                }
            },
            _ => false,
        };
        (is_worth_it && boost::is_safe(&then, seat, second.way())).then_some(second.way())
    }

    fn step(&mut self, position: &Position, seat: Seat, budget: &mut Budget) -> BotStep {
        let moves_at_random = self.searcher.thinking == Thinking::Habit
            && self.searcher.dice.chance(easy::RANDOM_MOVE_PERCENT);
        let soon = escape::with_coming_walls(position, seat, self.searcher.thinking);
        let racing = if moves_at_random { None } else { self.racer.towards_exit(&soon, seat) };
        let step = racing
            .map(BotStep::Racing)
            .or_else(|| {
                escape::from_the_walls(position, seat, self.searcher.thinking).map(BotStep::Fleeing)
            })
            .or_else(|| {
                self.fight(&teamwork::without_mates(&soon, seat), seat, budget)
                    .map(BotStep::Fighting)
            })
            .unwrap_or_else(|| {
                BotStep::Fighting(Choice { way: reflex(position, seat), odds: None })
            });
        self.searcher.heading = Some(step.way());
        step
    }

    fn fight(&mut self, position: &Position, seat: Seat, budget: &mut Budget) -> Option<Choice> {
        let searcher = &mut self.searcher;
        if searcher.thinking == Thinking::Habit {
            return easy::choose(
                position,
                seat,
                searcher.heading,
                self.skill.horizon,
                &mut searcher.dice,
            )
            .map(|way| Choice { way, odds: None });
        }
        searcher.bias =
            habits::bias(position, seat, searcher.thinking, searcher.heading, &mut searcher.dice);
        match Graph::of(position, seat) {
            Some(graph) => engine::choose_on_graph(&graph, searcher, budget),
            None => engine::choose(&Surroundings::of(position, seat)?, searcher, budget),
        }
    }
}
