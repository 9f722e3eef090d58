//! The live checks: kept current in the background, and drawn over the board.

use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Shape, Stroke};

use crate::analysis::{Problem, Report};
use crate::editor::Tab;
use crate::job::Derived;
use crate::model::{Board, Grid, Plane, Pos, Size};
use crate::play::FairnessTest;
use crate::ui::canvas::{Canvas, Tint, TintArt, middle};
use crate::ui::command::Switch;
use crate::ui::shell::Shell;

/// A large board is checked only once the drawing rests, or the checks would never stop.
const REST_SECONDS: f64 = 0.4;
/// A longer path is tinted, since a line costs time for each of its tiles in each frame.
const LONGEST_LINE: usize = 3000;

/// What the editor keeps of a [`Report`].
pub struct Findings {
    pub steps: Option<usize>,
    /// As a ratio, where there are two starts or more.
    pub territory: Option<String>,
    pub starts_meet: bool,
    pub unreachable_tiles: usize,
    pub problems: Vec<Problem>,
    line: Vec<Pos>,
    /// `None` where no tile is tinted.
    tints: Option<Plane<Tint>>,
    size: Size,
}

#[derive(Clone, PartialEq)]
struct Question {
    grid: Grid,
    switched_on: Vec<Switch>,
}

#[derive(Default)]
pub struct Checks {
    findings: Derived<Question, Arc<Findings>>,
    /// The last question, and when it was first asked.
    asked: Option<(Question, f64)>,
    art: TintArt,
    pub fairness: Option<FairnessTest>,
}

impl Checks {
    pub fn findings(&self) -> Option<&Findings> {
        self.findings.latest().map(Arc::as_ref)
    }

    pub fn is_current(&self) -> bool {
        self.asked.as_ref().is_some_and(|(question, _)| self.findings.current(question).is_some())
    }

    pub fn test_fairness(&mut self, board: &Board, shell: &Shell) {
        self.fairness = Some(FairnessTest::start(board.clone(), shell.wake.clone()));
    }

    pub fn update(&mut self, ctx: &Context, shell: &Shell, tab: &Tab, switched_on: &[Switch]) {
        self.fairness.take_if(|test| test.board.grid != tab.board().grid);
        let (grid, now) = (tab.grid(), ctx.input(|input| input.time));
        let is_first = self.asked.is_none();
        self.asked
            .take_if(|(question, _)| question.grid != *grid || question.switched_on != switched_on);
        let (question, since) = self.asked.get_or_insert_with(|| {
            (Question { grid: grid.clone(), switched_on: switched_on.into() }, now)
        });

        let previous = self.findings.latest().cloned();
        let rest_left = *since + REST_SECONDS - now;
        if is_first || !grid.size().is_large() || (rest_left <= 0.0 && tab.drag_extent().is_none())
        {
            let before = previous.clone();
            self.findings.update(question, &shell.wake, move |question| {
                Arc::new(Findings::new(question, before.as_deref()))
            });
        } else {
            self.findings.collect();
            if rest_left > 0.0 {
                ctx.request_repaint_after(Duration::from_secs_f64(rest_left));
            }
        }
        if previous.as_ref().map(Arc::as_ptr) != self.findings.latest().map(Arc::as_ptr) {
            // The panel was drawn before this.
            ctx.request_repaint();
        }
    }

    pub fn paint(&mut self, canvas: &Canvas, size: Size) {
        let Some(findings) = self.findings.latest().filter(|findings| findings.size == size) else {
            return;
        };
        if let Some(tints) = &findings.tints {
            self.art.paint(canvas, tints);
        }
        let points = findings.line.iter().map(|&pos| canvas.point(middle(pos))).collect();
        let stroke = Stroke::new((0.1 * canvas.tile).max(1.5), canvas.palette.exit.faded(0.55));
        canvas.painter.add(Shape::line(shortened(points, 0.45 * canvas.tile), stroke));
    }
}

/// A line less `gap` at each end, so that it does not cross the Player and the Exit.
fn shortened(mut points: Vec<egui::Pos2>, gap: f32) -> Vec<egui::Pos2> {
    for _ in 0..2 {
        if let [first, second, ..] = &mut points[..] {
            *first += (*second - *first).normalized() * gap;
        }
        points.reverse();
    }
    points
}

impl Findings {
    fn new(Question { grid, switched_on }: &Question, previous: Option<&Self>) -> Self {
        let report = Report::new(grid);
        let path = report
            .path
            .as_deref()
            .filter(|_| switched_on.contains(&Switch::Path))
            .unwrap_or_default();
        let (line, tinted_path) =
            if path.len() <= LONGEST_LINE { (path, &[][..]) } else { (&[][..], path) };
        let shows_territory = switched_on.contains(&Switch::Territory);
        let shows_unreachable =
            switched_on.contains(&Switch::Unreachable) && report.unreachable_tiles > 0;
        let tints = (shows_territory || shows_unreachable || !tinted_path.is_empty()).then(|| {
            let mut tints = Plane::from_fn(grid.size(), |pos| {
                match report.territory.owners.get(pos).flatten() {
                    Some(seat) if shows_territory => Tint::Territory(seat),
                    _ if shows_unreachable && report.unreachable.get(pos) == Some(true) => {
                        Tint::Unreachable
                    }
                    _ => Tint::None,
                }
            });
            for &pos in tinted_path {
                tints.set(pos, Tint::Path);
            }
            if let Some(old) = previous.and_then(|old| old.tints.as_ref()) {
                tints.share_rows_with(old);
            }
            tints
        });
        let turns = |&index: &usize| {
            index == 0
                || line
                    .get(index + 1)
                    .is_none_or(|&next| next - line[index] != line[index] - line[index - 1])
        };
        Self {
            steps: report.steps(),
            territory: (report.territory.shares.len() > 1).then(|| report.territory.ratio()),
            starts_meet: report.territory.starts_meet,
            unreachable_tiles: report.unreachable_tiles,
            line: (0..line.len()).filter(turns).map(|index| line[index]).collect(),
            tints,
            size: grid.size(),
            problems: report.problems,
        }
    }
}
