//! `maskworld rate`, `batch`, `merge` and `agreement`: rating alone or as a team.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::app::tui::RatingQueue;
use crate::data::formats::ratings::{Edges, Rows, Scale};
use crate::data::formats::{batch, ratings};
use crate::data::rating::{Judgements, MODEL_RATER, Rating, Rubric};
use crate::data::store::{Filter, Store, home};
use crate::lab::eval::agreement::{Agreement, agreement as measure};
use crate::sim::text::{counted, printable, read_file};

const LISTED_DISAGREEMENTS: usize = 20;

#[derive(clap::Args, Default)]
pub struct RateArguments {
    /// A file from `maskworld batch` [default: the store's own steps]
    batch: Option<PathBuf>,
    /// The name that your ratings go under [default: the config file's, or your login]
    #[arg(long, env = "MASKWORLD_RATER")]
    rater: Option<String>,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    rubric: Rubric,
    /// Only steps that match, such as 'scenario:retail fault:any'
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true, conflicts_with = "batch")]
    filter: Filter,
    /// Show whether an item was recorded or generated, and others' scores
    #[arg(long)]
    unblind: bool,
}

impl RateArguments {
    pub fn queue(&self, configured: Option<String>) -> Result<RatingQueue> {
        let variable = |name| std::env::var(name).ok();
        let named =
            [self.rater.clone(), variable("MASKWORLD_RATER"), configured, variable("USER"), variable("USERNAME")];
        let rater = named.into_iter().flatten().find(|name| !name.trim().is_empty());
        ensure!(
            rater.as_ref().is_none_or(|name| !name.trim().starts_with(MODEL_RATER)),
            "a name that starts with `{MODEL_RATER}` is for a model"
        );
        Ok(RatingQueue {
            rater: rater.map_or("me".into(), |name| name.trim().to_owned()),
            rubric: self.rubric,
            filter: self.filter.clone(),
            batch: self.batch.as_deref().map(batch::read).transpose()?,
            blind: !self.unblind,
        })
    }
}

#[derive(clap::Args)]
pub struct BatchArguments {
    /// Only steps that match, such as 'scenario:retail rating:none'
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    filter: Filter,
    /// How many items at most
    #[arg(long, default_value_t = 100)]
    limit: u32,
}

pub fn write_batch(arguments: &BatchArguments, out: &mut impl Write) -> Result<()> {
    let store = Store::open_to_read(&home()?)?;
    let keys = store.queue(&arguments.filter, "", Rubric::Standard, "", arguments.limit as usize)?;
    ensure!(!keys.is_empty(), "no step matches");
    store.cards(&keys)?.iter().try_for_each(|card| writeln!(out, "{}", batch::line(card)))?;
    eprintln!("wrote {} items; rate them with `maskworld rate FILE`", keys.len());
    Ok(())
}

fn read(path: &Path, scale: Scale) -> Result<Judgements> {
    let found = ratings::read(&read_file(path)?, scale).with_context(|| path.display().to_string())?;
    say_what_was_read(path, &found.judgements.ratings, &found.unread_columns);
    Ok(found.judgements)
}

/// A table that was misread gives a figure like any other, so its size is always said.
fn say_what_was_read(path: &Path, ratings: &[Rating], unread_columns: &[String]) {
    let distinct = |name: fn(&Rating) -> &String| ratings.iter().map(name).collect::<HashSet<_>>().len();
    let (items, raters) = (counted(distinct(|own| &own.item), "item"), counted(distinct(|own| &own.rater), "rater"));
    let unread = if unread_columns.is_empty() {
        String::new()
    } else {
        format!("; columns not read: {}", unread_columns.join(", "))
    };
    let scores = counted(ratings.len(), "score");
    eprintln!("{}", printable(&format!("{}: read {scores} of {items} by {raters}{unread}", path.display())));
}

pub fn merge(files: &[PathBuf], json: bool, out: &mut impl Write) -> Result<()> {
    let (all, mut store) =
        (files.iter().map(|file| read(file, Scale::Rubrics)).collect::<Result<Vec<_>>>()?, Store::open(&home()?)?);
    let total: usize = all.iter().map(|judgements| judgements.ratings.len() + judgements.remarks.len()).sum();
    let merged = all.iter().map(|judgements| store.merge(judgements)).sum::<Result<usize>>()?;
    if json {
        return Ok(writeln!(out, "{}", json!({"merged": merged, "unchanged": total - merged}))?);
    }
    Ok(writeln!(out, "merged {merged} scores and remarks; {} were here already", total - merged)?)
}

#[derive(clap::Args)]
pub struct AgreementArguments {
    /// CSV with the columns item, rater, dimension and score, or an export from Label Studio [default: the store's ratings]
    ratings: Option<PathBuf>,
    /// The file is a bare table of scores, with a row for each of these
    #[arg(long, value_enum, requires = "ratings", ignore_case = true)]
    rows: Option<Rows>,
    #[command(flatten)]
    edges: Edges,
    /// List the items whose scores lie at least this far apart
    #[arg(long, default_value_t = 2.0)]
    gap: f64,
}

pub fn agreement(arguments: &AgreementArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let ratings = match (&arguments.ratings, arguments.rows) {
        (Some(file), Some(rows)) => {
            let read = ratings::read_table(&read_file(file)?, rows, arguments.edges);
            read.inspect(|ratings| say_what_was_read(file, ratings, &[])).with_context(|| file.display().to_string())?
        }
        (Some(file), None) => read(file, Scale::Any)?.ratings,
        (None, _) => Store::open_to_read(&home()?)?.judgements(&Filter::default())?.ratings,
    };
    ensure!(!ratings.is_empty(), "there are no ratings");
    let dimensions = measure(&ratings, arguments.gap)?;
    if json {
        return Ok(writeln!(out, "{}", json!(dimensions))?);
    }
    let figure = |value: Option<f64>, interval: Option<[f64; 2]>| {
        let interval = interval.map(|[low, high]| format!("  95% from {low:.3} to {high:.3}")).unwrap_or_default();
        value.map_or("undefined".into(), |value| format!("{value:6.3}{interval}"))
    };
    for (name, Agreement { alpha, mean, items, raters, ratings, mean_interval, alpha_intervals, disagreements }) in
        &dimensions
    {
        let mut lines = vec![
            format!(
                "{name}: {} of {} by {}",
                counted(*ratings, "rating"),
                counted(*items, "item"),
                counted(*raters, "rater")
            ),
            format!("  mean            {}", figure(Some(*mean), *mean_interval)),
            format!("  alpha, ordinal  {}", figure(alpha.ordinal, alpha_intervals.ordinal)),
            format!("  alpha, interval {}", figure(alpha.interval, alpha_intervals.interval)),
            format!("  alpha, nominal  {}", figure(alpha.nominal, alpha_intervals.nominal)),
            format!("  {} to adjudicate", disagreements.len()),
        ];
        lines.extend(disagreements.iter().take(LISTED_DISAGREEMENTS).map(|disagreement| {
            let scores: Vec<_> = disagreement.scores.iter().map(|(rater, score)| format!("{rater} {score}")).collect();
            format!("    {}  {}", disagreement.item, scores.join(", "))
        }));
        lines.extend((disagreements.len() > LISTED_DISAGREEMENTS).then(|| "    … --json lists them all".to_owned()));
        writeln!(out, "{}\n", printable(&lines.join("\n")))?;
    }
    Ok(())
}
