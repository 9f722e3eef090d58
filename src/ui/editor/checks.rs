//! The live checks: kept current in the background, and drawn over the board.

use std::sync::Arc;
use std::time::Duration;

use egui::Context;

use super::walk_line::WalkLine;
use crate::analysis::{Problem, Report};
use crate::editor::Tab;
use crate::error::Error;
use crate::job::{BackgroundCache, Jobs};
use crate::model::{Board, Direction, Plane, Seat, Size, WalkLevel};
use crate::play::{FairnessTest, check_board};
use crate::ui::canvas::{Canvas, Tint, TintArt};
use crate::ui::command::Switch;

/// A large board is checked only after this long without an edit, or the checks would never stop.
const REST_SECONDS: f64 = 0.4;
/// A longer path is tinted, since a line costs time for each of its tiles in each frame.
pub const LONGEST_LINE: usize = 3000;

/// What the editor keeps of a [`Report`].
pub struct Findings {
    pub steps: Option<usize>,
    /// Whether it is proved that `steps` is the fewest, or that there is no way to win.
    pub is_exact: bool,
    /// The riders' shares of territory as a ratio, where there are two starts or more.
    pub territory: Option<String>,
    pub starts_meet: bool,
    pub unreachable_tiles: usize,
    pub problems: Vec<Problem>,
    pub has_lost_its_intention: bool,
    /// The whole report, which `Judging` works from. `None` for a large board, which is not judged.
    pub report: Option<Arc<Report>>,
    /// The shortcut if there is one, and else the shortest walk.
    line: Option<WalkLine>,
    /// The intended walk, drawn only if it is broken or has a shortcut.
    intended_line: Option<WalkLine>,
    /// `None` where no tile is tinted.
    tints: Option<Plane<Tint>>,
    size: Size,
}

/// All that the findings depend on.
#[derive(Clone, PartialEq)]
struct Subject {
    board: Board,
    switched_on: Vec<Switch>,
}

pub struct Checks {
    jobs: Jobs,
    findings: BackgroundCache<Subject, Arc<Findings>>,
    /// The newest subject, and the time at which it last changed.
    newest: Option<(Subject, f64)>,
    art: TintArt,
    pub fairness: Option<FairnessTest>,
}

impl Checks {
    pub fn new(jobs: &Jobs) -> Self {
        let findings = BackgroundCache::new(jobs, "Checking the board");
        Self { jobs: jobs.clone(), findings, newest: None, art: TintArt::default(), fairness: None }
    }

    /// The error, if the last check failed.
    pub fn failure(&self) -> Option<&Error> {
        self.findings.latest()?.as_ref().err()
    }

    fn shared_findings(&self) -> Option<Arc<Findings>> {
        self.findings.latest()?.as_ref().ok().cloned()
    }

    pub fn findings(&self) -> Option<&Findings> {
        self.findings.latest()?.as_deref().ok()
    }

    /// The report, unless the board has changed since it was checked.
    pub fn current_report(&self) -> Option<&Arc<Report>> {
        self.findings()?.report.as_ref().filter(|_| self.is_current())
    }

    pub fn is_current(&self) -> bool {
        self.newest.as_ref().is_some_and(|(subject, _)| self.findings.current(subject).is_some())
    }

    /// How far the checks have come, once they have run for long enough to show it.
    pub fn progress(&self, now: f64) -> Option<f32> {
        let (_, since) = self.newest.as_ref()?;
        self.findings.fraction().filter(|_| now - since > REST_SECONDS)
    }

    pub fn test_fairness(&mut self, board: &Board) {
        self.fairness = Some(FairnessTest::start(board.clone(), &self.jobs));
    }

