use std::time::{Duration, SystemTime};

use super::matches::start;
use crate::dice::Dice;
use crate::documents::ChosenBoard;
use crate::model::Board;
use crate::model::testing::grid;
use crate::play::{CupDraft, Matches, Standings};
use crate::rules::{CupKind, Driver, Rider};
use crate::storage::{
    Journal, LogChange, LoggedMatch, LoggedTeam, MatchLog, RiderName, Setup, Source,
};

fn at(second: usize) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(second as u64)
}

/// A match is written as "Ann+Ben Cy", with the teams in the order in which they finished.
fn log_of(matches: &[&str]) -> MatchLog {
    let mut log = MatchLog::default();
    for (second, teams) in matches.iter().enumerate() {
        let team = |(names, points): (&str, u32)| LoggedTeam {
            names: names.split('+').map(RiderName::new).collect(),
            points,
        };
        log.apply(&LogChange::Add(LoggedMatch {
            ended_at: at(second),
            board: "Hall".into(),
            teams: teams.split(' ').zip([3, 2, 1]).map(team).collect(),
            had_handicaps: false,
            in_cup: None,
        }));
    }
    log
}

fn table(log: &MatchLog) -> Vec<String> {
    let rows = Standings::of(log).0.into_iter();
    rows.map(|row| format!("{} {}/{} {}", row.name, row.wins, row.matches, row.rating())).collect()
}

fn renaming(old: &str, new: &str) -> LogChange {
    LogChange::Rename { old: RiderName::new(old), new: RiderName::new(new) }
}

#[test]
fn standings_count_teams_and_crowds_whatever_the_case_of_a_name() {
    let standings = Standings::of(&log_of(&["Zoë Ben", "ZOË+Cy Ben", "Cy ben zoë"]));
    let [zoe, ben, cy] =
        ["Zoë", "Ben", "Cy"].map(|name| standings.row(&RiderName::new(name)).unwrap());
    assert_eq!([zoe, ben, cy].map(|row| (row.wins, row.matches)), [(2, 3), (0, 3), (2, 2)]);
    assert_eq!([zoe.score_against(ben), zoe.score_against(cy)], [[2, 1], [0, 1]]);
    assert!(
        standings.0.len() == 3
            && standings.0[0].name.is("Cy")
            && cy.rating() > 1000
            && ben.rating() < 1000
    );
}

#[test]
fn a_match_with_handicaps_counts_and_moves_no_rating() {
    let mut log = log_of(&["Ann Ben"]);
    log.matches[0].had_handicaps = true;
    assert_eq!(table(&log), ["Ann 1/1 1000", "Ben 0/1 1000"]);
}

#[test]
fn a_match_that_is_taken_back_leaves_no_trace_and_a_removed_name_costs_nobody_else() {
    let mut log = log_of(&["Ann Ben", "Cy Ann", "Ben Cy"]);
    log.apply(&LogChange::TakeBack(at(1)));
    let mut before = table(&log);
    assert_eq!(before, table(&log_of(&["Ann Ben", "Ben Cy"])));
    log.apply(&LogChange::Remove(RiderName::new("ben")));
    before.retain(|row| !row.starts_with("Ben"));
    assert_eq!(table(&log), before);
    assert!(!ron::to_string(&log).unwrap().contains("Ben"));
}

#[test]
fn a_mistyped_name_joins_the_right_one_unless_the_two_have_met() {
    let mut log = log_of(&["Ann Ben", "Anne Ben"]);
    assert!(log.check(&renaming("Ben", "ann")).unwrap_err().to_string().contains("two riders"));
    log.apply(&renaming("Anne", "Ann"));
    assert_eq!(table(&log), table(&log_of(&["Ann Ben", "Ann Ben"])));
}

#[test]
fn riders_without_a_name_or_with_the_same_one_are_told_apart() {
    let mut riders =
        Setup::with_drivers(["human", "hard", "hard", "human"].map(|it| it.parse().unwrap()))
            .riders;
    riders[3].name = " player 1".into();
    let names = Vec::from_iter(RiderName::of_all(&riders).iter().map(RiderName::to_string));
    assert_eq!(names, ["Player 1", "hard", "hard 2", "player 1 2"]);
}

impl Matches {
    fn change(&mut self, change: LogChange) -> Result<(), String> {
        self.change_log(change, &mut Setup::default()).map_err(|error| error.to_string())
    }

    fn cup_scores(&self) -> Vec<[u32; 2]> {
        self.friends.log().cup.as_ref().map(|cup| cup.scores.clone()).unwrap_or_default()
    }

    fn finish_cup_match(&mut self) {
        let played = self.cup_scores().len();
        self.ride_in_cup();
        self.until(|matches| matches.undecided().is_some()).advance_by_key().unwrap();
        self.ride_until(|matches| matches.cup_scores().len() > played);
    }
}

/// A knockout of four people, on a board that is gone and one where the longer lane wins.
fn with_a_cup(home: &std::path::Path) -> Matches {
    let (mut matches, path) = (start(home), home.join("lanes.ron"));
    let mut board = Board::new(grid("P...#2......"));
    board.details.rules = "classic".parse().ok();
    board.save(&path).unwrap();
    let mut draft = CupDraft::new(
        &Setup::default(),
        vec![Source::File(home.join("gone.ron")), Source::File(path)],
    );
    draft.setup.riders.push(Rider::new(Driver::Human));
    draft.kind = CupKind::Knockout;
    matches.change(LogChange::SetCup(Some(Box::new(draft.drawn(&mut Dice::new(1)))))).unwrap();
    matches
}

