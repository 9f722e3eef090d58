//! Where a step leads. Walking, riding, the solver, territory and the bots all ask
//! [`StepRules::step`].

use super::{
    Acting, Colour, Direction, Gains, Grid, Keys, LiveItem, Passage, Pos, TileFlags, Travel,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    Edge,
    Obstacle,
    Door(Colour),
    /// An arrow that points another way.
    Arrow,
    /// A portal just beyond another.
    Portal,
    Gate,
    /// A Crate that cannot be pushed on.
    Crate,
    /// Floor that has fallen in.
    Hole,
    /// Ice on which the slide would never end.
    EndlessIce,
}

/// Why a step cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocked {
    pub by: Barrier,
    /// The tile that could not be entered. At an edge it lies off the board.
    pub place: Pos,
}

/// How a step treats the tiles that have arrows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrows {
    OneWay,
    Floor,
    Walls,
}

/// How the gates stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gates {
    AsDrawn,
    Swapped,
    AllOpen,
}

/// Says where steps lead on a board. It can also assume other keys, or know only what is visible.
#[derive(Clone, Copy)]
pub struct StepRules<'a> {
    pub(super) grid: &'a Grid,
    pub(super) wrap: bool,
    pub(super) acting: Acting,
    pub(super) portals: &'a [[Pos; 2]],
    pub(super) keys: Keys,
    pub(super) gates: Gates,
    pub(super) arrows: Arrows,
    pub(super) takes_hidden_for_floor: bool,
}

impl<'a> StepRules<'a> {
    pub fn with_keys(self, keys: Keys) -> Self {
        Self { keys, ..self }
    }

    pub fn with_gates(self, gates: Gates) -> Self {
        Self { gates, ..self }
    }

    pub fn with_arrows(self, arrows: Arrows) -> Self {
        Self { arrows, ..self }
    }

    /// The rules as far as the screen shows them: a hidden tile counts as bare floor.
    pub fn as_shown(self) -> Self {
        Self { takes_hidden_for_floor: true, ..self }
    }

