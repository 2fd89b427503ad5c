//! Holding a script in memory, for those who need its comments as well as its commands.

use std::io::{self, ErrorKind, Read};

pub(crate) const WHOLE_MIB: usize = 256;

/// Fails with [`ErrorKind::FileTooLarge`] beyond the limit.
pub(crate) fn read_whole(source: impl Read) -> io::Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), WHOLE_MIB << 20);
    if source.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than {WHOLE_MIB} MiB")));
    }
    Ok(bytes)
}
