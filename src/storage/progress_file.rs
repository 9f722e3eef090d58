//! The progress on the disk, to which several running copies add.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::LoggedPuzzle;
use super::progress::{Best, MOST_STARS, Progress, Tally};
use super::read::read_regular;
use super::shared_file::{set_aside, take_turn, write_value};
use crate::error::{Result, invalid};
use crate::formats;
use crate::job::{Autosave, Jobs};
use crate::model::BotLevel;
use crate::pack::BoardKey;

/// Version 2 adds the puzzles and the ranks. A file without any is written as version 1.
const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u64,
    boards: BTreeMap<BoardKey, Vec<Best>>,
    bots: BTreeMap<BotLevel, Tally>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    puzzles: Vec<LoggedPuzzle>,
}

/// Reads and writes in the background.
pub struct ProgressFile {
    progress: Progress,
    gains: Sender<Progress>,
    /// What the file has come to hold, and any warning about it.
    news: Receiver<(Progress, Option<String>)>,
    autosave: Autosave<()>,
}

impl ProgressFile {
    pub fn start(jobs: &Jobs, path: &Path) -> Self {
        let ((gains, inbox), (tell, news)) = (channel(), jobs.channel());
        let mut writer = ProgressWriter {
            path: path.into(),
            last_seen: Progress::default(),
            unwritten: Progress::default(),
        };
        let autosave = Autosave::start(jobs, move |()| {
            inbox.try_iter().for_each(|gain| writer.unwritten.add(&gain));
            let mut warning = None;
            let failure = writer.sync(&mut warning).err();
            tell((writer.last_seen.clone(), warning));
            Vec::from_iter(failure.map(|error| format!("Your progress is not being kept: {error}")))
        });
        let file = Self { progress: Progress::default(), gains, news, autosave };
        file.look_again();
        file
    }

    pub fn get(&self) -> &Progress {
        &self.progress
    }

    pub fn add(&mut self, gain: Progress) {
        self.progress.add(&gain);
        // The writer stops only when this is dropped.
        let _ = self.gains.send(gain);
        self.look_again();
    }

    /// Fetches what other copies have added.
    pub fn look_again(&self) {
        self.autosave.write_within(Duration::ZERO, ());
    }

    /// Takes in what has been read, and returns warnings.
    pub fn update(&mut self) -> Vec<String> {
        let mut warnings: Vec<String> = self.autosave.failures().collect();
        for (stored, warning) in self.news.try_iter() {
            self.progress.catch_up(&stored);
            warnings.extend(warning);
        }
        warnings
    }
}

struct ProgressWriter {
    path: PathBuf,
    /// It takes the place of a file that is gone or damaged.
    last_seen: Progress,
    unwritten: Progress,
}

impl ProgressWriter {
    fn sync(&mut self, warning: &mut Option<String>) -> Result<()> {
        let nothing = Progress::default();
        if self.unwritten == nothing && !self.path.exists() {
            return Ok(());
        }
        let _turn = take_turn(&self.path)?;
        let stored = self.read(warning)?;
        let is_there = stored.is_some();
        self.last_seen = stored.unwrap_or_else(|| self.last_seen.clone());
        if self.unwritten != nothing || !(is_there || self.last_seen == nothing) {
            let mut merged = self.last_seen.clone();
            merged.add(&self.unwritten);
            let Progress { boards, bots, puzzles } = merged.clone();
            let is_old =
                puzzles.is_empty() && bots.keys().all(|level| BotLevel::NAMED.contains(level));
            let (version, puzzles) =
                (if is_old { 1 } else { VERSION }, puzzles.all().cloned().collect());
            write_value(&self.path, &Stored { version, boards, bots, puzzles })?;
            (self.last_seen, self.unwritten) = (merged, nothing);
        }
        Ok(())
    }

    /// A damaged file is set aside. One that is only out of reach, or newer, is an error and stays.
    fn read(&self, warning: &mut Option<String>) -> Result<Option<Progress>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let bytes = read_regular(&self.path)?;
        let text = formats::decode(&bytes);
        if text.as_ref().is_ok_and(|text| formats::version_of(text) > Some(VERSION)) {
            return Err(invalid!("it comes from a newer Gridlight").in_file(&self.path));
        }
        text.and_then(|text| parse(&text)).map(Some).or_else(|cause| {
            let aside = set_aside(&self.path)?;
            *warning = Some(format!(
                "Your progress could not be read ({cause}). The file is kept as {}.",
                aside.display()
            ));
            Ok(None)
        })
    }
}

