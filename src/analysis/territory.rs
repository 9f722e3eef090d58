use super::StepTable;
use super::first_arrival::{FirstArrival, SETS_OF_SIDES};
use crate::job;
use crate::model::{Plane, Pos, Seat};

/// Who gets to each tile first.
#[derive(Clone, Debug)]
pub struct Territory {
    /// The start that reaches each tile in fewer steps than every other.
    pub owners: Plane<Option<Seat>>,
    /// How many tiles each start owns, in seat order.
    pub shares: Vec<(Seat, usize)>,
    /// Whether there is a way between every two starts.
    pub starts_meet: bool,
}

impl Territory {
    pub fn new(table: &StepTable, starts: &[(Seat, Pos)]) -> Self {
        let (mut flood, mut wave) = (FirstArrival::default(), Vec::new());
        flood.begin(
            table.openings(),
            starts.iter().map(|&(seat, pos)| (seat.index(), table.index(pos))),
        );
        let (mut tiles_by_seats, mut touching) = ([0; SETS_OF_SIDES], [false; SETS_OF_SIDES]);
        let has_arrows = table.has_arrows();
        while flood.settle(&mut wave, 0) {
            job::checkpoint();
            for &index in &wave {
                let seats = flood.sides_at(index);
                tiles_by_seats[usize::from(seats)] += 1;
                let mut met = seats;
                for (way, next) in table.ahead(index).into_iter().enumerate() {
                    if !has_arrows || !table.is_open_at(next) || table.admits(next, way) {
                        met |= flood.claim(seats, next);
                    }
                }
                touching[usize::from(met)] = true;
            }
        }

        let owner_of: [Option<Seat>; SETS_OF_SIDES] = std::array::from_fn(|seats| {
            Seat::ALL.into_iter().find(|seat| seats == 1 << seat.index())
        });
        let owners = table.size().area().spans().map(|row| {
            let first = table.index(Pos::new(0, row.y));
            (first..first + row.columns().len())
                .map(|index| owner_of[usize::from(flood.sides_at(index))])
        });
        Self {
            owners: Plane::from_rows(table.size(), owners),
            shares: starts
                .iter()
                .map(|&(seat, _)| (seat, tiles_by_seats[1 << seat.index()]))
                .collect(),
            starts_meet: all_connected(starts, &touching),
        }
    }

    /// The smallest share over the largest: 1 on a fair board.
    pub fn balance(&self) -> f64 {
        let tiles = || self.shares.iter().map(|&(_, tiles)| tiles);
        match (tiles().min(), tiles().max()) {
            (Some(least), Some(most @ 1..)) => least as f64 / most as f64,
            _ => 1.0,
        }
    }

    /// The shares in percent, such as "61 : 39".
    pub fn ratio(&self) -> String {
        let total = self.shares.iter().map(|&(_, tiles)| tiles).sum::<usize>().max(1);
        let percent =
            |&(_, tiles): &(Seat, usize)| format!("{:.0}", 100.0 * tiles as f64 / total as f64);
        self.shares.iter().map(percent).collect::<Vec<_>>().join(" : ")
    }
}

/// `touching[set]` says that the searches of that set of seats ran into each other.
fn all_connected(starts: &[(Seat, Pos)], touching: &[bool]) -> bool {
    let mut bits = starts.iter().map(|(seat, _)| 1 << seat.index());
    let mut joined = bits.next().unwrap_or(0);
    for _ in starts {
        for set in (0..touching.len()).filter(|&set| touching[set]) {
            if set & joined != 0 {
                joined |= set;
            }
        }
    }
    bits.all(|bit| joined & bit != 0)
}
