//! What is probably a mistake in a scenario that loads, and what it leaves to the model.

use indexmap::IndexSet;

use super::expression::Expression;
use super::operation::Role;
use super::tool::{Edit, Effect, Tool, ValueTemplate};
use super::validate::line_of;
use super::{Data, Place, Scenario};
use crate::sim::text::{abbreviate, suggestion};

const RECORDS_READ: usize = 200;
/// An effect may add a field. One this like a field that is there already is taken for a slip.
const SLIP_LIKENESS: f64 = 0.75;
const ANY_KEY: &str = "*";

#[derive(Debug, Default, serde::Serialize)]
pub struct Lints {
    pub warnings: IndexSet<String>,
    pub notes: Vec<String>,
}

struct Linter<'a> {
    scenario: &'a Scenario,
    /// Fields that no record has yet, but that an effect writes.
    written: IndexSet<String>,
    lints: Lints,
}

/// `state.orders[args.id].status` gives `state`, `orders`, `*` and `status`.
fn keys_of(place: &Place) -> Vec<String> {
    let mut depth = 0;
    let outside = place.source.trim().chars().filter_map(|letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        match (letter, depth) {
            ('[', 1) => Some(format!(".{ANY_KEY}")),
            (']', _) | (_, 1..) => None,
            _ => Some(letter.to_string()),
        }
    });
    outside.collect::<String>().split('.').map(str::to_owned).collect()
}

fn fields_of(value: &ValueTemplate) -> Vec<String> {
    match value {
        ValueTemplate::Map(entries) => {
            entries.iter().flat_map(|(name, inner)| [vec![name.to_string()], fields_of(inner)].concat()).collect()
        }
        ValueTemplate::List(items) => items.iter().flat_map(fields_of).collect(),
        _ => Vec::new(),
    }
}

pub fn lint(scenario: &Scenario) -> Lints {
    let effects = scenario.tools.iter().flat_map(|tool| tool.effects.iter().flatten());
    let written = effects.flat_map(|effect| {
        keys_of(&effect.place).pop().into_iter().chain(effect.value().into_iter().flat_map(fields_of))
    });
    let mut linter = Linter { scenario, written: written.collect(), lints: Lints::default() };
    for tool in &scenario.tools {
        linter.tool(tool);
    }
    let checks = scenario.success.iter().map(|goal| ("success", &goal.check));
    for (section, check) in checks.chain(scenario.invariants.iter().map(|invariant| ("invariants", &invariant.check))) {
        for path in &check.paths() {
            linter.path(None, section, path.split('.').map(str::to_owned).collect(), false);
        }
    }

    let mut note = |heading: &str, items: Vec<String>| {
        linter
            .lints
            .notes
            .extend((!items.is_empty()).then(|| format!("{heading}: {}", abbreviate(&items.join(", "), 300))));
    };
    let tools = |holds: fn(&Tool) -> bool| {
        scenario.tools.iter().filter(|tool| holds(tool)).map(|tool| tool.name.clone()).collect()
    };
    let is_unenforced = |&rule: &usize| scenario.enforcers(rule).next().is_none();
    note(
        "rules that no precondition enforces",
        (0..scenario.rules.len()).filter(is_unenforced).map(|rule| (rule + 1).to_string()).collect(),
    );
    let is_undeclared_write = |tool: &Tool| {
        !tool.is_read_only() && tool.engine.is_none() && tool.effects.is_none() && tool.operation.is_none()
    };
    note("writes that are left to the model", tools(is_undeclared_write));
    note("drafts to look over", tools(|tool| tool.draft));
    linter.operations();
    linter.lints
}

impl<'a> Linter<'a> {
    /// A new version of a spec may have dropped what the scenario still speaks of.
    fn operations(&mut self) {
        let scenario = self.scenario;
        for (name, entry) in &scenario.operations {
            let place = line_of(&scenario.source.text, &["operations", &format!("{name}:")]);
            let Some(tool) = scenario.tool(name) else {
                self.lints
                    .warnings
                    .insert(format!("{place}: there is no tool `{name}`; {}", scenario.suggest_tool(name)));
                continue;
            };
            let Some(operation) = &entry.0 else { continue };
            let arguments = tool.parameters.as_ref().map(|schema| schema.root());
            let fields = scenario
                .resources
                .get(&operation.resource)
                .and_then(|resource| resource.fields())
                .map(|schema| schema.root());
            for (path, role) in &operation.details.args {
                if tool.http.is_some() && arguments.as_ref().is_some_and(|arguments| arguments.at(path).is_none()) {
                    self.lints.warnings.insert(format!("{place}: `{name}` has no argument `{path}`"));
                }
                if let (Role::Filter(field, _), Some(fields)) = (role, &fields)
                    && fields.at(field).is_none()
                    && field != scenario.resources[&operation.resource].id_field()
                {
                    let choice = suggestion(field, fields.usual().names());
                    self.lints
                        .warnings
                        .insert(format!("{place}: `{}` have no field `{field}`; {choice}", operation.resource));
                }
            }
        }
    }

