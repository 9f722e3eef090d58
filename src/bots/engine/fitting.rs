//! Fits a network to labelled positions.

use std::array::from_fn;
use std::slice::from_mut;

use super::measures::Inputs;
use super::network::{Network, chance, dot, weighted};
use crate::dice::Dice;

/// How often a fit goes through its positions.
const PASSES: usize = 24;
const BATCH: usize = 512;
const LEARNING_RATE: f32 = 0.005;
/// How strongly the weights are drawn towards 0, so that they do not learn single games.
const DECAY: f32 = 0.04;

pub struct Sample {
    pub inputs: Inputs,
    /// The first rider's chance of winning.
    pub label: f32,
}

/// Many measures are strongly correlated, and the signal lies in their small differences. So the
/// network learns from whitened inputs, and the whitening is then folded into its first layer.
pub fn fit(samples: &[Sample]) -> Network {
    let some = || samples.iter().step_by(7).map(|sample| &sample.inputs);
    let leads = whitening(some().map(|it| it.leads));
    let context = whitening(some().map(|it| it.context));
    let whitened = |Sample { inputs, label }: &Sample| Sample {
        inputs: Inputs {
            leads: weighted([0.0; _], &leads, &inputs.leads),
            context: weighted([0.0; _], &context, &inputs.context),
            ..*inputs
        },
        label: *label,
    };
    let fitted = descend(&Vec::from_iter(samples.iter().map(whitened)));
    Network {
        leads: leads.map(|row| weighted([0.0; _], &fitted.leads, &row)),
        context: context.map(|row| weighted([0.0; _], &fitted.context, &row)),
        direct: leads.map(|row| dot(&fitted.direct, &row)),
        ..fitted
    }
}

/// The mean squared error of the winning chances that `network` predicts.
pub fn error(network: &Network, samples: &[Sample]) -> f64 {
    let error = |sample: &Sample| {
        f64::from(chance(network.log_odds(&sample.inputs)) - sample.label).powi(2)
    };
    samples.iter().map(error).sum::<f64>() / samples.len() as f64
}

/// The matrix that makes the columns of `rows` uncorrelated, each with a mean square of 1.
/// Gram-Schmidt is run on `rows` with an identity matrix appended, which becomes the result.
fn whitening<const N: usize>(rows: impl Iterator<Item = [f32; N]>) -> [[f32; N]; N] {
    let unit = (0..N).map(|row| from_fn(|column| f32::from(row == column)));
    let mut rows = Vec::from_iter(rows.chain(unit));
    let count = rows.len() - N;
    let mean_product = |rows: &[[f32; N]], a: usize, b: usize| {
        (rows[..count].iter().map(|row| f64::from(row[a] * row[b])).sum::<f64>() / count as f64)
            as f32
    };
    for column in 0..N {
        for earlier in 0..column {
            let shared = mean_product(&rows, column, earlier);
            for row in &mut rows {
                row[column] -= shared * row[earlier];
            }
        }
        let size = (mean_product(&rows, column, column) + 1e-7).sqrt();
        for row in &mut rows {
            row[column] /= size;
        }
    }
    from_fn(|row| rows[count + row])
}

/// Trains from random weights by the Adam method, with a learning rate that falls to 0.
fn descend(samples: &[Sample]) -> Network {
    let (mut dice, [mut network, mut mean, mut square]) = (Dice::new(0), [Network::ZERO; 3]);
    network.weights().for_each(|weight| *weight = dice.between(-200..=200) as f32 / 1000.0);
    network.output = [0.0; _];
    network.direct = [0.0; _];
    let batches = PASSES * samples.len() / BATCH;
    for batch in 1..=batches {
        let mut slope = Network::ZERO;
        for _ in 0..BATCH {
            add_slope(&network, &samples[dice.below(samples.len())], &mut slope);
        }
        let rate = LEARNING_RATE
            * (1.0 - batch as f32 / batches as f32)
            * (1.0 - 0.999_f32.powi(batch as i32)).sqrt();
        for ((weight, slope), (mean, square)) in
            network.weights().zip(slope.weights()).zip(mean.weights().zip(square.weights()))
        {
            *mean += 0.1 * (*slope - *mean);
            *square += 0.001 * (slope.powi(2) - *square);
            *weight -= rate * (*mean / (square.sqrt() + 1e-6) + DECAY * *weight);
        }
    }
    network
}

/// Adds the gradient of the cross-entropy on one sample to `slope`.
fn add_slope(network: &Network, Sample { inputs, label }: &Sample, slope: &mut Network) {
    let sides = network.units(inputs);
    let error = chance(network.result(inputs, &sides)) - label;
    add_rows(from_mut(&mut slope.direct), inputs.leads, &[error]);
    for (units, sign) in sides.iter().zip([1.0, -1.0]) {
        let second = from_fn(|unit| {
            f32::from(units.second[unit] > 0.0) * sign * error * network.output[unit]
        });
        let first = from_fn(|unit| {
            f32::from(units.first[unit] > 0.0) * dot(&network.second[unit], &second)
        });
        add_rows(from_mut(&mut slope.output), units.second, &[sign * error]);
        add_rows(from_mut(&mut slope.bias), second, &[1.0]);
        add_rows(&mut slope.second, second, &units.first);
        add_rows(&mut slope.context, first, &inputs.context);
        add_rows(&mut slope.leads, first, &inputs.leads.map(|lead| sign * lead));
    }
}

/// Adds `values`, multiplied by `factors[i]`, to each row `i`.
fn add_rows<const N: usize>(rows: &mut [[f32; N]], values: [f32; N], factors: &[f32]) {
    for (row, &factor) in rows.iter_mut().zip(factors) {
        *row = weighted(*row, &[values], &[factor]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fit_finds_what_lies_in_the_small_difference_of_two_measures() {
        let mut dice = Dice::new(1);
        let mut random = || dice.between(-100..=100) as f32 / 100.0;
        let mut sample = || {
            let (mut leads, telling) = (from_fn(|_| random()), random());
            leads[1] = leads[0] + 0.01 * telling;
            let inputs = Inputs { leads, context: from_fn(|_| random()), front: 0.0 };
            Sample { inputs, label: chance(2.0 * telling) }
        };
        let samples = Vec::from_iter((0..5000).map(|_| sample()));
        let (unseen, seen) = samples.split_at(500);
        assert!(error(&fit(seen), unseen) < error(&Network::ZERO, unseen) / 10.0);
    }
}
