use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::documents::ChosenBoard;
use crate::job::Jobs;
use crate::model::testing::grid;
use crate::model::{Board, BotLevel, Grid, Pace, Preset};
use crate::play::kept_match::KeptMatch;
use crate::play::unfinished::Kept;
use crate::play::{Matches, Phase, PlayEvent, Recorder, Resumable};
use crate::rules::{Driver, Game};
use crate::storage::{Folders, ReplacedFile, Rotation, Setup};

pub fn start(home: &Path) -> Matches {
    Matches::start(&Jobs::default(), &Folders::under(home))
}

impl Matches {
    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        let limit = Instant::now() + Duration::from_secs(60);
        while !is_so(self) {
            assert!(Instant::now() < limit, "it never happened");
            self.update();
            self.advance(Duration::from_millis(125));
        }
        self
    }

    /// With Enter whenever a lost round waits for it.
    pub fn ride_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let waits = |matches: &Self| matches.live().is_some_and(|live| live.phase() == Phase::Over);
        while !is_so(self.until(|matches| is_so(matches) || waits(matches))) {
            self.advance_by_key().unwrap();
            self.until(|matches| !waits(matches));
        }
    }

    /// The first of two people has the longer run, and so wins the first round.
    fn play_a_round_on(&mut self, title: &str, first_to: u32) -> Game {
        self.choose_board(ChosenBoard::new(title.into(), Board::new(grid("P...#2."))));
        self.begin(Setup { first_to, ..Setup::two_players() });
        self.until(Self::is_under_way).until(|matches| !matches.is_under_way()).game().clone()
    }

    pub fn game(&self) -> &Game {
        self.live().unwrap().game()
    }

    fn newest_first(&self) -> Vec<&Kept<KeptMatch>> {
        let mut all = Vec::from_iter(self.unfinished.all());
        all.sort_by_key(|&kept| std::cmp::Reverse(Resumable::Match(kept).played_at()));
        all
    }

    fn titles(&self) -> Vec<&str> {
        self.newest_first().into_iter().map(|kept| kept.play.plan.title.as_str()).collect()
    }

    fn continue_at(&mut self, index: usize) -> &Game {
        self.continue_match(self.newest_first()[index].id);
        self.game()
    }
}

#[test]
fn a_match_keeps_its_rules_when_its_board_is_edited() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = start(home.path());
    let version = |picture| ChosenBoard {
        file: Some("hall.ron".into()),
        ..ChosenBoard::new("Hall".into(), Board::new(grid(picture)))
    };
    matches.choose_board(version("P......2 ........"));
    matches.draft.setup.extras = Preset::Arcade.into();
    matches.begin_quick(Setup::two_players());
    let before = matches.until(Matches::is_under_way).game().round.position().rules().extras();
    let edited = version("P......2 ...#....");
    matches.come_back_with(edited.clone());
    matches.restart_on_new_board();
    matches.until(|matches| *matches.game().round.board() == edited.board);
    assert_eq!(matches.game().round.position().rules().extras(), before);
    assert!(!before.boost);
}

#[test]
fn an_unfinished_match_outlasts_any_number_of_runs_and_a_won_one_does_not() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = start(home.path());
    matches.play_a_round_on("Won", 1);
    let left = matches.play_a_round_on("Left", 2);
    for _ in 0..2 {
        drop(matches);
        matches = start(home.path());
        assert_eq!(matches.until(|matches| !matches.titles().is_empty()).titles(), ["Left"]);
    }
    assert_eq!(matches.continue_at(0), &left);
    while matches.undecided().is_some() {
        matches.advance_by_key().unwrap();
        matches.until(Matches::is_under_way).until(|matches| !matches.is_under_way());
    }
    assert_eq!(matches.game().score(), "2 : 1");
    drop(matches);
    assert_eq!(std::fs::read_dir(home.path().join("unfinished")).unwrap().count(), 0);
}

