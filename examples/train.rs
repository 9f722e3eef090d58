//! One round of training for the champion's network. Keep the result only if it wins matches.
//!
//! `cargo run --release --example train -- src/bots/engine/weights.ron`

use std::error::Error;

use gridlight::internals::{Training, train};

fn main() -> Result<(), Box<dyn Error>> {
    let out = std::env::args_os().nth(1).ok_or("name the file to write the weights to")?;
    let Training { weights, positions, error_before, error_after } = train()?;
    println!(
        "{positions} positions; the squared error on unseen ones went from {error_before:.5} to {error_after:.5}"
    );
    if error_after >= error_before {
        return Err("the new weights are no better, so they are not written".into());
    }
    Ok(std::fs::write(out, weights)?)
}
