//! Putting off Ctrl-C until files and child processes are cleaned up.

use std::cell::Cell;
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::signal;
use signal_hook::{flag, low_level};

struct Signals {
    /// While set, a signal ends the process at once.
    immediate: Arc<AtomicBool>,
    received: Arc<AtomicUsize>,
    holders: Mutex<usize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { immediate: Arc::default(), received: Arc::default(), holders: Mutex::new(0) };
    let caught = [signal::SIGINT, signal::SIGTERM].into_iter();
    #[cfg(unix)]
    let caught = caught.chain([signal::SIGQUIT]).chain((!is_under_nohup()).then_some(signal::SIGHUP));
    for number in caught {
        // A signal that cannot be caught keeps its default, which is no worse than `kill -9`.
        let _ = flag::register_conditional_default(number, Arc::clone(&signals.immediate));
        let _ = flag::register_usize(number, Arc::clone(&signals.received), number.unsigned_abs() as usize);
    }
    signals
});

/// Whether hang-ups are ignored, which a handler would undo. Where the system does not say,
/// `nohup` is known by its taking away the terminal.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::{BufRead, BufReader, IsTerminal};
    let ignored = std::fs::File::open("/proc/self/status").ok().and_then(|status| {
        let mut lines = BufReader::new(status).lines().map_while(Result::ok);
        lines.find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok())
    });
    ignored.map_or_else(|| !io::stderr().is_terminal(), |mask| mask >> (signal::SIGHUP - 1) & 1 == 1)
}

/// While one of these lives, signals are only noted; see [`Deferral::check`].
/// When the last is dropped, a noted signal ends the process as it would have.
pub(crate) struct Deferral(());

pub(crate) fn defer() -> Deferral {
    let mut holders = SIGNALS.holders.lock().unwrap_or_else(PoisonError::into_inner);
    *holders += 1;
    SIGNALS.immediate.store(false, SeqCst);
    Deferral(())
}

thread_local! {
    static IS_SAVING: Cell<bool> = const { Cell::new(false) };
}

/// Lets `work` write its files even after a signal, so that what was done before it is kept.
pub(crate) fn saving<T>(work: impl FnOnce() -> T) -> T {
    let before = IS_SAVING.replace(true);
    let result = work();
    IS_SAVING.set(before);
    result
}

impl Drop for Deferral {
    fn drop(&mut self) {
        let mut holders = SIGNALS.holders.lock().unwrap_or_else(PoisonError::into_inner);
        *holders -= 1;
        if *holders == 0 {
            SIGNALS.immediate.store(true, SeqCst);
            if let Ok(number @ 1..) = i32::try_from(SIGNALS.received.load(SeqCst)) {
                let _ = low_level::emulate_default_handler(number);
            }
        }
    }
}

impl Deferral {
    /// Fails once a signal has come, so that the work unwinds and cleans up.
    #[expect(clippy::unused_self, reason = "only a holder has a signal to ask about")]
    pub(crate) fn check(&self) -> io::Result<()> {
        match SIGNALS.received.load(SeqCst) {
            0 => Ok(()),
            _ if IS_SAVING.get() => Ok(()),
            // Not `ErrorKind::Interrupted`, which `write_all` would retry.
            _ => Err(io::Error::new(ErrorKind::ConnectionAborted, "interrupted")),
        }
    }

    /// A writer that fails once a signal has come.
    pub(super) fn guard<W: Write>(&self, writer: W) -> impl Write {
        Guarded(self, writer)
    }
}

struct Guarded<'a, W>(&'a Deferral, W);

impl<W: Write> Write for Guarded<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.check()?;
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}

/// Makes a write past `ulimit -f` fail like one to a full disk, instead of ending the process halfway.
pub(crate) fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal::SIGXFSZ, Arc::default());
}