#[test]
fn a_cup_goes_on_after_a_quit_in_mid_match_and_under_a_new_name() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = with_a_cup(home.path());
    matches.finish_cup_match();
    matches.ride_in_cup();
    matches.until(|matches| matches.scored().is_some());
    let left = matches.game().clone();
    drop(matches);

    let mut matches = start(home.path());
    matches.until(|matches| matches.begun_in_cup().is_some()).ride_in_cup();
    assert_eq!((matches.game(), matches.cup_scores().len()), (&left, 1));
    matches.change(renaming(&left.riders[0].name, "Ann")).unwrap();
    matches.finish_cup_match();
    assert!(matches.friends.log().matches[1].names().any(|name| name.is("Ann")));
    matches.finish_cup_match();
    assert!(matches.friends.log().open_cup().is_none() && matches.unfinished.all().count() == 0);
    assert_eq!(matches.friends.standings().0.iter().map(|row| row.wins).max(), Some(2));
}

#[test]
fn taking_back_a_cups_match_has_it_ridden_again_and_drops_the_one_that_followed() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = with_a_cup(home.path());
    (0..2).for_each(|_| matches.finish_cup_match());
    matches.ride_in_cup();
    matches.until(|matches| matches.scored().is_some());
    let [first, second] = [0, 1].map(|index| matches.friends.log().matches[index].clone());
    assert!(
        matches.change(LogChange::TakeBack(first.ended_at)).unwrap_err().contains("later matches")
    );
    let name = first.names().next().unwrap().clone();
    assert!(matches.change(LogChange::Remove(name)).unwrap_err().contains("is in the cup"));

    matches.change(LogChange::TakeBack(second.ended_at)).unwrap();
    assert!(matches.live().is_none() && matches.unfinished.all().count() == 0);
    assert!(RiderName::of_all(&matches.next_in_cup().unwrap().riders).iter().eq(second.names()));
}

#[test]
fn a_cup_follows_a_renamed_board_and_gives_way_to_no_other_cup() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = with_a_cup(home.path());
    let [old, new] = ["lanes.ron", "hall.ron"].map(|name| home.path().join(name));
    matches.friends.follow_file(&old, &new);
    let mut cup = matches.friends.log().cup.clone().unwrap();
    assert_eq!(cup.boards[1], Source::File(new));
    cup.id ^= 1;
    assert!(
        matches.change(LogChange::SetCup(Some(cup.into()))).unwrap_err().contains("Another cup")
    );
}

#[test]
fn two_running_copies_keep_each_others_matches() {
    let home = tempfile::tempdir().unwrap();
    let mut copies = [start(home.path()), start(home.path())];
    for (copy, logged) in copies.iter_mut().zip(log_of(&["Ann Ben", "Cy Di"]).matches) {
        copy.change(LogChange::Add(logged)).unwrap();
    }
    drop(copies);
    assert_eq!(
        start(home.path())
            .until(|it| !it.friends.log().matches.is_empty())
            .friends
            .standings()
            .0
            .len(),
        4
    );
}

#[test]
fn a_name_that_is_changed_after_a_match_stays_changed_in_the_rematch() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = start(home.path());
    let mut setup = Setup { first_to: 1, ..Setup::two_players() };
    setup.riders[0].name = "Anm".into();
    matches.choose_board(ChosenBoard::new("Lanes".into(), Board::new(grid("P...#2."))));
    matches.begin(setup);
    matches.until(|matches| matches.friends.log().matches.len() == 1);
    matches.change(renaming("Anm", "Ann")).unwrap();
    matches.next_round(false);
    matches.until(|matches| matches.friends.log().matches.len() == 2);
    assert_eq!(matches.friends.standings().row(&RiderName::new("Ann")).unwrap().matches, 2);
}

#[test]
fn a_cups_match_leaves_a_board_on_which_it_is_always_drawn() {
    let home = tempfile::tempdir().unwrap();
    let mut matches = start(home.path());
    let path = home.path().join("even.ron");
    Board::new(grid("P..#..2")).save(&path).unwrap();
    let cup = CupDraft::new(&Setup::default(), vec![Source::File(path)]).drawn(&mut Dice::new(1));
    matches.change(LogChange::SetCup(Some(Box::new(cup)))).unwrap();
    matches.ride_in_cup();
    matches.until(|matches| matches.plan().is_some_and(|plan| plan.board.title == "Open grid"));
    assert_eq!((matches.game().round_number, matches.is_in_cup()), (4, true));
}

#[test]
fn standings_of_version_1_open_whole_and_their_league_keeps_its_order() {
    let log = MatchLog::parse(include_str!("../../../tests/frozen/standings-v1.ron")).unwrap();
    assert_eq!(
        table(&log),
        ["Cy 1/1 1105", "easy 1/1 1105", "Ann 1/1 1096", "Ben 0/1 895", "Di 0/2 805"]
    );
    let fixtures = log.cup.unwrap().schedule().fixtures.into_iter();
    let pairs = Vec::from_iter(fixtures.map(|fixture| fixture.entrants.map(Option::unwrap)));
    assert_eq!(
        pairs,
        [[0, 1], [2, 3], [4, 0], [1, 2], [0, 3], [1, 4], [2, 0], [3, 1], [4, 2], [3, 4]]
    );
}
