use std::fs;

use super::fixture::Run;
use crate::documents::DocumentRequest;
use crate::editor::{Document, UnsavedBoard};
use crate::model::{Board, Grid, Item};
use crate::storage::LostWork;

#[test]
fn recovered_work_takes_the_one_tab_of_its_file_whichever_comes_first() {
    for opens_first in [true, false] {
        let mut run = Run::editing("...");
        run.draw(1);
        let mut run = run.restarted();
        if opens_first {
            run.open("b.ron");
        }
        run.answer("Recover").open("b.ron").until(|run| run.documents.last_tabs().is_some());
        assert_eq!(run.shows(".#.", true).titles(), ["b"]);
        assert!(!run.save().has_saved("b.ron", ".#.").documents.has_unsaved_work());
    }
}

#[test]
fn an_edited_import_is_recovered_under_its_name_and_not_reopened_as_well() {
    let mut run = Run::empty();
    fs::write(run.path("cellar.txt"), "P..\n...").unwrap();
    run.open("cellar.txt").draw(1);
    let mut run = run.restarted();
    run.answer("Recover").until(|run| run.documents.last_tabs().is_some());
    assert_eq!(run.shows("P#. ...", true).titles(), ["cellar"]);
}

#[test]
fn recovering_loses_no_edit_that_was_made_meanwhile() {
    let mut run = Run::editing("...");
    run.draw(1);
    let mut run = run.restarted();
    run.open("b.ron").draw(2).answer("Recover").shows(".#.", true);
    assert_eq!(run.open("b.ron").shows("..#", true).titles(), ["b", "Untitled"]);
}

#[test]
fn recovered_work_is_offered_once_more_after_another_crash_and_discarded_work_never() {
    let mut run = Run::editing("...");
    run.draw(1);
    let mut run = run.restarted();
    run.answer("Recover");
    let mut run = run.restarted();
    let question = run.question_with("Discard");
    assert_eq!(question.text.matches('•').count(), 1);
    run.request(DocumentRequest::DiscardLostWork);
    assert_eq!(fs::read_dir(run.path("recovery")).unwrap().count(), 0);
}

#[test]
fn a_board_that_cannot_be_backed_up_is_named_and_stops_no_other() {
    let mut crowded = Board::new(Grid::new(1001, 1000).unwrap());
    let coin = Item::new("Coin");
    crowded.set_name("Crowded");
    for pos in crowded.grid.size().area().positions() {
        crowded.grid.set(pos, &coin, true);
    }
    let mut run = Run::empty();
    run.request(DocumentRequest::Add(Box::new(Document::unsaved(crowded))));
    run.write("b.ron", "...").open("b.ron").draw(0);
    run.until(|run| run.has_said("Crowded is not being backed up"));
    run.restarted().answer("Recover").shows("#..", true);
}

#[test]
fn a_recovery_file_of_version_1_opens_whole() {
    let home = std::rc::Rc::new(tempfile::tempdir().unwrap());
    fs::create_dir_all(home.path().join("recovery/1-1")).unwrap();
    fs::write(home.path().join("recovery/1-1/lock"), "").unwrap();
    let frozen = include_bytes!("../../../tests/frozen/recovery-v1.ron");
    fs::write(home.path().join("recovery/1-1/1.ron"), frozen).unwrap();

    let mut run = Run::start(home, &Default::default());
    let document = &run.answer("Recover").tab().document;
    let board = document.board();
    assert_eq!((board.name(), board.sight()), (Some("Hall"), 2));
    assert_eq!(board.grid, crate::model::testing::grid("P.... .kX~. ....2"));
    #[cfg(unix)]
    assert_eq!(document.file().unwrap().0, "/tmp/boards/hall.ron");
}

#[test]
fn copies_are_written_again_after_their_folder_has_been_removed() {
    let mut run = Run::editing("...");
    run.draw(0).until(|run| {
        fs::read_dir(run.path("recovery"))
            .into_iter()
            .flatten()
            .any(|it| it.unwrap().path().join("1.ron").exists())
    });
    fs::remove_dir_all(run.path("recovery")).unwrap();
    run.restarted().answer("Recover").shows("#..", true);
}

#[test]
fn a_damaged_copy_is_told_of_once_and_set_aside() {
    let home = std::rc::Rc::new(tempfile::tempdir().unwrap());
    fs::create_dir_all(home.path().join("recovery/1-1")).unwrap();
    fs::write(home.path().join("recovery/1-1/1.ron"), "Board(tiles: [").unwrap();
    let mut run = Run::start(home, &Default::default());
    run.until(|run| run.has_said("unreadable.txt"));
    assert_eq!(run.text("recovery/unreadable.txt"), "Board(tiles: [");
    assert!(LostWork::<UnsavedBoard>::claim(&run.path("recovery")).failures.is_empty());
}
