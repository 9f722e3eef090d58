use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::documents::ChosenBoard;
use crate::job::Jobs;
use crate::model::testing::grid;
use crate::model::{Board, Grid, Preset};
use crate::play::{MatchEvent, Matches, Phase};
use crate::rules::{Driver, Game, Level};
use crate::storage::{Folders, Rotation, Setup};

fn start(home: &Path) -> Matches {
    Matches::start(&Jobs::default(), &Folders::under(home))
}

impl Matches {
    #[track_caller]
    fn until(&mut self, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        let limit = Instant::now() + Duration::from_secs(60);
        while !is_so(self) {
            assert!(Instant::now() < limit, "it never happened");
            self.update();
            self.advance(Duration::from_millis(125));
        }
        self
    }

    /// The first of two people has the longer run, and so wins the first round.
    fn play_a_round_on(&mut self, title: &str, first_to: u32) -> Game {
        self.choose_board(ChosenBoard::new(title.into(), Board::new(grid("P...#2."))));
        self.begin(Setup { first_to, ..Setup::two_players() });
        self.until(Self::is_under_way).until(|matches| !matches.is_under_way()).game().clone()
    }

    fn game(&self) -> &Game {
        self.session().unwrap().game()
    }

    fn titles(&self) -> Vec<&str> {
        self.unfinished().map(|(_, kept)| kept.title.as_str()).collect()
    }

    fn continue_at(&mut self, index: usize) -> &Game {
        let (id, _) = self.unfinished().nth(index).unwrap();
        self.continue_match(id);
        self.game()
    }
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
        matches.go_on();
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
    matches.resume("Saved".into(), saved);
    assert_eq!(matches.session().unwrap().phase(), Phase::Paused);
    assert_eq!(matches.titles(), ["Saved", "Second", "First"]);

    assert_eq!(matches.continue_at(2), &first);
    let (second, _) = matches.unfinished().last().unwrap();
    matches.forget(second);
    assert_eq!(matches.titles(), ["First", "Saved"]);
}

#[test]
fn rounds_follow_by_themselves_from_board_to_board_until_the_result() {
    for rotation in [Rotation::SameBoard, Rotation::ArenasInTurn, Rotation::FreshArenas] {
        let home = tempfile::tempdir().unwrap();
        let mut matches = start(home.path());
        matches.next.shape = 2.0;
        matches.begin(Setup {
            rotation,
            first_to: 2,
            ..Setup::with_drivers([Driver::Human, Driver::Bot(Level::Medium)])
        });
        matches.until(|matches| {
            matches.session().is_some_and(|session| session.game().match_winner().is_some())
        });
        let titles: HashSet<&str> =
            matches.rounds().map(|round| round.board_title.as_str()).collect();
        let rounds = matches.game().round_number as usize;
        assert_eq!(
            (matches.rounds().count(), titles.len() > 1),
            (rounds, rotation != Rotation::SameBoard)
        );
        let size = matches.game().round.position().size();
        assert!(
            rotation != Rotation::FreshArenas || (size.width() - 2 * size.height()).abs() <= 2,
            "{size}"
        );
        assert_eq!(matches.results.tally(), [("Bot 2", 1), ("Player 1", 0)]);
        (0..40).for_each(|_| matches.advance(Duration::from_millis(125)));
        assert!(matches.update().iter().any(|event| matches!(event, MatchEvent::ShowResult)));
    }
}

#[test]
fn a_boards_own_rules_do_not_follow_the_match_to_other_boards() {
    let home = tempfile::tempdir().unwrap();
    let (mut matches, mut board) = (start(home.path()), Board::new(grid("P...#2.")));
    board.details.rules = "classic".parse().ok();
    matches.choose_board(ChosenBoard::new("Old school".into(), board));
    matches.keep_setup_in(&mut Setup {
        extras: Preset::Arcade.into(),
        rotation: Rotation::FreshArenas,
        ..Setup::two_players()
    });
    matches.begin(matches.next.setup.clone());
    for (round, preset) in [(1, Preset::Classic), (2, Preset::Arcade)] {
        matches.until(|matches| {
            matches.session().is_some_and(|session| session.game().round_number == round)
        });
        assert_eq!(matches.game().round.position().rules().extras(), preset.into());
    }
}

#[test]
fn each_finished_round_is_recorded() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = start(home.path());
    matches.record_to(home.path().join("game.ron"));
    let game = matches.play_a_round_on("Hall", 2);
    drop(matches);
    assert_eq!(Board::load(home.path().join("game.ron")).unwrap(), game.round.to_board());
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
    matches.go_on();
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