fn parse(text: &str) -> Result<Progress> {
    let Stored { boards, bots, puzzles, .. } =
        ron::from_str(text).map_err(|cause| invalid!("{cause}"))?;
    match boards.values().flatten().all(|best| (1..=MOST_STARS).contains(&best.stars)) {
        true => Ok(Progress { boards, bots, ..Progress::of_puzzles(&puzzles) }),
        false => Err(invalid!("a result has 1 to {MOST_STARS} stars")),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::formats::Content;
    use crate::model::testing::live;
    use crate::model::{Board, Goal};
    use crate::storage::{Ending, Recording};

    fn key() -> BoardKey {
        BoardKey::of(&live("P..X"))
    }

    fn gain(stars: usize, steps: &str) -> Progress {
        let result = Best { goal: Goal::Explore, stars, replay: Recording::Walk(steps.into()) };
        let mut gain = Progress::of_result(key(), result);
        gain.add(&Progress::of_match(BotLevel::Hard, true));
        gain
    }

    fn settle(file: &mut ProgressFile) -> Vec<String> {
        file.look_again();
        file.autosave.flush();
        file.update()
    }

    fn summary(file: &ProgressFile) -> (usize, String, u32) {
        let best = file.get().best_of(key()).unwrap();
        (best.stars, best.describe(), file.get().bots[&BotLevel::Hard].won)
    }

    #[test]
    fn two_copies_add_their_matches_and_keep_the_best_of_each_other() {
        let folder = tempfile::tempdir().unwrap();
        let start =
            || ProgressFile::start(&Jobs::default(), &folder.path().join("new/progress.ron"));
        let (mut first, mut second) = (start(), start());
        first.add(gain(2, "EWEEE"));
        second.add(gain(1, "EEE"));
        first.add(gain(1, "EWEWEEE"));
        first.autosave.flush();
        for file in [&mut second, &mut first, &mut start()] {
            assert_eq!(settle(file), [""; 0]);
            assert_eq!(summary(file), (2, "3 steps".into(), 3));
        }
    }

    #[test]
    fn a_file_that_is_damaged_meanwhile_is_set_aside_and_nothing_known_is_lost() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.ron");
        let mut file = ProgressFile::start(&Jobs::default(), &path);
        file.add(gain(3, "EEE"));
        settle(&mut file);
        fs::write(&path, "(version: 1, boards: {").unwrap();
        file.add(gain(1, "EWEEE"));
        assert!(settle(&mut file)[0].contains("progress-unreadable.txt"));
        let aside = fs::read_to_string(folder.path().join("progress-unreadable.txt"));
        assert_eq!(aside.unwrap(), "(version: 1, boards: {");

        let mut next = ProgressFile::start(&Jobs::default(), &path);
        settle(&mut next);
        assert_eq!(summary(&next), (3, "3 steps".into(), 2));
    }

    #[test]
    fn a_file_of_version_1_opens_whole_and_its_keys_still_fit_their_boards() {
        let read = |bytes| formats::read(bytes, &formats::Hints::default()).unwrap().content;
        let board = read(include_bytes!("../../tests/frozen/board-v2.ron")).into_board().unwrap();
        let Content::Game(game) = read(include_bytes!("../../tests/frozen/game-v2.ron")) else {
            panic!()
        };
        let progress = parse(include_str!("../../tests/frozen/progress-v1.ron")).unwrap();
        let walk = progress.best(BoardKey::of(&board), &Goal::Explore).unwrap();
        assert_eq!((walk.stars, walk.describe()), (3, "10 steps".into()));
        let ride = progress.best_of(BoardKey::of(game.round.board())).unwrap();
        let Recording::Match { game: bare, .. } = &ride.replay else { panic!() };
        assert_eq!(bare.played_on(game.round.board().clone()).unwrap(), *game);
        assert_eq!(
            (ride.describe(), progress.bots[&BotLevel::Hard]),
            ("Beat hard 3 : 1".into(), Tally { won: 1, lost: 2 })
        );
    }

    #[test]
    fn two_copies_keep_what_each_knows_of_the_puzzles_of_version_2() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.ron");
        fs::write(&path, include_str!("../../tests/frozen/progress-v2.ron")).unwrap();
        let mut copies = [(); 2].map(|()| ProgressFile::start(&Jobs::default(), &path));
        copies.iter_mut().for_each(|copy| assert!(settle(copy).is_empty()));
        let open = copies[0].get().puzzles.all().last().unwrap().clone();
        assert!(
            Board::from_bytes(open.code.as_bytes()).is_ok_and(|it| BoardKey::of(&it) == open.board)
        );
        let (helped, solved) = (
            LoggedPuzzle { was_helped: true, ..open.clone() },
            LoggedPuzzle { ending: Ending::Solved, ..open },
        );
        let other = LoggedPuzzle { board: key(), ..solved.clone() };
        copies[0].add(Progress::of_puzzles(&[solved.clone(), other]));
        copies[1].add(Progress::of_puzzles(&[helped]));
        copies.iter_mut().for_each(|copy| assert!(settle(copy).is_empty()));
        let stored = parse(&fs::read_to_string(path).unwrap()).unwrap().puzzles;
        assert_eq!(
            stored.latest(solved.board),
            Some(&LoggedPuzzle { was_helped: true, ..solved.clone() })
        );
        assert_eq!(stored.all().len(), solved.number + 2);
    }

    #[test]
    fn a_newer_file_is_left_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.ron");
        fs::write(&path, "(version: 3, medals: [])").unwrap();
        let mut file = ProgressFile::start(&Jobs::default(), &path);
        file.add(gain(3, "EEE"));
        assert!(settle(&mut file)[0].contains("a newer Gridlight"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "(version: 3, medals: [])");
        assert_eq!(summary(&file).0, 3);
    }
}
