use std::sync::Arc;

use super::Arena;
use super::playlist::Playlist;
use crate::dice::Dice;
use crate::documents::ChosenBoard;
use crate::error::Result;
use crate::generate::Recipe;
use crate::job::{BackgroundCache, Jobs, Task};
use crate::model::{Board, Extras, Pace, Preset, Rank, Seat};
use crate::rules::{Driver, Rider, Teams};
use crate::storage::{Entry, Listing, Setup, Source, built_in_boards};

/// The set-up: its board and its choices, and where the riders would start.
pub struct SetupDraft {
    /// What was remembered, fitted to the board and changed by the user.
    pub setup: Setup,
    /// `setup` as it was last stored. `None` until `setup` has been fitted to a newly chosen board.
    remembered: Option<Setup>,
    /// The user's own choice of extras and Race, which a board's rules may override.
    own_rules: (Extras, bool),
    /// The library's boards, which the user can step through.
    pub listing: Listing,
    /// The width over the height of the space that the window has for a board.
    pub shape: f32,
    /// The bot rank that fits the player's strength.
    pub rival: Rank,
    board: ChosenBoard,
    is_chosen: bool,
    /// Boards that were chosen earlier and are in no file, kept so that the user can step back.
    unlisted: Vec<ChosenBoard>,
    /// The boards of the match, if the user has picked them.
    pub playlist: Option<Playlist>,
    first_board: Task<(ChosenBoard, Playlist)>,
    arena: BackgroundCache<(Board, usize), Arena>,
}

/// The arguments of `gridlight play`. Without them the riders and the pace are as they were last
/// time, and the rules are the board's own or else `classic`.
pub struct PlayArguments {
    pub board: ChosenBoard,
    pub drivers: Option<Vec<Driver>>,
    /// The teams of `drivers`, which are ignored without them.
    pub teams: Teams,
    pub pace: Option<Pace>,
    pub preset: Option<Preset>,
}

/// A board that has yet to be read or made.
pub enum Upcoming {
    Listed(Arc<Entry>),
    Fresh(Recipe),
    /// The next board of this playlist.
    Picked(Playlist),
}

impl Upcoming {
    /// Reads or makes the board. If it is from a playlist, the advanced playlist is returned too.
    pub fn load(self) -> Result<(ChosenBoard, Option<Playlist>)> {
        let board = match self {
            Self::Picked(playlist) => {
                return playlist.advanced().map(|(board, list)| (board, Some(list)));
            }
            Self::Listed(entry) => ChosenBoard {
                file: entry.source.file().map(Into::into),
                ..ChosenBoard::new(entry.title.clone(), entry.source.load()?.into_board()?)
            },
            Self::Fresh(recipe) => {
                let board = recipe.generate()?;
                ChosenBoard::new(board.details.name.to_string(), board)
            }
        };
        Ok((board, None))
    }
}

impl SetupDraft {
    pub(super) fn new(jobs: &Jobs) -> Self {
        let first = &built_in_boards()[0];
        Self {
            setup: Setup::default(),
            remembered: None,
            own_rules: (Setup::default().extras, false),
            listing: Listing::built_in(),
            shape: 1.0,
            rival: Rank::LOWEST,
            board: ChosenBoard::new(first.details.name.to_string(), first.clone()),
            is_chosen: false,
            unlisted: Vec::new(),
            playlist: None,
            first_board: Task::new(jobs),
            arena: BackgroundCache::new(jobs, "Placing the riders"),
        }
    }

    pub fn board(&self) -> &ChosenBoard {
        &self.board
    }

    /// Whether the board is one that the user has picked.
    pub fn is_chosen(&self) -> bool {
        self.is_chosen
    }

    pub(super) fn choose(&mut self, board: ChosenBoard) {
        self.remembered.take_if(|_| !self.is_chosen || board.board != self.board.board);
        self.playlist.take_if(|_| board.board != self.board.board);
        self.unlisted.retain(|old| !old.is_version_of(&board) || old.board == board.board);
        let is_known = self.unlisted.iter().any(|old| old.board == board.board)
            || built_in_boards().contains(&board.board);
        if board.file.is_none() && board.tab.is_some() && !is_known {
            self.unlisted.push(board.clone());
        }
        self.board = board;
        self.is_chosen = true;
    }

    /// A random arena, which stays among the boards to step through until the next is made.
    pub fn random_arena(&mut self) -> Result<ChosenBoard> {
        let (board, _) = self.fresh_arena(self.setup.riders.len()).load()?;
        self.unlisted.retain(|old| old.tab.is_some());
        self.unlisted.push(board.clone());
        Ok(board)
    }

    pub fn unlisted(&self) -> &[ChosenBoard] {
        &self.unlisted
    }

    /// Begins to read the first board of `sources`.
    pub fn ride_on(&mut self, sources: Vec<Source>) {
        self.first_board.start("Opening the boards", || Playlist::begin(sources));
    }

    pub(super) fn picked_boards(&mut self) -> Option<Result<(ChosenBoard, Playlist)>> {
        self.first_board.result()
    }

    /// The library's boards that are in the playlist, or else the chosen board, or else the first.
    pub fn listed_boards(&self) -> Vec<Source> {
        let is_wanted = |entry: &&Arc<Entry>| match &self.playlist {
            Some(playlist) => playlist.sources.contains(&entry.source),
            None => is_listed_as(&self.board, entry),
        };
        let boards = self.listing.entries().filter(|entry| entry.is_board());
        let wanted = Vec::from_iter(boards.clone().filter(is_wanted).map(|it| it.source.clone()));
        if wanted.is_empty() {
            boards.take(1).map(|it| it.source.clone()).collect()
        } else {
            wanted
        }
    }

