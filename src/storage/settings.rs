//! What the window remembers from one run to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::content::Source;
use super::people::{Person, RiderName, next_free, share_out};
use super::setup::Setup;
use super::shared_file::{merge, take_changed};
use crate::error::{Result, invalid};
use crate::model::{Rank, Seat, check_text};
use crate::pack::BoardKey;
use crate::rules::Rider;

const VERSION: u64 = 1;
const MOST_RECENT_FILES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ThemeChoice {
    Dark,
    Light,
}

/// The window's size and position, in points at an interface scale of 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowPlace {
    pub size: [f32; 2],
    pub position: Option<[f32; 2]>,
    pub maximised: bool,
}

/// The boards to open again at the next start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastTabs {
    pub open: Vec<Source>,
    pub active: Option<Source>,
}

/// The order of the library's cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Name,
    Newest,
    Size,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u64,
    pub theme: ThemeChoice,
    pub scale: f32,
    pub window: Option<WindowPlace>,
    pub grid_lines: bool,
    pub reduced_motion: bool,
    pub muted: bool,
    pub was_offered_the_tutorial: bool,
    /// The rank of the bot in "A rival for me". `None` until a match has adjusted it.
    pub rival: Option<Rank>,
    /// In percent.
    pub volume: u8,
    /// For each key set, the names of the keys for north, east, south and west.
    pub keys: [[String; 4]; Seat::COUNT],
    pub boost_keys: [String; Seat::COUNT],
    /// By seat, whether the keys for west and east turn that rider left and right. A known person's
    /// own choice overrides this, as it does `rider_colours`.
    pub steers_by_two_keys: [bool; Seat::COUNT],
    /// Earlier releases stored one such switch for all riders. It is only read.
    #[serde(skip_serializing)]
    two_key_steering: bool,
    /// Each seat's colour, as the index of the seat that has that colour by default.
    pub rider_colours: [usize; Seat::COUNT],
    pub setup: Setup,
    /// Newest first.
    pub recent_files: Vec<PathBuf>,
    /// Every saves folder used so far, so that no board vanishes from the library.
    pub saves_folders: Vec<PathBuf>,
    /// Every file that was opened or saved, so that the library keeps listing it.
    pub known_files: Vec<PathBuf>,
    pub favourites: Vec<Source>,
    /// The file that each board came from when it was added to a pack.
    pub level_origins: Vec<(BoardKey, PathBuf)>,
    /// The tile size, in pixels, of the last exported picture.
    pub export_tile: Option<u32>,
    pub export_folder: Option<PathBuf>,
    pub last_tabs: LastTabs,
    pub library_order: Order,
    /// The level of a pack that was played last.
    pub last_level: Option<BoardKey>,
    /// Whether a match, walk or puzzle has been left unfinished since `last_level` was played.
    #[serde(rename = "is_match_newer")]
    pub has_played_since_level: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let keys = [
            ["W", "D", "S", "A"],
            ["Up", "Right", "Down", "Left"],
            ["I", "L", "K", "J"],
            ["T", "H", "G", "F"],
        ];
        Self {
            version: VERSION,
            theme: ThemeChoice::Dark,
            scale: 1.0,
            window: None,
            grid_lines: true,
            reduced_motion: false,
            muted: false,
            was_offered_the_tutorial: false,
            rival: None,
            volume: 70,
            keys: keys.map(|set| set.map(String::from)),
            boost_keys: ["Q", "Slash", "U", "R"].map(String::from),
            steers_by_two_keys: [false; Seat::COUNT],
            two_key_steering: false,
            rider_colours: [0, 1, 2, 3],
            known_files: Vec::new(),
            favourites: Vec::new(),
            level_origins: Vec::new(),
            export_tile: None,
            export_folder: None,
            setup: Setup::default(),
            recent_files: Vec::new(),
            saves_folders: Vec::new(),
            last_tabs: LastTabs::default(),
            library_order: Order::Name,
            last_level: None,
            has_played_since_level: false,
        }
    }
}

