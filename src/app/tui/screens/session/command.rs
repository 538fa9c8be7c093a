//! The `:` commands, for what needs a name or a number.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::app::tui::event::{FileJob, TuneRequest};
use crate::lab::authoring::keep::SavedItem;
use crate::lab::probe::{NamedModel, Probe};
use crate::lab::train::Length;
use crate::sim::episode::Setting;
use crate::sim::scenario::directive::{Demand, Directive};
use crate::sim::scenario::expression::Expression;
use crate::sim::text::{suggestion, typed_path as path};

const PREVIEWED_CALLS: usize = 10;

/// Name, argument and purpose.
const COMMANDS: &[(&str, &str, &str)] = &[
    ("export", "[FILE]", "write this trajectory's accepted steps"),
    ("clear", "", "clear every directive"),
    ("variant", "NAME", "arm one of the scenario's fault variants"),
    ("preview", "[N]", "what would fire on the next N calls"),
    ("edit", "", "open the scenario in $EDITOR; it reloads on save"),
    ("save", "[FILE]", "save the scenario with the live directives"),
    ("save-overlay", "[FILE]", "save the live directives for any scenario"),
    ("overlay", "FILE", "arm an overlay's directives"),
    ("new", "", "start a new trajectory"),
    ("task", "[SEED]", "deal the next task, or that of a seed"),
    ("fill", "[TEXT]", "fill the ___ in any text, in a new trajectory"),
    ("tour", "", "take the tour"),
    ("seed", "N", "set the seed"),
    ("grounding", "LEVEL", "state, schema or none"),
    ("order", "ORDER", "which masks a pass fills"),
    ("temperature", "[T]", "set it, or go back to the default"),
    ("adapter", "[FILE]", "switch to an adapter, or back to the shipped one"),
    ("tune", "[MINUTES|stop]", "tune an adapter on your steps, or see how that goes"),
    ("model", "[MODEL]", "switch to a model, or back to the default"),
    ("threshold", "P", "the probability at which a token is committed"),
    ("quota", "N", "masks filled in a pass by the fixed orders"),
    ("faulted-turns", "read|hidden", "whether the model reads calls that were made to fail"),
    ("tree", "", "every branch: switch to one, or fork"),
    ("name", "[NAME]", "name this branch, or take its name away"),
    ("compare", "[BRANCH]", "this branch and another, word by word"),
    ("answers", "", "the probes' answers that are kept with this step"),
    ("copy", "", "copy the observation to the clipboard"),
    ("undo", "", "step back; the step stays in the tree"),
    ("redo", "", "step on again"),
    ("pin", "VALUE", "pin the field under the lens"),
    ("share", "[FILE]", "write the run as a .html page or a .cast"),
    ("reword", "", "edit the observation in $EDITOR, as a revision"),
    ("agent", "[URL]", "have an endpoint's model play the agent, or stop it"),
    ("hold", "[on TOOL]", "hold an agent's calls, or let them through"),
    ("set", "PATH=VALUE", "change the state before the next call"),
    ("eval", "EXPRESSION", "work out an expression on the state"),
    ("find", "TEXT", "go to the next place in the state that has it"),
    ("keep", "test|variant NAME", "keep this branch in the scenario; or :keep demo"),
    ("changes", "", "the replies that the last reload changed"),
    ("quit", "", "quit"),
];

pub fn commands() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    Probe::ALL.into_iter().chain(COMMANDS.iter().copied())
}

#[allow(clippy::large_enum_variant, reason = "a command is parsed and used at once")]
pub enum Command {
    File(FileJob),
    Quit,
    Adapter(Option<PathBuf>),
    Model(NamedModel),
    Tune(TuneRequest),
    /// `None` ends the comparison.
    Versus(Option<NamedModel>),
    Probe(Probe),
    Pin(String),
    Share(Option<PathBuf>),
    Reword,
    Agent(Option<String>),
    Hold(Option<String>),
    Set(Directive),
    Eval(Expression),
    Find(String),
    Changes,
    Tree,
    Undo,
    Redo,
    Name(String),
    Compare(String),
    Answers,
    Copy,
    Variant(String),
    Preview(usize),
    Clear,
    New,
    Task(Option<u64>),
    Fill(Option<String>),
    Tour,
    Setting(Setting),
}

