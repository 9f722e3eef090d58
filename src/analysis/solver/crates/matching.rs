//! The cheapest way to give each Crate a goal of its own, by the Hungarian method. When one Crate
//! moves, only that one is matched anew.

#[derive(Default)]
pub struct Matching {
    /// For each goal, its Crate.
    crates: Vec<Option<usize>>,
    /// The dual variables: a Crate's and a goal's price add up to at most their cost, and to
    /// exactly their cost if they are matched.
    crate_prices: Vec<i32>,
    goal_prices: Vec<i32>,
    /// Scratch space for [`Self::rematch`], which runs too often to allocate.
    paths: Vec<Path>,
}

/// The cheapest known chain of swaps that frees a goal.
#[derive(Clone, Copy)]
struct Path {
    extra: i32,
    /// The goal whose Crate would come here, or `None` for the unmatched Crate.
    before: Option<usize>,
    is_final: bool,
}

impl Matching {
    /// `costs` gives, for a Crate, the cost of each goal.
    pub fn match_all<'a>(&mut self, count: usize, costs: impl Fn(usize) -> &'a [i32]) {
        self.clear();
        self.crates.resize(count, None);
        self.crate_prices.resize(count, 0);
        self.goal_prices.resize(count, 0);
        (0..count).for_each(|number| self.rematch(number, &costs));
    }

    pub fn clear(&mut self) {
        self.crates.clear();
        self.crate_prices.clear();
        self.goal_prices.clear();
    }

    pub fn is_clear(&self) -> bool {
        self.crates.is_empty()
    }

    pub fn copy(&mut self, other: &Self) {
        self.crates.clone_from(&other.crates);
        self.crate_prices.clone_from(&other.crate_prices);
        self.goal_prices.clone_from(&other.goal_prices);
    }

    pub fn cost(&self) -> i32 {
        self.crate_prices.iter().chain(&self.goal_prices).sum()
    }

    pub fn rematch<'a>(&mut self, moved: usize, costs: impl Fn(usize) -> &'a [i32]) {
        let Self { crates, crate_prices, goal_prices, paths } = self;
        crates.iter_mut().filter(|held| **held == Some(moved)).for_each(|held| *held = None);
        paths.clear();
        paths.resize(crates.len(), Path { extra: i32::MAX, before: None, is_final: false });
        crate_prices[moved] = 0;
        let mut displaced = Some(moved);
        let mut last = None;
        let mut extra = 0;
        while let Some(number) = displaced {
            let base = extra - crate_prices[number];
            let mut cheapest = (i32::MAX, 0);
            let goals = paths.iter_mut().zip(costs(number)).zip(&*goal_prices).enumerate();
            for (goal, ((path, cost), price)) in goals.filter(|(_, ((path, _), _))| !path.is_final)
            {
                if base + cost - price < path.extra {
                    *path = Path { extra: base + cost - price, before: last, is_final: false };
                }
                cheapest = cheapest.min((path.extra, goal));
            }
            let (least, goal) = cheapest;
            paths[goal].is_final = true;
            displaced = crates[goal];
            last = Some(goal);
            extra = least;
        }
        crate_prices[moved] = extra;
        for (goal, path) in paths.iter().enumerate().filter(|(_, path)| path.is_final) {
            goal_prices[goal] -= extra - path.extra;
            if let Some(number) = crates[goal] {
                crate_prices[number] += extra - path.extra;
            }
        }
        while let Some(goal) = last {
            last = paths[goal].before;
            crates[goal] = last.map_or(Some(moved), |before| crates[before]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cheapest(costs: &[Vec<i32>], taken: u32) -> i32 {
        let Some((first, rest)) = costs.split_first() else { return 0 };
        let free = (0..first.len()).filter(|goal| taken >> goal & 1 == 0);
        free.map(|goal| first[goal] + cheapest(rest, taken | 1 << goal)).min().unwrap()
    }

    #[test]
    fn it_is_the_cheapest_of_all_also_after_a_crate_has_moved() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut matching = Matching::default();
        for count in (1..7).cycle().take(200) {
            let mut row = || Vec::from_iter((0..count).map(|_| rng.i32(0..12)));
            let mut costs = Vec::from_iter((0..count).map(|_| row()));
            matching.match_all(count, |number| &costs[number]);
            for moved in 0..count {
                assert_eq!(matching.cost(), cheapest(&costs, 0));
                costs[moved] = row();
                matching.rematch(moved, |number| &costs[number]);
            }
        }
    }
}
