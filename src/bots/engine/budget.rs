use std::time::{Duration, Instant};

/// The clock is not read at every node, to save time. On a large board this many take 0.3 ms.
const NODES_PER_CLOCK_CHECK: u64 = 4;

/// How much thinking a move may take, counted in the positions that it tries.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    deadline: Option<Instant>,
    most_nodes: u64,
    spent: u64,
    evaluations: u64,
}

impl Budget {
    /// A budget that runs out `time` from now.
    pub fn time(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..Self::nodes(u64::MAX) }
    }

    /// A budget of positions alone. It reads no clock, so a search with it repeats exactly.
    pub fn nodes(most_nodes: u64) -> Self {
        Self { deadline: None, most_nodes, spent: 0, evaluations: 0 }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|end| end.saturating_duration_since(Instant::now()))
    }

    pub fn evaluations(&self) -> u64 {
        self.evaluations
    }

    /// Runs `work` with only `share` (0 to 1) of the time and the positions that are left.
    pub fn with_share<T>(&mut self, share: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let (now, whole) = (Instant::now(), *self);
        self.deadline =
            whole.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(share));
        self.most_nodes =
            whole.spent + (whole.most_nodes.saturating_sub(whole.spent) as f64 * share) as u64;
        let result = work(self);
        self.deadline = whole.deadline;
        self.most_nodes = whole.most_nodes;
        result
    }

    /// Runs `work` on a separate budget of `nodes` positions. Those are cheaper than evaluations,
    /// so only a fraction of them is charged to this budget.
    pub(super) fn aside<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        const TO_AN_EVALUATION: u64 = 4;
        let mut part = Self { deadline: self.deadline, ..Self::nodes(nodes) };
        let result = work(&mut part);
        (0..part.spent / TO_AN_EVALUATION).for_each(|_| self.spend());
        result
    }

    pub fn allow_at_most(&mut self, nodes: u64) {
        self.most_nodes = self.most_nodes.min(nodes);
    }

    pub(super) fn spend_on_evaluation(&mut self) {
        self.evaluations += 1;
        self.spend();
    }

    pub(super) fn spend(&mut self) {
        self.spent += 1;
        if self.spent.is_multiple_of(NODES_PER_CLOCK_CHECK)
            && self.deadline.is_some_and(|end| Instant::now() >= end)
        {
            self.most_nodes = 0;
        }
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.spent >= self.most_nodes
    }
}
