//! A level in the making. Its ground can be kept symmetric, so that it looks designed by hand.

use super::PuzzleKind;
use super::outfit::Outfit;
use super::scramble::{Scramble, scramble};
use crate::analysis::SmallBoard;
use crate::dice::Dice;
use crate::model::{
    Acting, Area, Board, Goal, Grid, Item, LiveItem, Mirror, Plane, Pos, Size, TileSet,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ground {
    Wall,
    Floor,
    Ice,
}

#[derive(Clone)]
pub struct Sketch {
    kind: PuzzleKind,
    mirror: Mirror,
    ground: Plane<Ground>,
    /// The Player comes first. A piece whose place is `None` is left off the board.
    pub pieces: Vec<(Item, Option<Pos>)>,
}

impl Sketch {
    pub fn random(outfit: &Outfit, dice: &mut Dice) -> Self {
        let &Outfit { kind, side, wall_share, is_symmetric, ref items, .. } = outfit;
        let size = Size::clamped(side + 2 + dice.between(0..=1), side + 2 - dice.between(0..=1));
        let mirrors = [Mirror::LeftRight, Mirror::TopBottom, Mirror::HalfTurn];
        let mirror = if is_symmetric { mirrors[dice.below(mirrors.len())] } else { Mirror::Off };
        let ends =
            [Item::PLAYER].into_iter().chain((kind != PuzzleKind::Crates).then_some(Item::Exit));
        let items = items.iter().flat_map(|&(item, count)| vec![Item::from(item); count]);
        let pieces = ends.chain(items).map(|item| (item, None)).collect();
        let mut sketch = Self { kind, mirror, ground: Plane::filled(size, Ground::Wall), pieces };
        for pos in sketch.inside().positions() {
            let ground = if dice.chance(wall_share) { Ground::Wall } else { sketch.usual_ground() };
            sketch.lay(pos, ground);
        }
        (0..sketch.pieces.len()).for_each(|piece| sketch.put(piece, sketch.any_tile(dice)));
        sketch
    }

    fn inside(&self) -> Area {
        let size = self.ground.size();
        Area::between(Pos::new(1, 1), Pos::new(size.width() - 2, size.height() - 2))
    }

    fn usual_ground(&self) -> Ground {
        if self.kind == PuzzleKind::Ice { Ground::Ice } else { Ground::Floor }
    }

    fn any_tile(&self, dice: &mut Dice) -> Pos {
        Pos::new(dice.between(1..=self.inside().width()), dice.between(1..=self.inside().height()))
    }

    fn pieces_on(&self, pos: Pos) -> impl Iterator<Item = &Item> {
        self.pieces.iter().filter(move |(_, place)| *place == Some(pos)).map(|(item, _)| item)
    }

    /// Sets the ground on `pos` and its mirror image, unless a wall would then cover a piece.
    fn lay(&mut self, pos: Pos, ground: Ground) {
        let images = Vec::from_iter(self.mirror.images(pos, self.ground.size()));
        if ground != Ground::Wall || images.iter().all(|&pos| self.pieces_on(pos).next().is_none())
        {
            for pos in images {
                self.ground.set(pos, ground);
            }
        }
    }

    /// Moves a piece to `pos`, unless the tile is taken. A wall there is removed.
    fn put(&mut self, piece: usize, pos: Pos) {
        let item = &self.pieces[piece].0;
        let pair = [LiveItem::Crate, LiveItem::Target].map(Item::from);
        let can_share = |other| other != item && pair.contains(item) && pair.contains(other);
        if self.inside().contains(pos) && self.pieces_on(pos).all(can_share) {
            self.pieces[piece].1 = Some(pos);
            if self.ground.get(pos) == Some(Ground::Wall) {
                self.lay(pos, self.usual_ground());
            }
        }
    }

    /// A copy with one or a few small random changes.
    pub fn varied(&self, dice: &mut Dice) -> Self {
        let mut varied = self.clone();
        loop {
            let pos = self.any_tile(dice);
            let piece = dice.below(self.pieces.len());
            match (dice.below(10), self.pieces[piece].1) {
                (0, _) if self.kind == PuzzleKind::Ice => varied.lay(pos, Ground::Floor),
                (0..4, _) if self.ground.get(pos) == Some(self.usual_ground()) => {
                    varied.lay(pos, Ground::Wall)
                }
                (0..4, _) => varied.lay(pos, self.usual_ground()),
                (4..7, Some(from)) => varied.put(piece, from.neighbours()[dice.below(4)]),
                _ => varied.put(piece, pos),
            }
            if (varied.ground != self.ground || varied.pieces != self.pieces) && dice.chance(60) {
                return varied;
            }
        }
    }

    /// This sketch with the Player and the Crates as many pushes from a win as they can be, and
    /// that number of pushes.
    pub fn scrambled(mut self) -> Option<(Self, usize)> {
        let board = SmallBoard::new(self.ground.size())?;
        let floor = board.tiles(self.ground.find(|ground| ground != Ground::Wall));
        let target = Item::from(LiveItem::Target);
        let targets = board.tiles(
            self.pieces.iter().filter(|(item, _)| *item == target).filter_map(|&(_, pos)| pos),
        );
        let Scramble { crates, starts, pushes } = scramble(board, floor, targets)?;
        let mut places = board.places(starts & !targets).take(1).chain(board.places(crates));
        self.pieces
            .iter_mut()
            .filter(|(item, _)| *item != target)
            .for_each(|(_, pos)| *pos = places.next());
        (starts & !targets != 0).then_some((self, pushes))
    }

    /// Walls up each dead end, unless the tile or its mirror image is `needed`.
    pub fn fill_nooks(&mut self, needed: impl Fn(Pos) -> bool) {
        let mut before = None;
        while before.replace(self.ground.clone()).as_ref() != Some(&self.ground) {
            for pos in self.inside().positions() {
                let ways = pos
                    .neighbours()
                    .into_iter()
                    .filter(|&near| self.ground.get(near) != Some(Ground::Wall));
                if ways.count() <= 1 && !self.mirror.images(pos, self.ground.size()).any(&needed) {
                    self.lay(pos, Ground::Wall);
                }
            }
        }
    }

    /// The sketch as a board. Floor that the Player cannot reach becomes wall.
    pub fn to_board(&self) -> Board {
        let mut open = TileSet::of(&self.ground, self.inside(), |ground| ground != Ground::Wall);
        let open = open.take_connected(self.pieces[0].1);
        let mut grid = Grid::empty(self.ground.size());
        for pos in grid.size().area().positions() {
            // The start and the Exit get no Ice, so that a slide stops at the Exit.
            let is_firm = self.pieces_on(pos).any(|item| Item::MARKED.contains(item));
            if !open.contains(pos) {
                grid.set(pos, &Item::Obstacle, true);
            } else if self.ground.get(pos) == Some(Ground::Ice) && !is_firm {
                grid.set(pos, &LiveItem::Ice.into(), true);
            }
            self.pieces_on(pos)
                .filter(|_| open.contains(pos))
                .for_each(|item| grid.set(pos, item, true));
        }
        let mut board = Board::new(grid);
        board.details.acting = Acting::Moving;
        board.details.trail = self.kind == PuzzleKind::Trail;
        board.details.goal = Some(Goal::Explore);
        board
    }
}
