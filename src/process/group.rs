//! A child process with all that it starts.

use std::io::{self, ErrorKind};
use std::process::{Command, ExitStatus};
use std::thread::sleep;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::Error;
use crate::text::printable;

/// A process with all that it starts. Dropping it ends them.
pub(super) struct Group(Box<dyn ChildWrapper>);

impl Group {
    pub(super) fn start(command: Command) -> Result<Self, Error> {
        let program = printable(command.get_program().as_encoded_bytes());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut retries = 50;
        loop {
            match command.spawn() {
                // A program that was just copied is still open in any child that another thread is starting.
                Err(error) if error.kind() == ErrorKind::ExecutableFileBusy && retries > 0 => retries -= 1,
                started => return started.map(Self).map_err(|cause| Error::Start { program, cause }),
            }
            sleep(Duration::from_millis(10));
        }
    }

    /// How the first process ended, if it has.
    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // These fail when everything has ended already. The second is for a leader that has left its group.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().start_kill();
        let _ = self.0.wait();
    }
}
