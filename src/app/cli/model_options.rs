//! The options that name a model.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgMatches, Args, Command, FromArgMatches, value_parser};

use crate::model::Backend;
use crate::model::family::Family;
use crate::model::hardware::Processor;
use crate::model::loader::ModelChoice;
use crate::prompt::layout::ChatStyle;
use crate::sim::scenario::time::parse_seconds;

#[derive(Args)]
#[command(next_help_heading = "Model")]
struct ModelOptions {
    /// `small`, `large`, `modernbert`, a hub id, a folder, or an endpoint such as http://localhost:8000/v1 [default: the
    /// adapter's base, else small]
    #[arg(long, value_name = "MODEL", env = "MASKWORLD_MODEL", hide_env_values = true)]
    model: Option<PathBuf>,
    /// An adapter file, or `none` [default: the model's shipped adapter, if it has one]
    #[arg(long, value_name = "FILE", env = "MASKWORLD_ADAPTER")]
    adapter: Option<PathBuf>,
    /// The arithmetic that runs the model
    #[arg(long, value_enum, default_value_t, ignore_case = true, env = "MASKWORLD_PRECISION")]
    precision: Backend,
    /// cpu, cuda, cuda:N or metal
    #[arg(long, default_value = "cpu", env = "MASKWORLD_DEVICE")]
    device: Processor,
    /// Where the checkpoint does not tell
    #[arg(long, value_enum, ignore_case = true, hide_short_help = true)]
    family: Option<Family>,
    /// Tokens in a block of SDAR, dllm, LLaDA or Dream [default: the family's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096), hide_short_help = true)]
    block_size: Option<u16>,
    /// How a chat model is told of a call [default: agent-world if the model's name says so, else paper]
    #[arg(long, value_enum, ignore_case = true, hide_short_help = true)]
    layout: Option<ChatStyle>,
    /// End a chat model's prompt with an empty <think> block, if its template has one [default: all but SDAR-…-Chat]
    #[arg(long, value_name = "true|false", hide_possible_values = true, hide_short_help = true)]
    empty_thought: Option<bool>,
    /// The longest free reply [default: 640; from an endpoint 768, or 8192 in the agent-world layout]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), hide_short_help = true)]
    max_tokens: Option<u32>,
    /// How long an endpoint may be silent [default: 120]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, hide_short_help = true)]
    timeout: Option<Duration>,
    /// Load a model even if it seems too large for the free memory
    #[arg(long, hide_short_help = true)]
    ignore_memory: bool,
}

impl Args for ModelChoice {
    fn augment_args(command: Command) -> Command {
        ModelOptions::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        ModelOptions::augment_args_for_update(command)
    }
}

impl FromArgMatches for ModelChoice {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let ModelOptions {
            model,
            adapter,
            precision,
            device,
            family,
            block_size,
            layout,
            empty_thought,
            max_tokens,
            timeout,
            ignore_memory,
        } = ModelOptions::from_arg_matches(matches)?;
        Ok(Self {
            model,
            adapter,
            precision,
            device,
            family,
            block_size,
            layout,
            empty_thought,
            max_tokens,
            timeout,
            ignore_memory,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
