//! Which of this crate's kernels may run. Narrower ones can be forced, to test them or to get another machine's rounding.

use anyhow::{Context, Result};

const VARIABLE: &str = "MASKWORLD_KERNELS";

/// The narrowest first.
#[derive(Clone, Copy, PartialEq, PartialOrd, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Instructions {
    /// `rten-gemm`, which is all that ARM has.
    Portable,
    Avx2,
    Avx512,
}

impl Instructions {
    pub fn allowed() -> Result<Self> {
        match std::env::var(VARIABLE).ok().filter(|name| !name.is_empty()) {
            Some(name) => name.parse().ok().with_context(|| format!("{VARIABLE} is portable, avx2 or avx512")),
            None => Ok(Self::Avx512),
        }
    }

    /// A name that is not known has been refused before any model is opened.
    #[cfg(target_arch = "x86_64")]
    pub fn are_allowed(self) -> bool {
        use std::sync::LazyLock;
        static WIDEST: LazyLock<Instructions> =
            LazyLock::new(|| Instructions::allowed().unwrap_or(Instructions::Portable));
        self <= *WIDEST
    }
}
