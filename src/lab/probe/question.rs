//! The words for each probe, which are the same after `:` and on the command line.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::TokenAt;
use crate::lab::sweep::Grid;
use crate::model::loader::LazyModel;
use crate::prompt::WorldModel;
use crate::sim::text::typed_path;

const USUAL_SAMPLES: usize = 8;
const MAX_SAMPLES: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Probe {
    Inspect(Option<String>),
    Inside(TokenAt),
    Resume {
        step: usize,
        pins: Vec<String>,
    },
    Refill(Selection),
    OutcomeFirst(String),
    Twin(String),
    Samples(usize),
    Surprise,
    Influence,
    Context,
    Replay,
    /// Asked of the model that it names.
    Versus(NamedModel),
    /// The same, as an answer that can be kept.
    TwinModel(NamedModel),
    Sweep(Grid),
}

pub trait Models {
    /// `None` is the one that the user plays with.
    fn get(&mut self, named: Option<&NamedModel>) -> Result<&mut dyn WorldModel>;
}

impl Models for LazyModel<'_> {
    fn get(&mut self, named: Option<&NamedModel>) -> Result<&mut dyn WorldModel> {
        match named {
            Some(NamedModel { model, adapter }) => self.rival(model.clone(), adapter.clone()),
            None => Ok(self),
        }
    }
}

/// `MODEL [with ADAPTER]`, where the model may be `default`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedModel {
    pub model: Option<PathBuf>,
    pub adapter: Option<PathBuf>,
}

impl NamedModel {
    pub fn parse(text: &str) -> Self {
        let (model, adapter) =
            text.rsplit_once(" with ").map_or((text, None), |(model, adapter)| (model, Some(adapter)));
        let model = Some(model.trim()).filter(|model| !["", "default"].contains(model));
        Self { model: model.map(typed_path), adapter: adapter.map(|adapter| typed_path(adapter.trim())) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    Field(String),
    Bytes(Range<usize>),
}

impl Probe {
    /// Name, argument and purpose.
    pub const ALL: [(&str, &str, &str); 13] = [
        ("inspect", "[FIELD]", "each token's pass, probability and alternatives"),
        ("inside", "TOKEN [PASS]", "its attention, and what each layer would write"),
        ("resume", "PASS PIN", "go on from a pass with FIELD=VALUE pinned"),
        ("refill", "FIELD", "remask a field, and keep every other byte"),
        ("outcome", "STATUS", "pin a trailing status, and write the rest again"),
        ("twin", "CHANGE", "change one argument, directive, rule or setting"),
        ("sweep", "GRID", "such as seed=0..4 grounding=state,schema"),
        ("samples", "[N]", "draw N, and group those that are the same"),
        ("surprise", "", "rank the fields by how unexpected they are"),
        ("influence", "", "remove each rule, record and directive in turn"),
        ("context", "", "what the model was given, and what was left out"),
        ("replay", "", "run the step again, and compare the bytes"),
        ("versus", "MODEL", "another model's answer, side by side"),
    ];

    /// `None` if no probe has that name.
    pub fn parse(name: &str, argument: &str) -> Result<Option<Self>> {
        let name = name.to_lowercase();
        let given = Some(argument.trim()).filter(|argument| !argument.is_empty());
        let Some((_, usage, _)) = Self::ALL.iter().find(|(known, ..)| *known == name) else { return Ok(None) };
        ensure!(given.is_none() || !usage.is_empty(), "`{name}` takes nothing after it");
        let usage = if name == "twin" {
            "ARG=VALUE | /DIRECTIVE | unsteered | rule N [TEXT] | :SETTING VALUE | CALL"
        } else {
            usage
        };
        let needed = || given.map(str::to_owned).with_context(|| format!("say `{name} {usage}`"));
        Ok(Some(match name.as_str() {
            "inspect" => Self::Inspect(given.map(str::to_owned)),
            "inside" => Self::Inside(TokenAt::parse(&needed()?)?),
            "resume" => {
                let words = needed()?;
                let (step, pins) = words.split_once(' ').unwrap_or((&words, ""));
                let pins = pins.split(" && ").map(|pin| pin.trim().to_owned()).filter(|pin| !pin.is_empty());
                Self::Resume {
                    step: step.parse().ok().context("give the pass first, as in `resume 0 status=late`")?,
                    pins: pins.collect(),
                }
            }
            "refill" => {
                let field = needed()?;
                let bytes =
                    field.split_once("..").and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
                Self::Refill(bytes.map_or(Selection::Field(field), Selection::Bytes))
            }
            "outcome" => Self::OutcomeFirst(needed()?),
            "twin" => match needed()?.split_once(' ') {
                Some((":model", named)) => Self::TwinModel(NamedModel::parse(named)),
                Some((":adapter", file)) => Self::TwinModel(NamedModel::parse(&format!("default with {file}"))),
                _ => Self::Twin(needed()?),
            },
            "sweep" => Self::Sweep(Grid::parse(argument)?),
            "samples" => {
                let count =
                    given.map_or(Ok(USUAL_SAMPLES), str::parse).ok().filter(|count| (2..=MAX_SAMPLES).contains(count));
                Self::Samples(count.with_context(|| format!("draw from 2 to {MAX_SAMPLES} samples"))?)
            }
            "versus" => Self::Versus(NamedModel::parse(&needed()?)),
            "surprise" => Self::Surprise,
            "influence" => Self::Influence,
            "context" => Self::Context,
            _ => Self::Replay,
        }))
    }

    /// These read only the observation's text.
    pub fn suits_a_recording(&self) -> bool {
        matches!(self, Self::Surprise | Self::Refill(_))
    }
}
