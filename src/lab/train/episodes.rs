//! Reads recorded and written episodes, and plays them into the lessons that a live step would ask for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Lesson;
use super::corpus::{CorpusRng, LabelledLesson, LessonKind};
use crate::sim::episode::{AnsweredRequest, Demonstration, Demonstrator, RequestKind, RuleCheck, Ruling, TrueReply};
use crate::sim::scenario::{Action, Domain, Scenario};
use crate::sim::text::{check_version, read_file};

const FORMAT_VERSION: u32 = 1;
const EXTENSIONS: [&str; 3] = ["yaml", "yml", "jsonl"];

/// An outcome lesson costs a whole context for one token, so only some of those with no rule or directive are kept.
/// Successes must still outnumber errors, or the model would fail calls for no reason.
const PLAIN_SUCCESS_PERCENT: usize = 30;
const PLAIN_ERROR_PERCENT: usize = 65;
/// Of the replies that have no pin, those in which a later field is shown.
const DERIVED_PIN_PERCENT: usize = 18;
/// Of those, the ones whose fields also change places.
const REORDERED_PERCENT: usize = 35;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Episode {
    #[serde(rename = "version")]
    _version: u32,
    name: String,
    #[serde(default)]
    domain: Domain,
    #[serde(default)]
    task: String,
    #[serde(default)]
    rules: Vec<String>,
    #[serde(default)]
    state: Map<String, Value>,
    /// Descriptions by name. A text environment has none.
    #[serde(default)]
    tools: IndexMap<String, String>,
    #[serde(default, rename = "episodes")]
    continuity: Continuity,
    /// Read one at a time, so that a bad step does not cost its file.
    steps: Vec<Value>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Continuity {
    /// Each step follows the ones before it.
    #[default]
    Continuous,
    Independent,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    /// A line as typed, or `{"name", "arguments"}`.
    call: Value,
    reply: Value,
    steer: Option<String>,
    #[serde(default)]
    outcome: Ruling,
    pin: Option<String>,
    check: Option<Check>,
    /// For a call that goes through several rules.
    #[serde(default)]
    checks: Vec<Check>,
    #[serde(default, rename = "history")]
    is_only_history: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Check {
    rule: usize,
    facts: String,
    verdict: Verdict,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Kept,
    Broken,
}

/// What came of some files.
#[derive(Default)]
pub struct Taught {
    pub lessons: Vec<LabelledLesson>,
    /// The place and cause of each step that could not be played.
    pub skipped: Vec<String>,
}

/// Each path is a file of episodes, or a folder of such files.
pub fn lessons_in(paths: &[PathBuf], rng: &mut CorpusRng) -> Result<Taught> {
    let mut taught = Taught::default();
    for path in paths {
        for file in files_in(path)? {
            let source = file.file_stem().unwrap_or_default().to_string_lossy();
            for (index, episode) in read(&file)?.iter().enumerate() {
                let place = format!("{}: episode {} ({})", file.display(), index + 1, episode.name);
                episode.teach(&source, &place, rng, &mut taught).context(place)?;
            }
        }
    }
    Ok(taught)
}

fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.with_context(|| format!("cannot read {}", path.display()))?;
    files.retain(|file| file.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own == *known)));
    ensure!(!files.is_empty(), "{} holds no .yaml or .jsonl files", path.display());
    files.sort();
    Ok(files)
}

/// A JSONL file holds an episode on each line, and a YAML file one in each document.
fn read(path: &Path) -> Result<Vec<Episode>> {
    let text = read_file(path)?;
    let episodes: Result<Vec<_>> = if path.extension().is_some_and(|extension| extension == "jsonl") {
        let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        let parse = |line| Episode::of(serde_json::from_str(line)?);
        lines.map(|(line, number)| parse(line).with_context(|| format!("line {number}"))).collect()
    } else {
        let documents = serde_yaml::Deserializer::from_str(&text).map(Value::deserialize);
        let documents = documents.filter(|document| !matches!(document, Ok(Value::Null))).zip(1..);
        documents.map(|(document, number)| Episode::of(document?).context(format!("episode {number}"))).collect()
    };
    let episodes = episodes.with_context(|| path.display().to_string())?;
    ensure!(!episodes.is_empty(), "{} holds no episodes", path.display());
    Ok(episodes)
}

impl Episode {
    fn of(document: Value) -> Result<Self> {
        ensure!(document.is_object(), "an episode is a map with `version`, `name` and `steps`");
        check_version("episode", document["version"].as_u64(), FORMAT_VERSION)?;
        Ok(serde_json::from_value(document)?)
    }

    fn teach(&self, source: &str, place: &str, rng: &mut CorpusRng, taught: &mut Taught) -> Result<()> {
        let mut demonstrator = Demonstrator::new(Arc::new(self.scenario()?));
        let mut lacks_a_turn = false;
        for (index, step) in self.steps.iter().enumerate() {
            let played = if lacks_a_turn {
                Err(anyhow!("it follows a skipped step"))
            } else {
                self.play(step, &mut demonstrator, rng)
            };
            match played {
                Ok(lessons) => taught
                    .lessons
                    .extend(lessons.into_iter().map(|(kind, lesson)| LabelledLesson::new(source, kind, lesson))),
                Err(error) => {
                    taught.skipped.push(format!("{place}, step {}: {error:#}", index + 1));
                    lacks_a_turn = self.continuity == Continuity::Continuous;
                }
            }
        }
        Ok(())
    }