    pub fn grid(self) -> &'a Grid {
        self.grid
    }

    pub fn keys(self) -> Keys {
        self.keys
    }

    pub fn wraps(self) -> bool {
        self.wrap
    }

    /// The pairs of portals that work.
    pub fn portals(self) -> &'a [[Pos; 2]] {
        self.portals
    }

    /// Whether any item that passes `test` may act here. It does not read the tiles.
    pub fn has(self, test: impl Fn(LiveItem) -> bool) -> bool {
        LiveItem::all_in(self.grid).any(|item| item.acts_under(self.acting) && test(item))
    }

    /// Whether only Obstacles and edges decide where a step leads.
    pub fn is_plain(self) -> bool {
        !self.wrap && !self.has(LiveItem::affects_steps)
    }

    /// The tile on which a step ends.
    pub fn step(self, from: Pos, direction: Direction) -> Result<Pos, Blocked> {
        let barrier = |place: Pos| self.barriers(place)[direction as usize];
        let mut place = self.wrapped(from.step(direction));
        let mut stopped_by = barrier(place);
        if stopped_by == Some(Barrier::Portal)
            && let Some(twin) = self.twin(place)
        {
            // The step only leaves the twin's tile, so an arrow there may point any way.
            let stops = |by: &Barrier| match by {
                Barrier::Arrow => self.arrows == Arrows::Walls,
                other => *other != Barrier::Portal,
            };
            if let Some(by) = barrier(twin).filter(stops) {
                return Err(Blocked { by, place: twin });
            }
            place = self.wrapped(twin.step(direction));
            stopped_by = barrier(place);
        }
        stopped_by.map_or(Ok(place), |by| Err(Blocked { by, place }))
    }

    /// What keeps a step in each direction from ending on `pos`.
    pub fn barriers(self, pos: Pos) -> [Option<Barrier>; 4] {
        let Some(marks) = self.marks(pos) else { return [Some(Barrier::Edge); 4] };
        if marks.contains(TileFlags::OBSTACLE) {
            return [Some(Barrier::Obstacle); 4];
        }
        let shut_when = |is_open| if is_open { Gates::Swapped } else { Gates::AsDrawn };
        let mut barriers = [None; 4];
        for item in self.items(pos) {
            match item.row().passage {
                Passage::Locked(colour) if !self.keys.contains(colour) => {
                    return [Some(Barrier::Door(colour)); 4];
                }
                Passage::Gate { is_open } if self.gates == shut_when(is_open) => {
                    return [Some(Barrier::Gate); 4];
                }
                Passage::OneWay(way) if self.arrows != Arrows::Floor => {
                    let is_barred =
                        |&other: &Direction| other != way || self.arrows == Arrows::Walls;
                    for other in Direction::ALL.into_iter().filter(is_barred) {
                        barriers[other as usize] = Some(Barrier::Arrow);
                    }
                }
                Passage::Jump if self.twin(pos).is_some() => {
                    barriers = barriers.map(|barrier| barrier.or(Some(Barrier::Portal)));
                }
                _ => {}
            }
        }
        barriers
    }

    /// Whether a step can end on `pos`, from some side.
    pub fn can_stand_on(self, pos: Pos) -> bool {
        self.barriers(pos).contains(&None)
    }

    pub fn blocks_sight(self, pos: Pos) -> bool {
        matches!(
            self.barriers(pos)[0],
            Some(Barrier::Edge | Barrier::Obstacle | Barrier::Door(_) | Barrier::Gate)
        )
    }

    /// `pos`, brought onto the board if the edges wrap.
    pub fn wrapped(self, pos: Pos) -> Pos {
        let size = self.grid.size();
        if self.wrap && !size.contains(pos) {
            Pos::new(pos.x.rem_euclid(size.width()), pos.y.rem_euclid(size.height()))
        } else {
            pos
        }
    }

    pub fn twin(self, pos: Pos) -> Option<Pos> {
        let &[a, b] = self.portals.iter().find(|pair| pair.contains(&pos))?;
        Some(if a == pos { b } else { a })
    }

    /// The items that act on a tile. Under an Obstacle none does.
    pub fn items(self, pos: Pos) -> impl Iterator<Item = LiveItem> + Clone + use<'a> {
        let names = if self.lets_items_act(pos) { self.grid.names_at(pos) } else { &[] };
        LiveItem::among(names).filter(move |item| item.acts_under(self.acting))
    }

    /// The doors that a rider would open by entering `pos`.
    pub fn keys_at(self, pos: Pos) -> Keys {
        Gains::of(self.items(pos), Travel::OnBike).keys
    }

    /// The tiles that have keys, in reading order.
    pub fn key_places(self) -> impl Iterator<Item = (Pos, Keys)> {
        let keys = |item| Gains::of([item], Travel::OnBike).keys;
        self.places(move |item| keys(item) != Keys::NONE).map(move |(pos, item)| (pos, keys(item)))
    }

    /// The places of the acting items that pass `test`, in reading order.
    pub fn places(
        self,
        test: impl Fn(LiveItem) -> bool + Copy,
    ) -> impl Iterator<Item = (Pos, LiveItem)> {
        let places =
            LiveItem::places(self.grid, move |item| test(item) && item.acts_under(self.acting));
        places.filter(move |&(pos, _)| self.lets_items_act(pos))
    }

    /// The tile after each of `steps`, assuming that every door is open and that nothing moves.
    pub fn follow(self, from: Pos, steps: &[Direction]) -> impl Iterator<Item = Pos> {
        steps.iter().scan(from, move |at, &direction| {
            *at = self.with_keys(Keys::ALL).step(*at, direction).ok()?;
            Some(*at)
        })
    }

    fn lets_items_act(self, pos: Pos) -> bool {
        let lies_open =
            |marks: TileFlags| marks & (TileFlags::NAMED | TileFlags::OBSTACLE) == TileFlags::NAMED;
        self.acting != Acting::None && self.marks(pos).is_some_and(lies_open)
    }

    fn marks(self, pos: Pos) -> Option<TileFlags> {
        let marks = self.grid.marks().get(pos)?;
        let is_unknown = self.takes_hidden_for_floor && marks.contains(TileFlags::HIDDEN);
        Some(if is_unknown { TileFlags::HIDDEN } else { marks })
    }
}
