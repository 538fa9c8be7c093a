//! Writes what was learned as a scenario that a person can read, with each rule's support beside it.

use anyhow::Result;
use serde_json::{Value, json};

use super::effects::Line;
use super::tool_rules::{Reply, ToolRules};
use super::values::Rule;
use super::world::World;
use crate::data::formats::new_scenario::lines::flow;
use crate::sim::scenario::operation::LEFT_TO_THE_MODEL;
use crate::sim::scenario::{FORMAT_VERSION, yaml};
use crate::sim::text::counted;

const HEADER: &str = "\
# Learned from logs. A rule's comment counts the steps that it gave rightly while their episodes were held out. The model
# writes each `open` value. `maskworld eval --scenario FILE LOG` scores the file, so you can mend a rule and see the effect.
";

#[derive(Default)]
struct Text(String);

impl Text {
    fn line(&mut self, depth: usize, text: &str, comment: &str) {
        let comment = if comment.is_empty() { String::new() } else { format!("  # {comment}") };
        self.0 += &format!("{}{text}{comment}\n", "  ".repeat(depth));
    }

    fn entry(&mut self, depth: usize, key: &str, value: &Value, comment: &str) {
        self.line(depth, &format!("{}: {}", flow(&key.into()), flow(value)), comment);
    }

    fn list(&mut self, depth: usize, key: &str, lines: &[Line], comment: &str) {
        self.line(depth, &format!("{key}:{}", if lines.is_empty() { " []" } else { "" }), comment);
        for Line { value, comment } in lines {
            self.line(depth + 1, &format!("- {}", flow(value)), comment);
        }
    }

    fn rule(&mut self, depth: usize, key: &str, rule: &Rule) {
        match rule {
            Rule::Map(entries) if !entries.is_empty() => {
                self.line(depth, &format!("{}:", flow(&key.into())), "");
                for (key, rule) in entries {
                    self.rule(depth + 1, key, rule);
                }
            }
            _ => self.entry(
                depth,
                key,
                &rule.to_template(),
                &rule.support().map(|support| support.to_string()).unwrap_or_default(),
            ),
        }
    }

    fn tool_rules(&mut self, rules: &ToolRules) {
        self.line(
            2,
            if rules.is_rough { "learned: roughly" } else { "learned: exactly" },
            &counted(rules.steps, "step"),
        );
        if let Some(computed) = &rules.computed {
            self.entry(2, "let", computed, "");
        }
        if let Some(require) = &rules.require {
            let comment = match rules.unexplained_refusals {
                0 if require.is_empty() => "no call was refused, unless for a missing record".into(),
                0 => String::new(),
                count => format!("no rule explains {}", counted(count, "refusal")),
            };
            self.list(2, "require", require, &comment);
        }
        if let Some(Line { value, comment }) = &rules.judged {
            self.entry(2, "judged", value, comment);
        }
        if !rules.open.is_empty() {
            self.line(2, "open:", "");
        }
        for (name, schema) in &rules.open {
            self.entry(3, name, schema, "");
        }
        if let Some(effects) = &rules.effects {
            self.list(2, "effects", effects, "");
        }
        match &rules.reply {
            Some(Reply::Json(rule)) => self.rule(2, "result", rule),
            Some(Reply::Whole(template, support)) => {
                for (key, value) in template.as_object().into_iter().flatten() {
                    self.entry(2, key, value, &support.to_string());
                }
            }
            None => {}
        }
    }

    fn tool(&mut self, definition: &Value, rules: Option<&ToolRules>, wanted_examples: usize) {
        self.line(0, "", "");
        self.line(1, &format!("- name: {}", flow(&definition["name"])), "");
        for (key, value) in definition
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| !["name", "examples"].contains(&key.as_str()))
        {
            self.entry(2, key, value, "");
        }
        if let Some(rules) = rules.filter(|rules| rules.declares_anything()) {
            self.tool_rules(rules);
        }
        if let Some(examples) = definition["examples"].as_array().filter(|_| wanted_examples > 0) {
            let lines: Vec<_> = examples
                .iter()
                .take(wanted_examples)
                .map(|example| Line { value: example.clone(), comment: String::new() })
                .collect();
            self.list(2, "examples", &lines, "");
        }
    }
}

impl World {
    fn wanted_examples(&self, rules: &ToolRules) -> usize {
        let is_complete = |resource: &String| self.resources[resource].value["complete"] == true;
        let may_meet_unknown_record =
            rules.operation.as_ref().is_some_and(|operation| !is_complete(&operation.resource));
        if rules.reply.is_none() || !rules.open.is_empty() || may_meet_unknown_record {
            return usize::MAX;
        }
        // One gives the reply's shape when a call lacks an argument that an effect needs.
        usize::from(rules.effects.is_some())
    }

    /// `file` is the scenario without any of this.
    pub fn written_into(&self, mut file: Value) -> Result<String> {
        if !self.tools.values().any(ToolRules::declares_anything) {
            return yaml::write(&file);
        }
        file["version"] = FORMAT_VERSION.into();
        if let Some(shape) = self.error_shape.as_ref().filter(|_| file["spec"].is_null() && file["errors"].is_null()) {
            file["error_shape"] = shape.clone();
        }
        let mut take = |key: &str| file.as_object_mut().and_then(|keys| keys.shift_remove(key)).unwrap_or_default();
        let [state, tools, rules] = ["state", "tools", "rules"].map(&mut take);
        let mut text = Text(HEADER.to_owned() + &yaml::write(&file)?);
        if !self.task_lines.is_empty() {
            text.list(0, "task_lines", &self.task_lines, "");
        }
        if !self.resources.is_empty() {
            text.line(0, "\nresources:", "");
        }
        for (name, Line { value, comment }) in &self.resources {
            text.entry(1, name, value, comment);
        }
        text.line(0, "\noperations:", "");
        for (name, rules) in &self.tools {
            // Left out, it would get a draft that the logs do not bear out.
            let operation = rules.operation.as_ref().map_or(json!(LEFT_TO_THE_MODEL), |operation| operation.to_json());
            if rules.operation.is_some() || rules.reply.is_none() {
                text.entry(1, name, &operation, "");
            }
        }
        text.0 += "\ntools:";
        for mut definition in tools.as_array().cloned().unwrap_or_default() {
            let name = definition["name"].as_str().unwrap_or_default().to_owned();
            let rules = self.tools.get(&name);
            // A tool with a template is taken for a read unless it says otherwise.
            if rules.is_some_and(|rules| rules.operation.is_none() && rules.reply.is_some())
                && definition["read_only"].is_null()
            {
                definition["read_only"] = (crate::sim::draft::words::only_reads(&name)
                    && rules.is_some_and(|rules| rules.effects.is_none()))
                .into();
            }
            text.tool(&definition, rules, rules.map_or(usize::MAX, |rules| self.wanted_examples(rules)));
        }
        text.0 += &format!("\n{}", yaml::write(&json!({"rules": rules}))?);
        let Some(resources) = state.as_object().filter(|resources| !resources.is_empty()) else {
            text.entry(0, "state", &state, "");
            return Ok(text.0);
        };
        text.line(0, "\nstate:", "");
        for (name, records) in resources {
            text.line(1, &format!("{}:", flow(&name.as_str().into())), "");
            for (id, record) in records.as_object().into_iter().flatten() {
                text.entry(2, id, record, "");
            }
        }
        Ok(text.0)
    }
}
