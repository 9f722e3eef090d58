use std::path::PathBuf;

use serde_json::json;

use super::output;
use crate::analysis::{Problem, Report, Severity};
use crate::error::Result;
use crate::formats::{Hints, printable};
use crate::model::{Board, Item, Marks};

#[derive(clap::Args)]
pub struct Check {
    /// A board in any format, or a saved game
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    hints: Hints,
}

pub enum Verdict {
    Sound,
    HasErrors,
}

impl Check {
    pub fn run(self) -> Result<Verdict> {
        let board = output::read(&self.file, &self.hints)?.into_board();
        let report = Report::new(&board.grid);
        output::print(&if self.json {
            as_json(&board, &report)
        } else {
            as_text(&board, &report)
        })?;
        Ok(if report.has_errors() { Verdict::HasErrors } else { Verdict::Sound })
    }
}

fn as_json(board: &Board, report: &Report) -> String {
    let grid = &board.grid;
    let shares = report
        .territory
        .shares
        .iter()
        .map(|(seat, tiles)| json!({ "player": seat.number(), "tiles": tiles }));
    let problems = report.problems.iter().map(|Problem { severity, message, place }| {
        json!({ "severity": severity, "message": message, "place": place.map(|pos| [pos.x, pos.y]) })
    });
    let object = json!({
        "name": board.name(),
        "width": grid.width(),
        "height": grid.height(),
        "obstacles": grid.count(Marks::OBSTACLE),
        "hidden": grid.count(Marks::HIDDEN),
        "unreachable": report.unreachable_tiles,
        "shortest_path": report.steps(),
        "territory": shares.collect::<Vec<_>>(),
        "starts_meet": report.territory.starts_meet,
        "problems": problems.collect::<Vec<_>>(),
    });
    format!("{object:#}\n")
}

fn as_text(board: &Board, report: &Report) -> String {
    let (grid, territory) = (&board.grid, &report.territory);
    let shares: Vec<String> = territory
        .shares
        .iter()
        .map(|&(seat, tiles)| format!("{}: {tiles}", Item::Start(seat)))
        .collect();
    let figures = [
        ("Name", board.name().map(printable)),
        ("Size", Some(grid.size().to_string())),
        ("Obstacles", Some(grid.count(Marks::OBSTACLE).to_string())),
        ("Hidden", Some(grid.count(Marks::HIDDEN).to_string())),
        ("Unreachable", Some(report.unreachable_tiles.to_string())),
        (
            "Shortest path",
            Some(report.steps().map_or("none".into(), |steps| format!("{steps} steps"))),
        ),
        (
            "Territory",
            (shares.len() > 1).then(|| format!("{} ({})", territory.ratio(), shares.join(", "))),
        ),
    ];
    let figures =
        figures.into_iter().filter_map(|(label, value)| Some(format!("{label:<14}{}\n", value?)));
    let problems = report.problems.iter().map(|problem| match problem.severity {
        Severity::Error => format!("error: {}\n", problem.message),
        Severity::Warning => format!("warning: {}\n", problem.message),
    });
    figures
        .chain(problems)
        .chain(report.problems.is_empty().then(|| "No problems.\n".into()))
        .collect()
}
