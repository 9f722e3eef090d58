//! What the benchmarks and the examples need beyond the library. It is no part of the compatibility
//! promise, and may change in any release.

use std::path::Path;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use crate::analysis::{Report, Stuck, survey};
pub use crate::bots::train;
use crate::bots::{Bot, Budget, Exhaustive, Review, wander};
pub use crate::cli::command_line;
use crate::dice::Dice;
use crate::editor::{Document, Edit, Origin, Press, Tab, TabId, Tool, Toolbox};
use crate::error::invalid;
use crate::formats::{Format, PictureStyle};
use crate::generate::{BoardKind, DEFAULT_DENSITY, MAX_KEYS, Recipe};
use crate::job::Jobs;
use crate::model::{Board, BoardRules, BotLevel, Pos, Preset, Seat, Transform, WalkLevel};
use crate::play::{Arena, Walk};
use crate::rules::{Driver, Move, Outcome, Position, Round, Rules, Teams};
use crate::storage;
pub use crate::ui::app_in;

/// How many problems the checks find.
pub fn check(board: &Board) -> usize {
    Report::new(board).problems.len()
}

/// The length of the shortest winning walk, whether it is proved, and whether one can get stuck.
pub fn solve(board: &Board) -> (Option<usize>, bool, bool) {
    let level = WalkLevel::new(board, board.grid.start(Seat::FIRST).unwrap_or_default());
    let (solution, stuck) = survey(&level);
    (solution.steps.map(|steps| steps.len()), solution.is_exact, stuck != Stuck::Never)
}

/// The boards of a pack or a collection.
pub fn boards(bytes: &[u8]) -> Result<Vec<Board>, crate::Error> {
    Ok(crate::formats::read(bytes, &Default::default())?.content.into_boards())
}

/// The walk that `check` gives, and whether it is proved.
pub fn solution(board: &Board) -> (Option<String>, bool) {
    let solution = Report::new(board).solution;
    (solution.steps.map(crate::model::Direction::spell), solution.is_exact)
}

/// How many positions the champion evaluates in `time`, for the first move on `board`.
pub fn evaluations(board: &Board, time: Duration) -> Result<u64, crate::Error> {
    let position = Position::new(board, &Arena::new(board.clone(), 2)?.starts, Rules::CLASSIC);
    let mut budget = Budget::time(time);
    Bot::new(BotLevel::Champion, 0).choose(&position, Seat::FIRST, &mut budget);
    Ok(budget.evaluations())
}

/// How a round under `quick` went.
pub struct QuickRound {
    pub ticks: usize,
    pub ticks_apart: usize,
    /// If it was decided by room: whether champions who ride on have the same winner.
    pub is_confirmed: Option<bool>,
}

/// The champion against `rival`, each with `nodes` a move.
pub fn quick_round(
    board: &Board,
    rival: &str,
    nodes: u64,
    seed: u64,
) -> Result<QuickRound, crate::Error> {
    let rival = level(rival)?;
    let starts = Arena::new(board.clone(), 2)?.starts;
    let ride = |round: &mut Round, levels: [BotLevel; 2]| {
        let mut bots = [0, 1].map(|index| Bot::new(levels[index], 2 * seed + index as u64));
        round.play_out(|position, seat| {
            bots[seat.index()].choose(position, seat, &mut Budget::nodes(nodes))
        });
    };
    let mut quick =
        Round::new(board.clone(), &starts, Rules::new(Preset::Quick, board.grid.size()));
    ride(&mut quick, [BotLevel::Champion, rival]);
    let end = quick.position();
    let is_confirmed = end.rooms().and_then(|rooms| rooms.winner).map(|_| {
        let mut classic = Round::new(board.clone(), &starts, Rules::CLASSIC);
        classic.follow(&quick, end.tick());
        ride(&mut classic, [BotLevel::Champion; 2]);
        classic.position().outcome() == end.outcome()
    });
    Ok(QuickRound { ticks: end.tick(), ticks_apart: end.ticks_apart().unwrap_or(0), is_confirmed })
}

