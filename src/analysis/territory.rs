use std::hint::select_unpredictable;

use super::Field;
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

/// In the search, each tile has a bit for every seat that is nearest to it, and this one once no
/// other seat can still arrive as early.
const SETTLED: u8 = 1 << Seat::COUNT;
const BLOCKED: u8 = SETTLED << 1;

impl Territory {
    pub fn new(field: &Field, starts: &[(Seat, Pos)]) -> Self {
        let mut nearest = field.map(|is_open| BLOCKED * u8::from(!is_open));
        let mut wave: Vec<usize> = starts.iter().map(|&(_, pos)| field.index(pos)).collect();
        for (&(seat, _), &index) in starts.iter().zip(&wave) {
            nearest[index] = nearest[index] & !BLOCKED | 1 << seat.index();
        }
        wave.sort_unstable();
        wave.dedup();

        let mut tiles_by_seats = [0; SETTLED as usize];
        let mut touching = [false; SETTLED as usize];
        let (mut next_wave, has_arrows) = (Vec::new(), field.has_arrows());
        while !wave.is_empty() {
            job::checkpoint();
            for &index in &wave {
                nearest[index] |= SETTLED;
            }
            next_wave.resize(4 * wave.len(), 0);
            let mut found = 0;
            for &index in &wave {
                let seats = nearest[index] & !SETTLED;
                tiles_by_seats[usize::from(seats)] += 1;
                let mut met = seats;
                for (way, next) in field.ahead(index).into_iter().enumerate() {
                    if has_arrows && field.is_open_at(next) && !field.admits(next, way) {
                        continue;
                    }
                    // Without branches, since the processor cannot foresee where the walls are.
                    let there = nearest[next];
                    met |= there;
                    nearest[next] = select_unpredictable(there < SETTLED, there | seats, there);
                    next_wave[found] = next;
                    found += usize::from(there == 0);
                }
                touching[usize::from(met % SETTLED)] = true;
            }
            next_wave.truncate(found);
            std::mem::swap(&mut wave, &mut next_wave);
        }

        let owner_of: [Option<Seat>; SETTLED as usize] = std::array::from_fn(|seats| {
            Seat::ALL.into_iter().find(|seat| seats == 1 << seat.index())
        });
        let owners = field.size().area().spans().map(|row| {
            let tiles = &nearest[field.index(Pos::new(0, row.y))..][row.columns()];
            tiles.iter().map(|seats| owner_of[usize::from(seats % SETTLED)])
        });
        Self {
            owners: Plane::from_rows(field.size(), owners),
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
