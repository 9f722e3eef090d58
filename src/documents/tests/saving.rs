use std::fs;

use super::fixture::Run;
use crate::documents::{DocumentRequest, Output, Save};
use crate::editor::Operation;

const TYPED: &str = "// By me\n/* For you */\nBoard(tiles: [\"...\"])";

fn rename(run: &Run) -> DocumentRequest {
    DocumentRequest::Rename { path: run.path("b.ron"), name: "Hall".into(), drops_comments: false }
}

#[test]
fn comments_above_the_board_outlast_a_save_a_save_as_and_a_renaming() {
    let mut run = Run::empty();
    fs::write(run.path("b.ron"), TYPED).unwrap();
    run.open("b.ron").draw(0).save().has_saved("b.ron", "#..");
    run.request(rename(&run)).until(|run| run.titles() == ["Hall"]);
    run.request(DocumentRequest::Write(Output::Board(Save::of(run.id())), run.path("c.ron")));
    for name in ["hall.ron", "c.ron"] {
        assert!(
            run.text(name).starts_with("// By me\n/* For you */\nBoard(\n"),
            "{}",
            run.text(name)
        );
    }
}

#[test]
fn other_comments_are_dropped_only_with_consent() {
    let typed = TYPED.replace("])", "] // a row\n)");
    let mut run = Run::empty();
    fs::write(run.path("b.ron"), &typed).unwrap();
    run.request(rename(&run)).question_with("Drop them and rename");
    run.open("b.ron").draw(0).save().shows("#..", true);
    assert_eq!(run.text("b.ron"), typed);
    run.answer("Drop them and save").shows("#..", false);
    assert!(run.text("b.ron").starts_with("// By me") && !run.text("b.ron").contains("a row"));
}

#[test]
fn a_renaming_leaves_an_outside_change_to_be_asked_about() {
    let mut run = Run::editing("...");
    run.draw(0).write("b.ron", "XXX").question_with("Keep my changes");
    run.request(rename(&run)).save().has_saved("hall.ron", "XXX");
    run.answer("Overwrite it").has_saved("hall.ron", "#..");
}

#[test]
fn a_renaming_alone_is_no_outside_change() {
    let mut run = Run::editing("...");
    run.draw(0);
    run.request(rename(&run)).save().has_saved("hall.ron", "#..");
    assert_eq!(run.titles(), ["Hall"]);
}

#[test]
fn consent_to_overwrite_one_change_does_not_cover_the_next() {
    let mut run = Run::editing("...");
    run.draw(0).write("b.ron", "X..").save().write("b.ron", "XX.");
    run.answer("Overwrite it").has_saved("b.ron", "XX.");
}

#[test]
fn a_request_goes_to_the_tab_that_it_names() {
    let mut run = Run::editing("...");
    let first = run.id();
    run.write("c.ron", "P")
        .open("c.ron")
        .request(DocumentRequest::Edit(first, Operation::HideAll.into()));
    run.request(DocumentRequest::Save(Save::of(first))).has_saved("b.ron", "~~~").shows("P", false);
}

#[test]
fn a_cancelled_save_changes_neither_the_file_nor_the_tab() {
    let mut run = Run::editing("...");
    let _hold = run.draw(0).jobs.hold();
    run.documents.handle(DocumentRequest::Save(Save::of(run.id())));
    run.jobs.awaited().unwrap().cancel();
    run.settle().shows("#..", true).has_saved("b.ron", "...");
}
