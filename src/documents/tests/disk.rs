use std::fs;

use super::fixture::Run;
use crate::documents::DocumentRequest;
use crate::model::testing::grid;

#[test]
fn cancelling_a_reload_leaves_the_tab_as_it_was_and_the_file_safe() {
    let mut run = Run::editing("...");
    let hold = run.write("b.ron", "XXX").jobs.hold();
    run.documents.handle(DocumentRequest::Reload(run.id()));
    run.jobs.awaited().unwrap().cancel();
    run.settle().shows("...", false);
    drop(hold);
    run.draw(0).save().has_saved("b.ron", "XXX").question_with("Overwrite it");
}

#[test]
fn files_are_looked_at_only_in_the_background() {
    let mut run = Run::editing("...");
    let hold = run.jobs.hold();
    run.write("b.ron", "X..").documents.look_at_the_disk();
    for _ in 0..50 {
        std::thread::sleep(std::time::Duration::from_millis(10));
        assert!(run.documents.update().is_empty() && run.jobs.awaited().is_none());
    }
    drop(hold);
    run.until(|run| run.tab().grid() == &grid("X..")).shows("X..", false);
}

#[test]
fn a_file_is_followed_after_its_folder_is_deleted_and_made_again() {
    let mut run = Run::empty();
    fs::create_dir(run.path("maps")).unwrap();
    run.write("maps/b.ron", "...").open("maps/b.ron");
    fs::remove_dir_all(run.path("maps")).unwrap();
    run.until(|run| run.has_said("b.ron is gone")).shows("...", true);
    fs::create_dir(run.path("maps")).unwrap();
    run.write("maps/b.ron", "X..").answer("Load the file").shows("X..", false);
}

#[cfg(target_os = "linux")]
mod pipes {
    use rustix::fs::{CWD, Mode, mkfifoat};

    use super::*;
    use crate::formats::Hints;

    #[test]
    fn a_file_that_becomes_a_pipe_is_neither_read_nor_written() {
        let mut run = Run::editing("...");
        mkfifoat(CWD, run.path("pipe"), Mode::RWXU).unwrap();
        fs::rename(run.path("pipe"), run.path("b.ron")).unwrap();
        run.until(|run| run.has_said("b.ron is gone")).save().shows("...", true);
        assert!(run.has_said("not a regular file"));
    }

    #[test]
    fn a_pipe_is_read_once_and_the_wait_for_it_can_be_cancelled() {
        let mut run = Run::empty();
        let pipe = run.path("pipe");
        mkfifoat(CWD, &pipe, Mode::RWXU).unwrap();
        run.documents.handle(DocumentRequest::Open(pipe.clone(), Hints::default()));
        let job = run.jobs.awaited().unwrap();
        job.cancel();
        run.until(|_| std::sync::Arc::strong_count(&job) == 1);

        run.documents.handle(DocumentRequest::Open(pipe.clone(), Hints::default()));
        fs::write(pipe, "Board(tiles: [\"P.X\"])").unwrap();
        assert_eq!(run.settle().shows("P.X", false).tab().document.file(), None);
    }
}
