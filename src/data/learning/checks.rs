//! Preconditions: tests that every logged success passes, and that more refusals fail than chance would have it.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::candidates::paths_in;
use super::effects::Line;
use super::support::commonest;
use super::term::{Filter, Root, Scope, Term, alike, is_literal, is_name, number};
use super::tracking::Sighting;
use super::wording;
use crate::sim::scenario::{Data, Key};
use crate::sim::text::{counted, words};

/// The greatest chance, over all the candidates, that a test tells refusals from successes by luck.
const SIGNIFICANCE: f64 = 0.01;
const MAX_CHOICES: usize = 4;
const MAX_CHOICE_BYTES: usize = 40;
/// For a test that too few refusals fail to rule out luck, but that their wording names.
const LEAST_SUCCESSES: usize = 3;
const MAX_OPERANDS: usize = 60;

#[derive(Clone, PartialEq)]
struct Test {
    left: Term,
    sign: &'static str,
    right: Term,
}

pub struct Checks {
    pub lines: Vec<Line>,
    pub expressions: Vec<String>,
    /// Refusals that none of them accounts for.
    pub unexplained: usize,
}

type Case<'s, 'a> = (&'s Sighting<'a>, Scope);

impl Test {
    /// `None` where it cannot be put.
    fn holds(&self, scope: &Scope) -> Option<bool> {
        let left = self.left.value(scope)?;
        let right = self.right.value(scope)?;
        let is_inside = || match &right {
            Data::List(items) => Some(items.iter().any(|item| alike(item, &left))),
            Data::Map(_) => Some(right.child(&left.to_text().as_str().into()).is_some()),
            _ => None,
        };
        Some(match self.sign {
            "==" => alike(&left, &right),
            "!=" => !alike(&left, &right),
            "<=" => number(&left)? <= number(&right)?,
            ">=" => number(&left)? >= number(&right)?,
            "in" => is_inside()?,
            _ => !is_inside()?,
        })
    }

    fn expression(&self) -> String {
        format!("{} {} {}", self.left, self.sign, self.right)
    }

    /// Whether an error speaks of the value that it asks for, or of the one that it found.
    fn is_named_in(&self, (sighting, scope): &Case) -> bool {
        let said = words(&sighting.step.reply.to_text());
        let Term::Constant(wanted) = &self.right else { return false };
        let mut values = vec![self.left.name().to_owned()];
        for value in [wanted.clone(), self.left.value(scope).unwrap_or_default()] {
            value.each_scalar("", &mut |_, value| {
                values.extend(matches!(value, Data::Text(_)).then(|| value.to_text()))
            });
        }
        values.iter().map(|value| words(value)).any(|own| !own.is_empty() && own.iter().all(|word| said.contains(word)))
    }
}

