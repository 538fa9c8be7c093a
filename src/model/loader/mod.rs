//! From a user's choice of model to one that is ready to run.

mod choice;
mod lazy;
pub mod shipped;

use std::ops::{Deref, DerefMut};

pub use choice::ModelChoice;
pub use lazy::LazyModel;

use crate::model::denoise::LocalModel;
use crate::model::hardware::Estimate;
use crate::model::hub::Download;
use crate::model::remote::RemoteModel;
use crate::prompt::WorldModel;
use crate::sim::canvas::Identity;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loading {
    /// Comes before any weights are fetched, for every model but the light shipped ones.
    Needs(Estimate),
    Fetching(Download),
}

pub enum Model {
    Local(Box<LocalModel>),
    Remote(RemoteModel),
}

impl Model {
    pub fn identity(&self) -> Identity {
        match self {
            Self::Local(model) => model.identity().clone(),
            Self::Remote(model) => model.identity(),
        }
    }
}

impl Deref for Model {
    type Target = dyn WorldModel;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Local(model) => &**model,
            Self::Remote(model) => model,
        }
    }
}

impl DerefMut for Model {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Local(model) => &mut **model,
            Self::Remote(model) => model,
        }
    }
}