    fn play(
        &self,
        step: &Value,
        demonstrator: &mut Demonstrator,
        rng: &mut CorpusRng,
    ) -> Result<Vec<(LessonKind, Lesson)>> {
        let mut step = Step::deserialize(step)?;
        if step.is_only_history {
            return demonstrator.remember(&step.into_demonstration()?).map(|()| Vec::new());
        }
        let is_independent = self.continuity == Continuity::Independent;
        let is_plain = step.steer.is_none() && step.check.is_none() && step.checks.is_empty();
        if is_plain && step.pin.is_none() && step.outcome == Ruling::Ok && rng.percent(DERIVED_PIN_PERCENT) {
            // A reply that joins a history keeps its order, which later replies repeat.
            step.derive_pin(is_independent && rng.percent(REORDERED_PERCENT), rng);
        }
        let teaches_outcome = match step.outcome {
            _ if !is_plain => true,
            Ruling::Ok => rng.percent(PLAIN_SUCCESS_PERCENT),
            Ruling::Warn | Ruling::Error => rng.percent(PLAIN_ERROR_PERCENT),
        };
        let step = step.into_demonstration()?;
        let requests = if is_independent { demonstrator.clone().play(&step)? } else { demonstrator.play(&step)? };
        let lessons = requests.into_iter().filter_map(|AnsweredRequest { kind, prompt, canvas, answers }| {
            let kind = match kind {
                RequestKind::Rule => LessonKind::Rule,
                RequestKind::Outcome => teaches_outcome.then_some(LessonKind::Outcome)?,
                RequestKind::Reply if step.pin.is_some() => LessonKind::PinnedReply,
                RequestKind::Reply => LessonKind::Reply,
            };
            Some((kind, Lesson::new(prompt, canvas, answers)))
        });
        Ok(lessons.collect())
    }

    /// Each tool's parameters are the arguments that the steps give it.
    fn scenario(&self) -> Result<Scenario> {
        let with = |parameters: &IndexMap<String, Map<String, Value>>| {
            let tool = |(name, description): (&String, &String)| {
                let properties = parameters.get(name).cloned().unwrap_or_default();
                json!({"name": name, "description": description, "parameters": {"type": "object", "properties": properties}})
            };
            serde_json::from_value::<Scenario>(json!({
                "name": self.name, "domain": self.domain, "task": self.task, "rules": self.rules, "state": self.state,
                "tools": self.tools.iter().map(tool).collect::<Vec<_>>(),
            }))
        };
        let mut parameters = IndexMap::new();
        let bare = with(&parameters)?;
        let calls = self.steps.iter().filter_map(|step| line_of(&step["call"]).ok());
        for action in calls.filter_map(|line| Action::parse_all(&line, &bare).ok()).flatten() {
            let names = action.arguments.into_iter().map(|(name, _)| (name, json!({})));
            parameters.entry(action.name).or_default().extend(names);
        }
        Ok(with(&parameters)?)
    }
}

fn line_of(call: &Value) -> Result<String> {
    match call {
        Value::String(line) => Ok(line.clone()),
        Value::Object(_) => Ok(call.to_string()),
        _ => bail!("`call` must be a line of text, or a map with `name` and `arguments`"),
    }
}

impl Step {
    /// Pins a plain value that has another field before it, if the reply has one.
    fn derive_pin(&mut self, reorder: bool, rng: &mut CorpusRng) {
        let Value::Object(reply) = &mut self.reply else { return };
        if reorder {
            let mut fields: Vec<_> = std::mem::take(reply).into_iter().collect();
            rng.shuffle(&mut fields);
            reply.extend(fields);
        }
        let is_plain = |(name, value): &(&String, &Value)| {
            (value.is_string() || value.is_number() || value.is_boolean())
                && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
        };
        let later: Vec<_> = reply.iter().skip(1).filter(is_plain).map(|(name, _)| name).collect();
        self.pin = (!later.is_empty()).then(|| (*rng.pick(&later)).clone());
    }

    fn into_demonstration(self) -> Result<Demonstration> {
        let rule_check = |Check { rule, facts, verdict }| RuleCheck { rule, facts, kept: verdict == Verdict::Kept };
        Ok(Demonstration {
            action: line_of(&self.call)?,
            steer: self.steer,
            outcome: self.outcome,
            checks: self.check.into_iter().chain(self.checks).map(rule_check).collect(),
            pin: self.pin,
            reply: match self.reply {
                Value::String(text) => TrueReply::Text(text),
                value => TrueReply::Json(value),
            },
        })
    }
}

#[cfg(test)]
mod tests;
