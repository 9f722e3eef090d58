use std::path::PathBuf;
use std::time::Duration;

use super::coach::Coach;
use super::next_match::Upcoming;
use super::practice::Practice;
use super::preparation::{Preparation, Prepared};
use super::recorder::Recorder;
use super::results::{PlayedRound, Results};
use super::unfinished::Unfinished;
use super::{Cue, KeptMatch, MatchId, NextMatch, Phase, Session, Success};
use crate::documents::{ChosenBoard, ChosenLevel};
use crate::error::Result;
use crate::job::{Jobs, Outcome, Task};
use crate::model::{Preset, Seat};
use crate::notice::Notice;
use crate::pack::{Goal, alone_among_bots};
use crate::rules::{Game, Level, Round};
use crate::storage::{self, Folders, Rotation, Setup, file_name};

#[derive(Debug)]
pub enum MatchEvent {
    /// The match is the thing to look at.
    Show,
    /// It is won, and its result is.
    ShowResult,
    /// One person's match against bots has ended.
    Decided {
        strongest: Level,
        is_won: bool,
    },
    Won(Box<Success>),
    Cue(Cue),
    Notice(Notice),
}

struct Current {
    id: MatchId,
    board: ChosenBoard,
    /// What it began with, for the keys and for the rounds on other boards.
    setup: Setup,
    session: Session,
    /// The tick of its copy among the unfinished matches.
    noted_tick: usize,
}

impl Current {
    fn tick(&self) -> usize {
        self.session.game().round.position().tick()
    }

    /// A copy costs as much as the board and the round are long, so a large one is made seldom.
    fn is_due_a_note(&self) -> bool {
        let cost = self.session.game().round.position().size().tiles() / 16_384 + self.tick() / 256;
        self.tick().abs_diff(self.noted_tick) > if self.session.is_under_way() { cost } else { 0 }
    }

    fn note_in(&mut self, unfinished: &mut Unfinished) {
        let (title, game) = (self.board.title.clone(), self.session.game().clone());
        unfinished.note(self.id, KeptMatch { title, game, rotation: self.setup.rotation });
        self.noted_tick = self.tick();
    }
}

enum Finished {
    Prepared { round: Box<Prepared>, waits: bool },
    Saved(Notice),
}

/// Owns the match: its set-up, its score and rounds, and the recording. A match that another takes
/// the place of is kept, to be continued.
pub struct Matches {
    pub next: NextMatch,
    pub results: Results,
    pub coach: Coach,
    /// While there is one, it is the session.
    practice: Option<Practice>,
    current: Option<Current>,
    unfinished: Unfinished,
    recorder: Option<Recorder>,
    jobs: Jobs,
    folders: Folders,
    task: Task<Finished>,
    events: Vec<MatchEvent>,
}

impl Matches {
    pub fn start(jobs: &Jobs, folders: &Folders) -> Self {
        Self {
            next: NextMatch::new(jobs),
            results: Results::default(),
            coach: Coach::new(jobs),
            practice: None,
            current: None,
            unfinished: Unfinished::start(jobs, &folders.unfinished),
            recorder: None,
            jobs: jobs.clone(),
            folders: folders.clone(),
            task: Task::new(jobs),
            events: Vec::new(),
        }
    }

    pub fn session(&self) -> Option<&Session> {
        let practice = self.practice.as_ref().map(|practice| &practice.session);
        practice.or(self.current.as_ref().map(|current| &current.session))
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        let practice = self.practice.as_mut().map(|practice| &mut practice.session);
        practice.or(self.current.as_mut().map(|current| &mut current.session))
    }

    /// The one that the session is on.
    pub fn board(&self) -> Option<&ChosenBoard> {
        self.current.as_ref().map(|current| &current.board)
    }

    /// The match's own session, unless it is won.
    pub fn undecided(&self) -> Option<&Session> {
        let session = self.current.as_ref().map(|current| &current.session);
        session.filter(|session| session.game().match_winner().is_none())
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
            && self.practice.is_none()
            && self.has_new_board()
            && self.board().is_some_and(|old| self.next.board().is_version_of(old))
    }

