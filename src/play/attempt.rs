//! One person's try at a walk or a puzzle. It is stored as its board and the actions taken.

use serde::{Deserialize, Serialize};

use super::{Puzzle, SoundCue, Success, Walk};
use crate::documents::{ChosenBoard, Tabs};
use crate::editor::TabId;
use crate::error::{Result, invalid};
use crate::formats::{self, Format};
use crate::job;
use crate::model::{Board, Direction, Goal, Pos, Seat, short_title};
use crate::pack::BoardKey;
use crate::storage::{self, Ending, LoggedPuzzle, PuzzleLog, Recoverable};

const LABEL: &str = "// Unfinished attempt: ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Go(Direction),
    StepBack,
    Restart,
    Hint,
}

impl Action {
    /// The letter that stands for the action in a stored attempt.
    fn letter(self) -> char {
        match self {
            Self::Go(way) => way.letter(),
            Self::StepBack => 'B',
            Self::Restart => 'R',
            Self::Hint => 'H',
        }
    }

    fn of_letter(letter: char) -> Option<Self> {
        let mut all = Direction::ALL.map(Self::Go).into_iter().chain([
            Self::StepBack,
            Self::Restart,
            Self::Hint,
        ]);
        all.find(|action| action.letter() == letter)
    }
}

#[derive(Clone)]
pub enum SoloPlay {
    Walk(Box<Walk>),
    Puzzle(Box<Puzzle>),
}

#[derive(Clone)]
pub struct Attempt {
    pub board: ChosenBoard,
    pub key: BoardKey,
    pub play: SoloPlay,
    label: AttemptLabel,
}

/// All that is stored of an attempt, beside its board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttemptLabel {
    title: String,
    pub goal: Goal,
    pub is_level: bool,
    /// A start that replaces the board's own. A win from there earns nothing.
    pub start: Option<(i32, i32)>,
    /// A letter for each action so far.
    pub actions: String,
    /// How many steps or moves have been made and not taken back.
    steps: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptAttempt {
    pub board: Board,
    pub label: AttemptLabel,
}

impl Attempt {
    /// Begins a puzzle if that is the `goal`, and otherwise a walk. Then it replays `actions`.
    pub fn new(
        board: ChosenBoard,
        goal: Goal,
        start: Option<(i32, i32)>,
        actions: &str,
    ) -> Result<Self> {
        let mut tiles = board.board.clone();
        if let Some(pos) = start.map(|(x, y)| Pos::new(x, y)) {
            if !tiles.grid.is_floor(pos) {
                return Err(invalid!("A walk cannot start in an Obstacle"));
            }
            tiles.grid.move_start(Seat::FIRST, Some(pos));
        }
        let play = match goal {
            Goal::Puzzle => SoloPlay::Puzzle(Box::new(Puzzle::new(&tiles)?)),
            _ => SoloPlay::Walk(Box::new(Walk::new(&tiles)?)),
        };
        let title = board.title.clone();
        let is_level = board.level_with(&goal).is_some();
        let label =
            AttemptLabel { title, goal, is_level, start, actions: actions.into(), steps: 0 };
        let mut attempt = Self { key: BoardKey::of(&board.board), board, play, label };
        for action in actions.chars().filter_map(Action::of_letter) {
            job::checkpoint();
            // Replaying a walk's hint only marks the walk as helped, which saves a search.
            match (&mut attempt.play, action) {
                (SoloPlay::Walk(walk), Action::Hint) => walk.mark_as_helped(),
                (SoloPlay::Puzzle(puzzle), Action::Hint) => {
                    _ = puzzle.ask_for_hint();
                    puzzle.was_helped = true;
                }
                (play, _) => _ = play.act(action),
            }
        }
        Ok(attempt)
    }

    pub fn goal(&self) -> &Goal {
        &self.label.goal
    }

