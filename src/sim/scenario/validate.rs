//! Checks that a scenario's parts agree with each other.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::expression::Template;
use super::fault::Fault;
use super::goals::{GOAL_NAMES, Goal, Invariant, RUN_NAMES, TestStep};
use super::operation::{RECORD, RECORDS};
use super::resource::NotFound;
use super::tool::{Tool, ValueTemplate};
use super::{Line, Scenario};
use crate::sim::engine::Kind;
use crate::sim::text::suggestion;

const RESERVED: [&str; 5] = ["args", "state", "open", "it", "before"];

pub fn validate(scenario: &Scenario) -> Result<()> {
    let text = &scenario.source.text;
    ensure!(!scenario.name.trim().is_empty(), "`name` is empty");
    // In a text environment the model can answer every command.
    let is_text = scenario.domain != super::Domain::Tools || scenario.blanks;
    ensure!(is_text || !scenario.tools.is_empty(), "{}: a scenario needs at least one tool", line_of(text, &["tools"]));
    ensure!(!scenario.state.is_scalar(), "{}: `state` must be a map, or the path of a file", line_of(text, &["state"]));
    let now = scenario.state.child(&Scenario::CLOCK.into()).and_then(|now| super::time::instant(&now.to_text()));
    ensure!(
        scenario.tick.is_none() || now.is_some(),
        "{}: `tick` needs a time in the state, such as now: 2030-01-31T09:00:00Z",
        line_of(text, &["tick"])
    );
    for part in scenario
        .error_shape
        .iter()
        .flat_map(|shape| shape.to_text().split("{{").skip(1).map(str::to_owned).collect::<Vec<_>>())
    {
        let name = part.split("}}").next().unwrap_or_default().trim().to_owned();
        check_names(vec![name], &["code", "message", "status"]).with_context(|| line_of(text, &["error_shape"]))?;
    }
    for (index, tool) in scenario.tools.iter().enumerate() {
        let heading = format!("name: {}", tool.name);
        if scenario.tools[..index].iter().any(|earlier| earlier.name == tool.name) {
            bail!("{}: two tools are named `{}`; rename one", line_of(text, &["tools", &heading, &heading]), tool.name);
        }
        check_tool(scenario, tool).map_err(|Misfit { near, cause }| {
            anyhow!("{}: tool {}: {cause:#}", line_of(text, &["tools", &heading, &near]), tool.name)
        })?;
    }
    for (name, resource) in &scenario.resources {
        let Some(NotFound { text: wording, result, .. }) = &resource.not_found else { continue };
        let used = wording.iter().flat_map(Template::names).chain(result.iter().flat_map(ValueTemplate::names));
        check_names(used.collect(), &["id", "open"])
            .and(holds(wording.is_some() != result.is_some(), || "give `not_found` a `result` or a `text`".into()))
            .with_context(|| format!("{}: resource {name}", line_of(text, &["resources", name, "not_found"])))?;
    }
    for line in &scenario.task_lines {
        line.check().with_context(|| format!("{}: task_lines", line_of(text, &["task_lines", &line.set.source])))?;
    }
    for (name, page) in scenario.screens.iter().flat_map(|screens| &screens.pages) {
        page.validate(scenario)
            .with_context(|| format!("{}: page {name}", line_of(text, &["screens", &format!("{name}:")])))?;
    }
    for (kind, fault) in &scenario.faults {
        check_fault(kind, fault).with_context(|| format!("{}: fault {kind}", line_of(text, &["faults", kind])))?;
    }
    for directive in &scenario.directives {
        scenario.check_directive(directive).with_context(|| line_of(text, &["directives", &directive.to_string()]))?;
    }
    for line in &scenario.demo {
        Line::parse(line, scenario).with_context(|| format!("{}: demo", line_of(text, &["demo", line])))?;
    }
    for (name, directive) in scenario.variants.iter().flat_map(|(name, all)| all.iter().map(move |one| (name, one))) {
        let place = || format!("{}: variant {name}", line_of(text, &["variants", name, &directive.to_string()]));
        scenario.check_directive(directive).with_context(place)?;
    }
    check_goals(scenario)
}

