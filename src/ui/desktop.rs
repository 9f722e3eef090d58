//! What each desktop needs that eframe does not do by itself.

use egui::{Rect, pos2, vec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::Window;

/// So much of the window's top edge must be on a screen for it to be dragged, in pixels.
const GRIP: egui::Vec2 = vec2(120.0, 20.0);

/// The Quit of macOS's standard menu ends the program without the question about unsaved work.
/// Without that menu, Cmd+Q arrives as a key.
pub fn prepare(_events: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(_events, false);
    #[cfg(windows)]
    close_own_console();
}

/// The program is one for the console, so that shells wait for it and show what it prints. A console
/// that no shell shares was opened for it alone.
#[cfg(windows)]
#[allow(unsafe_code, reason = "Windows has no other way to close a console")]
fn close_own_console() {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut processes = [0; 2];
    // SAFETY: the list is as long as it is said to be, and `FreeConsole` takes nothing.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 {
            FreeConsole();
        }
    }
}

/// For a window whose screen has been unplugged or has shrunk since the last run. Wayland tells no
/// window where it is, and places them itself.
pub fn bring_on_screen(window: &Window) {
    let rect = |corner: PhysicalPosition<i32>, size: PhysicalSize<u32>| {
        Rect::from_min_size(
            pos2(corner.x as f32, corner.y as f32),
            vec2(size.width as f32, size.height as f32),
        )
    };
    let monitors = window.primary_monitor().into_iter().chain(window.available_monitors());
    let screens = Vec::from_iter(monitors.map(|monitor| rect(monitor.position(), monitor.size())));
    let Ok(corner) = window.outer_position() else { return };
    if let Some(place) = place_in_reach(rect(corner, window.inner_size()), &screens) {
        let _ = window.request_inner_size(PhysicalSize::new(place.width(), place.height()));
        window.set_outer_position(PhysicalPosition::new(place.left(), place.top()));
    }
}

/// The middle of the first screen, unless the window is within reach where it is.
fn place_in_reach(window: Rect, screens: &[Rect]) -> Option<Rect> {
    let top = window.with_max_y(window.top() + 2.0 * GRIP.y);
    let has_grip = |screen: &Rect| screen.intersect(top).size().min(GRIP) == GRIP;
    let screen = screens.first().filter(|_| !screens.iter().any(has_grip))?;
    Some(Rect::from_center_size(screen.center(), window.size().min(0.9 * screen.size())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_that_cannot_be_grasped_comes_back_to_the_first_screen() {
        let rect = |x, y, width, height| Rect::from_min_size(pos2(x, y), vec2(width, height));
        let screens = [rect(0.0, 0.0, 1000.0, 800.0), rect(-1000.0, 0.0, 1000.0, 800.0)];
        for (x, y, stays) in [
            (10.0, 10.0, true),
            (-900.0, 700.0, true),
            (950.0, 0.0, false),
            (0.0, -90.0, false),
            (4000.0, 0.0, false),
        ] {
            let place = place_in_reach(rect(x, y, 1200.0, 600.0), &screens);
            assert_eq!(place, (!stays).then_some(rect(50.0, 100.0, 900.0, 600.0)));
        }
    }
}
