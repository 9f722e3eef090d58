//! The live checks: kept current in the background, and drawn over the board.

use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Shape, Stroke};

use crate::analysis::{Problem, Report};
use crate::editor::Tab;
use crate::error::Error;
use crate::job::{Derived, Jobs};
use crate::model::{Board, Grid, Plane, Pos, Size};
use crate::play::FairnessTest;
use crate::ui::canvas::{Canvas, Tint, TintArt, middle};
use crate::ui::command::Switch;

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

/// All that the findings depend on.
#[derive(Clone, PartialEq)]
struct Subject {
    grid: Grid,
    switched_on: Vec<Switch>,
}

pub struct Checks {
    jobs: Jobs,
    findings: Derived<Subject, Arc<Findings>>,
    /// The newest subject, and since when it has been that.
    newest: Option<(Subject, f64)>,
    art: TintArt,
    pub fairness: Option<FairnessTest>,
}

impl Checks {
    pub fn new(jobs: &Jobs) -> Self {
        let findings = Derived::new(jobs, "Checking the board");
        Self { jobs: jobs.clone(), findings, newest: None, art: TintArt::default(), fairness: None }
    }

    /// Why there are no findings.
    pub fn failure(&self) -> Option<&Error> {
        self.findings.latest()?.as_ref().err()
    }

    fn shared_findings(&self) -> Option<Arc<Findings>> {
        self.findings.latest()?.as_ref().ok().cloned()
    }

    pub fn findings(&self) -> Option<&Findings> {
        self.findings.latest()?.as_deref().ok()
    }

    pub fn is_current(&self) -> bool {
        self.newest.as_ref().is_some_and(|(subject, _)| self.findings.current(subject).is_some())
    }

    pub fn test_fairness(&mut self, board: &Board) {
        self.fairness = Some(FairnessTest::start(board.clone(), &self.jobs));
    }

    pub fn update(&mut self, ctx: &Context, tab: &Tab, switched_on: &[Switch]) {
        self.fairness.take_if(|test| test.board.grid != tab.board().grid);
        let previous = self.shared_findings();
        let (grid, now) = (tab.grid(), ctx.input(|input| input.time));
        let is_first = self.newest.is_none();
        self.newest
            .take_if(|(subject, _)| subject.grid != *grid || subject.switched_on != switched_on);
        let (subject, since) = self.newest.get_or_insert_with(|| {
            (Subject { grid: grid.clone(), switched_on: switched_on.into() }, now)
        });

        if grid.size().is_large() {
            self.findings.cancel_unless_on(subject);
        }
        let rest_left = *since + REST_SECONDS - now;
        if is_first || !grid.size().is_large() || (rest_left <= 0.0 && tab.drag_extent().is_none())
        {
            let before = previous.clone();
            self.findings.update(subject, move |subject| {
                Ok(Arc::new(Findings::new(subject, before.as_deref())))
            });
        } else {
            self.findings.collect();
            if rest_left > 0.0 {
                ctx.request_repaint_after(Duration::from_secs_f64(rest_left));
            }
        }
        if previous.as_ref().map(Arc::as_ptr) != self.shared_findings().as_ref().map(Arc::as_ptr) {
            // The panel was drawn before this.
            ctx.request_repaint();
        }
    }

    pub fn paint(&mut self, canvas: &Canvas, size: Size) {
        let Some(findings) = self.shared_findings().filter(|findings| findings.size == size) else {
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
    fn new(Subject { grid, switched_on }: &Subject, previous: Option<&Self>) -> Self {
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
