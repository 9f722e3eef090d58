use egui::Context;

use super::frame::{Answer, Dialog, Flow, footer, modal};
use super::level_result::PAUSE_SECONDS;
use crate::model::counted;
use crate::play::endless::{PuzzleWish, rating, streak};
use crate::puzzles::PuzzleKind;
use crate::storage::{LocalDay, LoggedPuzzle, PuzzleLog};
use crate::ui::command::AppCommand;
use crate::ui::request::Request;
use crate::ui::type_scale::{HEADLINE, display};

/// The rating and the streak after a generated puzzle is solved, with buttons to go on.
pub struct PuzzleResult {
    kind: PuzzleKind,
    title: String,
    ratings: [i32; 2],
    /// For a daily puzzle: the length of the streak, and the result as a line to copy.
    daily: Option<(usize, String)>,
    /// When the dialog appears, in egui's time. It is set in the dialog's first frame.
    shows_at: Option<f64>,
}

impl PuzzleResult {
    pub fn new(puzzle: &LoggedPuzzle, log: &PuzzleLog, today: LocalDay) -> Self {
        Self {
            kind: puzzle.kind,
            title: format!("Solved {}", streak::manner(puzzle)),
            ratings: rating::around(log, puzzle),
            daily: streak::boast(log, puzzle, today).map(|line| (streak::length(log, today), line)),
            shows_at: None,
        }
    }
}

impl Dialog for PuzzleResult {
    fn show(&mut self, ctx: &Context) -> Flow {
        let now = ctx.input(|input| input.time);
        if now < *self.shows_at.get_or_insert(now + PAUSE_SECONDS)
            && !ctx.input(|input| input.key_pressed(egui::Key::Enter))
        {
            ctx.request_repaint();
            return Flow::Stay;
        }
        modal(ctx, &self.title, 400.0, |ui| {
            let [before, after] = self.ratings;
            ui.vertical_centered(|ui| {
                ui.label(display(after.to_string(), HEADLINE));
                ui.weak(format!(
                    "Your rating at {}, {:+} from {before}",
                    self.kind,
                    after - before
                ));
                if let Some((days @ 1.., _)) = self.daily {
                    ui.label(format!("Your streak is {}", counted(days, "day")));
                }
            });
            let choices: &[_] = if self.daily.is_some() {
                &["To the calendar", "Copy the result"]
            } else {
                &["Next puzzle"]
            };
            match (footer(ui, choices, true, "Close"), &self.daily) {
                (Answer::Pending, _) => Flow::Stay,
                (Answer::Cancel, _) => Flow::Close,
                (_, None) => Flow::Submit(Request::Puzzle(PuzzleWish::Next(self.kind))),
                (Answer::Choice(0), _) => Flow::Submit(AppCommand::Puzzles.into()),
                (_, Some((_, line))) => Flow::Submit(Request::CopyText(line.clone())),
            }
        })
    }
}