    /// Whether the set-up has the riders of a match that has a score, and another board.
    pub fn can_move_on(&self) -> bool {
        self.has_new_board()
            && self.scored().is_some_and(|game| game.riders == self.next.setup.riders)
    }

    /// The undecided match, once somebody has a point in it.
    pub fn scored(&self) -> Option<&Game> {
        self.undecided()
            .map(Session::game)
            .filter(|game| game.seats().any(|seat| game.points(seat) > 0))
    }

    /// The rounds of this match that have ended since it was begun or continued.
    pub fn rounds(&self) -> impl Iterator<Item = &PlayedRound> {
        self.current.iter().flat_map(|current| self.results.rounds_of(current.id))
    }

    /// Keeps what the user changes in the set-up in `stored`, which a new board starts from.
    pub fn keep_setup_in(&mut self, stored: &mut Setup) {
        let riders = self.scored().map(|game| game.riders.clone());
        self.next.keep_in(stored, riders.as_deref());
    }

    /// The matches that can be continued, the last one played first.
    pub fn unfinished(&self) -> impl Iterator<Item = (MatchId, &KeptMatch)> {
        self.unfinished.newest_first()
    }

    /// Saves each round to `path` as it ends.
    pub fn record_to(&mut self, path: PathBuf) {
        self.recorder = Some(Recorder::start(&self.jobs, &self.folders, path));
    }

    pub fn choose_board(&mut self, board: ChosenBoard) {
        self.end_practice();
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
        self.prepare(id, Preparation::on_chosen(&self.next, setup, None));
    }

    /// It waits, so that the notes can be read. An unfinished match on that level goes on.
    pub fn begin_level(&mut self, level: ChosenLevel) {
        self.end_practice();
        let (goal, chosen) = (level.level().goal.clone(), ChosenBoard::of_level(level));
        let Some(setup) = Setup::for_goal(&goal, &chosen.board) else { return };
        self.choose_board(chosen.clone());
        let is_it = |game: &Game| {
            *game.round.board() == chosen.board && Goal::of_match(game).as_ref() == Some(&goal)
        };
        let (id, begun) =
            (self.unfinished.new_id(), self.unfinished().find(|(_, kept)| is_it(&kept.game)));
        if let Some(game) = begun.map(|(_, kept)| kept.game.clone()) {
            self.ride(Prepared { id, board: chosen, setup, game });
            return self.pause();
        }
        let preparation = Preparation::on_chosen(&self.next, setup, None);
        self.task.start("Preparing the round", move || {
            Ok(Finished::Prepared { round: Box::new(preparation.finish(id)?), waits: true })
        });
    }

    /// The one whose goal the match is played for.
    pub fn level(&self) -> Option<&ChosenLevel> {
        let Current { board, session, .. } = self.current.as_ref()?;
        board.level_with(&Goal::of_match(session.game())?)
    }

    /// One for the riders and the length of `quick`, by the board's own rules or else the quick ones.
    pub fn begin_at_once(&mut self, quick: Setup) {
        let setup = &mut self.next.setup;
        (setup.riders, setup.joined_with, setup.first_to) =
            (quick.riders, quick.joined_with, quick.first_to);
        let setup = Setup { extras: Preset::Quick.into(), ..setup.clone() };
        self.begin(setup.with_rules_of(&self.next.board().board));
    }

    /// The round again on the set-up's board, with the same riders and score.
    pub fn restart_on_new_board(&mut self) {
        let Some(Current { id, session, setup, .. }) = &self.current else { return };
        let game = session.game().clone();
        let setup = Setup {
            riders: game.riders.clone(),
            joined_with: setup.joined_with,
            ..self.next.setup.clone()
        };
        self.prepare(*id, Preparation::on_chosen(&self.next, setup, Some(game)));
    }

    fn prepare(&mut self, id: MatchId, preparation: Preparation) {
        self.task.start_if_slow(preparation.is_slow(), "Preparing the round", move || {
            Ok(Finished::Prepared { round: Box::new(preparation.finish(id)?), waits: false })
        });
    }

