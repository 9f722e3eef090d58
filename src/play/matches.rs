use std::sync::Arc;
use std::time::Duration;

use super::friends::Friends;
use super::kept_match::KeptMatch;
use super::match_plan::MatchPlan;
use super::practice::Practice;
use super::preparation::{self, Prepared};
use super::running_match::{MatchEvent, PlayedRound, RunningMatch};
use super::unfinished::{PlayId, Unfinished};
use super::{Coach, LiveRound, PlayEvent, Recorder, SetupDraft, SoundCue, Study, Success};
use crate::documents::ChosenBoard;
use crate::error::Result;
use crate::job::{Jobs, Task};
use crate::model::{Goal, Seat};
use crate::notice::Notice;
use crate::rules::Game;
use crate::storage::{Cup, CupMatch, Folders, LogChange, RiderName, Setup};

/// How a round that is ready begins.
#[derive(Clone, Copy)]
enum Start {
    AtOnce,
    /// After a key, so that a level's notes can be read.
    WhenReady,
    Paused,
}

/// Owns the current match, and passes its events to the coach, the recorder and the standings. A
/// match that is replaced by another is kept, to be continued.
pub struct Matches {
    pub draft: SetupDraft,
    pub friends: Friends,
    pub coach: Coach,
    pub recorder: Option<Recorder>,
    pub unfinished: Unfinished<KeptMatch>,
    /// While there is one, it is ridden in place of the match.
    practice: Option<Practice>,
    jobs: Jobs,
    current: Option<RunningMatch>,
    task: Task<(PlayId, Prepared, Start)>,
    events: Vec<PlayEvent>,
}

impl Matches {
    pub fn start(jobs: &Jobs, folders: &Folders) -> Self {
        Self {
            draft: SetupDraft::new(jobs),
            friends: Friends::start(jobs, folders),
            coach: Coach::new(jobs),
            recorder: None,
            unfinished: Unfinished::start(jobs, &folders.matches),
            practice: None,
            jobs: jobs.clone(),
            current: None,
            task: Task::new(jobs),
            events: Vec::new(),
        }
    }

    pub fn live(&self) -> Option<&LiveRound> {
        let practice = self.practice.as_ref().map(|practice| &practice.live);
        practice.or(self.current.as_ref().map(|current| &current.live))
    }

    pub fn live_mut(&mut self) -> Option<&mut LiveRound> {
        let practice = self.practice.as_mut().map(|practice| &mut practice.live);
        practice.or(self.current.as_mut().map(|current| &mut current.live))
    }

    pub fn is_under_way(&self) -> bool {
        self.live().is_some_and(LiveRound::is_under_way)
    }

    pub fn plan(&self) -> Option<&MatchPlan> {
        self.current.as_ref().map(|current| &current.plan)
    }

    /// The match as it stands, whatever is replayed or practised meanwhile.
    pub fn whole_game(&self) -> Option<&Game> {
        self.current.as_ref().map(RunningMatch::game)
    }

    /// What is being ridden, for the analysis board. A match's own moves are its main line there.
    pub fn study_to_analyse(&self) -> Option<Study> {
        let practice = self.practice.as_ref().map(|practice| practice.live.study().clone());
        practice.or_else(|| self.whole_game().cloned().map(Study::new))
    }