    pub fn update(&mut self, ctx: &Context, tab: &Tab, switched_on: &[Switch]) {
        self.fairness.take_if(|test| test.board != *tab.board());
        if let Some(test) = &mut self.fairness {
            test.update();
        }
        let previous = self.shared_findings();
        let board = tab.shown();
        let now = ctx.input(|input| input.time);
        let grid = tab.grid();
        let is_first = self.newest.is_none();
        self.newest
            .take_if(|(subject, _)| subject.board != board || subject.switched_on != switched_on);
        let (subject, since) = self
            .newest
            .get_or_insert_with(|| (Subject { board, switched_on: switched_on.into() }, now));

        // Where things move, a proof can take seconds on a board of any size.
        if grid.size().is_large() || tab.board().may_move() {
            self.findings.cancel_unless_on(subject);
        }
        let rest_left = *since + REST_SECONDS - now;
        if self.findings.current(subject).is_none() {
            ctx.request_repaint_after(Duration::from_secs_f64(REST_SECONDS / 4.0));
        }
        if is_first || !grid.size().is_large() || (rest_left <= 0.0 && tab.drag_extent().is_none())
        {
            self.findings.update(subject, move |subject| {
                Ok(Arc::new(Findings::new(subject, previous.as_deref())))
            });
        } else {
            self.findings.collect();
        }
    }

    pub fn paint(&mut self, canvas: &Canvas, size: Size) {
        let Some(findings) = self.shared_findings().filter(|findings| findings.size == size) else {
            return;
        };
        if let Some(tints) = &findings.tints {
            self.art.paint(canvas, tints);
        }
        if let Some(line) = &findings.intended_line {
            line.paint(canvas, 0.14, canvas.palette.warning.faded(0.7));
        }
        if let Some(line) = &findings.line {
            line.paint(canvas, 0.0, canvas.palette.exit.faded(0.55));
        }
    }
}

impl Findings {
    fn new(Subject { board, switched_on }: &Subject, previous: Option<&Self>) -> Self {
        let (report, grid) = (check_board(board), &board.grid);
        let win = report
            .shortcut
            .as_ref()
            .or(report.solution.steps.as_ref())
            .filter(|_| switched_on.contains(&Switch::Path));
        let intended = &board.details.intended;
        let start = grid.start(Seat::FIRST).filter(|_| win.is_some() || !intended.is_empty());
        let level = start.map(|start| WalkLevel::new(board, start));
        let tiles_of = |walk: &[Direction]| {
            level.iter().flat_map(|level| level.tiles_of(walk)).collect::<Vec<_>>()
        };
        let line_of = |tiles: &[_]| {
            start
                .filter(|_| tiles.len() <= LONGEST_LINE)
                .map(|start| WalkLine::new(grid, start, tiles))
        };
        let entered = win.map(|win| tiles_of(win)).unwrap_or_default();
        let tinted_path = if entered.len() > LONGEST_LINE { &entered[..] } else { &[] };
        let shows_territory = switched_on.contains(&Switch::Territory);
        let shows_unreachable =
            switched_on.contains(&Switch::Unreachable) && report.unreachable.count() > 0;
        let tints = (shows_territory || shows_unreachable || !tinted_path.is_empty()).then(|| {
            let mut tints = Plane::from_fn(grid.size(), |pos| {
                match report.territory.owners.get(pos).flatten() {
                    Some(seat) if shows_territory => Tint::Territory(seat),
                    _ if shows_unreachable && report.unreachable.contains(pos) => Tint::Unreachable,
                    _ => Tint::None,
                }
            });
            for &(_, pos) in tinted_path {
                tints.set(pos, Tint::Path);
            }
            if let Some(old) = previous.and_then(|old| old.tints.as_ref()) {
                tints.share_rows_with(old);
            }
            tints
        });
        Self {
            steps: report.steps(),
            territory: (report.territory.shares.len() > 1).then(|| report.territory.ratio()),
            starts_meet: report.territory.starts_meet,
            unreachable_tiles: report.unreachable.count(),
            is_exact: report.solution.is_exact,
            line: line_of(&entered),
            intended_line: report
                .has_lost_its_intention
                .then(|| line_of(&tiles_of(intended)))
                .flatten(),
            tints,
            size: grid.size(),
            problems: report.problems.clone(),
            has_lost_its_intention: report.has_lost_its_intention,
            report: (!grid.size().is_large()).then(|| Arc::new(report)),
        }
    }
}
