//! Entry points for the fuzz targets in `tests/fuzz`.
