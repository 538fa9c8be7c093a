//! For each field that a write changes, the simplest effect that gives every logged result.

use std::collections::HashSet;

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::support::{Support, commonest, is_most};
use super::term::{Root, Term, alike, is_plain};
use super::values::{Rule, Targets, Values, fields_of, inside};
use crate::sim::scenario::{Address, Data, Key, Tool};

const MAX_APPENDED: usize = 4;
const MAX_DEPTH: usize = 8;

/// An entry of a list or a map in the scenario, and what supports it.
#[derive(Clone)]
pub struct Line {
    pub value: Value,
    pub comment: String,
}

pub struct Effects<'v, 'a> {
    values: &'v mut Values<'a>,
    tool: &'v Tool,
    is_create: bool,
    /// The record's fields that the reply shows. The model can write no others.
    shown: &'v HashSet<String>,
    pub lines: Vec<Line>,
    /// The record's own fields that the effects write.
    pub changed: IndexSet<String>,
    /// Lists and maps that follow no rule, for the model to write anew.
    pub rewritten: Vec<String>,
    /// Fields that follow no rule, and that the reply does not show.
    pub unexplained: Vec<String>,
}

impl<'v, 'a> Effects<'v, 'a> {
    /// `afters` has the record as each step left it.
    pub fn learn(
        values: &'v mut Values<'a>,
        tool: &'v Tool,
        afters: &Targets,
        id_field: &str,
        shown: &'v HashSet<String>,
    ) -> Self {
        let is_create = values.scopes.iter().all(|scope| scope.before.is_none());
        let (lines, changed, rewritten, unexplained) = Default::default();
        let mut effects = Self { values, tool, is_create, shown, lines, changed, rewritten, unexplained };
        let fields: IndexSet<_> =
            afters.iter().flat_map(|(_, after)| after.children()).map(|(key, _)| key.to_string()).collect();
        for field in fields.iter().filter(|field| *field != id_field) {
            effects.field(&Address(vec![field.as_str().into()]), afters, None);
        }
        effects
    }

    /// `parents` are the maps that hold the field, and `copied` is the argument that their own effect has put there.
    fn field(&mut self, path: &Address, parents: &Targets, copied: Option<&Term>) {
        let name = path.name();
        let targets = inside(parents, &name.into());
        if !is_plain(name) {
            return self.give_up(path);
        }
        let kept = copied.map(|copied| copied.child(name));
        let gives_all = |term: &Term, values: &Values| {
            parents.iter().all(|(step, parent)| match (term.value(&values.scopes[*step]), parent.child(&name.into())) {
                (Some(given), Some(wanted)) => alike(&given, wanted),
                (given, wanted) => given.is_none() && wanted.is_none(),
            })
        };
        if kept.as_ref().is_some_and(|kept| gives_all(kept, self.values)) {
            return;
        }
        let old = Some(Term::at(Root::Before, path)).filter(|_| !self.is_create && copied.is_none());
        let is_rare = 2 * targets.len() < parents.len();
        let is_optional = targets.len() < parents.len();
        if let Some((term, support)) = self.values.term(name, &targets, old.as_ref()) {
            if Some(&term) == old.as_ref() {
                return;
            }
            if is_optional && term.root() == Some(Root::Args) {
                let given = term.guarded(&self.values.scopes.iter().collect::<Vec<_>>());
                return self
                    .set(path, &Rule::Term(Term::Either(given.into(), Term::Constant(Data::Null).into()), support));
            }
            self.values.is_rough |= is_optional && !matches!(term, Term::Either(..));
            if !is_rare || matches!(term, Term::Either(..)) {
                self.set(path, &Rule::Term(term, support));
            }
            return;
        }
        self.values.is_rough |= is_optional;
        if old.as_ref().is_some_and(|old| self.append(path, &targets, old)) {
            return;
        }
        let extended = self.values.extended_argument(name, &targets, old.as_ref());
        let fields = fields_of(&targets).filter(|_| path.0.len() < MAX_DEPTH && !is_rare);
        let mut copy = None;
        if let Some((term, support)) = &extended {
            self.values.is_rough |= fields.is_none();
            self.set(path, &Rule::Term(term.clone(), *support));
            copy = Some(term);
        }
        // Parts of a map that is not there yet would come in no order, or not at all.
        let is_there = |old: &Term| {
            targets.iter().all(|(step, _)| old.value(&self.values.scopes[*step]).is_some_and(|old| old.is_map()))
        };
        match fields {
            Some(fields) if copy.is_some() || self.is_create || old.as_ref().is_none_or(is_there) => {
                for field in fields {
                    self.field(&path.child(field.as_str()), &targets, copy.or(kept.as_ref()));
                }
            }
            _ if copy.is_some() || is_rare => {}
            _ => self.leave_to_model(path, &targets, old.as_ref()),
        }
    }

