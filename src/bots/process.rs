//! A child process that is always ended, along with whatever it started.

use std::io;
use std::process::{Child, Command};

pub struct Process(pub Child);

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        group::spawn(command).map(Self)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        group::kill(&self.0);
        // Both fail only if the child has already gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Each child leads a process group, so that a wrapper script's children end with it. That takes
/// it out of the reach of Ctrl+C, so a signal to Gridlight ends the groups first.
#[cfg(unix)]
mod group {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::{Mutex, MutexGuard, Once, PoisonError};

    use rustix::process::{Pid, Signal, kill_process_group};

    const INTERRUPTED: i32 = 130;

    fn groups() -> MutexGuard<'static, Vec<Pid>> {
        static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
        GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn spawn(command: &mut Command) -> std::io::Result<Child> {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            // Without the handler, children still see their input close.
            let _ = ctrlc::set_handler(|| {
                let groups = groups();
                for &group in groups.iter() {
                    end(group);
                }
                std::process::exit(INTERRUPTED);
            });
        });
        let mut groups = groups();
        let child = command.process_group(0).spawn()?;
        groups.push(Pid::from_child(&child));
        Ok(child)
    }

    pub fn kill(child: &Child) {
        let leader = Pid::from_child(child);
        groups().retain(|&other| other != leader);
        end(leader);
    }

    fn end(leader: Pid) {
        // It fails only if the whole group has already gone.
        let _ = kill_process_group(leader, Signal::KILL);
    }
}

#[cfg(not(unix))]
mod group {
    use std::process::{Child, Command};

    pub fn spawn(command: &mut Command) -> std::io::Result<Child> {
        command.spawn()
    }

    pub fn kill(_: &Child) {}
}