    /// The board that comes after the chosen one, or before it. The unlisted ones come first.
    pub fn step(&self, is_after: bool) -> Option<DraftBoard<'_>> {
        let listed =
            self.listing.entries().filter(|entry| entry.is_board()).map(DraftBoard::Listed);
        let all = Vec::from_iter(self.unlisted.iter().map(DraftBoard::Unlisted).chain(listed));
        let here = all.iter().position(|it| match it {
            DraftBoard::Unlisted(board) => board.board == self.board.board,
            DraftBoard::Listed(entry) => is_listed_as(&self.board, entry),
        });
        let next = if is_after {
            here.map_or(0, |here| here + 1)
        } else {
            here.unwrap_or(0) + all.len().max(1) - 1
        };
        all.get(next % all.len().max(1)).copied()
    }

    /// Fits the set-up to a new board, and from then on saves the user's changes in `stored`.
    /// Settings that came from the board are not saved. `going_on` has the riders and teams of a
    /// match that may continue on this board.
    pub(super) fn keep_in(&mut self, stored: &mut Setup, going_on: Option<(Vec<Rider>, Teams)>) {
        if let Some(old) = &self.remembered {
            stored.take_changes(old, &self.setup);
        } else {
            self.setup = stored.with_rules_of(&self.board.board);
            match going_on {
                Some((riders, teams)) => {
                    self.setup.seat(riders);
                    self.setup.teams = teams;
                }
                None => self.setup.fill_starts(&self.board.board),
            }
        }
        self.setup.people.clone_from(&stored.people);
        self.remembered = Some(self.setup.clone());
        self.own_rules = (stored.extras, stored.race);
    }

    /// `setup` with the user's rules in place of this board's own, for rounds on other boards.
    pub(super) fn for_other_boards(&self, mut setup: Setup) -> Setup {
        if self.board.board.details.rules.is_some() {
            (setup.extras, setup.race) = self.own_rules;
        }
        setup
    }

    /// The set-up with the riders and the match length of `quick`. The rules are the board's own,
    /// or else the `quick` preset.
    pub fn quick(&mut self, quick: Setup) -> Setup {
        self.setup.first_to = quick.first_to;
        self.setup.take_riders(quick);
        Setup { extras: Preset::Quick.into(), ..self.setup.clone() }
            .with_rules_of(&self.board.board)
    }

    /// Takes the arguments of `gridlight play`. The riders and the pace are kept in `stored` for
    /// next time, and the rules are not.
    pub fn take_arguments(&mut self, arguments: PlayArguments, stored: &mut Setup) {
        let PlayArguments { board, drivers, teams, pace, preset } = arguments;
        let own = board.board.details.rules.map(|rules| rules.extras);
        let riders = drivers.as_ref().map_or(Seat::COUNT, Vec::len);
        if let Some(drivers) = drivers {
            stored.riders = drivers.into_iter().map(Rider::new).collect();
            stored.joined_with = Default::default();
            stored.teams = teams;
            stored.is_evened = false;
        }
        stored.pace = pace.unwrap_or(stored.pace);
        self.choose(board);
        self.keep_in(stored, None);
        self.setup.extras = preset.map(Into::into).or(own).unwrap_or_default();
        self.setup.riders.truncate(riders);
        self.remembered = Some(self.setup.clone());
    }

    /// A duel against the rank that fits the player, as long as the set-up's match.
    pub fn against_the_rival(&self) -> Setup {
        Setup { first_to: self.setup.first_to, ..Setup::against(self.rival) }
    }

    pub fn fresh_arena(&self, riders: usize) -> Upcoming {
        Upcoming::Fresh(Recipe::shaped_arena(Dice::fresh_seed(), riders, self.shape))
    }

    /// The listed arena that comes after `board`.
    pub fn arena_after(&self, board: &ChosenBoard) -> Option<Arc<Entry>> {
        let mut entries = Vec::from_iter(self.listing.entries());
        let here = entries
            .iter()
            .position(|entry| is_listed_as(board, entry))
            .map_or(0, |index| index + 1);
        entries.rotate_left(here);
        entries.into_iter().find(|entry| entry.is_arena()).cloned()
    }

    /// Placing the starts can take a while on a large board, so it runs in the background.
    pub fn place(&mut self) {
        let wanted = (self.board.board.clone(), self.setup.riders.len());
        self.arena.cancel_unless_on(&wanted);
        self.arena.update(&wanted, |(board, riders)| Arena::new(board.clone(), *riders));
    }

    /// `None` until [`Self::place`] has finished.
    pub fn arena(&self, riders: usize) -> Option<&Result<Arena>> {
        self.arena.current(&(self.board.board.clone(), riders))
    }
}

/// A board that the set-up can step to.
#[derive(Clone, Copy)]
pub enum DraftBoard<'a> {
    Listed(&'a Arc<Entry>),
    Unlisted(&'a ChosenBoard),
}

fn is_listed_as(board: &ChosenBoard, entry: &Entry) -> bool {
    match &entry.source {
        Source::BuiltIn(name) => board.file.is_none() && *name == board.title,
        Source::File(path) => board.file.as_ref() == Some(path),
    }
}