/// Two against two under `quick`, on the arena of `seed`, all of `level` with `nodes` a move. One
/// team knows of teams, and the other rides as if each were alone. Returns the score of the first.
pub fn team_round(level_name: &str, nodes: u64, seed: u64) -> Result<f32, crate::Error> {
    // Each arena is ridden in each of the three pairings, from both sides.
    let board = Recipe::random_arena(seed / 6, 4).generate()?;
    let teams = Teams::all_for(4);
    let teams = teams[1 + seed as usize % 3];
    let knows = |seat| teams.index(seat) as u64 == seed % 2;
    let starts = Arena::new(board.clone(), 4)?.starts;
    let rules = Rules::new(Preset::Quick, board.grid.size());
    let mut each_alone = Position::new(&board, &starts, rules);
    let mut position = Position::new(&board, &starts, Rules { teams, ..rules });
    let level = level(level_name)?;
    let mut bots = [0, 1, 2, 3].map(|offset| Bot::new(level, 4 * seed + offset));
    loop {
        let mut moves = [Move::Forfeit; Seat::COUNT];
        for (seat, _) in position.riding() {
            let seen = if knows(seat) { &position } else { &each_alone };
            moves[seat.index()] = bots[seat.index()].choose(seen, seat, &mut Budget::nodes(nodes));
        }
        for position in [&mut position, &mut each_alone] {
            position.step(|seat| moves[seat.index()]);
        }
        match position.outcome() {
            Some(Outcome::Win(captain)) => return Ok(knows(captain).into()),
            Some(Outcome::Draw) => return Ok(0.5),
            None => {}
        }
    }
}

/// A round between bots of `levels` under `preset`, each with `nodes` a move, in which
/// `slip_percent` of the moves are any sensible one.
pub struct BotGame(Round);

impl BotGame {
    pub fn play(
        board: &Board,
        levels: &[&str],
        preset: &str,
        nodes: u64,
        slip_percent: u32,
        seed: u64,
    ) -> Result<Self, crate::Error> {
        let rules = Rules::new(preset.parse::<BoardRules>()?.extras, board.grid.size());
        let mut round =
            Round::new(board.clone(), &Arena::new(board.clone(), levels.len())?.starts, rules);
        let bot = |(name, offset): (&&str, u64)| Ok(Bot::new(level(name)?, 4 * seed + offset));
        let mut bots = levels.iter().zip(0..).map(bot).collect::<Result<Vec<_>, crate::Error>>()?;
        let mut dice = Dice::new(seed);
        round.play_out(|position, seat| {
            if dice.chance(slip_percent) {
                return Move::Ride(wander(position, seat, &mut dice));
            }
            bots[seat.index()].choose(position, seat, &mut Budget::nodes(nodes))
        });
        Ok(Self(round))
    }

    pub fn ticks(&self) -> usize {
        self.0.position().tick()
    }

    pub fn is_drawn(&self) -> bool {
        self.0.position().outcome() == Some(Outcome::Draw)
    }

    /// Each rider's first steps, a tick at a time.
    pub fn ways(&self) -> Vec<Vec<Option<usize>>> {
        let ways = |seat| self.0.moves(seat).iter().map(|made| Some(made.first()? as usize));
        Seat::first(self.0.starts().len()).map(|seat| ways(seat).collect()).collect()
    }

    /// For each rider and each position before the last: its odds, its share of the win in the end,
    /// and whether its move is marked.
    pub fn review(&self) -> Result<Vec<Reviewed>, crate::Error> {
        let Review { odds, marks } = Review::of(&self.0, drop)?;
        let moves = Seat::first(self.0.starts().len())
            .flat_map(|seat| (0..self.0.moves(seat).len()).map(move |tick| (seat, tick)));
        let reviewed = moves.map(|(seat, tick)| Reviewed {
            seat,
            tick,
            odds: odds[tick][seat.index()],
            result: odds[self.ticks()][seat.index()],
            is_marked: marks
                .iter()
                .any(|mark| mark.seat == seat && mark.ticks.contains(&(tick + 1))),
        });
        Ok(reviewed.collect())
    }

