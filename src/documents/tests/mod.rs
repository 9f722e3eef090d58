//! The documents without a window.

mod closing;
mod disk;
mod fixture;
mod packs;
mod recovery;
mod saving;