fn check_goals(scenario: &Scenario) -> Result<()> {
    let place = |section: &str, near: &str| format!("{}: {section}", line_of(&scenario.source.text, &[section, near]));
    for Goal { check, weight, run, .. } in &scenario.success {
        let of_run = if run.is_some() { &RUN_NAMES[..] } else { &[] };
        check_names(check.names(), &[&GOAL_NAMES, of_run].concat())
            .and(holds(run.is_none() || scenario.shell.is_some(), || "`run` needs a `shell`".into()))
            .and(holds(*weight > 0.0 && *weight <= 1e9, || "`weight` must be above 0".into()))
            .with_context(|| place("success", check.source()))?;
    }
    for Invariant { check, rule } in &scenario.invariants {
        check_names(check.names(), &["state", "reply", "args"])
            .and(check_rule(*rule, scenario))
            .with_context(|| place("invariants", check.source()))?;
    }
    for test in &scenario.tests {
        for directive in &test.steer {
            scenario.check_directive(directive).with_context(|| place("tests", &directive.to_string()))?;
        }
        for TestStep { line, expectations } in &test.steps {
            let is_call = matches!(Line::parse(line, scenario).with_context(|| place("tests", line))?, Line::Calls(_));
            ensure!(is_call || expectations.is_empty(), "{}: only a call can have `expect`", place("tests", line));
            for expectation in expectations {
                check_names(expectation.names(), &TestStep::NAMES)
                    .with_context(|| place("tests", expectation.source()))?;
            }
        }
    }
    Ok(())
}

fn check_rule(rule: Option<usize>, scenario: &Scenario) -> Result<()> {
    let count = scenario.rules.len();
    holds(rule.is_none_or(|rule| (1..=count).contains(&rule)), || format!("`rule` must be from 1 to {count}"))
}

/// The line reached by finding each landmark after the one before, as far as they are found.
pub fn line_of(text: &str, landmarks: &[&str]) -> String {
    let mut found = 0;
    let mut from = 0;
    for landmark in landmarks.iter().filter(|landmark| !landmark.is_empty()) {
        let starts_line = |&(at, _): &(usize, &str)| from > 0 || at == 0 || text[..at].ends_with('\n');
        if let Some((at, _)) = text[from..].match_indices(landmark).find(starts_line) {
            found = from + at;
            from = from + at + landmark.len();
        }
    }
    format!("line {}", text[..found].matches('\n').count() + 1)
}

pub fn check_names(used: Vec<String>, known: &[&str]) -> Result<()> {
    match used.iter().find(|name| !known.contains(&name.as_str())) {
        Some(name) => bail!("`{name}` is not defined here; {}", suggestion(name, known.iter().copied())),
        None => Ok(()),
    }
}

pub struct Misfit {
    /// Text on the line at fault.
    near: String,
    pub cause: anyhow::Error,
}

fn near(near: &str, checked: Result<()>) -> Result<(), Misfit> {
    checked.map_err(|cause| Misfit { near: near.lines().next().unwrap_or_default().to_owned(), cause })
}

fn holds(condition: bool, message: impl FnOnce() -> String) -> Result<()> {
    if condition { Ok(()) } else { Err(anyhow!(message())) }
}

