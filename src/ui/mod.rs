//! The window. Views read state and make requests, and the router takes those to their owners.

mod analysis;
mod app;
mod canvas;
mod cards;
mod command;
mod controls;
mod desktop;
mod dialogs;
mod dispatch;
mod drop_down;
mod editor;
mod endless;
mod explore;
mod focus;
mod fonts;
mod friends;
mod input_queue;
mod kept_menus;
mod key_sets;
mod launch;
mod library;
mod menu_bar;
mod menu_keys;
mod notices;
mod owners;
mod pack;
mod pads;
mod preferences;
mod puzzle;
mod request;
mod router;
mod row_menu;
mod run;
mod spoken_names;
#[cfg(test)]
mod tests;
mod theme;
mod tron;
mod tutorial_bar;
mod type_scale;
mod views;
mod widgets;
mod window;
mod wordmark;

pub use launch::Launch;
pub use run::{app_in, run};
