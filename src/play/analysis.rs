//! The analysis board: a copy of a `Study`, on which any rider can be moved while the engine judges
//! each position. Nothing that is played here is scored.

use super::habit::Exercise;
use super::study::Bookmark;
use super::thinker::{Bots, Thinker, Thought};
use super::{Advice, Arena, Study};
use crate::bots::check_reviewable;
use crate::error::Result;
use crate::job::Jobs;
use crate::model::{Board, BotLevel, Direction, Goal, Seat};
use crate::rules::{Driver, Game, Move, Position, VisiblePosition};
use crate::storage::Setup;

pub struct Analysis {
    study: Study,
    bots: Bots,
    /// The rider that the next step is for.
    turn: Seat,
    /// Riders step at once, so each one's step waits here for the others'.
    chosen: [Option<Direction>; Seat::COUNT],
    /// Whether to play the tick as soon as the engine has a move for each rider who has none.
    is_due: bool,
    drill: Option<Drill>,
    thinker: Thinker,
    jobs: Jobs,
}

/// A review's mistakes, set as puzzles. The engine's view is hidden until a move has been tried.
pub struct Drill {
    pub exercises: Vec<Exercise>,
    pub index: usize,
    pub verdict: Option<Advice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnalysisAction {
    /// Chooses the step of the rider whose turn it is.
    Steer(Direction),
    /// Plays a tick in which the engine moves every rider who has no step chosen.
    PlayTheBest,
    /// Takes back the steps chosen for this tick, or if there are none, the last tick.
    StepBack,
    StepOn,
    ToStart,
    ToEnd,
    /// Goes to the next line of the study, or to the one before.
    Line {
        is_after: bool,
    },
    MainLine,
    GoTo(Bookmark),
    /// Gives that rider the turn.
    Rider(Seat),
    /// Lets a bot ride in a seat. With `None` the seat is the user's again.
    SetBot(Seat, Option<BotLevel>),
    /// Hands the rider whose turn it is to the champion, or back to the user.
    HandOver,
    NextExercise,
}

impl Drill {
    pub fn exercise(&self) -> &Exercise {
        &self.exercises[self.index]
    }
}

impl Analysis {
    /// Opens the analysis at the cursor of `study`.
    pub fn new(study: Study, jobs: &Jobs) -> Result<Self> {
        let round = study.game().round.clone();
        check_reviewable(round.position().size())?;
        let (turn, bots) = (Seat::FIRST, Bots::default());
        let thinker = Thinker::start(jobs, round, bots);
        let jobs = jobs.clone();
        let mut analysis = Self {
            study,
            bots,
            turn,
            chosen: [None; _],
            is_due: false,
            drill: None,
            thinker,
            jobs,
        };
        analysis.pass_the_turn();
        Ok(analysis)
    }

    /// Opens `board` with a rider on each start, under the rules that the board is meant for.
    pub fn of_board(board: Board, jobs: &Jobs) -> Result<Self> {
        check_reviewable(board.grid.size())?;
        let riders = board.grid.seats().max(2);
        let mut setup = Setup::with_drivers(vec![Driver::Human; riders]).with_rules_of(&board);
        if board.details.goal == Some(Goal::Puzzle) {
            setup.extras = Default::default();
        }
        Self::new(Study::new(Arena::new(board, riders)?.game(&setup)), jobs)
    }

    /// Opens the exercise at `index`, with the champion in every other seat. `None` past the last.
    pub fn of_exercise(exercises: Vec<Exercise>, index: usize, jobs: &Jobs) -> Option<Self> {
        let Exercise { game, mark } = exercises.get(index)?;
        let mut study = Study::new(game.clone());
        study.seek(mark.tick - 1);
        let mut analysis = Self::new(study, jobs).ok()?;
        analysis.bots = Seat::ALL.map(|seat| (seat != mark.seat).then_some(BotLevel::Champion));
        analysis.drill = Some(Drill { exercises, index, verdict: None });
        analysis.think_afresh();
        Some(analysis)
    }

    pub fn study(&self) -> &Study {
        &self.study
    }

    pub fn game(&self) -> &Game {
        self.study.game()
    }

    pub fn position(&self) -> &Position {
        self.game().round.position()
    }

    pub fn drill(&self) -> Option<&Drill> {
        self.drill.as_ref()
    }

    /// Whether a puzzle waits for its first try.
    pub fn is_asking(&self) -> bool {
        self.drill.as_ref().is_some_and(|drill| drill.verdict.is_none())
    }

    pub fn thought(&self) -> Option<&Thought> {
        self.thinker.latest.as_ref().filter(|_| !self.is_asking())
    }

    /// The rider whose step is chosen next. `None` once the round is over.
    pub fn turn(&self) -> Option<Seat> {
        self.position().outcome().is_none().then_some(self.turn)
    }