#[test]
fn neither_a_saved_game_nor_a_new_match_takes_an_unfinished_one_away() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = start(home.path());
    let first = matches.play_a_round_on("First", 2);
    matches.play_a_round_on("Second", 3);
    let saved = Game { round: first.round.rewound(), round_number: 4, ..first.clone() };
    matches.resume(ChosenBoard::new("Saved".into(), saved.round.board().clone()), saved);
    assert_eq!(matches.live().unwrap().phase(), Phase::Paused);
    assert_eq!(matches.titles(), ["Saved", "Second", "First"]);

    assert_eq!(matches.continue_at(2), &first);
    matches.give_up(matches.newest_first()[2].id);
    assert_eq!(matches.titles(), ["First", "Saved"]);
}

#[test]
fn rounds_follow_from_board_to_board_until_the_result() {
    for rotation in [Rotation::SameBoard, Rotation::ArenasInTurn, Rotation::FreshArenas] {
        let home = tempfile::tempdir().unwrap();
        let mut matches = start(home.path());
        matches.draft.shape = 2.0;
        matches.begin(Setup {
            rotation,
            first_to: 2,
            ..Setup::with_drivers([Driver::Human, Driver::Bot(BotLevel::Medium)])
        });
        matches.ride_until(|matches| {
            matches.live().is_some_and(|live| live.game().match_winner().is_some())
        });
        let titles: HashSet<String> =
            matches.rounds().into_iter().map(|round| round.board_title).collect();
        let rounds = matches.game().round_number as usize;
        assert_eq!(
            (matches.rounds().len(), titles.len() > 1),
            (rounds, rotation != Rotation::SameBoard)
        );
        let size = matches.game().round.position().size();
        assert!(
            rotation != Rotation::FreshArenas || (size.width() - 2 * size.height()).abs() <= 2,
            "{size}"
        );
        let rows = matches.friends.standings().0.iter().map(|row| (row.name.to_string(), row.wins));
        assert_eq!(Vec::from_iter(rows), [("medium".into(), 1), ("Player 1".into(), 0)]);
        (0..40).for_each(|_| matches.advance(Duration::from_millis(125)));
        assert!(matches.update().iter().any(|event| matches!(event, PlayEvent::ShowResult)));
    }
}

#[test]
fn a_boards_own_rules_do_not_follow_the_match_to_other_boards() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = start(home.path());
    let mut board = Board::new(grid("P...#2."));
    board.details.rules = "classic".parse().ok();
    matches.choose_board(ChosenBoard::new("Old school".into(), board));
    matches.keep_setup_in(&mut Setup {
        extras: Preset::Arcade.into(),
        rotation: Rotation::FreshArenas,
        ..Setup::two_players()
    });
    matches.begin(matches.draft.setup.clone());
    for (round, preset) in [(1, Preset::Classic), (2, Preset::Arcade)] {
        matches.ride_until(|matches| {
            matches.live().is_some_and(|live| live.game().round_number == round)
        });
        assert_eq!(matches.game().round.position().rules().extras(), preset.into());
    }
}

#[test]
fn each_finished_round_is_recorded() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = start(home.path());
    let folders = Folders::under(home.path());
    let path = home.path().join("game.ron");
    Board::new(grid("P#X")).save(&path).unwrap();
    matches.recorder = Some(Recorder::start(&Jobs::default(), &folders, path));
    matches.play_a_round_on("First", 1);
    matches.until(|_| Board::load(home.path().join("game.ron")).unwrap().grid.width() > 3);
    let game = matches.play_a_round_on("Hall", 2);
    drop(matches);
    assert_eq!(Board::load(home.path().join("game.ron")).unwrap(), game.round.to_board());
    let kept = ReplacedFile::all_in(&folders.replaced);
    assert_eq!(Board::load(&kept[0].copy).unwrap().grid, grid("P#X"));
}

