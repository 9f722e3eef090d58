//! What every subcommand does at its edges. Unlike `println!`, nothing here panics on a closed pipe.

use std::io::Write;
use std::path::Path;

use crate::error::Result;
use crate::formats::{Content, Hints, printable};
use crate::storage;

pub fn print(text: &str) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    Ok(stdout.flush()?)
}

pub fn complain(message: &str) {
    // With standard error gone too, there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "gridlight: {}", printable(message));
}

pub fn warn(path: &Path, warnings: &[String]) {
    for warning in warnings {
        complain(&format!("{}: warning: {warning}", path.display()));
    }
}

pub fn read(path: &Path, hints: &Hints) -> Result<Content> {
    let (import, _) = storage::open(path, hints)?;
    warn(path, &import.warnings);
    Ok(import.content)
}