    /// Whatever comes next: the rest after a pause, a skip, the next round, or a rematch.
    pub fn go_on(&mut self) {
        if let Some(practice) = &mut self.practice {
            let failure = practice.go_on().err().map(Notice::error);
            return self.events.extend(failure.map(MatchEvent::Notice));
        }
        // The edit has been turned down, so the next pause does not offer it again.
        if let Some(old) = self.board().filter(|_| self.has_edited_board()) {
            self.next.choose(old.clone());
        }
        let Some(Current { setup, session, .. }) = &mut self.current else { return };
        match (session.phase(), setup.rotation) {
            (Phase::Over, rotation) => self.next_round(rotation),
            (Phase::Paused, _) => session.resume(),
            _ => session.skip(),
        }
    }

    /// The next round, or a rematch, on another board even if the match stays on one.
    pub fn next_board(&mut self) {
        let is_fresh = self
            .current
            .as_ref()
            .is_some_and(|current| current.setup.rotation == Rotation::FreshArenas);
        self.next_round(if is_fresh { Rotation::FreshArenas } else { Rotation::ArenasInTurn });
    }

    fn next_round(&mut self, rotation: Rotation) {
        let Some(Current { id, board, setup, session, .. }) = &mut self.current else { return };
        session.pause();
        let (board, setup, game) = (board.clone(), setup.clone(), session.game().clone());
        let id = if game.match_winner().is_some() { self.unfinished.new_id() } else { *id };
        let upcoming = match rotation {
            Rotation::SameBoard => None,
            Rotation::ArenasInTurn => self.next.beside(&board, true, true).map(Upcoming::Listed),
            Rotation::FreshArenas => Some(self.next.fresh_arena(game.riders.len())),
        };
        let preparation = match upcoming {
            Some(upcoming) => Preparation::Another { upcoming, setup, earlier: game },
            None => Preparation::Same { board, setup, earlier: game },
        };
        self.prepare(id, preparation);
    }

    pub fn pause(&mut self) {
        if let Some(session) = self.session_mut() {
            session.pause();
        }
        self.note_if_due();
    }

    fn note_if_due(&mut self) {
        if let Some(current) = self.current.as_mut().filter(|current| current.is_due_a_note()) {
            current.note_in(&mut self.unfinished);
        }
    }

    /// A saved game waits, paused, for its riders.
    pub fn resume(&mut self, title: String, game: Game) {
        self.take_up(KeptMatch { title, game, rotation: Rotation::SameBoard });
    }

    fn take_up(&mut self, KeptMatch { title, game, rotation }: KeptMatch) {
        let (id, board) =
            (self.unfinished.new_id(), ChosenBoard::new(title, game.round.board().clone()));
        let mut setup = Setup { rotation, ..self.next.setup.clone() };
        setup.extras = game.round.position().rules().extras();
        self.ride(Prepared { id, board, setup, game });
        self.pause();
    }

    pub fn continue_match(&mut self, id: MatchId) {
        self.end_practice();
        let kept = self.unfinished().find(|&(kept, _)| kept == id).map(|(_, kept)| kept.clone());
        if self.current.as_ref().is_some_and(|current| current.id == id) {
            self.events.push(MatchEvent::Show);
        } else if let Some(kept) = kept {
            self.take_up(kept);
        }
    }

    pub fn forget(&mut self, id: MatchId) {
        self.end_practice();
        self.unfinished.forget(id);
        self.current.take_if(|current| current.id == id);
    }

    /// Branches from `from`, a moment of `original`. The match stays as it is meanwhile.
    pub fn try_again(&mut self, from: &Game, original: Round, seat: Seat) -> Result<()> {
        let Some(Current { setup, .. }) = &self.current else { return Ok(()) };
        self.practice = Some(Practice::new(from, original, seat, setup.clone())?);
        self.events.push(MatchEvent::Show);
        Ok(())
    }

    pub fn practice(&self) -> Option<&Practice> {
        self.practice.as_ref()
    }