    /// By an exhaustive search of at most `positions`: whether the move was best, and whether it
    /// threw away a forced win.
    pub fn truth(&self, of: &Reviewed, positions: usize) -> Option<[bool; 2]> {
        let mut replayed = self.0.rewound();
        replayed.follow(&self.0, of.tick);
        let results = Exhaustive::results(replayed.position(), of.seat, positions)?;
        let played = results[self.0.moves(of.seat)[of.tick].first()? as usize];
        let best = results.into_iter().max()?;
        Some([played == best, best.is_gt() && played != best])
    }
}

pub struct Reviewed {
    seat: Seat,
    tick: usize,
    pub odds: f32,
    pub result: f32,
    pub is_marked: bool,
}

fn level(name: &str) -> Result<BotLevel, crate::Error> {
    let Driver::Bot(level) = name.parse()? else { return Err(invalid!("{name} is no level")) };
    Ok(level)
}

/// The one that `tournament` plays for that seed.
pub fn arena(seed: u64) -> Result<Board, crate::Error> {
    Recipe::random_arena(seed, 2).generate()
}

/// Starts `work` as a job, cancels it `after` a while, and returns how much longer its thread ran.
pub fn time_to_stop(after: Duration, work: impl FnOnce() + Send + 'static) -> Duration {
    let (alive, ended) = channel::<()>();
    let job = Jobs::default().spawn("", move || {
        let _alive = alive;
        work();
        Ok(())
    });
    std::thread::sleep(after);
    let cancelled = Instant::now();
    drop(job);
    let _ = ended.recv();
    cancelled.elapsed()
}

/// Writes `board` in the format that the extension of `path` names.
pub fn export(board: &Board, path: &Path) -> Result<(), crate::Error> {
    storage::export(
        board,
        path,
        Format::for_extension(path).unwrap_or(Format::Rows),
        PictureStyle::default(),
    )
    .map(drop)
}

/// A board of each kind, of the size of `like`.
pub fn generate_each(like: &Board) -> Result<(), crate::Error> {
    let kinds = [
        BoardKind::Maze { loops: 10 },
        BoardKind::Cave,
        BoardKind::Dungeon { keys: MAX_KEYS },
        BoardKind::Arena { four_riders: true, density: DEFAULT_DENSITY },
    ];
    let recipe = |kind| Recipe { kind, size: like.grid.size(), seed: 1, hidden: true };
    kinds.into_iter().try_for_each(|kind| recipe(kind).generate().map(drop))
}

/// What Explore and a match of four do before they begin.
pub fn prepare_to_play(board: &Board) -> Result<(), crate::Error> {
    Walk::new(board).and(Arena::new(board.clone(), 4)).map(drop)
}

/// One tab of the editor, without a window.
pub struct Editor(Tab);

impl Editor {
    pub fn new(board: Board) -> Self {
        Self(Tab::new(TabId(1), Document::new(board, Origin::Nowhere)))
    }

    pub fn fill(&mut self, at: (i32, i32)) -> Result<(), crate::Error> {
        self.drag(Tool::Fill, at, at)
    }

    pub fn stroke(&mut self, from: (i32, i32), to: (i32, i32)) -> Result<(), crate::Error> {
        self.drag(Tool::Brush, from, to)
    }

    pub fn rotate(&mut self) -> Result<(), crate::Error> {
        self.0.select(Some(self.0.grid().size().area()));
        self.0.perform(&Edit::Transform(Transform::Clockwise))
    }

    pub fn undo(&mut self) -> Result<(), crate::Error> {
        self.0.perform(&Edit::Undo)
    }

    fn drag(&mut self, tool: Tool, from: (i32, i32), to: (i32, i32)) -> Result<(), crate::Error> {
        let tab = &mut self.0;
        let toolbox = &mut Toolbox { tool, ..Toolbox::default() };
        tab.press(toolbox, Pos::new(from.0, from.1), Press::default())?;
        tab.drag(Pos::new(to.0, to.1))?;
        tab.perform(&Edit::Release)
    }
}
