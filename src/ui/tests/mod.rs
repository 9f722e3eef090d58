//! The whole app, driven without a display. Controls are found by the names that a screen reader
//! gets.

mod coaching;
mod editing;
mod editing_faults;
mod endless;
mod files;
mod first_steps;
mod friends;
mod journeys;
mod library;
mod menus;
mod monkey;
mod packs;
mod puzzles;
mod riding;
mod second_hour;
mod slow_work;
mod sofa;
mod window;
