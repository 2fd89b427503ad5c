//! Plain pipes, where there is no pseudo-terminal. A C program must flush its prompts itself.

use std::io::{self, ErrorKind, PipeWriter, Read, Write};
use std::process::Command;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::Duration;

pub(super) struct Channel {
    input: PipeWriter,
    output: Receiver<Vec<u8>>,
}

impl Channel {
    pub(super) fn attach(command: &mut Command) -> io::Result<Self> {
        let ((their_input, input), (mut reader, their_output)) = (io::pipe()?, io::pipe()?);
        command.stdin(their_input).stdout(their_output.try_clone()?).stderr(their_output);
        let (sender, output) = sync_channel(16);
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { input, output })
    }

    pub(super) fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self.input.write_all(bytes) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error),
            _ => Ok(()),
        }
    }

    /// Adds what has been written so far, and stops once that is `most` bytes.
    #[expect(clippy::unnecessary_wraps, reason = "the signature is that for a terminal")]
    pub(super) fn receive(&mut self, text: &mut Vec<u8>, most: u64) -> io::Result<()> {
        let before = text.len();
        // The last words of a program that has ended may still be on their way through the thread.
        while ((text.len() - before) as u64) < most
            && let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(5))
        {
            text.extend(bytes);
        }
        Ok(())
    }
}
