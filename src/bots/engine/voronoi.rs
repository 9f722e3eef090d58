use super::bitboard::{Bitboard, Cell};

/// Two riders, and perhaps bystanders, which stand still but claim territory as rivals.
#[derive(Clone, Copy)]
pub struct Duel<B> {
    pub free: B,
    pub heads: [Cell; 2],
    pub bystanders: B,
}

/// The tiles that each side reaches first.
pub struct Voronoi<B> {
    pub sides: [B; 2],
    /// What each side has reached by the time that the two first touch.
    pub before_contact: [B; 2],
    /// How many steps that takes. `None` where the riders are apart for good.
    pub gap: Option<i32>,
}

struct Flood<B> {
    waves: [B; 2],
    reached: [B; 2],
    unclaimed: B,
}

impl<B: Bitboard> Flood<B> {
    #[inline(always)]
    fn is_running(&self) -> bool {
        !(self.waves[0] | self.waves[1]).is_empty()
    }

    #[inline(always)]
    fn beside_waves(&self) -> [B; 2] {
        [self.waves[0].spread(), self.waves[1].spread()]
    }

    #[inline(always)]
    fn advance_into(&mut self, next: [B; 2]) {
        self.waves = [next[0] & self.unclaimed, next[1] & self.unclaimed];
        self.reached = [self.reached[0] | self.waves[0], self.reached[1] | self.waves[1]];
        self.unclaimed = self.unclaimed - (self.waves[0] | self.waves[1]);
    }
}

impl<B: Bitboard> Voronoi<B> {
    #[inline(always)]
    pub fn of(duel: &Duel<B>) -> Self {
        let waves = [B::EMPTY.with(duel.heads[0]), duel.bystanders.with(duel.heads[1])];
        let mut flood = Flood { waves, reached: [B::EMPTY; 2], unclaimed: duel.free };
        let mut steps = 0;
        let gap = loop {
            let next = flood.beside_waves();
            let contact = next[0] & duel.free & (next[1] | flood.reached[1]);
            if !flood.is_running() || !contact.is_empty() {
                break flood.is_running().then_some(steps);
            }
            flood.advance_into(next);
            steps += 1;
        };
        let before_contact = flood.reached;
        while flood.is_running() {
            flood.advance_into(flood.beside_waves());
        }
        let [ours, theirs] = flood.reached;
        Self { sides: [ours - theirs, theirs - ours], before_contact, gap }
    }
}