impl Settings {
    pub const SCALES: std::ops::RangeInclusive<f32> = 0.75..=3.0;

    /// Moves values that an earlier release stored in other fields into the current fields.
    pub(super) fn migrated(mut self) -> Self {
        if std::mem::take(&mut self.two_key_steering) {
            self.steers_by_two_keys = [true; Seat::COUNT];
        }
        if self.known_files.is_empty() {
            self.known_files.clone_from(&self.recent_files);
        }
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.version > VERSION {
            return Err(invalid!("they come from a newer Gridlight"));
        }
        let Setup { riders, pace, first_to, .. } = &self.setup;
        let is_sane = Self::SCALES.contains(&self.scale)
            && self.window.is_none_or(|window| {
                window.size.iter().all(|side| (1.0..=16_384.0).contains(side))
            })
            && (2..=Seat::COUNT).contains(&riders.len())
            && riders.iter().all(|rider| check_text("a name", &rider.name).is_ok())
            && (0..Seat::COUNT).all(|colour| self.rider_colours.contains(&colour))
            && self.volume <= 100
            && pace.check().is_ok()
            && *first_to > 0;
        if is_sane { Ok(()) } else { Err(invalid!("a value is out of range")) }
    }

    pub fn note_level(&mut self, level: BoardKey) {
        self.last_level = Some(level);
        self.has_played_since_level = false;
    }

    /// These settings with the changes from `old` to `new` applied.
    pub(super) fn with_changes(mut self, old: &Self, new: &Self) -> Self {
        take_changed!(self, old, new: theme, scale, window, grid_lines, reduced_motion, muted, volume, keys);
        take_changed!(self, old, new: boost_keys, steers_by_two_keys, last_tabs.active, library_order, rival);
        take_changed!(self, old, new: last_level, has_played_since_level, rider_colours, export_tile, export_folder);
        take_changed!(self, old, new: was_offered_the_tutorial);
        self.setup.take_changes(&old.setup, &new.setup);
        merge(&mut self.recent_files, &old.recent_files, &new.recent_files);
        merge(&mut self.saves_folders, &old.saves_folders, &new.saves_folders);
        merge(&mut self.last_tabs.open, &old.last_tabs.open, &new.last_tabs.open);
        merge(&mut self.known_files, &old.known_files, &new.known_files);
        merge(&mut self.favourites, &old.favourites, &new.favourites);
        merge(&mut self.level_origins, &old.level_origins, &new.level_origins);
        self.recent_files.truncate(MOST_RECENT_FILES);

        // RON holds only Unicode, and one odd path must not cost all the other settings.
        let is_unicode = |path: &Path| path.to_str().is_some();
        self.recent_files.retain(|path| is_unicode(path));
        self.saves_folders.retain(|path| is_unicode(path));
        self.known_files.retain(|path| is_unicode(path));
        self.favourites.retain(|source| source.file().is_none_or(is_unicode));
        self.level_origins.retain(|(_, path)| is_unicode(path));
        self.export_folder.take_if(|path| !is_unicode(path));
        self.last_tabs.open.retain(|source| source.file().is_none_or(is_unicode));
        self.last_tabs.active.take_if(|source| !source.file().is_none_or(is_unicode));
        self
    }

    pub fn remember_file(&mut self, path: &Path) {
        self.recent_files.retain(|known| known != path);
        self.recent_files.insert(0, path.to_owned());
        self.recent_files.truncate(MOST_RECENT_FILES);
        if !self.known_files.iter().any(|known| known == path) {
            self.known_files.push(path.to_owned());
        }
    }

    /// Replaces `old` by `new` in the recent and known files, the favourites and the level origins.
    pub fn follow_file(&mut self, old: &Path, new: &Path) {
        let favourites = self.favourites.iter_mut().filter_map(|source| match source {
            Source::File(path) => Some(path),
            Source::BuiltIn(_) => None,
        });
        let origins = self.level_origins.iter_mut().map(|(_, path)| path);
        let files = self.recent_files.iter_mut().chain(&mut self.known_files);
        for path in files.chain(favourites).chain(origins).filter(|path| *path == old) {
            *path = new.to_owned();
        }
    }

