use super::fixture::Run;
use crate::documents::{DocumentRequest, Event, Purpose, Quit};
use crate::storage::Source;

fn may_quit(run: &Run) -> bool {
    run.events.iter().any(|event| matches!(event, Event::MayQuit))
}

#[test]
fn quitting_asks_about_each_board_and_stopping_half_way_loses_none() {
    let mut run = Run::editing("...");
    run.draw(0).write("c.ron", "..").open("c.ron").draw(1);
    run.request(DocumentRequest::Quit(Quit::default()))
        .answer("Don't save this one")
        .question_with("Save");
    assert!(
        run.documents.tabs.all().iter().all(|tab| tab.document.is_modified()) && !may_quit(&run)
    );

    run.request(DocumentRequest::Quit(Quit::default()))
        .answer("Don't save this one")
        .answer("Save");
    assert!(may_quit(run.has_saved("b.ron", "...").has_saved("c.ron", ".#")));
    assert_eq!(std::fs::read_dir(run.path("recovery")).into_iter().flatten().count(), 0);
}

#[test]
fn closing_a_tab_waits_for_its_save() {
    let mut run = Run::editing("...");
    let id = run.draw(0).id();
    run.request(DocumentRequest::Close(id)).answer("Save").has_saved("b.ron", "#..");
    assert!(run.titles().is_empty());
}

#[test]
fn the_last_tabs_come_back_in_their_order_but_for_those_that_are_gone() {
    let mut run = Run::editing("...");
    run.request(DocumentRequest::Use(Source::BuiltIn("Pillars".into()), Purpose::Edit));
    run.write("c.ron", "P").open("c.ron").write("d.ron", "X").open("d.ron").open("c.ron");
    run.until(|run| run.documents.last_tabs().is_some());
    std::fs::remove_file(run.path("d.ron")).unwrap();

    let mut run = run.restarted();
    run.until(|run| run.has_said("d.ron")).shows("P", false);
    assert_eq!(run.titles(), ["b", "Pillars", "c"]);
}

#[test]
fn save_all_saves_every_board_and_quits() {
    let mut run = Run::editing("...");
    run.draw(0)
        .write("c.ron", "..")
        .open("c.ron")
        .draw(1)
        .write("d.ron", ".")
        .open("d.ron")
        .draw(0);
    run.request(DocumentRequest::Quit(Quit::default()))
        .answer("Don't save this one")
        .answer("Save all")
        .until(may_quit);
    run.has_saved("b.ron", "...").has_saved("c.ron", ".#").has_saved("d.ron", "#");
}