    pub fn end_practice(&mut self) {
        self.practice = None;
    }

    pub fn save(&mut self, game: Game, path: PathBuf) {
        let (folders, name) = (self.folders.clone(), file_name(&path));
        self.task.start(format!("Saving {name}"), move || {
            let saved: Result<()> = folders
                .prepare(&path)
                .and_then(|()| storage::write(&path, &crate::formats::write_game(&game)?));
            let notice =
                saved.map_or_else(Notice::error, |()| Notice::done(format!("Saved {name}")));
            Ok(Finished::Saved(notice.about("the saved game")))
        });
    }

    fn ride(&mut self, Prepared { id, board, mut setup, game }: Prepared) {
        setup.seat(game.riders.clone());
        match Session::new(game, setup.key_sets(), self.next.setup.waits_for_programs) {
            Ok(session) => {
                self.next.choose(board.clone());
                self.end_practice();
                self.pause();
                let current = Current { id, board, setup, session, noted_tick: 0 };
                self.current.insert(current).note_in(&mut self.unfinished);
                self.events.push(MatchEvent::Show);
            }
            Err(error) => self.events.push(MatchEvent::Notice(Notice::error(error))),
        }
    }

    /// Lets `elapsed` pass in the round, or between two.
    pub fn advance(&mut self, elapsed: Duration) {
        if let Some(Practice { session, .. }) = &mut self.practice {
            self.events.extend(session.advance(elapsed).into_iter().map(MatchEvent::Cue));
            // Nothing follows it by itself.
            return if session.rest_left() == Some(Duration::ZERO) {
                session.pause()
            };
        }
        let Some(Current { id, board, setup, session, .. }) = &mut self.current else { return };
        for cue in session.advance(elapsed) {
            if let Cue::End(_) = cue {
                self.results.add(*id, board.title.clone(), session.game().clone());
                self.coach.begin_review(&session.game().round);
                let has_one_board =
                    self.results.rounds_of(*id).all(|it| *it.game.round.board() == board.board);
                self.events.extend(decision(session.game()));
                let success = Success::of_match(board, session.game()).filter(|_| has_one_board);
                self.events.extend(success.map(Box::new).map(MatchEvent::Won));
                if let Some(recorder) = &self.recorder {
                    recorder.record(session.game());
                }
            }
            self.events.push(MatchEvent::Cue(cue));
        }
        let state = (session.rest_left(), session.game().match_winner(), setup.rotation);
        self.note_if_due();
        match state {
            (Some(Duration::ZERO), None, rotation) => self.next_round(rotation),
            (Some(Duration::ZERO), Some(_), _) => {
                self.pause();
                self.events.push(MatchEvent::ShowResult);
            }
            _ => {}
        }
    }

    /// Takes in what has happened in the background, and returns all that there is to tell.
    pub fn update(&mut self) -> Vec<MatchEvent> {
        self.coach.update();
        let mut notices: Vec<Notice> =
            self.unfinished.update().into_iter().map(Notice::warning).collect();
        notices.extend(self.recorder.iter().flat_map(Recorder::failures).map(Notice::error));
        match self.task.collect() {
            Some(Outcome::Done(Finished::Prepared { round, waits })) => {
                self.ride(*round);
                self.session_mut().filter(|_| waits).into_iter().for_each(Session::hold_back);
            }
            Some(Outcome::Done(Finished::Saved(notice))) => notices.push(notice),
            Some(Outcome::Failed(error)) => notices.push(Notice::error(error)),
            Some(Outcome::Cancelled) | None => {}
        }
        self.events.drain(..).chain(notices.into_iter().map(MatchEvent::Notice)).collect()
    }
}

impl Drop for Matches {
    fn drop(&mut self) {
        self.end_practice();
        self.pause();
    }
}

fn decision(game: &Game) -> Option<MatchEvent> {
    let (winner, (person, rivals)) = (game.match_winner()?, alone_among_bots(game)?);
    Some(MatchEvent::Decided { strongest: rivals.into_iter().max()?, is_won: winner == person })
}
