//! `maskworld export`: chooses steps, turns them into rows, and deals the rows into splits.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::data::formats::export::data_card::DataCard;
use crate::data::formats::export::redaction::{redact, redact_nodes, redact_text};
use crate::data::formats::export::{Chosen, Format, split_of};
use crate::data::formats::ratings;
use crate::data::store::{Count, Filter, Store, home};
use crate::sim::text::{counted, name_of};

#[derive(clap::Args)]
pub struct ExportArguments {
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Word world-model rows as the default model is asked, in place of the paper's layout
    #[arg(long)]
    transcript: bool,
    /// Add the steps that have been neither accepted nor rejected
    #[arg(long)]
    all: bool,
    /// Only steps that match, such as 'scenario:retail rating:>=4 -tag:bad'
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    filter: Filter,
    /// Drop rows that repeat an earlier one
    #[arg(long)]
    dedupe: bool,
    /// Replace API keys, tokens and passwords
    #[arg(long)]
    redact: bool,
    /// Write a new folder with a file for each split and a data card, in place of stdout
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Shares of the trajectories: train/test, or train/validation/test
    #[arg(long, value_name = "80/10/10", value_delimiter = '/', requires = "out")]
    split: Vec<u32>,
    /// Fixes which trajectory goes to which split
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl ExportArguments {
    fn splits(&self) -> Result<Vec<(&'static str, u32)>> {
        let splits = match self.split[..] {
            [] => vec![("train", 1)],
            [train, test] => vec![("train", train), ("test", test)],
            [train, validation, test] => vec![("train", train), ("validation", validation), ("test", test)],
            _ => Vec::new(),
        };
        ensure!(splits.iter().any(|&(_, share)| share > 0), "give --split two or three shares, as in 80/10/10");
        Ok(splits)
    }

    fn describe(&self) -> String {
        let format = name_of(&self.format);
        let shares: Vec<_> = self.split.iter().map(u32::to_string).collect();
        let options = [
            (self.all, "--all".to_owned()),
            (self.transcript, "--transcript".into()),
            (!self.filter.source.is_empty(), format!("--filter {}", shell_words::quote(&self.filter.source))),
            (self.dedupe, "--dedupe".into()),
            (self.redact, "--redact".into()),
            (!shares.is_empty(), format!("--split {} --seed {}", shares.join("/"), self.seed)),
        ];
        options
            .into_iter()
            .filter(|(given, _)| *given)
            .fold(format!("export --format {format}"), |line, (_, option)| format!("{line} {option}"))
    }

    /// Calls `take` with each row and its trajectory's uid.
    fn each_row(
        &self,
        store: &Store,
        card: &mut DataCard,
        take: &mut dyn FnMut(&str, &Value) -> Result<()>,
    ) -> Result<()> {
        let chosen = match self.format {
            Format::Native | Format::Probes if self.filter.source.is_empty() => {
                store.trajectory_ids()?.into_iter().map(|id| (id, Vec::new())).collect()
            }
            Format::Native | Format::Probes => store.calls(&self.filter)?,
            _ => {
                let decided = self.filter.and(if self.all { "-is:rejected" } else { "is:accepted" })?;
                if self.filter.asks_for_broken() {
                    store.calls(&decided)?
                } else {
                    without_broken_edits(store, &decided)?
                }
            }
        };
        let (mut seen, mut secrets) = (HashSet::new(), 0);
        for (id, calls) in chosen {
            let (mut archive, scenario) = store.archive(id)?;
            if self.redact {
                secrets += redact_nodes(&mut archive.nodes);
                // Like a trace, an answer holds text in pieces, where a secret could not be seen.
                archive.notes.values_mut().for_each(|notes| notes.answers.clear());
            }
            let (uid, nodes, ratings) = (&archive.uid, &archive.nodes, &archive.judgements.ratings);
            let chosen = Chosen {
                uid,
                scenario: &scenario,
                nodes,
                calls: &calls,
                ratings,
                recording: archive.recording.as_ref(),
            };
            let rows = match self.format {
                Format::WorldModel if self.transcript => chosen.transcript_rows()?,
                Format::WorldModel => chosen.world_model_rows(),
                Format::Agent => chosen.agent_rows(),
                Format::Preference => chosen.preference_rows(),
                Format::Probes => archive.answer_rows(),
                Format::Native | Format::Ratings => vec![archive.to_row()],
            };
            for mut row in rows {
                if self.redact {
                    secrets += redact(&mut row);
                }
                let content = row.as_object().into_iter().flatten().filter(|(key, _)| *key != "maskworld");
                if self.dedupe && !seen.insert(Sha256::digest(serde_json::to_vec(&content.collect::<Vec<_>>())?)) {
                    card.duplicates += 1;
                } else {
                    card.count(&row);
                    take(uid, &row)?;
                }
            }
        }
        card.secrets = self.redact.then_some(secrets);
        Ok(())
    }
}

fn without_broken_edits(store: &Store, filter: &Filter) -> Result<Vec<(i64, Vec<usize>)>> {
    let broken = store.tally(&Count::Steps(filter.and("is:broken")?))?.all as usize;
    if broken > 0 {
        eprintln!(
            "warning: left out {} whose edit breaks the JSON or the schema; is:broken finds them",
            counted(broken, "step")
        );
    }
    store.calls(&filter.and("-is:broken")?)
}

/// An export's files until all are written. They wait inside its folder, which may be a disk of its own.
struct Unfinished<'a> {
    folder: &'a Path,
    hidden: tempfile::TempDir,
}

