//! Boards and packs as XSB.

use crate::formats::losses::{left_out, lost_details, lost_items};
use crate::formats::text_body::TextBody;
use crate::formats::{Format, Hints, printable};
use crate::model::{
    Acting, Board, BoardInPlay, DEFAULT_SIGHT, Details, Goal, Item, LiveItem, Pos, Seat, TileFlags,
    TileSet,
};
use crate::pack::Pack;

pub fn write_board(board: &Board) -> String {
    let Details { name, author, notes, .. } = &board.details;
    rows(board) + &fields("Title", name, author, notes)
}

pub fn write_pack(Pack { name, author, notes, levels }: &Pack) -> String {
    let levels = levels.iter().enumerate().map(|(index, level)| {
        let Details { author, notes, .. } = &level.board.details;
        rows(&level.board)
            + &fields(
                "Title",
                &level.board.name().map_or_else(|| level.title(index), String::from),
                author,
                notes,
            )
    });
    let heading =
        Some(fields("Collection", name, author, notes)).filter(|heading| !heading.is_empty());
    Vec::from_iter(heading.into_iter().chain(levels)).join("\n")
}

fn fields(title_field: &str, title: &str, author: &str, notes: &str) -> String {
    let fields = [(title_field, title), ("Author", author)]
        .into_iter()
        .chain(notes.lines().map(|line| ("Comment", line)));
    let filled = fields.filter(|(_, text)| !text.trim().is_empty());
    filled.map(|(field, text)| format!("{field}: {}\n", printable(text))).collect()
}

/// A board's edge stops the Player, but a level has no edge, so an open one gets a wall.
fn rows(board: &Board) -> String {
    let (in_play, area) = (BoardInPlay::new(board), board.grid.size().area());
    let step_rules = in_play.step_rules();
    let player = board.grid.start(Seat::FIRST);
    let mut outside =
        TileSet::of(board.grid.marks(), area, |marks| !marks.contains(TileFlags::OBSTACLE));
    outside.take_connected(player);
    let margin =
        i32::from(area.outline().any(|pos| board.grid.is_floor(pos) && !outside.contains(pos)));
    let symbol = |pos: Pos| {
        let has = |wanted| step_rules.items(pos).any(|item| item == wanted);
        let piece = if player == Some(pos) { 2 } else { usize::from(has(LiveItem::Crate)) };
        if board.grid.is_floor(pos) {
            [[' ', '$', '@'], ['.', '*', '+']][usize::from(has(LiveItem::Target))][piece]
        } else {
            '#'
        }
    };
    let row = |y| {
        let row = String::from_iter((-margin..area.end.x + margin).map(|x| symbol(Pos::new(x, y))));
        format!("{}\n", if row.trim_end().is_empty() { "-" } else { row.trim_end() })
    };
    (-margin..area.end.y + margin).map(row).collect()
}

/// Warnings about what the format cannot hold of `board`.
pub fn losses(board @ Board { details, grid }: &Board) -> Vec<String> {
    let is_kept = |name: &str| {
        details.acting >= Acting::Moving
            && matches!(LiveItem::named(name), Some(LiveItem::Crate | LiveItem::Target))
    };
    let marked = Item::MARKED
        .into_iter()
        .filter(|item| ![Item::Obstacle, Item::PLAYER].contains(item) && grid.has_any(item.mark()));
    let named = grid.names().keys().filter(|name| !is_kept(name)).map(|name| name.to_string());
    let mut lost = lost_items(marked.map(|item| item.to_string()).chain(named));
    lost.extend(grid.has_any(TileFlags::HIDDEN).then(|| "which tiles are hidden".into()));
    lost.extend((details.sight != DEFAULT_SIGHT).then(|| "the sight radius".into()));
    let goal = details.goal.clone().filter(|goal| *goal != Goal::Explore);
    let unheld = Details {
        author: "".into(),
        notes: "".into(),
        acting: Acting::None,
        goal,
        ..details.clone()
    };
    lost.extend(lost_details(&unheld, Format::Sokoban));
    let back = super::read(&TextBody::new(&rows(board)), &Hints::default());
    let unreadable = back.err().map(|cause| format!("this export will not read back: {cause}"));
    left_out(lost).into_iter().chain(unreadable).collect()
}
