use super::bitboard::{BitIndex, Bitboard};
use crate::model::Direction;

/// Two riders, and perhaps bystanders, which stand still but claim territory as rivals.
#[derive(Clone, Copy)]
pub struct Duel<B> {
    pub free: B,
    pub heads: [BitIndex; 2],
    pub bystanders: B,
}

/// The tiles that each side reaches first.
pub struct Voronoi<B> {
    pub sides: [B; 2],
    /// What each side has reached by the time that the two first touch.
    pub before_contact: [B; 2],
    /// After how many steps the two sides first touch. `None` where the riders are apart for good.
    pub gap: Option<i32>,
    /// After how many steps they last touch somewhere new.
    pub last_contact: i32,
}

impl<B: Bitboard> Duel<B> {
    /// Moves both riders onto free tiles. Returns false, and changes nothing, if they collide.
    #[inline(always)]
    pub fn advance(&mut self, ways: [Direction; 2]) -> bool {
        let heads = [B::step(self.heads[0], ways[0]), B::step(self.heads[1], ways[1])];
        if heads[0] != heads[1] {
            for head in heads {
                self.free.toggle(head);
            }
            self.heads = heads;
        }
        heads[0] != heads[1]
    }

    /// The territory that `rider` would have if the others were `steps` ahead.
    #[inline(always)]
    pub fn reached_first_when_late(&self, rider: usize, steps: usize) -> B {
        let mut flood = self.flood();
        for _ in 0..steps {
            let mut waves = flood.waves();
            waves[rider] = B::EMPTY;
            flood.take(waves);
        }
        while let waves = flood.waves()
            && !waves[rider].is_empty()
        {
            flood.take(waves);
        }
        (flood.reached[rider] - flood.reached[1 - rider]) & self.free
    }

    #[inline(always)]
    fn flood(&self) -> BitFlood<B, 2> {
        BitFlood {
            reached: [B::only(self.heads[0]), self.bystanders | B::only(self.heads[1])],
            unclaimed: self.free,
        }
    }
}

/// A flood from several sides at once, a whole wave at a time.
pub struct BitFlood<B, const SIDES: usize> {
    /// Each side's tiles, heads included. A tile that several sides reach at once is in each set.
    pub reached: [B; SIDES],
    pub unclaimed: B,
}

impl<B: Bitboard, const SIDES: usize> BitFlood<B, SIDES> {
    /// The free tiles that each side would reach next.
    #[inline(always)]
    pub fn waves(&self) -> [B; SIDES] {
        let mut waves = self.reached;
        for wave in &mut waves {
            *wave = wave.spread() & self.unclaimed;
        }
        waves
    }

    /// Gives each side its wave, and returns whether any wave had a tile.
    #[inline(always)]
    pub fn take(&mut self, waves: [B; SIDES]) -> bool {
        let mut taken = B::EMPTY;
        for (side, &wave) in self.reached.iter_mut().zip(&waves) {
            *side = *side | wave;
            taken = taken | wave;
        }
        self.unclaimed = self.unclaimed - taken;
        !taken.is_empty()
    }
}

impl<B: Bitboard> Voronoi<B> {
    #[inline(always)]
    pub fn of(duel: &Duel<B>) -> Self {
        let (mut flood, mut steps) = (duel.flood(), 0);
        let gap = loop {
            let ([ours, theirs], waves) = (flood.reached, flood.waves());
            if !(ours.spread() & duel.free & (waves[1] | theirs)).is_empty() {
                break Some(steps);
            }
            if !flood.take(waves) {
                break None;
            }
            steps += 1;
        };
        let before_contact = [flood.reached[0] & duel.free, flood.reached[1] & duel.free];
        let mut last_contact = steps;
        while let waves = flood.waves()
            && flood.take(waves)
        {
            steps += 1;
            if !((waves[0].spread() | waves[0]) & waves[1]).is_empty() {
                last_contact = steps;
            }
        }
        let [ours, theirs] = flood.reached;
        Self {
            sides: [(ours - theirs) & duel.free, (theirs - ours) & duel.free],
            before_contact,
            gap,
            last_contact,
        }
    }
}