    fn tool(&mut self, tool: &Tool) {
        let heading = format!("name: {}", tool.name);
        let effects = tool.effects.iter().flatten();
        let filters = tool.find.values().flat_map(|find| &find.filter);
        let checks = tool
            .require
            .iter()
            .flatten()
            .map(|requirement| &requirement.check)
            .chain(effects.clone().flat_map(|effect| &effect.when));
        let places = tool.find.values().map(|find| &find.place).chain(effects.clone().map(|effect| &effect.place));
        let values = effects.clone().filter_map(Effect::value).chain(&tool.result).flat_map(ValueTemplate::paths);
        let read = filters.chain(checks).chain(tool.computed.values()).flat_map(Expression::paths).chain(values);
        for path in read.chain(places.flat_map(Place::paths)).chain(tool.text.iter().flat_map(|text| text.paths())) {
            self.path(Some(tool), &heading, path.split('.').map(str::to_owned).collect(), false);
        }
        for find in tool.find.values() {
            self.path(Some(tool), &heading, keys_of(&find.place), false);
        }
        for effect in effects {
            self.path(Some(tool), &heading, keys_of(&effect.place), !matches!(effect.edit, Edit::Remove));
        }
    }

    /// Records of the initial state that a name may stand for.
    fn samples(&self, tool: Option<&Tool>, name: &str) -> Vec<&'a Data> {
        let Some(find) = tool.and_then(|tool| tool.find.get(name)) else {
            return match tool.and_then(|tool| tool.operation.as_ref()).filter(|_| name == super::operation::RECORD) {
                Some(operation) => {
                    let address = self.scenario.resources[&operation.resource].address(&operation.resource);
                    step(&Vec::from_iter(self.scenario.state.get(&address)), ANY_KEY)
                }
                None => Vec::from_iter(["state", "initial"].contains(&name).then_some(&self.scenario.state)),
            };
        };
        let mut keys = keys_of(&find.place);
        keys.extend(find.filter.iter().map(|_| ANY_KEY.to_owned()));
        let start = if keys[0] == name { Vec::new() } else { self.samples(tool, &keys[0]) };
        keys[1..].iter().fold(start, |samples, key| step(&samples, key))
    }

    fn path(&mut self, tool: Option<&Tool>, heading: &str, keys: Vec<String>, is_written: bool) {
        let scenario = self.scenario;
        let warning = |wrong: &str, known: &IndexSet<String>| {
            let place = line_of(
                &scenario.source.text,
                &[
                    heading.strip_prefix("name: ").map_or(heading, |_| "tools"),
                    heading.strip_prefix("name: ").unwrap_or_default(),
                    wrong,
                ],
            );
            let choice = suggestion(wrong, known.iter().map(String::as_str));
            format!(
                "{place}: `{}` has no `{wrong}`; {choice}",
                keys[..keys.iter().position(|key| key == wrong).unwrap_or(1)].join(".")
            )
        };
        if let ("args", Some(name), Some(schema)) =
            (keys[0].as_str(), keys.get(1), tool.and_then(|tool| tool.parameters.as_ref()))
        {
            let known: IndexSet<_> = schema.properties().iter().map(|property| property.name.clone()).collect();
            let is_closed = schema.json.get("additionalProperties").is_none_or(|more| *more == false);
            self.lints.warnings.extend((is_closed && !known.contains(name)).then(|| warning(name, &known)));
            return;
        }
        let mut samples = self.samples(tool, &keys[0]);
        for key in &keys[1..] {
            let maps = samples.iter().filter(|sample| sample.is_map());
            let known: IndexSet<_> = maps
                .flat_map(|sample| sample.children().take(RECORDS_READ))
                .map(|(name, _)| name.to_string())
                .collect();
            let inside = step(&samples, key);
            // A key with a digit in it is a record's id, and the record may come later.
            let is_field = key.chars().all(|letter| letter.is_alphabetic() || letter == '_');
            if inside.is_empty() && is_field && !known.is_empty() {
                let is_slip =
                    known.iter().any(|name| strsim::normalized_damerau_levenshtein(name, key) >= SLIP_LIKENESS);
                let is_wrong = if is_written { is_slip } else { !self.written.contains(key) };
                self.lints.warnings.extend(is_wrong.then(|| warning(key, &known)));
            }
            samples = inside;
        }
    }
}

fn step<'a>(samples: &[&'a Data], key: &str) -> Vec<&'a Data> {
    match key {
        ANY_KEY => {
            samples.iter().flat_map(|sample| sample.children()).map(|(_, child)| child).take(RECORDS_READ).collect()
        }
        _ => samples.iter().filter_map(|sample| sample.child(&key.into())).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::lint;
    use crate::sim::scenario::tests::scenario;
    use crate::sim::scenario::{Scenario, built_in};

    #[test]
    fn misspelt_names_are_found_with_their_lines_and_new_fields_are_not() {
        let lints = lint(&scenario(
            "name: inn\nrules: [Be kind.]\nstate: {bookings: {B1: {status: new}}, payments: []}\ntools:\n- name: pay\n  \
             parameters: {properties: {id: {}}}\n  find: {booking: 'state.bookings[args.di]'}\n  effects:\n  \
             - {set: booking.staus, value: paid}\n  - {set: booking.receipt, value: '{{ state.paymnts|length }}'}\n\
             - name: cancel\nsuccess: [{check: state.bookings.B1.receipt and state.bookings.B2}]",
        ));
        let expected = [
            "line 10: `state` has no `paymnts`; did you mean `payments`?",
            "line 7: `args` has no `di`; choose from id",
            "line 9: `booking` has no `staus`; did you mean `status`?",
        ];
        assert_eq!(Vec::from_iter(&lints.warnings), expected);
        assert_eq!(
            lints.notes,
            ["rules that no precondition enforces: 1", "writes that are left to the model: cancel"]
        );
    }

    #[test]
    fn the_built_in_scenarios_have_no_warnings() {
        for (name, _) in built_in::ALL {
            assert_eq!(Vec::from_iter(lint(&Scenario::built_in(name).unwrap()).warnings), [""; 0], "{name}");
        }
    }
}
