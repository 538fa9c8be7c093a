//! The options that the playground and the headless commands share.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::model::loader::ModelChoice;
use crate::sim::canvas::{FaultedTurns, LaterAnchors, Order, Sampler};
use crate::sim::episode::Settings;
use crate::sim::scenario::{Directive, Scenario};
use crate::sim::world::Grounding;

#[derive(Parser, PartialEq)]
#[command(about = None, long_about = None)]
pub struct PlayOptions {
    /// A directive: `fail timeout`, `fail rate_limit on call 2`, `pin status="cancelled"` or free text
    #[arg(long, value_name = "DIRECTIVE", value_parser = directive)]
    pub steer: Vec<Directive>,
    /// Add the directives of one of the scenario's variants
    #[arg(long, value_name = "NAME")]
    variant: Vec<String>,
    /// Add the directives and faults of an overlay file
    #[arg(long, value_name = "FILE")]
    overlay: Vec<PathBuf>,
    /// Use this state file (JSON, YAML or TOML) in place of the scenario's, wherever it lies
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// How much of each observation is anchored [default: the scenario's, else schema; state for tests and agents]
    #[arg(long, value_enum, ignore_case = true)]
    pub grounding: Option<Grounding>,
    #[arg(long, default_value_t = 0, help_heading = "Sampler")]
    seed: u64,
    /// Which masks each pass fills
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Sampler")]
    order: Order,
    /// The probability at which the `runs` and `threshold` orders commit a token
    #[arg(long, default_value_t = Sampler::default().threshold, help_heading = "Sampler")]
    threshold: f32,
    /// Masks filled in a pass by the other orders
    #[arg(long, default_value_t = Sampler::default().quota, help_heading = "Sampler")]
    quota: usize,
    /// For every slot [default: 0.8 for sentences, 1 for invented values where the model is unsure, else 0]
    #[arg(long, help_heading = "Sampler")]
    temperature: Option<f64>,
    /// Sample only tokens with this share of the likeliest one's probability [default: 0.1, or 0 with --temperature]
    #[arg(long, value_name = "SHARE", help_heading = "Sampler")]
    min_p: Option<f32>,
    /// How often a value that a check rejects is masked and filled again
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(0..=9), help_heading = "Sampler")]
    remasks: u8,
    /// Where the model reads the anchors that come later in the reply
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Sampler")]
    later_anchors: LaterAnchors,
    /// Whether the model reads the earlier calls that a fault or a directive made fail
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Sampler")]
    faulted_turns: FaultedTurns,
    #[command(flatten)]
    pub model: ModelChoice,
}

fn directive(text: &str) -> Result<Directive, String> {
    Directive::try_from(text.to_owned()).map_err(|error| crate::sim::text::printable(&format!("{error:#}")))
}

impl PlayOptions {
    /// What the options are when the command line gives none.
    pub fn default_parsed() -> Self {
        Self::parse_from([""])
    }

    pub fn needs_scenario(&self) -> bool {
        self.state.is_some() || !self.variant.is_empty() || !self.overlay.is_empty()
    }

    pub fn is_steered(&self) -> bool {
        !self.steer.is_empty() || !self.variant.is_empty()
    }

    /// The scenario under its state and overlays.
    pub fn load(&self, name: &str) -> Result<Scenario> {
        let mut scenario = Scenario::open(name, self.state.as_deref())?;
        scenario.grounding = self.grounding.or(scenario.grounding);
        for overlay in &self.overlay {
            scenario.lay_over_file(overlay).map(drop)?;
        }
        Ok(scenario)
    }

    /// Those of `--variant` and `--steer`.
    pub fn directives(&self, scenario: &Scenario) -> Result<Vec<Directive>> {
        for directive in &self.steer {
            scenario.check_directive(directive).with_context(|| format!("--steer '{directive}'"))?;
            directive.check_wording(scenario)?;
        }
        let variants = self.variant.iter().map(|name| scenario.variant(name)).collect::<Result<Vec<_>>>()?;
        Ok([&variants.concat()[..], &self.steer].concat())
    }

    /// The scenario with every directive that was asked for.
    pub fn open(&self, name: &str) -> Result<Scenario> {
        let mut scenario = self.load(name)?;
        scenario.directives.extend(self.directives(&scenario)?);
        Ok(scenario)
    }

    /// An agent acts on what it is told, so it gets the state's own values unless someone has chosen otherwise.
    pub fn agent_settings(&self, scenario: &Scenario) -> Result<Settings> {
        Ok(Settings { grounding: scenario.grounding.unwrap_or(Grounding::State), ..self.settings()? })
    }

    pub fn settings_for(&self, scenario: &Scenario) -> Result<Settings> {
        Ok(Settings { grounding: scenario.grounding.unwrap_or_default(), ..self.settings()? })
    }

    pub fn settings(&self) -> Result<Settings> {
        let Self { order, threshold, quota, temperature, seed, min_p, later_anchors, faulted_turns, .. } = *self;
        ensure!(min_p.is_none_or(|min_p| (0.0..=1.0).contains(&min_p)), "--min-p must be from 0 to 1");
        ensure!((0.0..=1.0).contains(&threshold), "--threshold must be from 0 to 1");
        ensure!(quota > 0, "--quota must be at least 1");
        ensure!(
            temperature.is_none_or(|temperature| (0.0..=100.0).contains(&temperature)),
            "--temperature must be from 0 to 100"
        );
        Ok(Settings {
            grounding: self.grounding.unwrap_or_default(),
            sampler: Sampler {
                order,
                threshold,
                quota,
                temperature,
                seed,
                min_p,
                remasks: self.remasks.into(),
                later_anchors,
                faulted_turns,
            },
            ..Settings::default()
        })
    }
}
