use std::path::PathBuf;
use std::time::Duration;

use super::arena::{Arena, rematch};
use super::unfinished::Unfinished;
use super::{Cue, KeptMatch, MatchId, NextMatch, Phase, Session};
use crate::documents::ChosenBoard;
use crate::error::Result;
use crate::job::{Autosave, Jobs, Outcome, Task};
use crate::notice::Notice;
use crate::rules::{Driver, Game};
use crate::storage::{self, Folders, Setup, file_name};

#[derive(Debug, PartialEq, Eq)]
pub enum MatchEvent {
    /// The match is the thing to look at.
    Show,
    Cue(Cue),
    Notice(Notice),
}

struct Current {
    id: MatchId,
    board: ChosenBoard,
    session: Session,
}

enum Finished {
    Prepared(Box<(MatchId, ChosenBoard, Game)>),
    Saved(Notice),
}

/// Owns the match: its set-up, its score and rounds, and the recording. A match that another takes
/// the place of is kept, to be continued.
pub struct Matches {
    pub next: NextMatch,
    /// Applies from the next round on.
    pub waits_for_programs: bool,
    current: Option<Current>,
    unfinished: Unfinished,
    recorder: Option<Autosave<Game>>,
    jobs: Jobs,
    folders: Folders,
    task: Task<Finished>,
    events: Vec<MatchEvent>,
}

impl Matches {
    pub fn start(jobs: &Jobs, folders: &Folders) -> Self {
        Self {
            next: NextMatch::new(jobs),
            waits_for_programs: false,
            current: None,
            unfinished: Unfinished::start(jobs, &folders.matches),
            recorder: None,
            jobs: jobs.clone(),
            folders: folders.clone(),
            task: Task::new(jobs),
            events: Vec::new(),
        }
    }

    pub fn session(&self) -> Option<&Session> {
        self.current.as_ref().map(|current| &current.session)
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        self.current.as_mut().map(|current| &mut current.session)
    }

    /// The one that the session is on.
    pub fn board(&self) -> Option<&ChosenBoard> {
        self.current.as_ref().map(|current| &current.board)
    }

    /// The session, unless its match is won.
    pub fn undecided(&self) -> Option<&Session> {
        self.session().filter(|session| session.game().match_winner().is_none())
    }

    pub fn is_under_way(&self) -> bool {
        self.session().is_some_and(Session::is_under_way)
    }

    /// Whether the set-up has another board than the undecided match.
    pub fn has_new_board(&self) -> bool {
        self.undecided()
            .is_some_and(|session| *session.game().round.board() != self.next.board().board)
    }

    /// Whether the undecided match rests, and its own board has been edited meanwhile.
    pub fn has_edited_board(&self) -> bool {
        !self.is_under_way()
            && self.has_new_board()
            && self.board().is_some_and(|old| self.next.board().is_version_of(old))
    }

    /// The matches that can be continued, the last one played first.
    pub fn unfinished(&self) -> impl Iterator<Item = (MatchId, &KeptMatch)> {
        self.unfinished.newest_first()
    }

    /// Saves each round to `path` as it ends.
    pub fn record_to(&mut self, path: PathBuf) {
        let save = move |game: &Game| {
            Vec::from_iter(storage::save_game(game, &path).err().map(|error| error.to_string()))
        };
        self.recorder = Some(Autosave::start(&self.jobs, save));
    }

    pub fn choose_board(&mut self, board: ChosenBoard) {
        self.pause();
        self.next.choose(board);
    }

    /// Someone who left a match to edit its board comes back to that match.
    pub fn come_back_with(&mut self, board: ChosenBoard) {
        if self.undecided().is_some() && self.board().is_some_and(|old| board.is_version_of(old)) {
            self.events.push(MatchEvent::Show);
        }
        self.choose_board(board);
    }

    /// A new match on the set-up's board.
    pub fn begin(&mut self, setup: Setup) {
        let id = self.unfinished.new_id();
        self.prepare(id, setup, |first| first);
    }

    /// The round again on the set-up's board, with the same riders and score.
    pub fn restart_on_new_board(&mut self, setup: &Setup) {
        let Some(Current { id, session, .. }) = &self.current else { return };
        let game = session.game().clone();
        let setup = Setup { riders: game.riders.clone(), ..*setup };
        self.prepare(*id, setup, move |first| game.followed_by(first.round));
    }

    fn prepare(
        &mut self,
        id: MatchId,
        setup: Setup,
        adapt: impl FnOnce(Game) -> Game + Send + 'static,
    ) {
        let (board, riders) = (self.next.board().clone(), setup.riders.len());
        let placed = self.next.arena(riders).and_then(|arena| arena.as_ref().ok()).cloned();
        self.task.start("Preparing the round", move || {
            let arena = placed.map_or_else(|| Arena::new(board.board.clone(), riders), Ok)?;
            Ok(Finished::Prepared(Box::new((id, board, adapt(arena.game(&setup))))))
        });
    }