    fn leave_to_model(&mut self, path: &Address, targets: &Targets, old: Option<&Term>) {
        let holds_values = |old: &Term| {
            targets
                .iter()
                .all(|(step, _)| old.value(&self.values.scopes[*step]).is_some_and(|old| old.child_count() > 0))
        };
        if self.is_shown(path)
            && old.is_some_and(holds_values)
            && path.0.iter().all(|key| !key.to_string().contains('.'))
        {
            self.values.is_rough = true;
            self.changed.insert(path.0[0].to_string());
            return self.rewritten.push(path.to_string());
        }
        match self.shown_rule(path, |values| values.by_parts(path, targets)) {
            Some(rule) => self.set(path, &rule),
            None => self.give_up(path),
        }
    }

    fn is_shown(&self, path: &Address) -> bool {
        self.shown.contains(&path.0[0].to_string())
    }

    /// `None` if it leaves a value open that the model would never be asked for.
    fn shown_rule(&mut self, path: &Address, find: impl FnOnce(&mut Values) -> Rule) -> Option<Rule> {
        let open = self.values.open.len();
        let rule = find(self.values);
        if self.values.open.len() > open && !self.is_shown(path) {
            self.values.open.truncate(open);
            return None;
        }
        Some(rule)
    }

    fn give_up(&mut self, path: &Address) {
        self.values.is_rough = true;
        self.unexplained.push(path.to_string());
    }

    /// Whether the list only grows at its end.
    fn append(&mut self, path: &Address, targets: &Targets, old: &Term) -> bool {
        let mut added = Targets::new();
        for (step, after) in targets {
            let (Some(Data::List(before)), Data::List(after)) = (old.value(&self.values.scopes[*step]), after) else {
                continue;
            };
            if before.len() <= after.len() && before.iter().zip(after.iter()).all(|(old, new)| alike(old, new)) {
                added.push((*step, Data::list(after.iter().skip(before.len()).cloned())));
            }
        }
        let (count, steps) = commonest(added.iter().map(|(_, items)| items.child_count())).unwrap_or_default();
        if !is_most(added.len(), targets.len()) || !(1..=MAX_APPENDED).contains(&count) {
            return false;
        }
        self.values.is_rough |= steps < targets.len();
        added.retain(|(_, items)| items.child_count() == count);
        for index in 0..count {
            let Some(rule) = self.shown_rule(path, |values| values.rule(path, &inside(&added, &Key::Index(index))))
            else {
                self.give_up(path);
                break;
            };
            let held = rule.support().map_or(steps, |support| support.held.min(steps));
            let effect = json!({"append": Term::at(Root::Record, path).to_string(), "value": rule.to_template()});
            self.push(path, effect, Some(Support { held, steps: targets.len() }));
        }
        true
    }

    fn set(&mut self, path: &Address, rule: &Rule) {
        let mut effect = json!({"set": Term::at(Root::Record, path).to_string(), "value": rule.to_template()});
        if let Rule::Term(Term::Either(given, _), _) = rule {
            effect["value"] = given.to_template();
            let is_required =
                self.tool.arguments().iter().any(|own| own.required && **given == Term::argument(&own.name));
            if !is_required {
                effect["when"] = format!("{given} is defined").into();
            }
        }
        self.push(path, effect, rule.support());
    }

    fn push(&mut self, path: &Address, effect: Value, support: Option<Support>) {
        self.changed.insert(path.0[0].to_string());
        let comment = support.map_or("follows no rule".into(), |support| support.to_string());
        self.lines.push(Line { value: effect, comment });
    }
}