impl<'a> Unfinished<'a> {
    const PREFIX: &'static str = ".unfinished-export-";

    /// Clears what an export that was killed has left.
    fn begin(folder: &'a Path) -> Result<Self> {
        std::fs::create_dir_all(folder)?;
        let entries = folder.read_dir()?.collect::<Result<Vec<_>, _>>()?;
        let is_empty = entries.iter().all(|entry| entry.file_name().to_string_lossy().starts_with(Self::PREFIX));
        ensure!(is_empty, "it is not empty; choose another folder");
        entries.iter().try_for_each(|entry| std::fs::remove_dir_all(entry.path()))?;
        Ok(Self { folder, hidden: tempfile::Builder::new().prefix(Self::PREFIX).tempdir_in(folder)? })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.hidden.path().join(name)
    }

    fn publish(self) -> Result<()> {
        let entries = self.hidden.path().read_dir()?.collect::<Result<Vec<_>, _>>()?;
        Ok(entries.iter().try_for_each(|entry| std::fs::rename(entry.path(), self.folder.join(entry.file_name())))?)
    }
}

pub fn export(arguments: &ExportArguments, out: &mut impl Write) -> Result<()> {
    let (store, splits, mut card) = (Store::open_to_read(&home()?)?, arguments.splits()?, DataCard::default());
    ensure!(
        !arguments.transcript || arguments.format == Format::WorldModel,
        "--transcript is for --format world-model"
    );
    ensure!(!arguments.redact || arguments.format != Format::Probes, "a probe's answer cannot be redacted");
    if arguments.format == Format::Ratings {
        ensure!(arguments.out.is_none(), "ratings are one CSV file; leave out --out and redirect the output");
        let mut judgements = store.judgements(&arguments.filter)?;
        let texts = judgements.remarks.iter_mut().flat_map(|remark| [&mut remark.note, &mut remark.correction]);
        texts.filter(|_| arguments.redact).for_each(|text| _ = redact_text(text));
        return ratings::write(&judgements, out);
    }
    let mut counts = vec![0; splits.len()];
    match &arguments.out {
        None => {
            arguments.each_row(&store, &mut card, &mut |_, row| Ok(writeln!(out, "{row}").map(|()| counts[0] += 1)?))?
        }
        Some(folder) => {
            let mut write = || {
                let unfinished = Unfinished::begin(folder)?;
                let path = |name: &str| unfinished.path(&format!("{name}.jsonl"));
                let mut files = splits
                    .iter()
                    .map(|(name, _)| File::create(path(name)).map(BufWriter::new))
                    .collect::<Result<Vec<_>, _>>()?;
                arguments.each_row(&store, &mut card, &mut |uid, row| {
                    let split = split_of(uid, arguments.seed, &splits);
                    Ok(writeln!(files[split], "{row}").map(|()| counts[split] += 1)?)
                })?;
                files.into_iter().try_for_each(|mut file| file.flush())?;
                for (&(name, _), &count) in splits.iter().zip(&counts) {
                    // Loaders refuse an empty split.
                    if count == 0 { std::fs::remove_file(path(name))? } else { card.splits.push((name, count)) }
                }
                // A card for no rows would only stand in the way of the next try.
                if !card.splits.is_empty() {
                    std::fs::write(unfinished.path("README.md"), card.text(&arguments.describe()))?;
                }
                unfinished.publish()
            };
            write().with_context(|| format!("cannot export to {}", folder.display()))?;
        }
    }
    let rows: usize = counts.iter().sum();
    let hint = if rows == 0 && !arguments.all && arguments.format != Format::Probes {
        "; accept steps in the playground or the library, or pass --all"
    } else {
        ""
    };
    eprintln!("exported {rows} {}{hint}", if rows == 1 { "row" } else { "rows" });
    Ok(())
}