    /// Whatever comes next: the rest after a pause, a skip, the next round, or a rematch.
    pub fn go_on(&mut self) {
        // The edit has been turned down, so the next pause does not offer it again.
        if let Some(old) = self.board().filter(|_| self.has_edited_board()) {
            self.next.choose(old.clone());
        }
        let Some(Current { id, board, session }) = &mut self.current else { return };
        match session.phase() {
            Phase::Over => {
                let (id, board, game) = (*id, board.clone(), session.game().clone());
                let is_slow = board.board.grid.size().is_large();
                let next = move || Ok(Finished::Prepared(Box::new((id, board, rematch(&game)))));
                self.task.start_if_slow(is_slow, "Preparing the round", next);
            }
            Phase::Paused => session.resume(),
            _ => session.skip(),
        }
    }

    pub fn pause(&mut self) {
        if let Some(session) = self.session_mut() {
            session.pause();
        }
    }

    /// A saved game waits, paused, for its riders.
    pub fn resume(&mut self, title: String, game: Game) {
        let (id, board) =
            (self.unfinished.new_id(), ChosenBoard::new(title, game.round.board().clone()));
        if self.ride(id, board.clone(), game) {
            self.choose_board(board);
        }
    }

    pub fn continue_match(&mut self, id: MatchId) {
        let kept = self
            .unfinished()
            .find(|&(kept, _)| kept == id)
            .map(|(_, kept)| (kept.title.clone(), kept.game.clone()));
        if self.current.as_ref().is_some_and(|current| current.id == id) {
            self.events.push(MatchEvent::Show);
        } else if let Some((title, game)) = kept {
            self.resume(title, game);
        }
    }

    pub fn forget(&mut self, id: MatchId) {
        self.unfinished.forget(id);
        self.current.take_if(|current| current.id == id);
    }

    /// Plays on from `game`, a moment of this round. Among bots, that means taking the first seat.
    pub fn take_over(&mut self, mut game: Game) {
        let Some(Current { id, board, .. }) = &self.current else { return };
        if !game.riders.iter().any(|rider| rider.driver.is_human()) {
            game.riders[0].driver = Driver::Human;
        }
        self.ride(*id, board.clone(), game);
    }

    pub fn save(&mut self, game: Game, path: PathBuf) {
        let (folders, name) = (self.folders.clone(), file_name(&path));
        self.task.start(format!("Saving {name}"), move || {
            let saved: Result<()> =
                folders.prepare(&path).and_then(|()| storage::save_game(&game, &path));
            let notice =
                saved.map_or_else(Notice::error, |()| Notice::done(format!("Saved {name}")));
            Ok(Finished::Saved(notice.about("the saved game")))
        });
    }

    /// Returns whether the round could begin.
    fn ride(&mut self, id: MatchId, board: ChosenBoard, game: Game) -> bool {
        match Session::new(game, self.waits_for_programs) {
            Ok(session) => {
                self.unfinished.note(id, &board.title, session.game());
                self.current = Some(Current { id, board, session });
                self.events.push(MatchEvent::Show);
                true
            }
            Err(error) => {
                self.events.push(MatchEvent::Notice(Notice::error(error)));
                false
            }
        }
    }

    /// Lets `elapsed` pass in the round.
    pub fn advance(&mut self, elapsed: Duration) {
        let Some(Current { id, board, session }) = &mut self.current else { return };
        let tick = session.game().round.position().tick();
        for cue in session.advance(elapsed) {
            if let (Cue::End(_), Some(recorder)) = (cue, &self.recorder) {
                recorder.write_within(Duration::ZERO, session.game().clone());
            }
            self.events.push(MatchEvent::Cue(cue));
        }
        if session.game().round.position().tick() != tick {
            self.unfinished.note(*id, &board.title, session.game());
        }
    }

    /// Takes in what has happened in the background, and returns all that there is to tell.
    pub fn update(&mut self) -> Vec<MatchEvent> {
        let mut notices: Vec<Notice> =
            self.unfinished.update().into_iter().map(Notice::warning).collect();
        notices.extend(self.recorder.iter().flat_map(Autosave::failures).map(Notice::error));
        match self.task.collect() {
            Some(Outcome::Done(Finished::Prepared(round))) => {
                let (id, board, game) = *round;
                self.ride(id, board, game);
            }
            Some(Outcome::Done(Finished::Saved(notice))) => notices.push(notice),
            Some(Outcome::Failed(error)) => notices.push(Notice::error(error)),
            Some(Outcome::Cancelled) | None => {}
        }
        self.events.drain(..).chain(notices.into_iter().map(MatchEvent::Notice)).collect()
    }
}
