//! A report's figures as lines of text.

use super::case::Suite;
use super::interval::Estimate;
use super::report::Report;
use super::speed::Speed;
use super::summary::{Axis, Figures, Group};
use crate::lab::plot::{Point, variety_against_validity};
use crate::sim::text::{abbreviate, counted, name_of};

fn cell(estimate: Option<&Estimate>) -> String {
    let Some(Estimate { value, interval, .. }) = estimate else { return format!("{:>5}", "-") };
    let interval = interval.map(|[low, high]| format!(" ({:.1}-{:.1})", 100.0 * low, 100.0 * high));
    format!("{:5.1}{}", 100.0 * value, interval.unwrap_or_default())
}

fn speed(Speed { tokens_per_pass, early, seconds_per_case }: Speed) -> String {
    let tokens = tokens_per_pass.map(|tokens| format!(", {tokens:.1} tokens a pass"));
    let early = early.filter(|&early| early > 0.0).map(|early| format!(", {:.0}% out of order", 100.0 * early));
    tokens.into_iter().chain(early).chain(seconds_per_case.map(|seconds| format!(", {seconds:.2} s a case"))).collect()
}

/// A row for each figure of the first column.
fn block(group: &Group, columns: &[(&str, &Figures)]) -> Vec<String> {
    let row = |name: &str, cells: Vec<String>, count: &str| {
        let cells: String = cells.iter().map(|cell| format!("{cell:<20}")).collect();
        format!("  {name:<11}{cells}{count:>5}")
    };
    let part = group.part.as_ref().map(|(axis, name)| format!(", {} {name}", name_of(axis))).unwrap_or_default();
    let name = group.name.clone().unwrap_or_else(|| group.suite.name());
    let title = format!("{name}{part}: {}{}", counted(group.cases, "case"), speed(group.speed));
    let heading = row("%", columns.iter().map(|(name, _)| format!("{name:>5}")).collect(), "cases");
    let rows = columns[0].1.iter().map(|(name, first)| {
        row(name, columns.iter().map(|(_, figures)| cell(figures.get(name))).collect(), &first.cases.to_string())
    });
    [String::new(), title, heading].into_iter().chain(rows).collect()
}

impl Report {
    pub fn table(&self, axes: &[Axis]) -> Vec<String> {
        let adapter = self.model.adapter.as_deref().unwrap_or("none");
        let title = format!("{}, adapter {adapter}, {}; 95% intervals", self.model.model, self.model.precision);
        let shown = self.groups.iter().filter(|group| group.part.as_ref().is_none_or(|(axis, _)| axes.contains(axis)));
        // Where code wrote every reply, the model has no figures.
        let shown = shown.filter(|group| group.suite != Suite::Logs || !group.model.is_empty());
        let blocks =
            shown.flat_map(|group| block(group, &[("model", &group.model), ("copy baseline", &group.baseline)]));
        let mut lines: Vec<_> = std::iter::once(title).chain(blocks).collect();
        if let Some(likeness) = self.likeness() {
            lines.extend([String::new(), "Whole replies against the logs:".into()]);
            lines.extend(likeness.table());
        }
        let mut points = Vec::new();
        for group in self.groups.iter().filter(|group| group.part.is_none() && group.suite == Suite::Variety) {
            for (label, figures) in [("model", &group.model), ("copy baseline", &group.baseline)] {
                let share = |name: &str| figures.get(name).map_or(0.0, |estimate| estimate.value);
                points.push(Point { label: label.into(), validity: share("sound"), variety: share("distinct_2") });
            }
        }
        if !points.is_empty() {
            lines.push(String::new());
            lines.extend(variety_against_validity(&points));
        }
        lines
    }

    /// Beside an earlier report on the same cases.
    pub fn table_after(&self, before: &Self) -> Vec<String> {
        let wholes =
            before.groups.iter().zip(&self.groups).filter(|(group, _)| group.part.is_none() && !group.model.is_empty());
        let columns = |(before, after): (&Group, &Group)| {
            block(after, &[("before", &before.model), ("after", &after.model), ("copy baseline", &after.baseline)])
        };
        let mut lines: Vec<_> = wholes.flat_map(columns).collect();
        if !lines.is_empty() {
            lines.extend([
                String::new(),
                format!(
                    "{:<28}{:<20}{:<20}{:<20}cases",
                    "% the same reply, by tool", "before", "after", "copy baseline"
                ),
            ]);
        }
        for (before, after) in before.groups.iter().zip(&self.groups).filter(|(_, after)| !after.model.is_empty()) {
            let Some((Axis::Tool, tool)) = &after.part else { continue };
            let same = |figures: &Figures| cell(figures.get("semantic").or(figures.get("exact")));
            let [before, tuned, copy] = [&before.model, &after.model, &after.baseline].map(same);
            lines.push(format!("  {:<26}{before:<20}{tuned:<20}{copy:<20}{:>5}", abbreviate(tool, 24), after.cases));
        }
        if let Some(likeness) = self.likeness().filter(|likeness| likeness.all.code.written > 0) {
            lines.extend([String::new(), "Whole replies after tuning, against the logs:".into()]);
            lines.extend(likeness.table());
        }
        lines
    }
}
