//! A conversation with a child process, a line at a time and within limits.

#[cfg_attr(unix, path = "dialogue/terminal.rs")]
#[cfg_attr(not(unix), path = "dialogue/pipes.rs")]
mod channel;
#[cfg(all(test, target_os = "linux"))]
mod tests;
#[cfg(target_os = "linux")]
mod waiting;

use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::thread::sleep;
use std::time::{Duration, Instant};

use self::channel::Channel;
use super::folder::Usage;
use super::group::Group;
use super::job::Job;
#[cfg(unix)]
use super::machine::Watch;
use super::{Ending, Error, Limits, Shortage, Size, tools};
use crate::host::interrupt::{Deferral, defer};

/// Where the system does not show who waits for input, so much silence is taken for waiting.
const QUIET: Duration = Duration::from_millis(60);
/// The same before the first byte of an answer, and before the first answer, for which a runtime has to start.
const QUIET_BEFORE_ANSWER: Duration = Duration::from_millis(500);
const QUIET_AT_START: Duration = Duration::from_secs(3);
const BETWEEN_MEASUREMENTS: Duration = Duration::from_millis(20);
/// No conversation takes as long as so many replies that each use up their time.
const SLOWEST_REPLIES: u32 = 100;
const ROOM: u64 = 16;

/// The lines and the columns that a program is told its terminal has.
pub(crate) const TERMINAL_SIZE: u16 = 200;

/// What a program wrote on both its streams before it waited for a line or ended.
#[derive(Default)]
pub(crate) struct Reply {
    pub(crate) text: Vec<u8>,
    /// `None` while it waits.
    pub(crate) ending: Option<Ending>,
    /// How long it slept first. It is zero for a program that has ended.
    pub(crate) slept: Duration,
}

/// Dropping it ends the program with all that it has started. The program never sees its input end.
pub(crate) struct Dialogue {
    /// `None` once it has ended.
    group: Option<Group>,
    channel: Channel,
    #[cfg(target_os = "linux")]
    waiting: waiting::Watcher,
    #[cfg(unix)]
    machine: Watch,
    words: Vec<String>,
    folder: PathBuf,
    /// For each reply. The folder may grow by [`ROOM`] times the bytes in all.
    limits: Limits,
    heard: u64,
    /// What the folder may grow to.
    room: u64,
    measured: Instant,
    /// When its memory was last looked at.
    weighed: Instant,
    ending: Option<Ending>,
    /// It is dropped last, when the program has been ended.
    deferral: Deferral,
}

impl Dialogue {
    /// Starts `job` in `folder`, and gives what it says first.
    pub(crate) fn start(job: impl Into<Job>, folder: &Path, limits: Limits) -> Result<(Self, Reply), Error> {
        #[cfg(unix)]
        let machine = Watch::begin(folder, ROOM * limits.bytes, limits.time)?;
        let (mut job, deferral) = (job.into(), defer());
        let channel = Channel::attach(&mut job.command).map_err(our_fault)?;
        #[cfg(target_os = "linux")]
        job.terminal.replace(channel.path().to_owned());
        let words = tools::words_of(&job.command);
        let room = Usage::of(folder, u64::MAX).total.saturating_add(ROOM * limits.bytes);
        deferral.check().map_err(Error::Scratch)?;
        let started = Group::start(job, folder, limits.time.saturating_mul(SLOWEST_REPLIES));
        #[cfg(unix)]
        let started = started.map_err(|error| machine.explain(error));
        let group = started?;
        let mut dialogue = Self {
            #[cfg(target_os = "linux")]
            waiting: waiting::Watcher::new(group.id(), channel.path()),
            group: Some(group),
            channel,
            #[cfg(unix)]
            machine,
            words,
            folder: folder.to_owned(),
            deferral,
            limits,
            heard: 0,
            room,
            measured: Instant::now(),
            weighed: Instant::now(),
            ending: None,
        };
        let reply = dialogue.listen(QUIET_AT_START)?;
        Ok((dialogue, reply))
    }

    /// Types a line, and gives the reply. A program that has ended replies with that ending again.
    pub(crate) fn say(&mut self, line: &str) -> Result<Reply, Error> {
        if self.group.is_some() {
            self.channel.send(format!("{line}\n").as_bytes()).map_err(our_fault)?;
        }
        self.listen(QUIET_BEFORE_ANSWER)
    }

