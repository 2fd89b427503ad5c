//! Entry points for the fuzz targets in `.ci/fuzz`.

/// Reads `bytes` as PDN, turns the games into scripts and runs them.
///
/// # Panics
///
/// If the reader and the interpreter disagree.
pub fn pdn(bytes: &[u8]) {
    crate::pdn::testing::check_any_input(bytes);
}