pub fn check_tool(scenario: &Scenario, tool: &Tool) -> Result<(), Misfit> {
    let callable =
        !tool.name.is_empty() && tool.name.chars().all(|letter| letter.is_alphanumeric() || "_-./".contains(letter));
    near("", holds(callable, || "a name holds only letters, digits and _ - . /".into()))?;
    near("text:", holds(tool.result.is_none() || tool.text.is_none(), || "give `result` or `text`, not both".into()))?;
    let declared = tool.arguments();
    let declared: Vec<_> = declared.iter().map(|argument| argument.name.as_str()).collect();
    for command in tool.command.0.iter().filter(|_| tool.parameters.is_some()) {
        near(&command.source, check_names(command.arguments.clone(), &declared))?;
    }
    for name in tool.find.keys().chain(tool.computed.keys()) {
        near(
            &format!("{name}:"),
            holds(!RESERVED.contains(&name.as_str()), || format!("the name `{name}` is reserved")),
        )?;
    }

    let mut roots = vec!["state"];
    let mut known = vec!["args", "state"];
    if let Some(operation) = &tool.operation {
        let name = if operation.kind == Kind::List { RECORDS } else { RECORD };
        roots.extend((name == RECORD).then_some(name));
        known.push(name);
        for path in operation.details.args.keys().filter(|_| tool.parameters.is_some()) {
            let is_declared =
                |name: &&str| path.strip_prefix(*name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
            let is_open = tool.http.is_some()
                || tool.parameters.as_ref().is_some_and(|schema| schema.json["additionalProperties"] == true);
            let message = || {
                format!(
                    "its operation names `{path}`, which is no argument; {}",
                    suggestion(path, declared.iter().copied())
                )
            };
            near("", holds(is_open || declared.iter().any(is_declared), message))?;
        }
    }
    for (name, find) in &tool.find {
        near(
            &find.place.source,
            check_names(vec![find.place.root.clone()], &roots).and(check_names(find.place.names(), &known)),
        )?;
        if let Some(filter) = &find.filter {
            near(filter.source(), check_names(filter.names(), &[&known[..], &["it"]].concat()))?;
        }
        roots.push(name);
        known.push(name);
    }
    for (name, expression) in &tool.computed {
        near(expression.source(), check_names(expression.names(), &known))?;
        known.push(name);
    }
    for requirement in tool.require.iter().flatten() {
        let source = requirement.check.source();
        near(source, check_names(requirement.check.names(), &known))?;
        let wording = requirement.message.iter().chain(&requirement.text).flat_map(Template::names);
        let wording = wording.chain(requirement.result.iter().flat_map(ValueTemplate::names));
        near(source, check_names(wording.collect(), &[&known[..], &["open"]].concat()))?;
        near(source, check_rule(requirement.rule, scenario))?;
    }
    near("judged:", check_names(tool.judged.iter().flat_map(|condition| condition.names()).collect(), &known))?;
    known.extend(["open", "before"]);
    for effect in tool.effects.iter().flatten() {
        if let Some(list) = &effect.each {
            near(list.source(), check_names(list.names(), &known))?;
        }
        let known = [&known[..], if effect.each.is_some() { &["it"] } else { &[] }].concat();
        let mut used = effect.place.names();
        used.extend(
            effect
                .value()
                .into_iter()
                .flat_map(ValueTemplate::names)
                .chain(effect.when.iter().flat_map(|when| when.names())),
        );
        near(
            &effect.place.source,
            check_names(vec![effect.place.root.clone()], &roots).and(check_names(used, &known)),
        )?;
    }
    near("result:", check_names(tool.result.iter().flat_map(ValueTemplate::names).collect(), &known))?;
    near("text:", check_names(tool.text.iter().flat_map(Template::names).collect(), &known))
}

pub fn check_fault(kind: &str, fault: &Fault) -> Result<()> {
    let plain = !kind.is_empty()
        && kind.chars().all(|letter| letter.is_lowercase() || letter.is_ascii_digit() || letter == '_');
    ensure!(plain, "a fault's name holds only lower-case letters, digits and _");
    let used = fault.result.iter().flat_map(ValueTemplate::names).chain(fault.text.iter().flat_map(Template::names));
    check_names(used.collect(), &["args", "state", "open", "tool"])
}