    /// The rounds of this match that have ended.
    pub fn rounds(&self) -> Vec<PlayedRound<'_>> {
        self.current.as_ref().map(RunningMatch::rounds).unwrap_or_default()
    }

    /// The match, unless somebody has won it.
    pub fn undecided(&self) -> Option<&RunningMatch> {
        self.current.as_ref().filter(|current| current.game().match_winner().is_none())
    }

    /// The undecided match, once somebody has a point in it.
    pub fn scored(&self) -> Option<&Game> {
        let game = self.undecided()?.game();
        game.seats().any(|seat| game.points(seat) > 0).then_some(game)
    }

    /// Whether the set-up has another board than the undecided match.
    pub fn has_new_board(&self) -> bool {
        self.undecided().is_some_and(|it| it.plan.board.board != self.draft.board().board)
    }

    /// Whether the undecided match is stopped, and its own board has been edited meanwhile.
    pub fn has_edited_board(&self) -> bool {
        !self.is_under_way()
            && self.practice.is_none()
            && self.has_new_board()
            && self.plan().is_some_and(|plan| self.draft.board().is_version_of(&plan.board))
    }

    /// Whether a match with a score can move to the set-up's new board, as the riders are the same.
    pub fn can_move_on(&self) -> bool {
        let setup = &self.draft.setup;
        self.has_new_board()
            && self
                .scored()
                .is_some_and(|game| game.riders == setup.riders && game.teams() == setup.teams())
    }

    /// Saves the user's changes to the set-up in `stored`, from which a new board's set-up starts.
    pub fn keep_setup_in(&mut self, stored: &mut Setup) {
        let going_on =
            self.scored().filter(|_| !self.is_in_cup()).map(|it| (it.riders.clone(), it.teams()));
        self.draft.keep_in(stored, going_on);
    }

    pub fn choose_board(&mut self, board: ChosenBoard) {
        self.end_practice();
        self.pause();
        self.draft.choose(board);
    }

    /// Someone who left a match to edit its board comes back to that match.
    pub fn come_back_with(&mut self, board: ChosenBoard) {
        if self.undecided().is_some_and(|old| board.is_version_of(&old.plan.board)) {
            self.events.push(PlayEvent::ShowMatch);
        }
        self.choose_board(board);
    }

    /// Starts from the set-up. A match with a score and the same riders moves to the new board.
    pub fn start_from_the_draft(&mut self) {
        if self.can_move_on() {
            self.restart_under(self.draft.setup.clone());
        } else {
            self.begin(self.draft.setup.clone());
        }
    }

    /// A new match on the set-up's board.
    pub fn begin(&mut self, setup: Setup) {
        self.events.push(PlayEvent::Seated(Box::new(setup.clone())));
        let round = preparation::on_chosen_board(&self.draft, setup, None);
        self.prepare(PlayId::unused(), Start::AtOnce, true, round);
    }

    /// A new match for the riders of `quick`. The names of those it replaces are remembered.
    pub fn begin_quick(&mut self, quick: Setup) {
        self.events.push(PlayEvent::Seated(Box::new(self.draft.setup.clone())));
        let setup = self.draft.quick(quick);
        self.begin(setup);
    }

    /// The set-up of the cup's next match, with everybody's own keys.
    pub fn next_in_cup(&self) -> Option<Setup> {
        let setup = self.friends.log().cup.as_ref()?.next_setup()?;
        Some(Setup { people: self.draft.setup.people.clone(), ..setup })
    }

    /// The cup's next match, if that has begun.
    pub fn begun_in_cup(&self) -> Option<(PlayId, Arc<KeptMatch>)> {
        let next = self.friends.log().cup.as_ref()?.next_match();
        self.unfinished.find(|_, kept| kept.plan.in_cup == Some(next))
    }

    /// Begins the cup's next match, or goes on with it.
    pub fn ride_in_cup(&mut self) {
        if let Some((id, _)) = self.begun_in_cup() {
            self.continue_match(id);
        } else if let Some((setup, cup)) = self.next_in_cup().zip(self.friends.log().cup.clone()) {
            self.events.push(PlayEvent::Seated(Box::new(setup.clone())));
            self.prepare(PlayId::unused(), Start::AtOnce, true, move || {
                preparation::in_cup(&cup, setup)
            });
        }
    }

    pub fn may_offer_a_rival(&self) -> bool {
        self.current.as_ref().is_some_and(RunningMatch::is_a_free_duel)
    }

    /// Whether the user may pick another board for the next round. A cup picks its own.
    pub fn may_change_board(&self) -> bool {
        self.practice.is_none()
            && self.live().is_some_and(LiveRound::has_ended)
            && !self.is_in_cup()
    }

    /// Whether the match belongs to a cup, which then says what follows it.
    pub fn is_in_cup(&self) -> bool {
        self.plan().is_some_and(|plan| plan.in_cup.is_some())
    }

    /// Changes the standings or the cup. Renaming or removing a rider also changes `stored`. A cup
    /// match that the change makes out of date is given up.
    pub fn change_log(&mut self, change: LogChange, stored: &mut Setup) -> Result<()> {
        self.friends.change(change.clone())?;
        match &change {
            LogChange::Rename { old, new } => self.rename(old, Some(new), stored),
            LogChange::Remove(name) => self.rename(name, None, stored),
            LogChange::SetCup(Some(_)) => self.events.push(PlayEvent::Kept),
            _ => {}
        }
        let next = self.friends.log().cup.as_ref().map(Cup::next_match);
        let is_stale = |in_cup: Option<CupMatch>| in_cup.is_some() && in_cup != next;
        while let Some((id, _)) = self.unfinished.find(|_, kept| is_stale(kept.plan.in_cup)) {
            self.give_up(id);
        }
        self.current.take_if(|current| is_stale(current.plan.in_cup));
        Ok(())
    }

    /// Renames a rider in every match that may yet be logged, so the old name does not come back.
    fn rename(&mut self, old: &RiderName, new: Option<&RiderName>, stored: &mut Setup) {
        stored.rename(old, new);
        self.draft.setup.rename(old, new);
        self.unfinished.change_all(|kept| old.replace_in(&mut kept.game.riders, new));
        if let Some(RunningMatch { plan, live, .. }) = &mut self.current {
            plan.setup.rename(old, new);
            old.replace_in(live.riders_mut(), new);
        }
    }

    /// Begins a level's match, or continues the unfinished one if there is one.
    pub fn begin_level(&mut self, board: ChosenBoard, goal: Goal) {
        let Some(setup) = Setup::for_goal(&goal, &board.board) else { return };
        self.choose_board(board.clone());
        self.draft.playlist = None;
        let is_it = |_, KeptMatch { game, plan }: &KeptMatch| {
            plan.is_level && plan.goal.as_ref() == Some(&goal) && *game.round.board() == board.board
        };
        if let Some((id, kept)) = self.unfinished.find(is_it) {
            self.ride(
                id,
                (MatchPlan { board, ..kept.to_plan() }, kept.game.clone()),
                Start::Paused,
            );
        } else {
            let round = preparation::on_chosen_board(&self.draft, setup, None);
            self.prepare(PlayId::unused(), Start::WhenReady, true, round);
        }
    }

    /// Restarts the round on the set-up's board, with the same riders and score. If that is the
    /// match's own board after an edit, the match keeps its rules too.
    pub fn restart_on_new_board(&mut self) {
        let own = self.plan().filter(|_| self.has_edited_board());
        let own = own.map(|plan| plan.setup.with_rules_of(&self.draft.board().board));
        self.restart_under(own.unwrap_or_else(|| self.draft.setup.clone()));
    }

    fn restart_under(&mut self, terms: Setup) {
        let Some(current @ RunningMatch { id, plan, .. }) = &self.current else { return };
        let riders = current.game().riders.clone();
        let joined_with = plan.setup.joined_with;
        let teams = current.game().teams();
        let setup = Setup { riders, joined_with, teams, ..terms };
        let earlier = Some((plan.clone(), current.game().clone()));
        let round = preparation::on_chosen_board(&self.draft, setup, earlier);
        self.prepare(*id, Start::AtOnce, true, round);
    }

    /// What Enter does: resumes a pause, skips to the end, or begins the next round, a rematch or
    /// another try in practice.
    pub fn advance_by_key(&mut self) -> Result<()> {
        // Going on declines the edited board, so the next pause must not offer it again.
        if let Some(plan) = self.plan().filter(|_| self.has_edited_board()) {
            self.draft.choose(plan.board.clone());
        }
        match self.live_mut() {
            Some(live) if live.is_under_way() => live.skip(),
            Some(live) if !live.has_ended() => live.resume(),
            _ => match &mut self.practice {
                Some(practice) => practice.try_again()?,
                None => self.next_round(false),
            },
        }
        Ok(())
    }

    /// Begins the next round, or a rematch. With `moves_on` it is on another board, even if the
    /// match is set to stay on one.
    pub fn next_round(&mut self, moves_on: bool) {
        self.pause();
        let Some(current @ RunningMatch { plan, .. }) = &self.current else { return };
        let game = current.game();
        if game.match_winner().is_some() && plan.in_cup.is_some() {
            return self.events.push(PlayEvent::ShowCup);
        }
        let id = if game.match_winner().is_some() { PlayId::unused() } else { current.id };
        let upcoming = current.upcoming(&self.draft, moves_on);
        let is_slow = upcoming.is_some() || plan.board.board.grid.size().is_large();
        let earlier = (plan.clone(), game.clone());
        self.prepare(id, Start::AtOnce, is_slow, || preparation::next_round(earlier, upcoming));
    }

    fn prepare(
        &mut self,
        id: PlayId,
        start: Start,
        is_slow: bool,
        round: impl FnOnce() -> Result<Prepared> + Send + 'static,
    ) {
        self.task.start_if_slow(is_slow, "Preparing the round", move || Ok((id, round()?, start)));
    }

    pub fn pause(&mut self) {
        if let Some(live) = self.live_mut() {
            live.pause();
        }
        self.copy_if_due();
    }

    fn copy_if_due(&mut self) {
        if let Some(current) = self.current.as_mut().filter(|current| current.is_due_a_copy()) {
            self.unfinished.note(current.id, current.copy());
        }
    }

    /// Opens a saved game, paused. If it is one of the unfinished matches, that match is continued.
    pub fn resume(&mut self, board: ChosenBoard, game: Game) {
        let (id, plan) = match self.unfinished.find(|_, kept| kept.game == game) {
            Some((id, kept)) => (id, kept.to_plan()),
            None => (PlayId::unused(), MatchPlan::of_saved(board, &game)),
        };
        self.ride(id, (plan, game), Start::Paused);
    }

    pub fn continue_match(&mut self, id: PlayId) {
        self.end_practice();
        if self.current.as_ref().is_some_and(|current| current.id == id) {
            self.events.push(PlayEvent::ShowMatch);
        } else if let Some((_, kept)) = self.unfinished.find(|kept, _| kept == id) {
            self.ride(id, (kept.to_plan(), kept.game.clone()), Start::Paused);
        }
    }

    pub fn give_up(&mut self, id: PlayId) {
        self.end_practice();
        self.unfinished.note(id, None);
        self.current.take_if(|current| current.id == id);
    }

    /// Begins to practise from the cursor of `study`. The match stays as it is meanwhile.
    pub fn begin_practice(&mut self, study: &Study, seat: Seat) -> Result<()> {
        let Some(plan) = self.plan() else { return Ok(()) };
        self.practice = Some(Practice::new(study, seat, plan.setup.clone(), &self.jobs)?);
        self.events.push(PlayEvent::ShowMatch);
        Ok(())
    }

    pub fn practice(&self) -> Option<&Practice> {
        self.practice.as_ref()
    }

    pub fn end_practice(&mut self) {
        self.practice = None;
    }

    fn ride(&mut self, id: PlayId, (mut plan, game): Prepared, start: Start) {
        plan.setup.seat(game.riders.clone());
        plan.setup.people.clone_from(&self.draft.setup.people);
        let waits = self.draft.setup.waits_for_programs;
        let mut live = match LiveRound::new(Study::new(game), plan.setup.key_sets(), waits) {
            Ok(live) => live,
            Err(error) => return self.events.push(PlayEvent::Notice(Notice::error(error))),
        };
        match start {
            Start::AtOnce => {}
            Start::WhenReady => live.hold_back(),
            Start::Paused => live.pause(),
        }
        self.coach.look_for_habits(Some(live.game()).filter(|game| game.match_winner().is_some()));
        self.choose_board(plan.board.clone());
        self.draft.playlist.clone_from(&plan.playlist);
        let mut new = RunningMatch { id, plan, live, copied_tick: 0 };
        self.unfinished.note(id, new.copy());
        self.current = Some(new);
        self.events.push(PlayEvent::ShowMatch);
    }

    /// Lets `elapsed` pass in the round, or in the rest between two rounds.
    pub fn advance(&mut self, elapsed: Duration) {
        if let Some(practice) = &mut self.practice {
            let cues = practice.live.advance(elapsed).into_iter().filter_map(SoundCue::of);
            self.events.extend(cues.map(PlayEvent::Sound));
        } else if let Some(current) = &mut self.current {
            let events = current.advance(elapsed);
            self.copy_if_due();
            for event in events {
                self.hand_on(event);
            }
        }
    }

    fn hand_on(&mut self, event: MatchEvent) {
        let Some(current) = &self.current else { return };
        let game = current.game();
        match event {
            MatchEvent::Round(event) => {
                self.events.extend(SoundCue::of(event).map(PlayEvent::Sound))
            }
            MatchEvent::RoundEnded => {
                self.coach.begin_review(&game.round);
                if let Some(recorder) = &self.recorder {
                    recorder.record(game);
                }
            }
            MatchEvent::Decided => {
                self.friends.note(&current.plan, game);
                self.coach.look_for_habits(Some(game));
                self.events.extend(current.against_bots());
                self.events.extend(
                    Success::of_match(&current.plan, game).map(Box::new).map(PlayEvent::Won),
                );
            }
            MatchEvent::NextRoundIsDue => self.next_round(false),
            MatchEvent::ResultIsDue => self.events.push(PlayEvent::ShowResult),
        }
    }

    /// Collects the results of background work, and returns the events since the last call.
    pub fn update(&mut self) -> Vec<PlayEvent> {
        self.events.extend(self.coach.update());
        if let Some(practice) = &mut self.practice {
            practice.update();
        }
        let mut notices = self.unfinished.update();
        notices.extend(self.friends.update().into_iter().map(Notice::warning));
        notices.extend(self.recorder.iter().flat_map(Recorder::failures).map(Notice::error));
        match self.draft.picked_boards() {
            Some(Ok((board, playlist))) => {
                self.choose_board(board);
                self.draft.playlist = Some(playlist);
                self.events.push(PlayEvent::ShowSetup);
            }
            Some(Err(error)) => notices.push(Notice::error(error)),
            None => {}
        }
        match self.task.result() {
            Some(Ok((id, round, start))) => self.ride(id, round, start),
            Some(Err(error)) => notices.push(Notice::error(error)),
            None => {}
        }
        self.events.drain(..).chain(notices.into_iter().map(PlayEvent::Notice)).collect()
    }
}

impl Drop for Matches {
    fn drop(&mut self) {
        self.end_practice();
        self.pause();
    }
}
