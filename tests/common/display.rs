//! Driving a real window on an X server.

use std::process::{Child, Command};
use std::time::{Duration, Instant};

use super::finish;

/// Killed when it is dropped, as a crash would end it.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn xdotool(arguments: &[&str]) -> String {
    finish(Command::new("xdotool").args(arguments), "").out.trim().into()
}

#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let limit = Instant::now() + Duration::from_secs(60);
    loop {
        assert!(Instant::now() < limit, "it never happened");
        match attempt() {
            Some(result) => return result,
            None => std::thread::sleep(Duration::from_millis(100)),
        }
    }
}

/// Waits for a window whose title matches, and gives it the keyboard.
#[track_caller]
pub fn window_titled(pattern: &str) -> String {
    let id = eventually(|| {
        xdotool(&["search", "--onlyvisible", "--name", pattern]).lines().next().map(String::from)
    });
    xdotool(&["windowfocus", "--sync", &id]);
    std::thread::sleep(Duration::from_millis(500));
    id
}
