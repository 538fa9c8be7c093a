//! How a long job tells whoever started it of its progress.

use crate::model::loader::Loading;

pub trait Observer {
    fn loading(&mut self, loading: Loading);

    /// A further part of the job begins, and shares count from 0 again.
    fn begins(&mut self);

    fn advanced(&mut self, share: f64, message: String);

    /// Smoothed, after each step of training.
    fn lost(&mut self, _loss: f32) {}

    fn note(&mut self, text: String);

    /// The job then stops in good order.
    fn is_interrupted(&self) -> bool;
}
