//! What play leaves behind in the settings and the progress.

use super::{PlayEvent, rival};
use crate::storage::{Progress, ProgressFile, Settings};

/// Keeps what `event` means for the stars, the rival's rank, the known names and "Continue".
pub fn remember(event: &PlayEvent, settings: &mut Settings, progress: &mut ProgressFile) {
    match event {
        PlayEvent::ShowMatch | PlayEvent::Kept => settings.has_played_since_level = true,
        PlayEvent::Seated(setup) => settings.remember_people(setup),
        &PlayEvent::Decided { strongest, is_won, level } => {
            if let Some(level) = level {
                settings.note_level(level);
            }
            // The rank is read first, since without a stored one it follows from the tallies.
            let before = rival::fitting(settings.rival, progress.get());
            settings.rival = Some(rival::after_match(before, strongest, is_won));
            progress.add(Progress::of_match(strongest, is_won));
        }
        PlayEvent::Won(success) => {
            if success.level.is_some() {
                settings.note_level(success.board);
            }
            progress.add(Progress::of_result(success.board, success.result.clone()));
        }
        _ => {}
    }
}
