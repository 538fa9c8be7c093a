//! Chooses steps, turns them into rows, and deals the rows into splits.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::data::formats::export::data_card::DataCard;
use crate::data::formats::export::{Chosen, Format, Rewards, split_of};
use crate::data::formats::native::Archive;
use crate::data::redaction::{Redaction, Redactor};
use crate::data::store::{Count, Filter, Store};
use crate::sim::episode::trajectory::follows_rejection;
use crate::sim::scenario::Scenario;
use crate::sim::text::name_of;

/// Which steps leave the store, and in what form.
#[derive(Default)]
pub struct Export {
    pub format: Format,
    /// World-model rows are worded as the default model is asked.
    pub transcript: bool,
    /// Steps with no decision are taken too.
    pub all: bool,
    pub filter: Filter,
    pub dedupe: bool,
    pub redaction: Redaction,
    /// Shares of the trajectories.
    pub split: Vec<u32>,
    pub seed: u64,
}

impl Export {
    pub fn to_stream(&self, store: &Store, out: &mut impl Write) -> Result<DataCard> {
        let mut card = DataCard::default();
        self.each_row(store, &mut card, &mut |_, row| Ok(writeln!(out, "{row}")?))?;
        Ok(card)
    }

    /// A file for each split, and a data card.
    pub fn to_folder(&self, store: &Store, folder: &Path) -> Result<DataCard> {
        let splits = self.splits()?;
        let unfinished = Unfinished::begin(folder)?;
        let path = |name: &str| unfinished.path(&format!("{name}.jsonl"));
        let mut files = Vec::new();
        for (name, _) in &splits {
            files.push(BufWriter::new(File::create(path(name))?));
        }
        let mut card = DataCard::default();
        let mut counts = vec![0; splits.len()];
        self.each_row(store, &mut card, &mut |uid, row| {
            let split = split_of(uid, self.seed, &splits);
            counts[split] += 1;
            Ok(writeln!(files[split], "{row}")?)
        })?;
        for mut file in files {
            file.flush()?;
        }
        for (&(name, share), &count) in splits.iter().zip(&counts) {
            ensure!(
                count > 0 || share == 0 || card.rows == 0,
                "no trajectory falls in the {name} split; export more of them, or try another --seed"
            );
            // Loaders refuse an empty split.
            if count == 0 { std::fs::remove_file(path(name))? } else { card.splits.push((name, count)) }
        }
        // A card for no rows would only stand in the way of the next try.
        if !card.splits.is_empty() {
            std::fs::write(unfinished.path("README.md"), card.text(&self.describe()))?;
        }
        unfinished.publish()?;
        Ok(card)
    }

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
            (self.redaction == Redaction::All, "--redact".into()),
            (self.redaction == Redaction::None, "--keep-secrets".into()),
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
                    card.broken = store.tally(&Count::Steps(decided.and("is:broken")?))?.all as usize;
                    store.calls(&decided.and("-is:broken")?)?
                }
            }
        };
        let mut seen = HashSet::new();
        card.secrets = (self.redaction != Redaction::None).then_some(0);
        for (id, calls) in chosen {
            let (archive, scenario) = store.archive(id)?;
            let uid = &archive.uid.clone();
            for row in self.rows_of(archive, &scenario, calls, card)? {
                let content = row.as_object().into_iter().flatten().filter(|(key, _)| *key != "maskworld");
                if self.dedupe && !seen.insert(Sha256::digest(serde_json::to_vec(&content.collect::<Vec<_>>())?)) {
                    card.duplicates += 1;
                } else {
                    card.count(&row);
                    take(uid, &row)?;
                }
            }
        }
        Ok(())
    }

    fn rows_of(
        &self,
        mut archive: Archive,
        scenario: &Arc<Scenario>,
        mut calls: Vec<usize>,
        card: &mut DataCard,
    ) -> Result<Vec<Value>> {
        let is_training_data =
            matches!(self.format, Format::WorldModel | Format::Agent | Format::AgentPreference | Format::Preference);
        let mut rewards = Rewards::default();
        if is_training_data {
            let follows_rejection = follows_rejection(&archive.nodes);
            card.after_rejection += calls.extract_if(.., |node| follows_rejection[*node]).count();
            rewards = Rewards::new(scenario, &archive)?;
        }
        let mut redactor = Redactor::new(self.redaction, scenario, &archive.nodes);
        if let Some(redactor) = &mut redactor {
            redactor.nodes(&mut archive.nodes);
            // An answer holds text in pieces, where a secret could not be seen.
            if redactor.replaced > 0 {
                card.hidden_answers +=
                    archive.notes.values_mut().map(|notes| notes.answers.drain(..).count()).sum::<usize>();
            }
        }
        let chosen = Chosen {
            uid: &archive.uid,
            scenario,
            nodes: &archive.nodes,
            calls: &calls,
            notes: &archive.notes,
            ratings: &archive.judgements.ratings,
            recording: archive.recording.as_ref(),
            rewards: &rewards,
        };
        let mut rows = match self.format {
            Format::WorldModel if self.transcript => chosen.transcript_rows()?,
            Format::WorldModel => chosen.world_model_rows(),
            Format::Agent => chosen.agent_rows(),
            Format::AgentPreference => chosen.agent_pairs(),
            Format::Preference => chosen.preference_rows(),
            Format::Probes => archive.answer_rows(),
            Format::Native | Format::Ratings => vec![archive.to_row()],
        };
        if is_training_data && !rows.is_empty() {
            card.count_episode(&archive);
        }
        if let Some(mut redactor) = redactor.filter(|_| !rows.is_empty()) {
            for row in &mut rows {
                if self.format == Format::Native { redactor.archive_row(row, scenario) } else { redactor.json(row) }
            }
            *card.secrets.get_or_insert_default() += redactor.replaced;
        }
        Ok(rows)
    }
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
        for entry in &entries {
            std::fs::remove_dir_all(entry.path())?;
        }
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
