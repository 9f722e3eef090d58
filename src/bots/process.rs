//! A child process that is always ended, along with whatever it started.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::signals::{self, Registration};

type SharedChild = Arc<Mutex<Box<dyn ChildWrapper>>>;

pub struct Process {
    child: SharedChild,
    /// In a group of its own, it is out of the reach of Ctrl+C.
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
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let ((child, pipes), _kill_on_signal) = signals::removed_on_signal(|| {
            let mut child = command.spawn()?;
            let pipes = Pipes::take(child.as_mut());
            let child = Arc::new(Mutex::new(child));
            Ok(((Arc::clone(&child), pipes), move || kill(&child)))
        })?;
        let process = Self { child, _kill_on_signal };
        Ok((process, pipes.ok_or(io::ErrorKind::BrokenPipe)?))
    }
}

impl Pipes {
    fn take(child: &mut dyn ChildWrapper) -> Option<Self> {
        let (stdin, stdout) = (child.stdin().take()?, child.stdout().take()?);
        Some(Self { stdin, stdout, stderr: child.stderr().take()? })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        kill(&self.child);
    }
}

fn kill(child: &SharedChild) {
    let mut child = child.lock().unwrap_or_else(PoisonError::into_inner);
    // These fail only if all have already gone. The second is for a child that left its group.
    let _ = child.start_kill();
    let _ = child.inner_mut().kill();
}
