//! `maskworld replay`: the model's predictions beside a stored log.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Result, ensure};
use serde_json::json;

use super::miss::{self, Miss};
use super::options::PlayOptions;
use super::progress::download_meter;
use crate::data::store::{Filter, Store, home};
use crate::lab::eval::Reference;
use crate::lab::eval::likeness::{ByTool, Likeness, tool_of};
use crate::model::loader::LazyModel;
use crate::prompt::take_step_unwatched;
use crate::sim::episode::diff::Diff;
use crate::sim::episode::plan::Played;
use crate::sim::episode::step::DecidedBy;
use crate::sim::episode::{Entry, Settings, Step};
use crate::sim::scenario::Action;
use crate::sim::text::{counted, printable};

#[derive(clap::Args)]
pub struct ReplayArguments {
    /// A stored trajectory's number, as the picker and the library show it
    #[arg(required_unless_present = "filter", conflicts_with = "filter")]
    trajectory: Option<i64>,
    /// The recorded steps that match, in any trajectory, such as 'tool:get_order' or is:recorded
    #[arg(long, allow_hyphen_values = true)]
    filter: Option<Filter>,
    /// How many of those at most, drawn from all over the store
    #[arg(long, requires = "filter")]
    limit: Option<u32>,
    /// Store each prediction beside its recorded step. Steps that have one are skipped
    #[arg(long)]
    save: bool,
    /// Store the prediction that misses most, and open it in the playground
    #[arg(long, conflicts_with = "json")]
    open: bool,
    #[command(flatten)]
    pub options: PlayOptions,
}

impl ReplayArguments {
    /// Trajectories, each with its chosen nodes or with `None` for all.
    fn chosen(&self, store: &Store) -> Result<BTreeMap<i64, Option<Vec<usize>>>> {
        let mut chosen = BTreeMap::from_iter(self.trajectory.map(|id| (id, None::<Vec<usize>>)));
        if let Some(filter) = &self.filter {
            let filter = filter.and(if self.save { "is:recorded -is:predicted" } else { "is:recorded" })?;
            for key in store.queue(&filter, None, "", self.limit.unwrap_or(u32::MAX) as usize)? {
                let (id, node) = store.place_of(&key)?;
                chosen.entry(id).or_default().get_or_insert_default().push(node);
            }
        }
        Ok(chosen)
    }
}

/// Returns the step to open, if that was asked for.
pub fn replay(arguments: &ReplayArguments, json: bool, out: &mut impl Write) -> Result<Option<Miss>> {
    let ReplayArguments { options, save, .. } = arguments;
    ensure!(
        options.steer.is_empty() && !options.needs_scenario(),
        "a replay is not steered; branch from it in the playground"
    );
    let mut store = if *save { Store::open(&home()?)? } else { Store::open_to_read(&home()?)? };
    options.settings()?;
    let mut model = LazyModel::new(&options.model, download_meter());
    let mut likeness = ByTool::default();
    let mut worst = None::<(f64, Action, Miss)>;
    for (id, chosen) in arguments.chosen(&store)? {
        let (mut trajectory, mut journal) = store.reopen(id)?;
        let grounding = options.grounding.or(trajectory.scenario().grounding).unwrap_or_default();
        let settings = Settings { grounding, ..options.settings()? };
        for node in
            (0..trajectory.nodes().len()).filter(|node| chosen.as_ref().is_none_or(|nodes| nodes.contains(node)))
        {
            let call = trajectory.nodes()[node].entry.as_call().filter(|(step, _)| step.decided_by == DecidedBy::Log);
            let Some((step, revision)) = call.filter(|_| !save || trajectory.prediction_of(node).is_none()) else {
                continue;
            };
            let recorded = revision.observation.text();
            let parallel = step.parallel;
            let played =
                take_step_unwatched(&trajectory.episode_state_before(node)?, &step.action, &settings, &mut model)?;
            let own =
                Likeness::new(&Reference::whole(recorded.clone(), step.outcome), &played.1.spans, played.0.outcome);
            likeness.add(tool_of(&step.action), own);
            if own.score() < worst.as_ref().map_or(1.0, |(score, ..)| *score) {
                worst =
                    Some((own.score(), step.action.clone(), Miss { trajectory: id, node, settings: settings.clone() }));
            }
            let report = describe(&recorded, &played, own, json);
            if *save {
                trajectory.add_beside(node, Entry::call(Step { parallel, ..played.0 }, played.1));
                store.save(&mut journal, &trajectory, None)?;
            }
            writeln!(out, "{report}").and_then(|()| out.flush())?;
        }
    }
    let replayed = likeness.all.steps;
    if *save {
        eprintln!("saved {}", counted(replayed, "prediction"));
    }
    ensure!(
        replayed > 0 || *save,
        "{} no recorded step",
        if arguments.filter.is_some() { "the filter matches" } else { "this trajectory has" }
    );
    if !json && replayed > 0 {
        writeln!(out, "{}", printable(&likeness.table().join("\n")))?;
    }
    match worst {
        Some((.., miss)) if arguments.open => {
            drop((store, model));
            miss.predicted(&options.model).map(Some)
        }
        Some((_, action, _)) if !json => {
            out.flush()?;
            eprintln!("{}", miss::advice(&action));
            Ok(None)
        }
        _ => Ok(None),
    }
}

fn describe(recorded: &str, (predicted, observation): &Played, likeness: Likeness, json: bool) -> String {
    let text = observation.text();
    let action = predicted.action.to_string();
    let diff = Diff::new(recorded, &text);
    if json {
        let steps = predicted.denoising_steps();
        let findings = &observation.findings;
        let line = json!({
            "action": action, "recorded": recorded, "predicted": text, "diff": diff, "steps": steps, "findings": findings,
            "likeness": likeness,
        });
        return line.to_string();
    }
    let differences =
        diff.differences.iter().take(10).map(|difference| format!("\n  {}", difference.describe(recorded, &text)));
    printable(&format!("> {action}\n  {} of {} match{}\n", diff.matching, diff.fields, differences.collect::<String>()))
}
