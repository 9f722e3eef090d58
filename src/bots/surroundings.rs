use crate::analysis::StepTable;
use crate::model::{Area, Plane, Pos, Seat, Size};
use crate::rules::{Position, VisiblePosition};

/// The longest side that the engine's bitboards hold.
pub const WINDOW: i32 = 63;

/// The part of a position that matters to one rider: the tiles that it can reach and the rivals
/// that it competes with, within a window around its head. Places count from that part's corner.
pub struct Surroundings {
    pub size: Size,
    pub free: Vec<Pos>,
    pub head: Pos,
    /// The heads of the riders who can reach a tile that this rider can, nearest first.
    pub rivals: Vec<Pos>,
    /// Whether more than two are still riding, so that one crash does not end the round.
    pub is_crowded: bool,
}

impl Surroundings {
    pub fn of(position: &Position, seat: Seat) -> Option<Self> {
        let head = position.head(seat)?;
        let window = window(head, position.in_play().grid.size());
        let open = Plane::from_fn(window.size(), |pos| {
            VisiblePosition::on(position).is_free(pos + window.min)
        });
        let mut field = StepTable::new(&open, |open| open);
        let mut claim = |from: Pos| {
            let mut reached = Vec::new();
            field.consume(from - window.min, |pos| reached.push(pos + window.min));
            reached.split_off(1)
        };

        // Tiles come nearest first, so the first tile beside a rival tells how near that rival is.
        let mut free = claim(head);
        let others =
            position.riding().filter(|&(other, pos)| other != seat && window.contains(pos));
        let mut rivals: Vec<(usize, Pos)> = others
            .filter_map(|(_, rival)| {
                Some((free.iter().position(|pos| pos.distance(rival) == 1)?, rival))
            })
            .collect();
        rivals.sort_by_key(|&(nearness, _)| nearness);
        let rivals: Vec<Pos> = rivals.into_iter().map(|(_, rival)| rival).collect();
        free.extend(rivals.iter().flat_map(|&rival| claim(rival)));

        let around_head = Area::between(head, head);
        let bounds = free
            .iter()
            .chain(&rivals)
            .fold(around_head, |bounds, &pos| bounds.union(Area::between(pos, pos)));
        let shifted = |places: Vec<Pos>| places.into_iter().map(|pos| pos - bounds.min).collect();
        Some(Self {
            size: bounds.size(),
            free: shifted(free),
            head: head - bounds.min,
            rivals: shifted(rivals),
            is_crowded: position.riding().count() > 2,
        })
    }
}

/// As much of the board as fits, with `head` as near its centre as the edges allow.
fn window(head: Pos, board: Size) -> Area {
    let size = Size::clamped(board.width().min(WINDOW), board.height().min(WINDOW));
    let start = |at: i32, side: i32, board_side: i32| (at - side / 2).clamp(0, board_side - side);
    Area::at(
        Pos::new(
            start(head.x, size.width(), board.width()),
            start(head.y, size.height(), board.height()),
        ),
        size,
    )
}
