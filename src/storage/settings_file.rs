//! The settings on the disk, which several running copies share.

use std::path::Path;
use std::time::Duration;

use super::read::read_regular;
use super::settings::Settings;
use super::shared_file::{set_aside, take_turn, write_value};
use crate::error::{Result, invalid};
use crate::formats;
use crate::job::{Autosave, Jobs};

/// Long enough that dragging the window does not write at each step.
const DELAY: Duration = Duration::from_millis(500);

/// Writes only the settings that this process has changed, in the background.
pub struct SettingsFile {
    autosave: Autosave<Settings>,
    last: Settings,
}

impl SettingsFile {
    /// The stored settings. A damaged file is set aside, and gives the defaults and a warning.
    pub fn load(path: &Path) -> (Settings, Option<String>) {
        match parse(path) {
            Ok(settings) => (settings, None),
            Err(_) if !path.exists() => (Settings::default(), None),
            Err(error) => {
                let kept = set_aside(path)
                    .map(|aside| format!(" The file is kept as {}.", aside.display()));
                let cause = error.root();
                let warning =
                    format!("The settings could not be read ({cause}), so the defaults apply.");
                (Settings::default(), Some(warning + &kept.unwrap_or_default()))
            }
        }
    }

    /// `loaded` is what [`Self::load`] gave.
    pub fn start(jobs: &Jobs, path: &Path, loaded: &Settings) -> Self {
        let (path, mut base) = (path.to_owned(), loaded.clone());
        let autosave =
            Autosave::start(jobs, move |ours: &Settings| match store(&path, &base, ours) {
                Ok(warning) => {
                    base = ours.clone();
                    Vec::from_iter(warning)
                }
                Err(error) => vec![format!("The settings will not be remembered: {error}")],
            });
        Self { autosave, last: loaded.clone() }
    }

    pub fn keep(&mut self, settings: &Settings) {
        if *settings != self.last {
            self.last = settings.clone();
            self.autosave.write_within(DELAY, settings.clone());
        }
    }

    pub fn failures(&self) -> impl Iterator<Item = String> {
        self.autosave.failures()
    }
}

fn parse(path: &Path) -> Result<Settings> {
    let bytes = read_regular(path)?;
    let settings: Settings =
        ron::from_str(&formats::decode(&bytes)?).map_err(|cause| invalid!("{cause}"))?;
    settings.check().map(|()| settings.migrated())
}

/// Applies the changes from `base` to `ours` to the file, keeping those of other running copies.
/// Returns a warning if the file had been damaged meanwhile, and is set aside.
fn store(path: &Path, base: &Settings, ours: &Settings) -> Result<Option<String>> {
    if ours == base {
        return Ok(None);
    }
    let _turn = take_turn(path)?;
    let (stored, warning) = match parse(path) {
        Ok(stored) => (stored, None),
        Err(_) if !path.is_file() => (base.clone(), None),
        Err(error) => {
            let aside = set_aside(path)?;
            let warning = format!(
                "The settings could not be read ({}). The file is kept as {}.",
                error.root(),
                aside.display()
            );
            (base.clone(), Some(warning))
        }
    };
    write_value(path, &stored.with_changes(base, ours))?;
    Ok(warning)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::model::BotLevel;
    use crate::model::Pace;
    use crate::rules::Driver;
    use crate::storage::{ThemeChoice, WindowPlace};

    #[test]
    fn a_file_that_is_damaged_during_a_run_is_set_aside_before_the_next_write() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        fs::write(&path, "(theme: Lihgt)").unwrap();
        let mut ours = Settings::default();
        ours.muted = true;
        let warning = store(&path, &Settings::default(), &ours).unwrap().unwrap();
        let aside = warning.split("kept as ").nth(1).unwrap().trim_end_matches('.');
        assert_eq!(fs::read_to_string(aside).unwrap(), "(theme: Lihgt)");
        assert_eq!(parse(&path).unwrap(), ours);
    }

    #[test]
    fn two_running_copies_keep_each_others_changes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("config/settings.ron");
        let start = || {
            let (settings, warning) = SettingsFile::load(&path);
            assert_eq!(warning, None);
            (SettingsFile::start(&Jobs::default(), &path, &settings), settings)
        };
        let [(mut one_file, mut one), (mut other_file, mut other)] = [start(), start()];
        one.theme = ThemeChoice::Light;
        one.setup.first_to = 7;
        other.muted = true;
        other.setup.pace = Pace::TurnByTurn;
        for (file, settings, name) in
            [(&mut one_file, &mut one, "a"), (&mut other_file, &mut other, "b")]
        {
            settings.remember_file(Path::new(name));
            settings.remember_folder(Path::new(name));
            file.keep(settings);
            file.autosave.flush();
        }
        one.grid_lines = false;
        one_file.keep(&one);
        drop(one_file);

        let (_, stored) = start();
        assert_eq!(
            (stored.theme, stored.muted, stored.grid_lines),
            (ThemeChoice::Light, true, false)
        );
        assert_eq!((stored.setup.first_to, stored.setup.pace), (7, Pace::TurnByTurn));
        assert_eq!(stored.recent_files, [Path::new("b"), Path::new("a")]);
        assert_eq!(stored.saves_folders.len(), 2);
    }

    #[test]
    fn a_damaged_file_means_defaults_and_a_warning_and_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        let damaged =
            ["(theme: Da", "(scale: 0.0)", "(scale: NaN)", "(setup: (riders: []))", "(version: 2)"];
        for text in damaged {
            fs::write(&path, text).unwrap();
            let (settings, warning) = SettingsFile::load(&path);
            assert!(settings == Settings::default() && warning.is_some(), "{text}");
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), damaged.len());
    }

    #[test]
    fn settings_of_version_1_open_whole() {
        let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/settings-v1.ron");
        let settings = parse(&frozen).unwrap();
        let Settings { theme, scale, grid_lines, reduced_motion, setup, .. } = &settings;
        assert_eq!(
            (*theme, *scale, *grid_lines, *reduced_motion),
            (ThemeChoice::Light, 1.25, false, true)
        );
        assert!(matches!(settings.window, Some(WindowPlace { size: [1200.0, 760.0], .. })));
        assert_eq!(settings.keys[0], ["E", "D", "S", "A"]);
        assert_eq!((setup.pace, setup.first_to), (Pace::TilesPerSecond(14), 5));
        assert_eq!(
            (setup.riders[0].name.as_str(), &setup.riders[1].driver),
            ("Zoë", &Driver::Bot(BotLevel::Hard))
        );
        assert_eq!(settings.recent_files, [Path::new("/tmp/boards/hall.ron")]);
        assert_eq!(settings.saves_folders, [Path::new("/tmp/boards")]);
    }
}