/// Those that every success passes. The least fitted come first, and win a tie.
fn candidates(successes: &[Case], containers: &[Term]) -> Vec<Test> {
    let Some((_, first)) = successes.first() else { return Vec::new() };
    let is_operand = |term: &Term| !term.to_string().contains("[0]") && !matches!(term, Term::Root(_));
    let parts =
        |root| paths_in(&Term::Root(root), first).into_iter().filter(|(term, _)| is_operand(term)).take(MAX_OPERANDS);
    let operands = |root| {
        let counted = parts(root)
            .filter(|(_, value)| matches!(value, Data::List(_)))
            .map(|(term, _)| term.filtered(Filter::Length));
        parts(root).filter(|(_, value)| value.is_scalar()).map(|(term, _)| term).chain(counted).collect::<Vec<_>>()
    };
    let arguments = operands(Root::Args);
    let fields = operands(Root::Record);
    let test = |left: &Term, sign, right: &Term| Test { left: left.clone(), sign, right: right.clone() };

    let mut tests = Vec::new();
    let own_containers: Vec<_> =
        parts(Root::Record).filter(|(_, value)| !value.is_scalar()).map(|(term, _)| term).collect();
    for (index, argument) in arguments.iter().enumerate() {
        for container in containers.iter().chain(&own_containers) {
            tests.extend(["in", "not in"].map(|sign| test(argument, sign, container)));
        }
        for other in fields.iter().chain(&arguments[index + 1..]) {
            tests.extend(["==", "<=", ">=", "!="].map(|sign| test(argument, sign, other)));
        }
    }
    for operand in fields.iter().chain(&arguments) {
        let mut episodes = IndexMap::<Value, HashSet<usize>>::new();
        for (step, (sighting, scope)) in successes.iter().enumerate() {
            let group = if successes[0].0.episode == successes[successes.len() - 1].0.episode {
                step
            } else {
                sighting.episode
            };
            episodes.entry(operand.value(scope).unwrap_or_default().to_json()).or_default().insert(group);
        }
        // A choice or a bound that only one episode shows would have refused that episode, had it been held out.
        let is_repeated = |value: &Value| episodes[value].len() > 1;
        let values: Vec<_> = episodes.keys().map(Data::from).collect();
        let is_short = |value: &Data| is_literal(value) && value.to_text().len() <= MAX_CHOICE_BYTES;
        if values.len() <= MAX_CHOICES && episodes.keys().all(is_repeated) && values.iter().all(is_short) {
            tests.push(match &values[..] {
                [only] => test(operand, "==", &Term::Constant(only.clone())),
                _ => test(operand, "in", &Term::Constant(Data::list(values.clone()))),
            });
        }
        let by_size = |a: &&Value, b: &&Value| a.as_f64().unwrap_or(0.0).total_cmp(&b.as_f64().unwrap_or(0.0));
        for (sign, bound) in [(">=", episodes.keys().min_by(by_size)), ("<=", episodes.keys().max_by(by_size))] {
            tests.extend(
                bound
                    .filter(|bound| is_repeated(bound))
                    .map(|bound| test(operand, sign, &Term::Constant(bound.into()))),
            );
        }
    }
    tests.retain(|test| successes.iter().all(|(_, scope)| test.holds(scope) == Some(true)));
    tests
}

/// That so many calls, drawn blindly, would all be refusals.
fn chance(drawn: usize, refusals: usize, successes: usize) -> f64 {
    (0..drawn).map(|taken| (refusals - taken) as f64 / (refusals + successes - taken) as f64).product()
}

/// The same for errors that differ only in the call's values and in numbers.
fn kind_of((sighting, scope): &Case) -> String {
    let wording = wording::of_one(&sighting.step.reply, scope, &[Root::Args]).to_string();
    wording.split(' ').filter(|word| !word.contains(|letter: char| letter.is_ascii_digit())).collect()
}

fn requirement(test: &Test, refusals: &[&Case]) -> Value {
    let reply = &refusals[0].0.step.reply;
    let logged = [vec!["error", "code"], vec!["code"]].into_iter().find_map(|path| {
        path.into_iter()
            .try_fold(reply, |part, key| part.child(&Key::from(key)))
            .map(Data::to_text)
            .filter(|code| is_name(code))
    });
    let mut requirement =
        json!({"check": test.expression(), "error": logged.unwrap_or_else(|| format!("invalid_{}", test.left.name()))});
    if let Some((status, _)) = commonest(refusals.iter().filter_map(|(sighting, _)| sighting.step.status)) {
        requirement["status"] = status.into();
    }
    let errors: Vec<_> = refusals.iter().map(|(sighting, scope)| (&sighting.step.reply, scope.clone())).collect();
    if let Some((Value::Object(wording), _)) =
        wording::of_all(&errors, &[&[Root::Args], &[], &[Root::Args, Root::Record]])
    {
        for (key, template) in wording {
            requirement[key] = template;
        }
    }
    requirement
}

