//! The progress on the disk, to which several running copies add.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::LoggedPuzzle;
use super::journal::{Journal, JournalFile};
use super::progress::{Best, MOST_STARS, Progress, Tally};
use crate::error::{Result, invalid};
use crate::model::BotLevel;
use crate::pack::BoardKey;

pub type ProgressFile = JournalFile<Progress>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u64,
    boards: BTreeMap<BoardKey, Vec<Best>>,
    bots: BTreeMap<BotLevel, Tally>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    puzzles: Vec<LoggedPuzzle>,
}

impl Journal for Progress {
    /// A change is itself a `Progress`, which holds only the new results.
    type Change = Self;
    const TITLE: &str = "Your progress";
    /// Version 2 adds the puzzles and the ranks. A file without any is written as version 1.
    const VERSION: u64 = 2;

    fn apply(&mut self, gain: &Self) {
        self.add(gain);
    }

    fn parse(text: &str) -> Result<Self> {
        let Stored { boards, bots, puzzles, .. } =
            ron::from_str(text).map_err(|cause| invalid!("{cause}"))?;
        if boards.values().flatten().all(|best| (1..=MOST_STARS).contains(&best.stars)) {
            Ok(Self { boards, bots, ..Self::of_puzzles(&puzzles) })
        } else {
            Err(invalid!("a result has 1 to {MOST_STARS} stars"))
        }
    }

    fn stored(&self) -> impl Serialize {
        let Self { boards, bots, puzzles } = self.clone();
        let is_old = puzzles.is_empty() && bots.keys().all(|level| BotLevel::NAMED.contains(level));
        let version = if is_old { 1 } else { Self::VERSION };
        Stored { version, boards, bots, puzzles: puzzles.all().cloned().collect() }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::formats::{self, Content};
    use crate::job::Jobs;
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
        let progress = Progress::parse(include_str!("../../tests/frozen/progress-v1.ron")).unwrap();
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
        for copy in &mut copies {
            assert!(settle(copy).is_empty());
        }
        let open = copies[0].get().puzzles.all().last().unwrap().clone();
        assert!(
            Board::from_bytes(open.code.as_bytes()).is_ok_and(|it| BoardKey::of(&it) == open.board)
        );
        let helped = LoggedPuzzle { was_helped: true, ..open.clone() };
        let solved = LoggedPuzzle { ending: Ending::Solved, ..open };
        let other = LoggedPuzzle { board: key(), ..solved.clone() };
        copies[0].add(Progress::of_puzzles(&[solved.clone(), other]));
        copies[1].add(Progress::of_puzzles(&[helped]));
        for copy in &mut copies {
            assert!(settle(copy).is_empty());
        }
        let stored = Progress::parse(&fs::read_to_string(path).unwrap()).unwrap().puzzles;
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
