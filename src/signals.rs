//! What happens when a signal ends the program: unsaved work is written, and then temporary files
//! and child processes are removed. A program that only uses the library keeps its own signals.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

type Actions = Mutex<BTreeMap<u64, Box<dyn FnOnce() + Send>>>;

static SAVES: Actions = Mutex::new(BTreeMap::new());
static CLEAN_UPS: Actions = Mutex::new(BTreeMap::new());

fn lock(actions: &Actions) -> MutexGuard<'_, BTreeMap<u64, Box<dyn FnOnce() + Send>>> {
    actions.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it withdraws its action.
pub struct Registration {
    actions: &'static Actions,
    number: u64,
}

impl Registration {
    fn new(actions: &'static Actions) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self { actions, number: COUNT.fetch_add(1, Ordering::Relaxed) }
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        lock(self.actions).remove(&self.number);
    }
}

/// `save` runs before anything is removed, so it may still write files.
pub fn save_first(save: impl FnOnce() + Send + 'static) -> Registration {
    let registration = Registration::new(&SAVES);
    lock(&SAVES).insert(registration.number, Box::new(save));
    registration
}

/// Calls `create`, which returns a thing and the way to remove it. No signal can come between
/// making the thing and knowing of it.
pub fn removed_on_signal<T, Remove: FnOnce() + Send + 'static>(
    create: impl FnOnce() -> std::io::Result<(T, Remove)>,
) -> std::io::Result<(T, Registration)> {
    let mut clean_ups = lock(&CLEAN_UPS);
    let (thing, remove) = create()?;
    let registration = Registration::new(&CLEAN_UPS);
    clean_ups.insert(registration.number, Box::new(remove));
    Ok((thing, registration))
}

/// A signal that comes during `work` waits for it.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _clean_ups = lock(&CLEAN_UPS);
    work()
}

/// Also for a window system that ends the process without dropping anything, as macOS does.
pub fn save_everything() {
    std::mem::take(&mut *lock(&SAVES)).into_values().for_each(|save| save());
}

fn shut_down(exit: impl FnOnce()) {
    save_everything();
    // The lock is held to the end, so that no thread makes anything new.
    let mut clean_ups = lock(&CLEAN_UPS);
    std::mem::take(&mut *clean_ups).into_values().for_each(|remove| remove());
    exit();
}

/// If the system refuses, signals only keep their usual effect.
#[cfg(unix)]
pub fn install() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    // `nohup` works by ignoring SIGHUP, which a handler would undo. Where the system does not say
    // what is ignored, SIGHUP is left alone.
    let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    let wanted = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ].into_iter();
    let wanted = wanted.filter(|signal| ignored & 1 << (signal - 1) == 0);
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
    std::thread::spawn(move || {
        // Once SIGXFSZ is caught, the write that caused it fails with an error like any other.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            shut_down(|| drop(signal_hook::low_level::emulate_default_handler(signal)));
        }
    });
}

/// A bit for each signal, from the lowest.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

/// If the system refuses, Ctrl+C only keeps its usual effect.
#[cfg(windows)]
pub fn install() {
    const INTERRUPTED: i32 = 130;
    let _ = ctrlc::set_handler(|| shut_down(|| std::process::exit(INTERRUPTED)));
}