    fn listen(&mut self, before_first_byte: Duration) -> Result<Reply, Error> {
        self.group.iter_mut().for_each(Group::restart_clock);
        self.heard = 0;
        // Silence is measured by the program's own clock too, or a starved one would seem to have finished its reply.
        let (mut text, mut last_heard) = (Vec::new(), Duration::ZERO);
        while let Some(group) = &mut self.group {
            self.deferral.check().map_err(Error::Scratch)?;
            let used = group.time_used(self.limits.time)?;
            let exit = group.try_wait().map_err(Error::Scratch)?;
            if self.receive(&mut text)? {
                last_heard = used;
            }
            // The clock steps back when it finds that the program has been waiting.
            last_heard = last_heard.min(used);
            let quiet = used.saturating_sub(last_heard);
            let enough = if text.is_empty() { before_first_byte.min(self.limits.time / 2) } else { QUIET };
            if self.is_flooding(exit.is_some()) {
                self.end(Ending::TooMuchOutput(self.limits.bytes), &text)?;
            } else if let Some(limit) = self.exceeded_memory(exit, &text) {
                self.end(Ending::TooMuchMemory(limit), &text)?;
            } else if let Some(status) = exit {
                self.end(Ending::Exited(status), &text)?;
            } else if self.is_waiting(&mut text, quiet)?.unwrap_or(quiet > enough) {
                break;
            } else if used > self.limits.time {
                self.end(Ending::TimedOut(self.limits.time), &text)?;
            } else {
                // Being woken for each of the many small writes of a board would cost more than this.
                sleep((quiet / 4).clamp(Duration::from_micros(50), Duration::from_millis(4)));
            }
        }
        Ok(Reply { text, ending: self.ending, slept: self.group.as_ref().map_or(Duration::ZERO, Group::time_slept) })
    }

    /// Whether there was anything to add to `text`.
    fn receive(&mut self, text: &mut Vec<u8>) -> Result<bool, Error> {
        let before = text.len();
        let most = self.limits.bytes.saturating_add(1).saturating_sub(self.heard);
        self.channel.receive(text, most).map_err(our_fault)?;
        self.heard += (text.len() - before) as u64;
        Ok(text.len() > before)
    }

    /// `None` where the system does not say.
    #[cfg(target_os = "linux")]
    fn is_waiting(&mut self, text: &mut Vec<u8>, quiet: Duration) -> Result<Option<bool>, Error> {
        // Until the last line is taken, a reader is still in the call that will get that line.
        if self.channel.has_unread_input() {
            return Ok(Some(false));
        }
        let reader = match self.waiting.reader(quiet) {
            Ok(Some(reader)) => reader,
            Ok(None) => return Ok(Some(false)),
            Err(waiting::Hidden) => return Ok(None),
        };
        self.receive(text)?;
        let is_done = self.waiting.is_done(reader, text.len(), quiet);
        if is_done {
            self.receive(text)?;
        }
        Ok(Some(is_done))
    }

    #[cfg(not(target_os = "linux"))]
    #[expect(clippy::unused_self, clippy::unnecessary_wraps, reason = "the signature is that for Linux")]
    fn is_waiting(&self, _: &mut Vec<u8>, _: Duration) -> Result<Option<bool>, Error> {
        Ok(None)
    }

    fn exceeded_memory(&mut self, exit: Option<ExitStatus>, text: &[u8]) -> Option<Size> {
        let group = self.group.as_ref()?;
        if let Some(status) = exit {
            return group.reached_memory(status, text);
        }
        if self.weighed.elapsed() < BETWEEN_MEASUREMENTS {
            return None;
        }
        self.weighed = Instant::now();
        group.exceeded_memory()
    }

    /// A flood may have ended the program since the last measurement.
    fn is_flooding(&mut self, has_exited: bool) -> bool {
        if self.heard > self.limits.bytes {
            return true;
        }
        if !has_exited && self.measured.elapsed() < BETWEEN_MEASUREMENTS {
            return false;
        }
        #[cfg(unix)]
        if let Some(group) = &self.group {
            self.machine.look_at(group.id());
        }
        let total = Usage::of(&self.folder, self.room).total;
        self.measured = Instant::now();
        total > self.room
    }

    /// An ending that the machine has caused is an error, so that nobody takes it for the program's doing.
    fn end(&mut self, ending: Ending, text: &[u8]) -> Result<(), Error> {
        (self.group, self.ending) = (None, Some(ending));
        let status = match ending {
            Ending::Exited(status) => Some(status),
            Ending::TimedOut(_) => None,
            Ending::TooMuchOutput(_) | Ending::TooMuchMemory(_) => return Ok(()),
        };
        if let Some(tool) = status.and_then(|status| tools::missed(&self.words, status, [&[], text])) {
            return Err(Error::Missing(tool));
        }
        tools::check_found(&self.words, &self.folder, status, text)?;
        #[cfg(unix)]
        self.machine.judge(status, Usage::of(&self.folder, self.room).largest_file, [&[], text])?;
        Ok(())
    }
}

fn our_fault(error: std::io::Error) -> Error {
    Shortage::behind(&error).map_or(Error::Terminal(error), Error::from)
}
