//! The README that goes with an export folder, in the form of a Hugging Face data set card.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use crate::data::formats::native::Archive;
use crate::sim::episode::trajectory::path_to;
use crate::sim::text::{counted, digest, name_of};

#[derive(Default)]
pub struct DataCard {
    /// Each file's split and row count.
    pub splits: Vec<(&'static str, usize)>,
    pub rows: usize,
    pub duplicates: usize,
    /// Steps that were left out because their repair breaks the JSON or the schema.
    pub broken: usize,
    /// Steps that were left out because a rejected reply stands in their history.
    pub after_rejection: usize,
    /// Probes' answers that were left out because their trajectory has a secret.
    pub hidden_answers: usize,
    /// `None` when secrets were not looked for.
    pub secrets: Option<usize>,
    tallies: BTreeMap<&'static str, BTreeMap<String, usize>>,
    /// Episodes by the number of their calls.
    lengths: BTreeMap<usize, usize>,
    tasks: Variety,
}

/// Of the tasks that were dealt. The sets hold digests.
#[derive(Default)]
struct Variety {
    count: usize,
    asked: HashSet<String>,
    worded: HashSet<String>,
    with_records: usize,
}

impl DataCard {
    pub fn count(&mut self, row: &Value) {
        self.rows += 1;
        let ours = &row["maskworld"];
        for step in ours["steps"].as_array().map_or(std::slice::from_ref(ours), Vec::as_slice) {
            let keys = [
                ("Scenario", "scenario"),
                ("Operation", "tool"),
                ("Outcome", "outcome"),
                ("Fault", "fault"),
                ("Model", "model"),
                ("Adapter", "adapter"),
            ];
            for (heading, key) in keys {
                if let Some(value) = step[key].as_str().filter(|value| !value.is_empty()) {
                    self.add(heading, value, 1);
                }
            }
            for span in step["spans"].as_array().into_iter().flatten() {
                let letters = span["text"].as_str().unwrap_or_default().chars().count();
                self.add("Letters of observation by source", span["source"].as_str().unwrap_or_default(), letters);
            }
        }
    }

    pub fn count_episode(&mut self, archive: &Archive) {
        let path = path_to(&archive.nodes, archive.head);
        let calls = path.iter().filter(|&&node| archive.nodes[node].entry.as_call().is_some()).count();
        *self.lengths.entry(calls).or_default() += 1;
        let Some(task) = &archive.task else { return };
        self.tasks.count += 1;
        self.tasks.asked.insert(task.key.clone());
        self.tasks.worded.insert(digest(task.prompt.as_bytes()));
        self.tasks.with_records += usize::from(!task.records.is_empty());
        let kinds: Vec<_> = task.requests.iter().map(|request| name_of(&request.kind)).collect();
        self.add("Requests of a task", &kinds.join(", "), 1);
    }

    fn tasks_text(&self) -> String {
        let Variety { count, asked, worded, with_records } = &self.tasks;
        if *count == 0 {
            return String::new();
        }
        format!(
            "\n{} had a dealt task. They ask {} different things, in {} different wordings. Code wrote each task's \
             sentences and checks, and the reference solution's remarks and answers. The model invented the texts that a \
             task quotes, and the starting records of {with_records} of them, whose values have the source `state` in a reply.\n",
            counted(*count, "episode"),
            asked.len(),
            worded.len(),
        )
    }

    fn add(&mut self, heading: &'static str, value: &str, count: usize) {
        *self.tallies.entry(heading).or_default().entry(value.to_owned()).or_default() += count;
    }

    /// What was left out or changed, for whoever made the export.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.broken > 0 {
            let steps = counted(self.broken, "step");
            notes.push(format!("left out {steps} whose edit breaks the JSON or the schema; is:broken finds them"));
        }
        if self.after_rejection > 0 {
            notes.push(format!("left out {} after a rejected reply", counted(self.after_rejection, "step")));
        }
        if let Some(secrets) = self.secrets.filter(|&secrets| secrets > 0) {
            notes.push(format!("replaced {}", counted(secrets, "likely secret")));
        }
        if self.hidden_answers > 0 {
            notes.push(format!("left out {} about replies with secrets", counted(self.hidden_answers, "kept answer")));
        }
        notes
    }

    /// `options` are those that made the export.
    pub fn text(&self, options: &str) -> String {
        let plain = |text: &str| text.replace(|letter: char| letter.is_control() || "|`<".contains(letter), " ");
        let files: String =
            self.splits.iter().map(|(name, _)| format!("  - {{split: {name}, path: {name}.jsonl}}\n")).collect();
        let table = |heading: &str, rows: Vec<(&str, usize)>| {
            let rows: String = rows.iter().map(|(name, count)| format!("| {} | {count} |\n", plain(name))).collect();
            format!("\n| {heading} | Count |\n|---|--:|\n{rows}")
        };
        let tallies = self.tallies.iter().map(|(heading, counts)| {
            table(heading, counts.iter().map(|(name, &count)| (name.as_str(), count)).collect())
        });
        let lengths: Vec<_> = self.lengths.iter().map(|(calls, &episodes)| (calls.to_string(), episodes)).collect();
        let lengths =
            table("Calls in an episode", lengths.iter().map(|(calls, count)| (calls.as_str(), *count)).collect());
        let secrets = self
            .secrets
            .map_or("Secrets were not looked for.".into(), |count| format!("{count} likely secrets were replaced."));
        format!(
            "---\nconfigs:\n- config_name: default\n  data_files:\n{files}---\n\n# Steps of agents in environments\n\n\
             Made by maskworld {} with `{}`.\n\n\
             A trajectory and all its branches lie in one split. {} duplicate rows were dropped, and {} steps that follow a rejected one. {secrets}\n\n\
             Each row's `maskworld` field says where its text came from. Only `recorded` text comes from a log, and it keeps \
             that log's licence; the rest is simulated, and `model` text may be wrong. \
             The tables count steps, unless they name rows, episodes, tasks or letters.\n{}{}{lengths}{}",
            env!("CARGO_PKG_VERSION"),
            plain(options),
            self.duplicates,
            self.after_rejection,
            self.tasks_text(),
            table("Rows in split", self.splits.clone()),
            tallies.collect::<String>(),
        )
    }
}
