//! A small network from measures of territory to the odds of winning. `training` trains it.

use std::array::from_fn;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use wide::f32x16;

use super::measures::{CONTEXT, Inputs, MEASURES};

pub const UNITS: usize = 16;

/// Each unit is worked out from both riders' sides and the two are subtracted, so that swapping
/// the riders exactly negates the result.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Network {
    pub leads: [[f32; UNITS]; MEASURES],
    pub context: [[f32; UNITS]; CONTEXT],
    pub output: [f32; UNITS],
    /// From the leads straight to the result.
    pub direct: [f32; MEASURES],
}

impl Network {
    pub fn trained() -> &'static Self {
        static TRAINED: LazyLock<Network> = LazyLock::new(|| {
            ron::from_str(include_str!("weights.ron")).expect("the built-in weights are valid")
        });
        &TRAINED
    }

    /// Each unit's activation, from our side and from the rival's.
    #[inline(always)]
    pub fn units(&self, inputs: &Inputs) -> [[f32; 2]; UNITS] {
        let (lead, context) =
            (weighted(&self.leads, &inputs.leads), weighted(&self.context, &inputs.context));
        from_fn(|unit| {
            [(context[unit] + lead[unit]).max(0.0), (context[unit] - lead[unit]).max(0.0)]
        })
    }

    #[inline(always)]
    pub fn log_odds(&self, inputs: &Inputs) -> f32 {
        // Summed as one vector, in which each unit's lane also carries a direct term.
        const { assert!(MEASURES <= UNITS) };
        let units = self.units(inputs);
        let terms = from_fn(|index| {
            let direct = self.direct.get(index).map_or(0.0, |weight| weight * inputs.leads[index]);
            (units[index][0] - units[index][1]) * self.output[index] + direct
        });
        f32x16::from_array(terms).reduce_add()
    }
}

#[inline(always)]
fn weighted(weights: &[[f32; UNITS]], inputs: &[f32]) -> [f32; UNITS] {
    let add = |sums, (&row, &input)| sums + f32x16::from_array(row) * f32x16::splat(input);
    weights.iter().zip(inputs).fold(f32x16::ZERO, add).to_array()
}

pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