impl Command {
    pub fn parse(text: &str) -> Result<Self> {
        let (name, argument) =
            text.trim().split_once(' ').map_or((text.trim(), ""), |(name, argument)| (name, argument.trim()));
        let given = Some(argument).filter(|argument| !argument.is_empty());
        if name.eq_ignore_ascii_case("versus") {
            return Ok(Self::Versus(given.map(NamedModel::parse)));
        }
        if let Some(probe) = Probe::parse(name, argument)? {
            return Ok(Self::Probe(probe));
        }
        if let Some(setting) = Setting::parse(name, argument)? {
            return Ok(Self::Setting(setting));
        }
        Ok(match name.to_lowercase().as_str() {
            "export" => Self::File(FileJob::Export(given.map(path))),
            "edit" => Self::File(FileJob::Edit),
            "save" => Self::File(FileJob::SaveScenario(given.map(path))),
            "save-overlay" => Self::File(FileJob::SaveOverlay(given.map(path))),
            "overlay" => {
                Self::File(FileJob::LayOver(path(given.context("say which file, as in :overlay flaky.yaml")?)))
            }
            "adapter" => Self::Adapter(given.map(path)),
            "tune" => Self::Tune(match given {
                Some(word) if word.eq_ignore_ascii_case("stop") => TuneRequest::Stop,
                Some(minutes) => {
                    let length = minutes.parse().ok().and_then(|minutes| Length::minutes(minutes).ok());
                    TuneRequest::Start(Some(length.context("say for how many minutes, as in :tune 20")?))
                }
                None => TuneRequest::Start(None),
            }),
            "model" => Self::Model(NamedModel::parse(argument)),
            "pin" => Self::Pin(given.context("say which value, or \"\" for an empty one")?.to_owned()),
            "share" => Self::Share(given.map(path)),
            "reword" => Self::Reword,
            "agent" => Self::Agent(given.map(str::to_owned)),
            "hold" => {
                Self::Hold(given.map(|condition| condition.strip_prefix("on ").unwrap_or(condition).trim().to_owned()))
            }
            "set" => {
                let directive = Some(Directive::try_from(text.to_owned())?)
                    .filter(|directive| matches!(directive.demand, Demand::Set(..)));
                Self::Set(directive.context("write it as :set rooms.R1.status=\"taken\"")?)
            }
            "eval" => Self::Eval(given.context("say what, as in :eval state.orders|length")?.to_owned().try_into()?),
            "find" => Self::Find(given.context("say what to look for")?.to_owned()),
            "keep" => Self::File(FileJob::Keep(
                match argument.split_once(' ').map(|(kind, name)| (kind, name.trim().to_owned())) {
                    Some(("test", name)) => SavedItem::Test(name),
                    Some(("variant", name)) => SavedItem::Variant(name),
                    None if argument == "demo" => SavedItem::Demo,
                    _ => bail!("say :keep test NAME, :keep variant NAME or :keep demo"),
                },
            )),
            "changes" => Self::Changes,
            "tree" => Self::Tree,
            "undo" => Self::Undo,
            "redo" => Self::Redo,
            "name" => Self::Name(argument.to_owned()),
            "compare" => Self::Compare(argument.to_owned()),
            "answers" => Self::Answers,
            "copy" => Self::Copy,
            "variant" => Self::Variant(argument.to_owned()),
            "preview" => {
                let calls =
                    given.map_or(Ok(PREVIEWED_CALLS), str::parse).ok().filter(|calls| (1..=200).contains(calls));
                Self::Preview(calls.context("preview from 1 to 200 calls")?)
            }
            "clear" => Self::Clear,
            "fill" => Self::Fill(given.map(str::to_owned)),
            "tour" => Self::Tour,
            "new" => Self::New,
            "task" => Self::Task(given.map(str::parse).transpose().context("a task's seed is a whole number")?),
            "q" | "quit" => Self::Quit,
            _ => bail!("unknown command `{name}`; {}", suggestion(name, commands().map(|(name, ..)| name))),
        })
    }
}
