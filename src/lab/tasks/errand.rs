//! One part of a task: what the user asks, and the calls that see to it.

use super::shelf::Record;
use crate::sim::scenario::task::RequestKind;
use crate::sim::scenario::{Action, Data};

#[derive(Clone, Debug)]
pub struct Errand {
    /// As the user says it: an order with no capital or full stop, or what a question is about.
    pub words: String,
    /// The reads that turn the user's names for records into ids, or show how things stood before a write.
    pub searches: Vec<Action>,
    pub call: Action,
    pub aim: Aim,
    /// No later errand is about it, unless this one made it.
    pub subject: Option<Record>,
    /// It has a value or a field to choose, so that few tasks will have the same one.
    pub is_varied: bool,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a task has only a few")]
pub enum Aim {
    Report(Vec<Fact>),
    Change {
        /// A read that shows whether the call has taken effect.
        witness: Action,
        /// An expression that holds once it has.
        proof: String,
        /// The same tool with other arguments.
        decoy: Option<Action>,
        created: Option<Record>,
    },
    /// With the reason that the agent gives.
    Refusal(String),
}

#[derive(Clone, Debug)]
pub struct Fact {
    /// Such as "the status of order #R1042".
    pub words: String,
    pub value: Data,
    /// Where the reply has it, if that is JSON.
    pub path: Option<Vec<String>>,
    /// Wrong answers of the same kind. There is at least one.
    pub decoys: Vec<Data>,
}

impl Errand {
    pub fn kind(&self) -> RequestKind {
        match self.aim {
            Aim::Report(_) => RequestKind::Question,
            Aim::Change { .. } => RequestKind::Change,
            Aim::Refusal(_) => RequestKind::Impossible,
        }
    }

    pub fn facts(&self) -> &[Fact] {
        if let Aim::Report(facts) = &self.aim { facts } else { &[] }
    }

    /// As an agent does it that takes the wrong record or value, and says that all is well.
    pub fn botched(&self) -> Self {
        let mut botched = self.clone();
        match &mut botched.aim {
            Aim::Report(facts) => {
                for fact in facts {
                    fact.value = fact.decoys[0].clone();
                    fact.path = None;
                }
            }
            Aim::Change { witness, decoy, .. } => botched.call = decoy.take().unwrap_or_else(|| witness.clone()),
            Aim::Refusal(_) => botched.aim = Aim::Report(Vec::new()),
        }
        botched
    }
}
