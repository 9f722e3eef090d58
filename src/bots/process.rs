//! A child process that is always ended, along with whatever it started, even if Gridlight is
//! killed.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use crate::signals::{self, Registration};

pub struct Process {
    family: Arc<Mutex<Option<Family>>>,
    /// Kills the child when a signal ends Gridlight, if the signal leaves time for that.
    _kill_on_signal: Registration,
}

pub struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<(Self, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let ((family, pipes), _kill_on_signal) = signals::removed_on_signal(|| {
            let mut family = Family::spawn(&mut command)?;
            let pipes = Pipes::take(&mut family.child).ok_or(io::ErrorKind::BrokenPipe)?;
            let family = Arc::new(Mutex::new(Some(family)));
            Ok(((Arc::clone(&family), pipes), move || end(&family)))
        })?;
        Ok((Self { family, _kill_on_signal }, pipes))
    }
}

impl Pipes {
    fn take(child: &mut Child) -> Option<Self> {
        let (stdin, stdout) = (child.stdin.take()?, child.stdout.take()?);
        Some(Self { stdin, stdout, stderr: child.stderr.take()? })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        end(&self.family);
    }
}

fn end(family: &Mutex<Option<Family>>) {
    *family.lock().unwrap_or_else(PoisonError::into_inner) = None;
}

/// A child and its descendants. Dropping it kills them all.
struct Family {
    child: Child,
    /// A shell in the child's process group. It waits for its input to close, which the system does
    /// however Gridlight ends, and then kills that group.
    #[cfg(unix)]
    watchdog: Option<Child>,
    /// Windows kills a job's processes when the job closes, which happens however Gridlight ends.
    #[cfg(windows)]
    job: win32job::Job,
}

impl Family {
    #[cfg(unix)]
    fn spawn(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        let child = command.process_group(0).spawn()?;
        let watchdog = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"])
            .process_group(child.id() as i32)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        // The watchdog cannot start if the child has already exited, and then none is needed.
        Ok(Self { child, watchdog: watchdog.ok() })
    }

    #[cfg(windows)]
    fn spawn(command: &mut Command) -> io::Result<Self> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;

        use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        // A console of its own would take the focus, and so pause the match.
        let family = Self { child: command.creation_flags(CREATE_NO_WINDOW).spawn()?, job };
        // This fails for a child that has already gone.
        let _ = family.job.assign_process(family.child.as_raw_handle() as isize);
        Ok(family)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Killing fails only if the processes have already exited, so errors are ignored.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            let _ = self.watchdog.as_mut().map(Child::wait);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
