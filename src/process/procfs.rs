//! Reading `/proc`. What is not there, or has just gone, reads as nothing.

#[cfg(target_os = "linux")]
use std::fs;

/// The first word after `label`, on the first line that starts with it.
pub(super) fn field<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()
}

pub(super) fn figure(text: &str, label: &str) -> Option<u64> {
    field(text, label)?.parse().ok()
}

#[cfg(target_os = "linux")]
pub(super) fn threads(process: u32) -> impl Iterator<Item = u32> {
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

#[cfg(target_os = "linux")]
pub(super) fn children(process: u32, thread: u32) -> Vec<u32> {
    let list = fs::read_to_string(format!("/proc/{process}/task/{thread}/children")).unwrap_or_default();
    list.split_whitespace().flat_map(str::parse).collect()
}