    pub fn chosen(&self) -> [Option<Direction>; Seat::COUNT] {
        self.chosen
    }

    pub fn bot(&self, seat: Seat) -> Option<BotLevel> {
        self.bots[seat.index()]
    }

    pub fn allows(&self, action: AnalysisAction) -> bool {
        use AnalysisAction::*;
        match action {
            Steer(_) => self.turn().is_some(),
            NextExercise => self.drill().is_some_and(|it| it.index + 1 < it.exercises.len()),
            _ if self.is_asking() => false,
            PlayTheBest | HandOver => self.turn().is_some(),
            StepBack | ToStart => self.study.tick() > 0 || self.has_chosen_any(),
            StepOn | ToEnd => self.study.tick() < self.study.last_tick(),
            Line { .. } => self.study.branches().count() > 1,
            MainLine => self.study.bookmark().line > 0,
            Rider(seat) => self.turn().is_some() && self.position().riding().any(|it| it.0 == seat),
            GoTo(_) | SetBot(..) => true,
        }
    }

    pub fn act(&mut self, action: AnalysisAction) {
        use AnalysisAction::*;
        let here = self.study.bookmark();
        let branches = Vec::from_iter(self.study.branches());
        match action {
            _ if !self.allows(action) => {}
            Steer(way) => self.steer(way),
            PlayTheBest => {
                self.is_due = true;
                self.update();
            }
            StepBack => self.seek(if self.has_chosen_any() { here.tick } else { here.tick - 1 }),
            StepOn => self.seek(here.tick + 1),
            ToStart => self.seek(0),
            ToEnd => self.seek(usize::MAX),
            Line { is_after } => {
                let step = if is_after { 1 } else { branches.len() - 1 };
                self.go_to(branches[(here.line + step) % branches.len()]);
            }
            MainLine => self.go_to(branches[0]),
            GoTo(place) => self.go_to(place),
            Rider(seat) => self.turn = seat,
            SetBot(seat, bot) => {
                self.bots[seat.index()] = bot;
                self.think_afresh();
            }
            HandOver => {
                self.act(SetBot(self.turn, self.bot(self.turn).xor(Some(BotLevel::Champion))))
            }
            NextExercise => {
                if let Some(Drill { exercises, index, .. }) = &self.drill
                    && let Some(next) = Self::of_exercise(exercises.clone(), index + 1, &self.jobs)
                {
                    *self = next;
                }
            }
        }
    }

    fn steer(&mut self, way: Direction) {
        let allows = |&seat: &Seat| VisiblePosition::on(self.position()).is_meant(seat, way);
        let Some(seat) = self.turn().filter(allows).filter(|_| !self.is_due) else { return };
        if let Some(drill) = &mut self.drill
            && let mark = &drill.exercise().mark
            && mark.seat == seat
            && self.study.tick_on_the_main_line() == Some(mark.tick - 1)
        {
            drill.verdict = Some(Advice::on(way, mark.values));
        }
        self.chosen[seat.index()] = Some(way);
        self.is_due = !self.pass_the_turn();
        self.update();
    }

    fn has_chosen_any(&self) -> bool {
        self.chosen.iter().any(Option::is_some)
    }

    fn seek(&mut self, tick: usize) {
        self.study.seek(tick);
        self.think_afresh();
    }

    fn go_to(&mut self, place: Bookmark) {
        self.study.go_to(place);
        self.think_afresh();
    }

    /// Collects the engine's results, and plays the tick if it was waiting for them.
    pub fn update(&mut self) {
        self.thinker.update();
        let thought = self.thinker.latest.as_ref();
        let move_of = |seat: Seat| {
            let best = || thought?.judgement.best[seat.index()].map(Move::Ride);
            let chosen = self.chosen[seat.index()].map(Move::Ride);
            chosen.or_else(|| thought?.bot_moves[seat.index()]).or_else(best)
        };
        let moves = Seat::ALL.map(move_of);
        if self.is_due && self.position().riding().all(|(seat, _)| moves[seat.index()].is_some()) {
            self.study.follow_or_play(|seat| moves[seat.index()].unwrap_or(Move::Forfeit));
            self.think_afresh();
        }
    }

    fn think_afresh(&mut self) {
        self.chosen = [None; _];
        self.is_due = false;
        self.thinker = Thinker::start(&self.jobs, self.game().round.clone(), self.bots);
        self.pass_the_turn();
    }

    /// Gives the turn to the user's next rider without a step, and returns whether there is one.
    fn pass_the_turn(&mut self) -> bool {
        let riding = Vec::from_iter(self.position().riding().map(|(seat, _)| seat));
        let is_open =
            |seat: &&Seat| self.chosen[seat.index()].is_none() && self.bot(**seat).is_none();
        let next = riding.iter().find(is_open);
        self.turn = *next.or(riding.first()).unwrap_or(&Seat::FIRST);
        next.is_some()
    }
}