    pub fn toggle_favourite(&mut self, source: Source) {
        if self.favourites.extract_if(.., |known| *known == source).count() == 0 {
            self.favourites.push(source);
        }
    }

    pub fn note_origins(&mut self, origins: Vec<(BoardKey, PathBuf)>) {
        self.level_origins.retain(|(known, _)| origins.iter().all(|(key, _)| key != known));
        self.level_origins.extend(origins);
    }

    /// Each seat's colour. Known people among `riders` get their own colours first.
    pub fn colours(&self, riders: &[Rider]) -> [usize; Seat::COUNT] {
        let own = |seat: Seat| Some(self.setup.people.find(riders.get(seat.index())?)?.colour);
        let owners = share_out(&Seat::ALL, own, |seat| Some(self.rider_colours[seat.index()]));
        Seat::ALL.map(|seat| owners.iter().position(|&it| it == Some(seat)).unwrap_or_default())
    }

    /// Whether a known person among `riders` has `colour`.
    fn is_colour_reserved(&self, colour: usize, riders: &[Rider]) -> bool {
        let mut coloured = riders.iter().zip(self.colours(riders));
        coloured.any(|(rider, own)| own == colour && self.setup.people.find(rider).is_some())
    }

    /// Gives `seat` that colour, and its old one to whoever had it.
    pub fn set_colour(&mut self, riders: &[Rider], seat: Seat, colour: usize) {
        let shown = self.colours(riders);
        let other = shown.iter().position(|&known| known == colour).unwrap_or(seat.index());
        self.rider_colours = shown;
        self.rider_colours.swap(seat.index(), other);
        for (index, rider) in
            riders.iter().enumerate().filter(|&(it, _)| it == seat.index() || it == other)
        {
            self.setup.people.change(rider, |person| person.colour = self.rider_colours[index]);
        }
    }

    /// Moves `seat` on to the next colour that goes with no other rider's name.
    pub fn step_colour(&mut self, riders: &[Rider], seat: Seat, step: isize) {
        let is_taken = |colour| self.is_colour_reserved(colour, riders);
        let next = next_free(self.colours(riders)[seat.index()], step, is_taken);
        self.set_colour(riders, seat, next);
    }

    pub fn has_two_keys(&self, seat: Seat, rider: &Rider) -> bool {
        let person = self.setup.people.find(rider);
        person.map_or(self.steers_by_two_keys[seat.index()], |person| person.steers_by_two_keys)
    }

    pub fn set_two_keys(&mut self, seat: Seat, rider: &Rider, is_on: bool) {
        if !self.setup.people.change(rider, |person| person.steers_by_two_keys = is_on) {
            self.steers_by_two_keys[seat.index()] = is_on;
        }
    }

    /// Remembers the named people in `setup`. A new one gets the seat's keys, colour and steering.
    pub fn remember_people(&mut self, setup: &Setup) {
        let colours = self.colours(&setup.riders);
        let sets = setup.key_sets();
        for (seat, rider) in Seat::ALL.into_iter().zip(&setup.riders) {
            if let Some(key_set) = sets.of(seat).next().filter(|_| !rider.name.trim().is_empty()) {
                let new = Person {
                    name: RiderName::new(&rider.name),
                    key_set,
                    colour: colours[seat.index()],
                    steers_by_two_keys: self.steers_by_two_keys[seat.index()],
                };
                self.setup.people.note(self.setup.people.find(rider).cloned().unwrap_or(new));
            }
        }
    }

    pub fn remember_folder(&mut self, folder: &Path) {
        if !self.saves_folders.iter().any(|known| known == folder) {
            self.saves_folders.push(folder.to_owned());
        }
    }
}
