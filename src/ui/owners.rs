//! All the state that is not a view's.

use crate::devices::Speaker;
use crate::documents::{Documents, Library, ReplacedFiles, Stamps};
use crate::editor::Clipboard;
use crate::job::Jobs;
use crate::notice::Notice;
use crate::play::endless::PuzzleSupply;
use crate::play::{
    Analysis, Continuation, LevelChecks, Matches, Resumable, Solo, SoundCue, Tutorial,
};
use crate::storage::{Folders, LocalDay, ProgressFile, Settings, SettingsFile};

pub struct Owners {
    pub jobs: Jobs,
    pub folders: Folders,
    pub settings: Settings,
    settings_file: SettingsFile,
    pub progress: ProgressFile,
    pub documents: Documents,
    pub library: Library,
    pub replaced_files: ReplacedFiles,
    pub stamps: Stamps,
    pub clipboard: Clipboard,
    pub level_checks: LevelChecks,
    pub puzzles: PuzzleSupply,
    /// Returns today's date. Tests replace it, to stand in for the clock.
    pub today: fn() -> LocalDay,
    pub solo: Solo,
    pub matches: Matches,
    /// `Some` only while the analysis board is shown, so that its search stops when it is left.
    pub analysis: Option<Analysis>,
    pub tutorial: Option<Tutorial>,
    pub speaker: Speaker,
}

impl Owners {
    pub fn start(jobs: Jobs, folders: Folders, mut settings: Settings) -> Self {
        let settings_file = SettingsFile::start(&jobs, &folders.settings_file, &settings);
        settings.remember_folder(&folders.saves);
        Self {
            progress: ProgressFile::start(&jobs, &folders.progress_file()),
            documents: Documents::start(&jobs, &folders, &settings.last_tabs),
            library: Library::new(&jobs, &folders),
            replaced_files: ReplacedFiles::new(&jobs, &folders),
            stamps: Stamps::new(&jobs, &folders),
            clipboard: Clipboard::new(&jobs),
            level_checks: LevelChecks::new(&jobs),
            puzzles: PuzzleSupply::new(&jobs),
            today: LocalDay::today,
            solo: Solo::start(&jobs, &folders),
            matches: Matches::start(&jobs, &folders),
            analysis: None,
            tutorial: None,
            speaker: Speaker::default(),
            jobs,
            folders,
            settings,
            settings_file,
        }
    }

    /// Checks the files again, since a network drive does not report its changes.
    pub fn look_at_the_disk(&self) {
        self.documents.look_at_the_disk();
        self.library.look_again();
        self.replaced_files.look_again();
        self.progress.look_again();
        self.matches.friends.look_again();
    }

    pub fn resumables(&self) -> impl Iterator<Item = Resumable<'_>> {
        let attempts = self.solo.unfinished.all().map(Resumable::Solo);
        self.matches.unfinished.all().map(Resumable::Match).chain(attempts)
    }

    pub fn continuation(&self) -> Option<Continuation<'_>> {
        let (listing, progress) = (self.library.listing(), self.progress.get());
        let cup = self.matches.friends.log().open_cup();
        Continuation::find(self.resumables(), cup, listing, progress, &self.settings)
    }

    /// Collects the notices of the settings file, the progress and the library.
    pub fn notices(&mut self) -> Vec<Notice> {
        let warnings = self.settings_file.failures().chain(self.progress.update());
        warnings.map(Notice::warning).chain(self.library.update(&self.settings)).collect()
    }

    pub fn sound(&self, cue: SoundCue) {
        if !self.settings.muted {
            self.speaker.play(cue, self.settings.volume);
        }
    }

    pub fn keep_setup(&mut self) {
        self.matches.keep_setup_in(&mut self.settings.setup);
    }

    pub fn keep_settings(&mut self) {
        self.keep_setup();
        if let Some(tabs) = self.documents.last_tabs() {
            self.settings.last_tabs = tabs;
        }
        self.settings_file.keep(&self.settings);
    }
}