    /// Takes `action`, and returns its sound or the reason why it failed.
    pub fn act(&mut self, action: Action) -> Result<Option<SoundCue>, &'static str> {
        let result = self.play.act(action);
        // In a puzzle, being told that no move wins is a help too.
        if result.is_ok() || matches!(&self.play, SoloPlay::Puzzle(puzzle) if puzzle.was_helped) {
            self.label.actions.push(action.letter());
        }
        result
    }

    pub fn has_just_moved(&self) -> bool {
        matches!(
            self.label.actions.chars().next_back().and_then(Action::of_letter),
            Some(Action::Go(_))
        )
    }

    /// The winning walk, to be kept as the intended walk of the editor's board. `None` unless it
    /// won that board from the board's own start, and differs from the walk that is kept.
    pub fn new_intention(&self, tabs: &Tabs) -> Option<(TabId, Vec<Direction>)> {
        let SoloPlay::Walk(walk) = &self.play else { return None };
        let tab = tabs.get(self.board.tab?)?;
        let has_won =
            walk.has_won() && self.label.start.is_none() && *tab.grid() == self.board.board.grid;
        let ways = has_won.then(|| Vec::from_iter(walk.ways()))?;
        (*ways != *tab.board().details.intended).then_some((tab.id, ways))
    }

    /// Records help that counts as a hint.
    pub fn mark_as_helped(&mut self) {
        match &mut self.play {
            SoloPlay::Walk(walk) => walk.mark_as_helped(),
            SoloPlay::Puzzle(puzzle) => puzzle.was_helped = true,
        }
        self.label.actions.push(Action::Hint.letter());
    }

    /// `None` unless the attempt is won, and began on the board's own start.
    pub fn success(&self) -> Option<Success> {
        match &self.play {
            _ if self.label.start.is_some() => None,
            SoloPlay::Walk(walk) => walk.has_won().then(|| Success::of_walk(&self.board, walk)),
            SoloPlay::Puzzle(puzzle) => {
                puzzle.has_won().then(|| Success::of_puzzle(&self.board, puzzle))
            }
        }
    }

    /// The log's entry, if this is a generated puzzle. A copy in a tab, file or pack has none.
    pub fn logged<'a>(&self, log: &'a PuzzleLog) -> Option<&'a LoggedPuzzle> {
        let ChosenBoard { tab, file, level, .. } = &self.board;
        let is_served =
            tab.is_none() && file.is_none() && level.is_none() && self.label.start.is_none();
        log.latest(self.key).filter(|_| is_served)
    }

    /// The updated entry for `log`, if the puzzle is still open there and something has changed.
    pub fn news_for(&self, log: &PuzzleLog) -> Option<LoggedPuzzle> {
        let old = self.logged(log).filter(|puzzle| puzzle.ending == Ending::Open)?;
        let (has_won, is_retried) = match &self.play {
            SoloPlay::Walk(walk) => (walk.has_won(), walk.was_restarted()),
            SoloPlay::Puzzle(puzzle) => {
                (puzzle.has_won(), puzzle.was_retried() || puzzle.refutation().is_some())
            }
        };
        let new = LoggedPuzzle {
            was_helped: old.was_helped || self.label.actions.contains(Action::Hint.letter()),
            was_retried: old.was_retried || is_retried,
            ..old.clone()
        };
        if has_won { Some(log.ended(&new, Ending::Solved)) } else { (new != *old).then_some(new) }
    }

    /// The attempt in its stored form. `None` unless it is begun and not over.
    pub fn to_kept(&self) -> Option<KeptAttempt> {
        let steps = match &self.play {
            SoloPlay::Walk(walk) => walk.steps_taken(),
            SoloPlay::Puzzle(puzzle) => puzzle.tick(),
        };
        let label = || AttemptLabel { steps, ..self.label.clone() };
        (steps > 0 && !self.play.is_over())
            .then(|| KeptAttempt { board: self.board.board.clone(), label: label() })
    }
}

impl SoloPlay {
    fn is_over(&self) -> bool {
        match self {
            Self::Walk(walk) => walk.has_won(),
            Self::Puzzle(puzzle) => puzzle.outcome().is_some(),
        }
    }

    pub fn allows(&self, action: Action) -> bool {
        match (self, action) {
            (Self::Walk(walk), Action::StepBack) => walk.can_step_back(),
            (Self::Walk(_), Action::Restart) => true,
            (Self::Puzzle(puzzle), Action::Go(way)) => puzzle.allows(way),
            (Self::Puzzle(puzzle), Action::StepBack) => puzzle.can_step_back(),
            (Self::Puzzle(puzzle), Action::Restart) => puzzle.tick() > 0,
            (_, Action::Go(_) | Action::Hint) => !self.is_over(),
        }
    }

    /// The title of the background search that `action` needs, if it may take longer than a frame.
    pub fn search_for(&self, action: Action) -> Option<&'static str> {
        match (self, action) {
            (Self::Walk(walk), Action::Hint) => (walk.in_play().grid.size().is_large()
                || walk.gems().1 > 0
                || walk.level().has_moving_parts())
            .then_some("Looking for a way to win"),
            (Self::Puzzle(_), Action::Hint) => Some("Looking for a win"),
            (Self::Puzzle(_), Action::Go(_)) => Some("The rival is thinking"),
            _ => None,
        }
    }

    fn act(&mut self, action: Action) -> Result<Option<SoundCue>, &'static str> {
        match (self, action) {
            (Self::Walk(walk), Action::Go(way)) => return Ok(walk.walk(way)),
            (Self::Walk(walk), Action::StepBack) => walk.step_back(),
            (Self::Walk(walk), Action::Restart) => walk.restart(),
            (Self::Walk(walk), Action::Hint) => walk.ask_for_hint()?,
            (Self::Puzzle(puzzle), Action::Go(way)) => return Ok(puzzle.ride(way)),
            (Self::Puzzle(puzzle), Action::StepBack) => puzzle.step_back(),
            (Self::Puzzle(puzzle), Action::Restart) => puzzle.restart(),
            (Self::Puzzle(puzzle), Action::Hint) => puzzle.ask_for_hint()?,
        }
        Ok(None)
    }
}

impl KeptAttempt {
    /// The nouns for the attempt and for one of its steps.
    fn words(&self) -> (&'static str, &'static str) {
        if self.label.goal == Goal::Puzzle { ("puzzle", "move") } else { ("walk", "step") }
    }

    /// Such as "the walk on Cellar".
    pub fn name(&self) -> String {
        format!("the {} on {}", self.words().0, self.label.title)
    }

    pub fn describe(&self) -> String {
        let (kind, unit) = self.words();
        format!("{}  ·  a {kind}, at {unit} {}", self.label.title, self.label.steps)
    }

    pub fn chosen(&self) -> ChosenBoard {
        ChosenBoard::new(self.label.title.clone(), self.board.clone())
    }
}

impl Recoverable for KeptAttempt {
    fn title(&self) -> String {
        format!("The {} on {}", self.words().0, self.label.title)
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        storage::labelled(LABEL, &self.label, &formats::write(&self.board, Format::Ron)?)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let label: Option<AttemptLabel> = storage::label_of(LABEL, bytes);
        let mut label = label.ok_or_else(|| invalid!("its first line is damaged"))?;
        label.title = short_title(&label.title);
        Ok(Self { board: Board::from_bytes(bytes)?, label })
    }
}
