use std::fs;

use super::fixture::Run;
use crate::documents::pack_change::StoredPack;
use crate::documents::packs::most_steps;
use crate::documents::{ChosenBoard, DocumentRequest, Output, PackChange, PackEdit, Save};
use crate::formats::Content;
use crate::model::testing::grid;
use crate::model::{Board, Goal, Grid};
use crate::pack::{Pack, PackLevel};
use crate::storage::Source;

const FILE: &str = "saves/trip.ron";

/// With a new pack of a maze and an arena open.
fn with_a_pack() -> Run {
    let mut run = Run::empty();
    run.write("maze.ron", "P..X").write("arena.ron", "P..2");
    let boards = ["maze.ron", "arena.ron"].map(|name| Source::File(run.path(name)));
    run.request(DocumentRequest::NewPack(
        Pack { name: "Trip".into(), ..Pack::default() },
        boards.into(),
    ));
    run
}

impl Run {
    fn change(&mut self, change: PackChange) -> &mut Self {
        self.request(PackEdit::Change(change).into())
    }

    fn edit_level(&mut self, index: usize) -> &mut Self {
        let level = self.documents.packs.open().unwrap().level(index).unwrap();
        self.request(DocumentRequest::Show(Box::new(ChosenBoard::of_level(level))))
    }

    fn stored(&self) -> Pack {
        let Ok(Content::Pack(pack)) = Source::File(self.path(FILE)).load() else {
            panic!("it is no pack")
        };
        pack
    }

    #[track_caller]
    fn has_levels(&mut self, pictures: &[&str]) -> &mut Self {
        let stored: Vec<Grid> =
            self.stored().levels.into_iter().map(|level| level.board.grid).collect();
        assert_eq!(stored, Vec::from_iter(pictures.iter().map(|picture| grid(picture))));
        self.until(|run| run.documents.packs.open().unwrap().pack == run.stored())
    }

    fn rewrite(&mut self, old: &str, new: &str) -> &mut Self {
        fs::write(self.path(FILE), self.text(FILE).replace(old, new)).unwrap();
        self
    }
}

#[test]
fn each_change_is_saved_at_once_and_can_be_undone() {
    let mut run = with_a_pack();
    let described =
        run.stored().levels.into_iter().map(|level| (level.title(0), level.goal.label()));
    assert!(
        described.eq([("maze".into(), "Explore".into()), ("arena".into(), "Beat medium".into())])
    );
    run.change(PackChange::Move { from: 1, to: 0 }).has_levels(&["P..2", "P..X"]);
    run.change(PackChange::SetGoal(0, Goal::Puzzle))
        .change(PackChange::Remove(1))
        .has_levels(&["P..2"]);
    run.request(PackEdit::Undo.into())
        .request(PackEdit::Undo.into())
        .request(PackEdit::Redo.into());
    assert_eq!(run.has_levels(&["P..2", "P..X"]).stored().levels[0].goal, Goal::Puzzle);
}

#[test]
fn a_change_from_outside_is_never_overwritten() {
    let mut run = with_a_pack();
    run.rewrite("P..X", "P.X.").change(PackChange::Remove(0)).has_levels(&["P.X.", "P..2"]);
    assert!(run.has_said("Something else has changed Trip"));
    run.rewrite("P..2", "P.2.").has_levels(&["P.X.", "P.2."]);
    run.rewrite("levels", "lvls").change(PackChange::Remove(0));
    assert!(run.has_said("The pack is not saved") && run.text(FILE).contains("lvls"));
}

#[test]
fn comments_among_the_levels_go_only_after_a_question() {
    let mut run = with_a_pack();
    run.rewrite("Pack(", "// For Kim\nPack(").rewrite("levels: [", "levels: [ // Easy first");
    run.change(PackChange::Remove(0)).has_levels(&["P..X", "P..2"]);
    run.answer("Drop them and go on").has_levels(&["P..2"]);
    assert!(run.text(FILE).starts_with("// For Kim\n"));
}

#[test]
fn an_edited_level_is_saved_where_it_now_stands_even_after_a_crash() {
    let mut run = with_a_pack();
    run.edit_level(0).draw(1).change(PackChange::Move { from: 0, to: 1 });
    assert_eq!(run.edit_level(1).titles(), ["maze"]);
    let mut run = run.restarted();
    run.answer("Recover").open(FILE).save().shows("P#.X", false).has_levels(&["P..2", "P#.X"]);
    run.draw(2).save().has_levels(&["P..2", "P##X"]);
}

#[test]
fn a_level_that_was_changed_meanwhile_is_kept_beside_the_edited_one() {
    let mut run = with_a_pack();
    run.edit_level(0).draw(1).rewrite("P..X", "P.X.").save().shows("P#.X", true);
    run.answer("Add it as a new level").shows("P#.X", false).has_levels(&["P.X.", "P..2", "P#.X"]);
}

#[test]
fn a_level_is_not_saved_over_its_whole_pack() {
    let mut run = with_a_pack();
    let (id, path) = (run.edit_level(0).draw(1).id(), run.path(FILE));
    run.request(DocumentRequest::Write(Output::Board(Save::of(id)), path));
    assert!(run.has_levels(&["P..X", "P..2"]).has_said("other levels would be lost"));
}

#[test]
fn puzzles_gather_in_one_pack_and_each_only_once() {
    let mut run = Run::empty();
    for picture in ["..P#2.", "...P#2.", "..P#2."] {
        run.request(DocumentRequest::KeepPuzzle(Box::new(Board::new(grid(picture)))));
    }
    assert!(run.has_said("Kept as level 2 of My puzzles"));
    assert_eq!(run.text("saves/my-puzzles.ron").matches("goal: Puzzle").count(), 2);
}

#[test]
fn levels_with_the_same_board_are_edited_each_in_its_own_tab() {
    let mut run = with_a_pack();
    run.rewrite("\"arena\"", "\"maze\"").rewrite("P..2", "P..X").has_levels(&["P..X", "P..X"]);
    run.edit_level(0).edit_level(1).draw(1).save().has_levels(&["P..X", "P#.X"]);
}

#[test]
fn a_level_counts_as_unsaved_once_its_pack_no_longer_holds_it() {
    let losses: [fn(&mut Run); 2] = [
        |run| fs::remove_file(run.path(FILE)).unwrap(),
        |run| _ = run.change(PackChange::Remove(0)),
    ];
    for lose in losses {
        let mut run = with_a_pack();
        lose(run.edit_level(0).shows("P..X", false));
        run.until(|run| run.documents.has_unsaved_work()).save().question_with("Save as…");
        run.restarted().answer("Recover").shows("P..X", true);
    }
}

#[test]
fn of_two_saves_that_read_the_same_pack_the_later_is_refused() {
    let run = with_a_pack();
    let [mut first, mut second] = [0, 1].map(|_| StoredPack::read(&run.path(FILE)).unwrap());
    first.pack.author = "First".into();
    second.pack.notes = "Second".into();
    first.write().unwrap();
    assert!(second.write().unwrap_err().to_string().contains("something else has changed it"));
    assert_eq!(run.stored(), first.pack);
}

#[test]
fn a_pack_of_long_texts_keeps_a_short_history() {
    let mut board = Board::new(grid("P.X"));
    board.details.notes = "n".repeat(1 << 20).into();
    let level = PackLevel { goal: Goal::Explore, board };
    assert_eq!(most_steps(&Pack { levels: vec![level; 240], ..Pack::default() }), 1);
}
