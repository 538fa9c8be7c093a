//! Requests repeat the conversation so far. Of the logs that they give, only each conversation's last is kept.

use super::Log;

/// Conversations that may be interleaved.
const MAX_OPEN: usize = 64;

/// Each log is held with whatever its reader wants back, such as its place.
pub struct Snapshots<T> {
    open: Vec<(Log, T)>,
}

impl<T> Default for Snapshots<T> {
    fn default() -> Self {
        Self { open: Vec::new() }
    }
}

impl<T> Snapshots<T> {
    /// Returns the oldest conversation, if too many are open.
    pub fn add(&mut self, log: Log, tag: T) -> Option<(Log, T)> {
        self.open.retain(|(earlier, _)| !log.continues(earlier));
        self.open.push((log, tag));
        (self.open.len() > MAX_OPEN).then(|| self.open.remove(0))
    }

    /// The conversation that ends with this response.
    pub fn take(&mut self, response_id: &str) -> Option<(Log, T)> {
        let at = self.open.iter().position(|(log, _)| log.response_id.as_deref() == Some(response_id))?;
        Some(self.open.remove(at))
    }

    pub fn finish(&mut self) -> Vec<(Log, T)> {
        std::mem::take(&mut self.open)
    }
}
