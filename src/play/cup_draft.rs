//! The choices for a new cup.

use std::time::SystemTime;

use crate::dice::Dice;
use crate::model::BotLevel;
use crate::rules::{CupKind, Driver, Rider, Schedule, Teams};
use crate::storage::{Cup, Listing, MatchLog, People, RiderName, Rotation, Setup, Source};

#[derive(Clone, Debug, PartialEq)]
pub struct CupDraft {
    pub kind: CupKind,
    /// The riders of this set-up are the entrants.
    pub setup: Setup,
    pub boards: Vec<Source>,
}

impl CupDraft {
    /// Matches in a cup are short, since the other entrants are waiting.
    const FIRST_TO: u32 = 2;

    /// A league with the rules and pace of `setup`, between the people who rode last.
    pub fn new(setup: &Setup, boards: Vec<Source>) -> Self {
        let mut riders = vec![Rider::new(Driver::Human); *Cup::ENTRANTS.start()];
        for (rider, person) in riders.iter_mut().zip(setup.people.all()) {
            rider.name = person.name.to_string();
        }
        let setup = Setup {
            riders,
            joined_with: Default::default(),
            teams: Teams::NONE,
            is_evened: false,
            first_to: Self::FIRST_TO,
            rotation: Rotation::SameBoard,
            ..setup.clone()
        };
        Self { kind: CupKind::League, setup, boards }
    }

    /// Like the last cup of `log`, without the names that have been removed since.
    pub fn like_the_last(log: &MatchLog) -> Option<Self> {
        let Cup { kind, mut setup, boards, .. } = log.cup.clone()?;
        for name in &log.removed {
            setup.rename(name, None);
        }
        Some(Self { kind, setup, boards })
    }

    /// How many matches the cup has, not counting play-offs.
    pub fn matches(&self) -> usize {
        Schedule::new(self.kind, self.setup.riders.len(), &[]).fixtures.len()
    }

    /// The choices for the entrant at `index`, and the index of the current one. `None` is nobody.
    pub fn choices_of_entrant(&self, index: usize) -> (Vec<Option<Rider>>, usize) {
        let riders = &self.setup.riders;
        let person =
            |name: &RiderName| Rider { name: name.to_string(), ..Rider::new(Driver::Human) };
        let mut choices = Vec::from_iter(self.setup.names_for(index).iter().map(person).map(Some));
        let nameless = choices.len() - 1;
        choices.extend(BotLevel::ALL.map(|level| Some(Rider::new(Driver::Bot(level)))));
        // Only the last entrant can be nobody, or stepping past that would shift the others up.
        choices
            .extend((index >= *Cup::ENTRANTS.start() && index + 1 >= riders.len()).then_some(None));
        let is_current = |choice: &Option<Rider>| match (choice, riders.get(index)) {
            (Some(a), Some(b)) => {
                a.driver == b.driver
                    && (!a.driver.is_human() || RiderName::new(&a.name).is(&b.name))
            }
            (a, b) => a.is_none() && b.is_none(),
        };
        let current = choices.iter().position(is_current).unwrap_or(nameless);
        (choices, current)
    }

    /// The choices for the board at `index`. A cup has each board once, and only the last can be
    /// `None`.
    pub fn choices_of_board(&self, index: usize, listing: &Listing) -> Vec<Option<Source>> {
        let is_free = |source: &Source| {
            Some(source) == self.boards.get(index) || !self.boards.contains(source)
        };
        let boards = listing.entries().filter(|entry| entry.is_board() && is_free(&entry.source));
        let none = (index > 0 && index + 1 >= self.boards.len()).then_some(None);
        boards.map(|entry| Some(entry.source.clone())).chain(none).collect()
    }

    /// The cup, with every entrant named and their order shuffled.
    pub fn drawn(&self, dice: &mut Dice) -> Cup {
        let Self { kind, mut setup, mut boards } = self.clone();
        for (name, rider) in RiderName::of_all(&self.setup.riders).iter().zip(&mut setup.riders) {
            rider.name = name.to_string();
        }
        setup.people = People::default();
        dice.shuffle(&mut setup.riders);
        // RON cannot hold a path that is not Unicode, and one would stop the standings being saved.
        boards.retain(|source| source.file().is_none_or(|path| path.to_str().is_some()));
        let (id, played_at) = (dice.bits(), SystemTime::now());
        Cup { id, kind, setup, boards, scores: Vec::new(), played_at }
    }
}
