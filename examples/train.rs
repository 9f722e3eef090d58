//! Trains the champion's network from nothing. Keep the result only if it wins matches.
//!
//! `cargo run --release --example train -- src/bots/engine/weights.ron`

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let out = std::env::args_os().nth(1).ok_or("name the file to write the weights to")?;
    let weights = gridlight::internals::train(|news| println!("{news}"));
    Ok(std::fs::write(out, weights)?)
}
