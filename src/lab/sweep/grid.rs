//! Reads `seed=0..4 order=runs,quota steer=none|fail timeout`, and lists its cells.

use anyhow::{Context, Result, ensure};

use crate::lab::probe::NamedModel;
use crate::sim::episode::Setting;
use crate::sim::scenario::Directive;
use crate::sim::text::suggestion;

const MAX_CELLS: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
enum Choice {
    Setting(Setting),
    Steer(Option<Directive>),
    Model(String, NamedModel),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Models come first and so change slowest, which loads each once. Seeds come last.
    axes: Vec<(String, Vec<Choice>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub settings: Vec<Setting>,
    pub steer: Option<Directive>,
    pub model: Option<(String, NamedModel)>,
}

impl Cell {
    /// Such cells may share passes, since no mean that a sweep gives sets their times against each other.
    pub fn differs_only_in_seed(&self, other: &Self) -> bool {
        let mut settings = self.settings.iter().zip(&other.settings);
        self.steer == other.steer
            && self.model == other.model
            && settings.all(|(a, b)| a == b || matches!(a, Setting::Seed(_)))
    }

    pub fn named_model(&self) -> Option<&NamedModel> {
        self.model.as_ref().map(|(_, named)| named)
    }
}

fn names() -> impl Iterator<Item = &'static str> + Clone {
    Setting::NAMES.into_iter().chain(["steer", "model"])
}

fn choices(name: &str, values: &str) -> Result<Vec<Choice>> {
    let mut choices = Vec::new();
    let separator = if name == "steer" { '|' } else { ',' };
    for value in values.split(separator).map(str::trim) {
        ensure!(!value.is_empty(), "a value is missing");
        let range = value.split_once("..").and_then(|(from, to)| Some(from.parse::<u64>().ok()?..to.parse().ok()?));
        let of_value = match (name, range) {
            ("steer", _) if value == "none" => vec![Choice::Steer(None)],
            ("steer", _) => vec![Choice::Steer(Some(value.trim_start_matches('/').to_owned().try_into()?))],
            ("model", _) => vec![Choice::Model(value.to_owned(), NamedModel::parse(value))],
            (_, range) => {
                let numbers = range.map(|range| range.take(MAX_CELLS + 1).map(|number| number.to_string()).collect());
                let values: Vec<_> = numbers.unwrap_or(vec![value.to_owned()]);
                ensure!(!values.is_empty(), "{value} is empty; a range stops before its second number");
                let settings = values.iter().filter_map(|value| Setting::parse(name, value).transpose());
                settings.map(|setting| setting.map(Choice::Setting)).collect::<Result<_>>()?
            }
        };
        ensure!(of_value.iter().all(|choice| !choices.contains(choice)), "{value} is given twice");
        choices.extend(of_value);
    }
    Ok(choices)
}

impl Grid {
    /// A word that starts with a setting's name and `=` starts an axis, so a directive needs no quoting.
    pub fn parse(text: &str) -> Result<Self> {
        let mut written: Vec<(String, String)> = Vec::new();
        for word in text.split_whitespace() {
            let (name, value) = word.split_once('=').unwrap_or(("", word));
            let takes_words =
                |axis: &&mut (String, String)| ["steer", "model"].contains(&axis.0.as_str()) || axis.1.ends_with(',');
            if names().any(|known| known.eq_ignore_ascii_case(name)) {
                ensure!(
                    written.iter().all(|(earlier, _)| !earlier.eq_ignore_ascii_case(name)),
                    "{name} is given twice"
                );
                written.push((name.to_lowercase(), value.to_owned()));
            } else {
                let axis = written.last_mut().filter(takes_words);
                let advice = || format!("`{word}` is no NAME=VALUES; {}", suggestion(name, names()));
                axis.with_context(advice)?.1 += &format!(" {word}");
            }
        }
        ensure!(!written.is_empty(), "say what to vary, as in `seed=0..4 grounding=state,schema`");
        written.sort_by_key(|(name, _)| (name != "model", name == "seed"));
        let axes = written.into_iter().map(|(name, values)| Ok((name.clone(), choices(&name, &values).context(name)?)));
        let axes: Vec<_> = axes.collect::<Result<_>>()?;
        let cells = axes.iter().fold(1usize, |cells, (_, choices)| cells.saturating_mul(choices.len()));
        ensure!(cells <= MAX_CELLS, "a sweep is limited to {MAX_CELLS} cells");
        Ok(Self { axes })
    }

    pub fn cells(&self) -> Vec<Cell> {
        let with = |mut cell: Cell, choice: &Choice| {
            match choice.clone() {
                Choice::Setting(setting) => cell.settings.push(setting),
                Choice::Steer(directive) => cell.steer = directive,
                Choice::Model(name, model) => cell.model = Some((name, model)),
            }
            cell
        };
        self.axes.iter().fold(vec![Cell::default()], |cells, (_, choices)| {
            cells.iter().flat_map(|cell| choices.iter().map(|choice| with(cell.clone(), choice))).collect()
        })
    }

    pub fn axis_names(&self) -> Vec<&str> {
        self.axes.iter().map(|(name, _)| name.as_str()).collect()
    }

    pub(super) fn directives(&self) -> impl Iterator<Item = &Directive> {
        let choices = self.axes.iter().flat_map(|(_, choices)| choices);
        choices.filter_map(|choice| if let Choice::Steer(directive) = choice { directive.as_ref() } else { None })
    }
}
