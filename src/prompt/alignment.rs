//! Words a step whose reply is known, to learn from it, score it, export it or repair it.

use std::ops::Range;

use anyhow::Result;

use super::budget::Cost;
use super::layout::{Layout, Request, Transcript, VERDICTS, request};
use crate::sim::episode::EpisodeState;
use crate::sim::episode::known::{KnownStep, Retaken};
use crate::sim::episode::question::Topic;
use crate::sim::world::blueprint::Blueprint;

/// The requests that a real step would make, with the answers that would give the known reply.
pub struct Alignment {
    pub outcome: Request,
    pub outcome_answers: Vec<String>,
    /// Its canvas is empty where the reply has no list.
    pub lengths: Request,
    pub length_answers: Vec<String>,
    pub reply: Request,
    /// What is expected in the reply's slots.
    pub structure: Blueprint,
    /// Each slot's text, and its bytes in the reply.
    pub answers: Vec<String>,
    pub bytes: Vec<Range<usize>>,
}

impl Alignment {
    /// `None` for an invalid call.
    pub fn new(
        episode_state: &EpisodeState,
        known: &KnownStep,
        layout: &dyn Layout,
        cost: Cost,
    ) -> Result<Option<Self>> {
        let mut outcome_answers = Vec::new();
        for check in &known.checks {
            outcome_answers.extend([check.facts.clone(), VERDICTS[usize::from(!check.kept)].to_owned()]);
        }
        outcome_answers.push(known.ruling.word().to_owned());

        let word = |Retaken { outcome, lengths, reply, form, answers }: Retaken| {
            let (answers, bytes) = answers.into_iter().unzip();
            let lists = if let Topic::Lengths(lists) = lengths.topic { lists } else { &[] };
            Ok(Self {
                lengths: Transcript.word(&lengths, cost)?,
                length_answers: lists.iter().map(|list| list.usual.to_string()).collect(),
                outcome: layout.word(&outcome, cost)?,
                outcome_answers,
                reply: request(layout, &reply, cost)?,
                structure: form.structure.clone(),
                answers,
                bytes,
            })
        };
        known.retake(episode_state, word)?.transpose()
    }
}
