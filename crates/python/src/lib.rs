//! `whiprate._native`: what the Python package in `python/whiprate` is built on.

#![cfg(feature = "extension")]

mod chunks;
mod errors;
mod explain;
mod options;
mod rate;
mod threads;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::chunks::{Chunks, rate_chunk};
    #[pymodule_export]
    use crate::errors::{InvalidPath, InvalidPuzzle, InvalidRules};
    #[pymodule_export]
    use crate::explain::{patterns, solve, verify};
    #[pymodule_export]
    use crate::options::Options;
    #[pymodule_export]
    use crate::rate::{compare, rate};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
