//! The window. Views read state and make requests, and the app routes those to their owners.

mod app;
mod canvas;
mod command;
mod controls;
mod dialogs;
mod editor;
mod explore;
mod focus;
mod fonts;
mod input_queue;
mod key_sets;
mod launch;
mod library;
mod menu_bar;
mod notices;
mod pads;
mod preferences;
mod request;
mod run;
#[cfg(test)]
mod tests;
mod theme;
mod tron;
mod unfinished;
mod widgets;
mod window;

pub use launch::{Launch, PlayRequest};
pub use run::{app_in, run};