#[test]
fn a_continued_match_goes_on_to_fresh_arenas_as_before() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = start(home.path());
    matches.choose_board(ChosenBoard::new("Hall".into(), Board::new(grid("P...#2."))));
    matches.begin(Setup { rotation: Rotation::FreshArenas, ..Setup::two_players() });
    matches.until(Matches::is_under_way).until(|matches| !matches.is_under_way());
    drop(matches);
    let mut matches = start(home.path());
    matches.until(|matches| !matches.titles().is_empty()).continue_at(0);
    matches.advance_by_key().unwrap();
    assert!(matches.until(Matches::is_under_way).game().round.board().grid.height() > 1);
}

#[test]
fn a_match_on_a_large_board_is_kept_up_to_its_last_tick() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = start(home.path());
    matches
        .choose_board(ChosenBoard::new("Plain".into(), Board::new(Grid::new(600, 600).unwrap())));
    matches.begin(Setup::two_players());
    matches
        .until(Matches::is_under_way)
        .until(|matches| matches.game().round.position().tick() > 2);
    let left = matches.game().clone();
    drop(matches);
    let mut matches = start(home.path());
    assert_eq!(matches.until(|matches| !matches.titles().is_empty()).continue_at(0), &left);
}

#[test]
fn any_number_of_matches_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = start(home.path());
    for number in 0..20 {
        matches.play_a_round_on(&format!("Hall {number}"), 2);
    }
    drop(matches);
    assert_eq!(start(home.path()).until(|matches| !matches.titles().is_empty()).titles().len(), 20);
}

#[test]
fn a_continued_match_is_the_match_that_it_was() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = start(home.path());
    let board = Board::new(grid("P...#2."));
    let chosen =
        ChosenBoard { file: Some("hall.ron".into()), ..ChosenBoard::new("Hall".into(), board) };
    matches.choose_board(chosen);
    matches.begin(Setup {
        fog: false,
        race: true,
        rotation: Rotation::ArenasInTurn,
        ..Setup::one_player()
    });
    matches.until(Matches::is_under_way).until(|matches| !matches.is_under_way());
    let before = matches.plan().unwrap().clone();
    drop(matches);

    let mut matches = start(home.path());
    matches.until(|matches| !matches.titles().is_empty()).continue_at(0);
    let plan = matches.plan().unwrap();
    assert_eq!(
        (&plan.setup, &plan.board.file, &plan.goal),
        (&before.setup, &before.board.file, &before.goal)
    );
    assert!(plan.goal.is_some());

    matches.advance_by_key().unwrap();
    matches.until(|matches| matches.game().round_number == 2);
    drop(matches);
    let mut matches = start(home.path());
    matches.until(|matches| !matches.titles().is_empty()).continue_at(0);
    assert_eq!(
        matches.plan().unwrap().goal,
        None,
        "it has been on two boards, so it earns no stars"
    );
}

fn continued_from(home: &std::path::Path, file: &str) -> Matches {
    std::fs::create_dir_all(home.join("unfinished/1-1")).unwrap();
    std::fs::write(home.join("unfinished/1-1/13.ron"), file).unwrap();
    let mut matches = start(home);
    matches.until(|matches| matches.titles() == ["Hall"]).continue_at(0);
    matches
}

#[test]
fn an_unfinished_match_of_version_1_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    let matches =
        continued_from(home.path(), include_str!("../../../tests/frozen/unfinished-match-v1.ron"));
    let game = matches.game();
    let setup = &matches.plan().unwrap().setup;
    assert_eq!(game.round.position().state().dump(), "000*....\n...x....\n.*111...");
    assert_eq!((game.first_to, game.pace), (3, Pace::TilesPerSecond(2)));
    assert_eq!(
        (setup.rotation, setup.fog, setup.extras),
        (Rotation::ArenasInTurn, true, Preset::Quick.into())
    );
}

#[test]
fn an_unfinished_match_of_version_2_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    let matches =
        continued_from(home.path(), include_str!("../../../tests/frozen/unfinished-match-v2.ron"));
    let game = matches.game();
    assert_eq!(game.round.position().state().dump(), "1111*...\n...x....\n...*0000");
    assert_eq!((game.round_number, game.earlier.len()), (2, 1));
    assert_eq!(matches.plan().unwrap().setup.rotation, Rotation::SameBoard);
}
