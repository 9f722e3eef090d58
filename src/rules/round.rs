use super::{Move, Position, Rules, TickEvent};
use crate::error::{Result, invalid};
use crate::job;
use crate::limits::MAX_ITEM_PLACES;
use crate::model::{Board, BoardInPlay, Direction, LiveItem, Polyline, Pos, Seat, TileFlags};

/// A round from its start: the board, the moves so far, and the position that they lead to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    board: Board,
    opening: Position,
    position: Position,
    tracks: Vec<Track>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Track {
    /// A move for each tick that the rider took part in. An extra step not made is left out.
    moves: Vec<Move>,
    line: Polyline,
}

impl Round {
    pub fn new(board: Board, starts: &[Pos], rules: Rules) -> Self {
        let opening = Position::new(&board, starts, rules);
        Self::from_opening(board, opening)
    }

    fn from_opening(board: Board, opening: Position) -> Self {
        let tracks = opening
            .heads()
            .map(|(_, start)| Track { moves: Vec::new(), line: Polyline::new(start) })
            .collect();
        Self { board, position: opening.clone(), opening, tracks }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn rename_board(&mut self, name: &str) {
        self.board.set_name(name);
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn starts(&self) -> Vec<Pos> {
        self.opening.heads().map(|(_, start)| start).collect()
    }

    pub fn moves(&self, seat: Seat) -> &[Move] {
        &self.tracks[seat.index()].moves
    }

    /// The path from a rider's start to its head.
    pub fn line(&self, seat: Seat) -> &Polyline {
        &self.tracks[seat.index()].line
    }

    /// The way that a rider last went, once it has moved.
    pub fn heading(&self, seat: Seat) -> Option<Direction> {
        self.moves(seat).last()?.last()
    }

    pub fn step(&mut self, move_of: impl Fn(Seat) -> Move) -> Vec<TickEvent> {
        let movers =
            Vec::from_iter(self.position.riding().filter(|_| self.position.outcome().is_none()));
        let events = self.position.step(&move_of);
        for (seat, _) in movers {
            let made = match move_of(seat) {
                Move::Boost(first, _) if !events.contains(&TickEvent::Boosted(seat)) => {
                    Move::Ride(first)
                }
                whole => whole,
            };
            self.tracks[seat.index()].moves.push(made);
        }
        for &event in &events {
            if let TickEvent::Moved { seat, direction, to } = event {
                self.tracks[seat.index()].line.push(direction, to);
            }
        }
        events
    }

    /// Plays to the end. In each tick `choose` is asked for each rider's move, in the order of
    /// seats.
    pub fn play_out(&mut self, mut choose: impl FnMut(&Position, Seat) -> Move) {
        while self.position.outcome().is_none() {
            job::checkpoint();
            let mut moves = [Move::Forfeit; Seat::COUNT];
            for (seat, _) in self.position.riding() {
                moves[seat.index()] = choose(&self.position, seat);
            }
            self.step(|seat| moves[seat.index()]);
        }
    }

    /// This round before its first step.
    pub fn rewound(&self) -> Self {
        Self::from_opening(self.board.clone(), self.opening.clone())
    }

    /// Makes the steps that `later`, a continuation of this round, made up to `tick`.
    pub fn follow(&mut self, later: &Self, tick: usize) {
        for tick in self.position.tick()..tick.min(later.position.tick()) {
            self.step(|seat| later.moves(seat).get(tick).copied().unwrap_or(Move::Forfeit));
        }
    }

    /// As [`Self::to_board`], unless its trails are more than a board's file can hold.
    pub fn to_storable_board(&self) -> Result<Board> {
        let mut trails = self.position.state().squares.find(|square| square.trail().is_some());
        if trails.nth(MAX_ITEM_PLACES).is_some() {
            return Err(invalid!(
                "A board holds at most {MAX_ITEM_PLACES} tiles of trails, and this position has \
                 more"
            ));
        }
        Ok(self.to_board())
    }

    /// The position as a board, with the Exits, items and visibility of the one played on.
    pub fn to_board(&self) -> Board {
        let mut board = self.board.clone();
        let open = self.position.open_area_in(0);
        for span in board.grid.size().area().spans().filter(|_| open.min != Pos::ORIGIN) {
            let wall =
                |pos| if open.contains(pos) { TileFlags::empty() } else { TileFlags::OBSTACLE };
            board.grid.change_marks(span, |pos, marks| marks | wall(pos));
        }
        self.position.state().draw_riders(&mut board.grid);
        self.remove_spent_items(&mut board);
        board
    }

    /// Removes the doors and portals that the new board would get wrong. A board shows an open door
    /// by a trail on its key, so an open door is removed if that trail has vanished or the walls
    /// have covered the key. A portal is removed if its twin is gone.
    fn remove_spent_items(&self, board: &mut Board) {
        let now = self.position.in_play();
        let heads = self.position.heads().map(|(_, head)| head);
        let unexplained = now.keys - BoardInPlay::for_riding(board, &Vec::from_iter(heads)).keys;
        let is_spent =
            |item| matches!(item, LiveItem::Door(colour) if unexplained.contains(colour));
        for (pos, door) in Vec::from_iter(LiveItem::places(&board.grid, is_spent)) {
            board.grid.set(pos, &door.into(), false);
        }
        for &pos in self.opening.in_play().step_rules().portals().iter().flatten() {
            if now.step_rules().twin(pos).is_none() {
                LiveItem::remove_portals(&mut board.grid, pos);
            }
        }
    }
}
