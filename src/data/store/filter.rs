//! The one query language of the library, the rating queue, batches and exports. A user's text is only ever a bound value.

use std::str::FromStr;

use anyhow::{Context, Result, bail};
use rusqlite::types::Value;

use crate::sim::text::{fold, suggestion};

const STATES: [(&str, &str); 9] = [
    ("accepted", "items.decision = 'accepted'"),
    ("rejected", "items.decision = 'rejected'"),
    ("undecided", "items.decision IS NULL"),
    ("recorded", "recorded"),
    ("generated", "NOT recorded"),
    ("ok", "outcome = 'ok'"),
    ("error", "outcome = 'error'"),
    ("edited", "revision > 0"),
    ("deleted", "deleted"),
];
const REWARD: &str = "(SELECT reward FROM recordings WHERE recordings.trajectory = items.trajectory)";
const MAX_TERMS: usize = 50;

/// Terms that must all hold, over `items` joined to `trajectories`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub source: String,
    conditions: Vec<String>,
    pub(super) values: Vec<Value>,
}

impl Filter {
    pub fn and(&self, terms: &str) -> Result<Self> {
        format!("{terms} {}", self.source).trim().parse()
    }

    pub(super) fn sql(&self) -> String {
        let shows_deleted = self.conditions.iter().any(|condition| condition == "deleted");
        let conditions = self.conditions.iter().map(String::as_str).chain((!shows_deleted).then_some("NOT deleted"));
        format!(
            "items CROSS JOIN trajectories ON trajectories.id = trajectory WHERE {}",
            conditions.collect::<Vec<_>>().join(" AND ")
        )
    }

    fn term(&mut self, term: &str) -> Result<String> {
        let (name, value) =
            term.split_once(':').map_or((String::new(), term), |(name, value)| (name.to_lowercase(), value));
        let lower = value.to_lowercase();
        let raters = format!(
            "rater {} '{}*'",
            if name == "judge" { "GLOB" } else { "NOT GLOB" },
            crate::data::rating::MODEL_RATER
        );
        let mut bound = |sql: &str, values: &[&str]| {
            self.values.extend(values.iter().map(|value| Value::Text(value.to_string())));
            sql.to_owned()
        };
        Ok(match (name.as_str(), lower.as_str()) {
            ("is", state) => {
                let found = STATES.iter().find(|(own, _)| *own == state).map(|(_, sql)| sql.to_string());
                found.with_context(|| {
                    format!("`is:{state}` is unknown; {}", suggestion(state, STATES.map(|(own, _)| own)))
                })?
            }
            ("scenario", _) => bound("fold(items.scenario) = ?", &[&fold(value)]),
            // An action is `name(…)`, or a command line.
            ("tool", _) => bound("instr(fold(replace(action, '(', ' ')) || ' ', ?) = 1", &[&format!("{} ", fold(value))]),
            ("reward", "any") => format!("{REWARD} IS NOT NULL"),
            ("reward", "none") => format!("{REWARD} IS NULL"),
            ("reward", _) => {
                let (operator, number) = comparison("reward", &lower)?;
                bound(&format!("{REWARD} {operator} CAST(? AS REAL)"), &[number])
            }
            ("trajectory", _) => bound("trajectory = ?", &[value]),
            ("item", _) => bound("key = ?", &[&lower]),
            ("fault", "any") => "fault IS NOT NULL".into(),
            ("fault", _) => bound("coalesce(fault, 'none') = ?", &[&lower]),
            ("finding", "any") => "findings != ''".into(),
            ("finding", "none") => "findings = ''".into(),
            ("finding", _) => bound("instr(findings, ?) > 0", &[&format!(" {lower} ")]),
            ("tag", _) => bound(
                "key IN (SELECT item FROM tags WHERE tag = ? UNION SELECT item FROM remarks WHERE instr(' ' || tags || ' ', ?))",
                &[&lower, &format!(" {lower} ")],
            ),
            ("rating" | "judge", "any") => format!("key IN (SELECT item FROM ratings WHERE {raters})"),
            ("rating" | "judge", "none") => format!("key NOT IN (SELECT item FROM ratings WHERE {raters})"),
            (dimension, _) if is_dimension(dimension) => {
                let (operator, number) = comparison(dimension, &lower)?;
                let having = format!("GROUP BY item HAVING avg(score) {operator} CAST(? AS REAL)");
                bound(
                    &format!(
                        "key IN (SELECT item FROM ratings WHERE {raters} AND ? IN ('rating', 'judge', dimension) {having})"
                    ),
                    &[dimension, number],
                )
            }
            _ => bound(
                "(instr(fold(action), ?) > 0 OR instr(fold((SELECT group_concat(value ->> 'text', '')
                  FROM revisions, json_each(observation, '$.spans')
                  WHERE (revisions.trajectory, revisions.node, number) = (items.trajectory, items.node, revision))), ?) > 0)",
                &[&fold(term), &fold(term)],
            ),
        })
    }
}

/// The operator and the number in `>=4`.
fn comparison<'a>(name: &str, text: &'a str) -> Result<(&'a str, &'a str)> {
    let number = text.trim_start_matches(['<', '>', '=']);
    let operator = &text[..text.len() - number.len()];
    if !["", "=", "<", "<=", ">", ">="].contains(&operator) || number.parse::<f64>().is_err() {
        bail!("compare a {} with a number, as in {name}:>=4", if name == "reward" { name } else { "rating" });
    }
    Ok((if operator.is_empty() { "=" } else { operator }, number))
}

fn is_dimension(name: &str) -> bool {
    name == "rating" || name == "judge" || crate::data::rating::dimension_names().any(|own| own == name)
}

impl FromStr for Filter {
    type Err = anyhow::Error;

    fn from_str(source: &str) -> Result<Self> {
        let mut filter = Self { source: source.to_owned(), ..Self::default() };
        // Double quotation marks keep spaces inside a term.
        let mut quoted = false;
        let ends_term = |letter: char| {
            quoted ^= letter == '"';
            letter.is_whitespace() && !quoted
        };
        let terms: Vec<_> =
            source.split(ends_term).map(|term| term.replace('"', "")).filter(|term| !term.is_empty()).collect();
        anyhow::ensure!(terms.len() <= MAX_TERMS, "a filter is limited to {MAX_TERMS} terms");
        for term in terms {
            let condition = match term.strip_prefix('-').filter(|rest| !rest.is_empty()) {
                Some(negated) => format!("NOT coalesce({}, 0)", filter.term(negated)?),
                None => filter.term(&term)?,
            };
            filter.conditions.push(condition);
        }
        Ok(filter)
    }
}
