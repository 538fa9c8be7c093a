//! Why a call got no observation.

/// A real error, which is never dressed as an observation. The episode is as it was before.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    Invalid(String),
    NoEpisode(String),
    Busy(String),
    Failed(String),
}

impl Refusal {
    pub fn invalid(error: impl Into<anyhow::Error>) -> Self {
        Self::Invalid(format!("{:#}", error.into()))
    }

    pub fn failed(error: impl Into<anyhow::Error>) -> Self {
        Self::Failed(format!("{:#}", error.into()))
    }

    pub fn message(&self) -> &str {
        let (Self::Invalid(message) | Self::NoEpisode(message) | Self::Busy(message) | Self::Failed(message)) = self;
        message
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.message())
    }
}

impl std::error::Error for Refusal {}
