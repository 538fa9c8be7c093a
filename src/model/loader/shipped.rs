//! The models that have an adapter built into the binary.

use crate::model::checkpoint::Checkpoint;
use crate::model::family::Family;
use crate::model::hub::{self, Repository};

pub struct Shipped {
    /// What `--model` calls it, besides its hub id.
    names: &'static [&'static str],
    pub base: Repository<'static>,
    pub adapter: &'static [u8],
    /// Any machine has room for it, so its memory is not checked.
    pub is_light: bool,
}

static SMALL: Shipped = Shipped {
    names: &["small", "smollm2"],
    base: hub::SMOLLM2,
    adapter: include_bytes!("../../../assets/smollm2.safetensors"),
    is_light: true,
};
static LARGE: Shipped = Shipped {
    names: &["large"],
    base: hub::SMOLLM2_LARGE,
    adapter: include_bytes!("../../../assets/smollm2-large.safetensors"),
    is_light: false,
};
/// Also the base of every adapter that names none.
pub static MODERNBERT: Shipped = Shipped {
    names: &["modernbert"],
    base: hub::MODERNBERT,
    adapter: include_bytes!("../../../assets/modernbert.safetensors"),
    is_light: true,
};
pub static DEFAULT: &Shipped = &SMALL;

impl Shipped {
    /// A folder of that name goes first.
    pub fn named(name: &str) -> Option<&'static Self> {
        let is_short = |short: &&str| name.eq_ignore_ascii_case(short) && !std::path::Path::new(name).exists();
        [&SMALL, &LARGE, &MODERNBERT]
            .into_iter()
            .find(|shipped| name == shipped.base.id || shipped.names.iter().any(is_short))
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// A folder counts too: any ModernBERT, or one that has a SmolLM2 repository's name.
    pub fn for_checkpoint(checkpoint: &Checkpoint) -> Option<&'static Self> {
        let last = |name: &str| name.rsplit('/').next().unwrap_or_default().to_lowercase();
        match checkpoint.config.family {
            Family::ModernBert => Some(&MODERNBERT),
            _ => [&SMALL, &LARGE].into_iter().find(|shipped| last(&checkpoint.name) == last(shipped.base.id)),
        }
    }
}