/// `containers` are the parts of the state that an argument may have to be in, or not in.
pub fn learn(sightings: &[&Sighting], containers: &[Term]) -> Checks {
    let cases =
        sightings.iter().map(|&sighting| (sighting, Scope { record: sighting.before.clone(), ..sighting.scope() }));
    let (successes, refusals): (Vec<Case>, Vec<Case>) = cases.partition(|(sighting, _)| sighting.step.is_ok);
    let candidates = if refusals.is_empty() { Vec::new() } else { candidates(&successes, containers) };
    let mut kinds = IndexMap::<String, Vec<&Case>>::new();
    for refusal in &refusals {
        kinds.entry(kind_of(refusal)).or_default().push(refusal);
    }

    let fails = |test: &Test, (_, scope): &Case| test.holds(scope) == Some(false);
    let mut found: Vec<(&Test, Vec<&Case>)> = Vec::new();
    let mut left_over = Vec::new();
    for mut left in kinds.into_values() {
        loop {
            let scored = candidates.iter().map(|test| {
                let failing: Vec<_> = left.iter().filter(|refusal| fails(test, refusal)).collect();
                (test, failing.len(), !failing.is_empty() && failing.iter().all(|refusal| test.is_named_in(refusal)))
            });
            let is_telling = |&(_, count, is_named): &(&Test, usize, bool)| {
                let is_beyond_luck =
                    chance(count, left.len(), successes.len()) * candidates.len() as f64 <= SIGNIFICANCE;
                count > 1 && is_beyond_luck || is_named && count == left.len() && successes.len() >= LEAST_SUCCESSES
            };
            let best =
                scored.filter(is_telling).min_by_key(|&(_, count, is_named)| (std::cmp::Reverse(count), !is_named));
            let Some((test, ..)) = best else { break };
            let explained = left.extract_if(.., |refusal| fails(test, refusal));
            match found.iter_mut().find(|(known, _)| *known == test) {
                Some((_, refusals)) => refusals.extend(explained),
                None => found.push((test, explained.collect())),
            }
        }
        left_over.extend(left);
    }
    // A call that fails two tests gets the error of the one that the service puts first.
    let tests: Vec<_> = found.iter().map(|&(test, _)| test).collect();
    found.sort_by_key(|(own, refusals)| {
        !refusals.iter().any(|refusal| tests.iter().any(|test| test != own && fails(test, refusal)))
    });

    let line = |(test, explained): &(&Test, Vec<&Case>)| Line {
        value: requirement(test, explained),
        comment: format!(
            "{} pass it, and it explains {}",
            counted(successes.len(), "step"),
            counted(explained.len(), "refusal")
        ),
    };
    Checks {
        lines: found.iter().map(line).collect(),
        expressions: found.iter().map(|(test, _)| test.expression()).collect(),
        unexplained: left_over.iter().filter(|refusal| !tests.iter().any(|test| fails(test, refusal))).count(),
    }
}

/// A condition for records unlike any that a write was tried on, such as those with another status. Agents may have
/// kept away from them because the service refuses them, and the logs cannot tell.
pub fn untried(successes: &[&Sighting], records: &Data, checks: &[String]) -> Option<Line> {
    let befores: Vec<_> = successes.iter().filter_map(|sighting| sighting.before.as_ref()).collect();
    let mut conditions = Vec::new();
    for (key, _) in befores.first()?.children().filter(|(key, _)| is_name(&key.to_string())) {
        let field = Term::Root(Root::Record).child(key.clone());
        let value_in = |record: &Data| record.child(&key).map(Data::to_json).unwrap_or_default();
        let tried: IndexSet<_> = befores.iter().map(|record| value_in(record)).collect();
        let held: Vec<_> = records.children().map(|(_, record)| value_in(record)).collect();
        let tried_values = Data::from(&Value::from_iter(tried.clone()));
        let is_status = held.iter().collect::<HashSet<_>>().len() <= 2 * MAX_CHOICES && is_literal(&tried_values);
        let share = held.iter().filter(|value| tried.contains(*value)).count() as f64 / held.len() as f64;
        let luck = share.powf(befores.len() as f64);
        if is_status
            && share > 0.0
            && luck <= SIGNIFICANCE
            && !checks.iter().any(|check| check.starts_with(&format!("{field} ")))
        {
            conditions.push((luck, format!("{field} not in {}", Term::Constant(tried_values))));
        }
    }
    let (_, condition) = conditions.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Line { value: condition.into(), comment: format!("none of {} tried that", counted(befores.len(), "step")) })
}
