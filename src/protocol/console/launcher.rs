//! Starting the program, each time in a folder of its own.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tempfile::TempDir;

use super::replies::Replies;
use crate::host::interrupt::{Deferral, defer};
use crate::play::grid::board_file::BUILT_IN;
use crate::process::{Dialogue, Error, Limits, Program, Reply, is_inside, last_name, put};
use crate::protocol::{LineKind, TypedLine};

/// For one reply. A large board in colour takes a twentieth of it.
const MOST_OUTPUT: u64 = 256 << 10;
/// A shorter sleep costs less than running many programs at once.
const SLEEP: Duration = Duration::from_millis(100);

pub(super) struct Launcher {
    program: Program,
    limits: Limits,
    /// The grid exercise's board files, under each name by which the program may look for them.
    boards: Vec<(String, &'static [u8])>,
    slow_replies: AtomicUsize,
    pub(super) replies: Replies,
}

/// What is done to a running program.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Input {
    Line(String),
    /// It is ended, and started again in the same folder with the files that it has written.
    Restart,
}

impl From<&TypedLine> for Input {
    fn from(line: &TypedLine) -> Self {
        if line.kind == LineKind::Restart { Self::Restart } else { Self::Line(line.text.clone()) }
    }
}

/// One start of the program. Nothing is left of its folder afterwards.
pub(super) struct Running<'a> {
    launcher: &'a Launcher,
    dialogue: Dialogue,
    pub(super) inputs: Vec<Input>,
    folder: TempDir,
    _deferral: Deferral,
}

impl Launcher {
    /// `timeout` is for each reply.
    pub(super) fn new(program: Program, timeout: Duration) -> Self {
        let mentioned: Vec<_> = program.file_names().filter(|name| is_inside(name.as_ref())).collect();
        let named = |(name, board): (&str, &'static [u8])| {
            let others = mentioned.iter().filter(|it| last_name(it).split('.').next() == Some(name));
            others.cloned().chain([name.to_owned()]).map(|name| (name, board)).collect::<Vec<_>>()
        };
        let boards = BUILT_IN.into_iter().flat_map(named).collect();
        Self {
            program,
            limits: Limits { time: timeout, bytes: MOST_OUTPUT },
            boards,
            slow_replies: AtomicUsize::new(0),
            replies: Replies::default(),
        }
    }

    /// Gives what the program says first, too.
    pub(super) fn launch(&self) -> Result<(Running<'_>, Reply), Error> {
        let (deferral, folder) = (defer(), self.program.fresh_folder()?);
        for (name, board) in self.boards.iter().filter(|(name, _)| !folder.path().join(name).exists()) {
            put(folder.path(), name.as_ref(), board)?;
        }
        let (dialogue, reply) = self.start_in(&folder)?;
        Ok((Running { launcher: self, dialogue, inputs: Vec::new(), folder, _deferral: deferral }, reply))
    }

    fn start_in(&self, folder: &TempDir) -> Result<(Dialogue, Reply), Error> {
        Dialogue::start(self.program.command(folder.path()), folder.path(), self.limits)
    }

    /// Whether the program sleeps before it replies, so that many starts can run side by side.
    pub(super) fn sleeps(&self) -> bool {
        self.slow_replies.load(Relaxed) >= 3
    }
}

impl Running<'_> {
    pub(super) fn give(&mut self, input: &Input) -> Result<Reply, Error> {
        self.inputs.push(input.clone());
        let Input::Line(line) = input else {
            let (dialogue, reply) = self.launcher.start_in(&self.folder)?;
            self.dialogue = dialogue;
            return Ok(reply);
        };
        let reply = self.dialogue.say(line)?;
        self.launcher.slow_replies.fetch_add(usize::from(reply.slept > SLEEP), Relaxed);
        Ok(reply)
    }
}

/// Does `work` on each at the same time. Most of it is waiting for a program, so it takes no place in the thread pool.
pub(super) fn at_once<T: Sync, R: Send>(
    all: &[T],
    work: impl Fn(&T) -> Result<R, Error> + Sync,
) -> Result<Vec<R>, Error> {
    std::thread::scope(|scope| {
        let work = &work;
        let start = |one| std::thread::Builder::new().spawn_scoped(scope, move || work(one)).map_err(|_| one);
        let threads: Vec<_> = all.iter().map(start).collect();
        let finish = |thread: Result<std::thread::ScopedJoinHandle<'_, _>, _>| match thread {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(one) => work(one),
        };
        threads.into_iter().map(finish).collect()
    })
}
