//! A small network from measures of territory to the odds of winning. `fitting` trains it.

use std::sync::LazyLock;

use super::measures::{CONTEXT, Inputs, MEASURES};

/// How many units each layer has.
pub const FIRST: usize = 64;
pub const SECOND: usize = 16;

/// The network is evaluated from each rider's side and the two outputs are subtracted, so that
/// swapping the riders exactly negates the result.
#[derive(Clone)]
pub struct Network {
    pub leads: [[f32; FIRST]; MEASURES],
    pub context: [[f32; FIRST]; CONTEXT],
    pub second: [[f32; SECOND]; FIRST],
    pub bias: [f32; SECOND],
    pub output: [f32; SECOND],
    /// Weights from the leads straight to the result, bypassing the hidden layers.
    pub direct: [f32; MEASURES],
}

/// The activations from one rider's side.
pub struct Units {
    pub first: [f32; FIRST],
    pub second: [f32; SECOND],
}

impl Network {
    pub const ZERO: Self = Self {
        leads: [[0.0; _]; _],
        context: [[0.0; _]; _],
        second: [[0.0; _]; _],
        bias: [0.0; _],
        output: [0.0; _],
        direct: [0.0; _],
    };

    pub fn trained() -> &'static Self {
        static TRAINED: LazyLock<Network> = LazyLock::new(|| {
            let stored: Vec<f32> =
                ron::from_str(include_str!("weights.ron")).expect("the built-in weights are valid");
            let mut network = Network::ZERO;
            assert_eq!(network.weights().count(), stored.len());
            network.weights().zip(stored).for_each(|(weight, value)| *weight = value);
            network
        });
        &TRAINED
    }

    /// Every weight, in the order of `weights.ron`.
    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        let first = self.leads.iter_mut().chain(&mut self.context).flatten();
        let second = self.second.iter_mut().flatten().chain(&mut self.bias);
        first.chain(second).chain(&mut self.output).chain(&mut self.direct)
    }

    /// The activations from our side, and from the rival's.
    #[inline(always)]
    pub fn units(&self, inputs: &Inputs) -> [Units; 2] {
        let context = weighted([0.0; FIRST], &self.context, &inputs.context);
        let lead = weighted([0.0; FIRST], &self.leads, &inputs.leads);
        [self.side(context, &lead, 1.0), self.side(context, &lead, -1.0)]
    }

    #[inline(always)]
    fn side(&self, context: [f32; FIRST], lead: &[f32; FIRST], sign: f32) -> Units {
        let first = rectified(weighted(context, &[*lead], &[sign]));
        Units { first, second: rectified(weighted(self.bias, &self.second, &first)) }
    }

    #[inline(always)]
    pub fn log_odds(&self, inputs: &Inputs) -> f32 {
        self.result(inputs, &self.units(inputs))
    }

    #[inline(always)]
    pub fn result(&self, inputs: &Inputs, [ours, theirs]: &[Units; 2]) -> f32 {
        dot(&self.output, &ours.second) - dot(&self.output, &theirs.second)
            + dot(&self.direct, &inputs.leads)
    }
}

/// `sums` plus each of `rows` multiplied by its entry in `inputs`.
#[inline(always)]
pub fn weighted<const N: usize>(mut sums: [f32; N], rows: &[[f32; N]], inputs: &[f32]) -> [f32; N] {
    for (row, input) in rows.iter().zip(inputs) {
        for index in 0..N {
            sums[index] += row[index] * input;
        }
    }
    sums
}

#[inline(always)]
fn rectified<const N: usize>(mut sums: [f32; N]) -> [f32; N] {
    for sum in &mut sums {
        *sum = sum.max(0.0);
    }
    sums
}

#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
