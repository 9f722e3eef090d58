//! The documents without a window.

mod closing;
mod disk;
mod fixture;
mod recovery;
mod saving;
