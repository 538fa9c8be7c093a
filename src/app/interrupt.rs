//! What Ctrl-C does. A process can set only one handler, and a long job may go on to open the playground.

use std::sync::{Mutex, PoisonError};

use anyhow::Result;

static ACTION: Mutex<Option<Box<dyn FnMut() + Send>>> = Mutex::new(None);

/// In place of any earlier action.
pub fn on_interrupt(action: impl FnMut() + Send + 'static) -> Result<()> {
    let held = || ACTION.lock().unwrap_or_else(PoisonError::into_inner);
    if held().replace(Box::new(action)).is_none() {
        ctrlc::set_handler(move || held().iter_mut().for_each(|action| action()))?;
    }
    Ok(())
}
