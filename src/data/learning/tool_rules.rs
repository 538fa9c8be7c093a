//! Puts together what the logs show of one tool: its operation, preconditions, effects and reply.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::checks;
use super::effects::{Effects, Line};
use super::merging::keep_unseen_fields;
use super::queries::{Query, argument_names, field_for};
use super::resources::Resource;
use super::rosters::RosterRules;
use super::showings::Clues;
use super::support::{Support, is_most};
use super::term::{Root, Scope, Term};
use super::tracking::Sighting;
use super::usage::Usage;
use super::values::{Rule, Targets, Values};
use crate::sim::engine::Kind;
use crate::sim::scenario::operation::{Comparison, Operation, RecordPlace, Role};
use crate::sim::scenario::{Address, Data};
use crate::sim::text::{counted, first_few};

/// Steps beyond these add time, and no rule.
const MAX_STEPS: usize = 400;
/// So many successes and no refusal show that a tool does not refuse.
const LEAST_SUCCESSES: usize = 10;
const MAX_LISTED: usize = 6;

pub enum Reply {
    Json(Rule),
    /// With its key, `text` or `result`.
    Whole(Value, Support),
}

#[derive(Default)]
pub struct ToolRules {
    pub steps: usize,
    pub operation: Option<Operation>,
    pub computed: Option<Value>,
    /// `None` leaves the outcome to the model.
    pub require: Option<Vec<Line>>,
    pub unexplained_refusals: usize,
    /// When the model judges a call that passes the preconditions.
    pub judged: Option<Line>,
    pub open: IndexMap<String, Value>,
    pub effects: Option<Vec<Line>>,
    pub reply: Option<Reply>,
    pub is_rough: bool,
    /// The real call changes fields that the simulation leaves alone.
    pub misses_changes: bool,
    /// The same in words, a clause each.
    pub summary: Vec<String>,
}

/// What is known of the world that a tool works in.
pub struct Surroundings<'a> {
    pub resources: &'a [Resource],
    pub is_complete: &'a [bool],
    /// The maps in the state that an id can be looked up in.
    pub collections: &'a [Address],
    pub rosters: Option<&'a RosterRules>,
    /// The records of the tool's resource, before any call changed them.
    pub records: &'a Data,
}

/// For the summary.
fn listed(names: &[String]) -> String {
    first_few(names, MAX_LISTED)
}

fn spread<'s, 'a>(sightings: impl Iterator<Item = &'s Sighting<'a>>) -> Vec<&'s Sighting<'a>> {
    let all: Vec<_> = sightings.collect();
    let count = all.len().min(MAX_STEPS);
    (0..count).map(|index| all[index * all.len() / count]).collect()
}

impl ToolRules {
    pub fn learn(clues: &Clues, sightings: &[Sighting], usage: Option<&Usage>, world: &Surroundings) -> Self {
        let successes = spread(sightings.iter().filter(|sighting| sighting.step.is_ok));
        let with_record = usage.and_then(|usage| Self::of_operation(clues, &successes, usage, world));
        let is_cut_off = usage.is_some() && with_record.is_none();
        let usage = usage.filter(|_| with_record.is_some());
        let mut rules = with_record.unwrap_or_else(|| Self::of_reply_alone(&successes, world));
        rules.steps = sightings.len();
        if let Some(rosters) = world.rosters.filter(|rosters| !rosters.effects.is_empty()) {
            rules.effects.get_or_insert_default().extend(rosters.effects.iter().cloned());
            rules.summary.push(format!("changes {}", Vec::from_iter(rosters.changed.clone()).join(", ")));
        }
        // Its template may give every logged reply, and still know nothing of the records.
        let is_idle = !clues.tool.is_read_only() && rules.operation.is_none() && rules.effects.is_none();
        if is_idle {
            rules.summary.push("changes nothing in the simulation".into());
        }
        rules.is_rough |= is_cut_off || is_idle || rules.reply.is_none();
        rules.add_checks(sightings, &successes, usage, world);
        if rules.reply.is_none() {
            rules.summary.push("the model writes its reply".into());
        } else if !rules.open.is_empty() {
            rules.summary.push(format!("the model writes {}", listed(&Vec::from_iter(rules.open.keys().cloned()))));
        }
        rules
    }

    pub fn declares_anything(&self) -> bool {
        self.operation.is_some() || self.require.is_some() || self.effects.is_some() || self.reply.is_some()
    }

    pub fn tests_membership_of(&self, resource: &str) -> bool {
        let tests = self.require.iter().flatten().filter_map(|line| line.value["check"].as_str());
        tests.into_iter().any(|test| test.ends_with(&format!(" in state.{resource}")))
    }

    fn of_reply_alone(successes: &[&Sighting], world: &Surroundings) -> Self {
        let mut rules = Self::default();
        if let Some((listed, template, support)) = world.rosters.and_then(|rosters| rosters.listing.clone()) {
            rules.summary.push(format!("lists {listed}"));
            rules.computed = Some(json!({"listed": listed}));
            rules.is_rough = !support.is_whole();
            rules.reply = Some(Reply::Whole(template, support));
            return rules;
        }
        rules.add_reply(successes.iter().map(|&sighting| (sighting, sighting.scope())).collect(), world, false);
        if rules.reply.is_some() {
            rules.summary.push("replies by a template".into());
        }
        rules
    }

    /// Leaves the reply to the model where nothing in it follows a rule, or its shape does not and it holds no record.
    fn add_reply(&mut self, steps: Vec<(&Sighting, Scope)>, world: &Surroundings, shows_record: bool) {
        let replies: Targets = steps.iter().map(|(sighting, _)| sighting.step.reply.clone()).enumerate().collect();
        let mut values = Values::new(
            steps.into_iter().map(|(sighting, scope)| (sighting.episode, scope)).collect(),
            world.collections,
        );
        if replies.is_empty() {
            return;
        }
        let rule = values.rule(&Address::default(), &replies);
        let is_text = 2 * replies.iter().filter(|(_, reply)| reply.is_scalar()).count() > replies.len();
        let terms = rule.terms();
        let is_blank = |term: &Term| matches!(term, Term::Constant(value) if *value == Data::Null || !value.is_scalar() && value.child_count() == 0);
        let says_nothing = !values.open.is_empty() && terms.iter().all(|(term, _)| is_blank(term));
        self.reply = match rule {
            _ if values.is_misshapen && !shows_record || says_nothing => None,
            Rule::Term(term, support) if is_text => {
                Some(Reply::Whole(json!({"text": term.to_text_template()}), support))
            }
            rule => Some(Reply::Json(rule)).filter(|_| !is_text),
        };
        if self.reply.is_some() {
            self.is_rough |= values.is_rough;
            self.open = values.open;
        }
    }

    /// `None` if the logs do not bear the operation out.
    fn of_operation(clues: &Clues, successes: &[&Sighting], usage: &Usage, world: &Surroundings) -> Option<Self> {
        let resource = &world.resources[usage.resource];
        let mut rules = Self::default();
        let mut operation = Operation::new(usage.kind, &resource.name);
        operation.details.args = argument_names(successes).into_iter().map(|name| (name, Role::None)).collect();
        let mut listed = None;
        match (&usage.id_argument, usage.kind) {
            (Some(argument), _) => {
                let shown: Vec<_> =
                    successes.iter().map(|&sighting| (sighting, Vec::from_iter(sighting.before.clone()))).collect();
                for (name, role) in operation.details.args.iter_mut().filter(|(name, _)| clues.is_in_path(name)) {
                    *role = field_for(name, &shown).map_or(Role::None, |field| Role::Filter(field, Comparison::Is));
                }
                operation.details.args.insert(argument.clone(), Role::Id);
            }
            (None, Kind::List) => {
                let (query, support) =
                    Query::of_list(successes, usage, resource).filter(|_| world.is_complete[usage.resource])?;
                rules.is_rough = !support.is_whole() || query.is_unordered;
                operation.details.args.clone_from(&query.roles);
                operation.details.newest_first = query.newest_first;
                listed = Some(query);
            }
            (None, Kind::Read) => operation.details.args = Query::of_look_up(successes)?.roles,
            (None, _) => {}
        }

        let mut steps = Vec::new();
        for &sighting in successes {
            let mut scope = Scope { record: sighting.after.clone().or(sighting.before.clone()), ..sighting.scope() };
            scope.before = sighting.before.clone().filter(|_| usage.kind == Kind::Action);
            scope.records = listed.as_ref().map(|query| Data::list(query.as_logged(sighting, usage, resource)));
            scope.record.take_if(|_| listed.is_some());
            if scope.record.is_some() || scope.records.is_some() || usage.kind == Kind::Delete {
                steps.push((sighting, scope));
            }
        }
        rules.add_reply(steps, world, usage.shows_whole && listed.is_none());
        if rules.reply.is_none() && matches!(usage.kind, Kind::Create | Kind::List) {
            return None;
        }
        let is_shown = rules.reply.is_some() && (usage.shows_whole || usage.kind == Kind::Create);
        operation.details.at =
            usage.at.as_ref().filter(|_| is_shown).map_or(RecordPlace::Nowhere, |at| at.to_string().into());
        let verb = match usage.kind {
            Kind::Action => "changes".to_owned(),
            kind => format!("{}s", kind.word()),
        };
        rules.summary.push(format!("{verb} {}", resource.name));
        if listed.is_some_and(|query| query.is_unordered) {
            rules.summary.push("no rule gives their order".into());
        }
        if matches!(usage.kind, Kind::Create | Kind::Action) {
            rules.add_effects(clues, successes, usage, world, &mut operation);
        }
        rules.operation = Some(operation);
        Some(rules)
    }

    fn add_effects(
        &mut self,
        clues: &Clues,
        successes: &[&Sighting],
        usage: &Usage,
        world: &Surroundings,
        operation: &mut Operation,
    ) {
        let resource = &world.resources[usage.resource];
        let mut steps = Vec::new();
        let mut afters = Targets::new();
        for sighting in successes {
            let Some(after) = &sighting.after else { continue };
            let mut scope = sighting.scope();
            if usage.kind == Kind::Create {
                let id = after.child(&resource.id_field.as_str().into()).cloned().unwrap_or_default();
                scope.record.insert(Data::empty_map()).insert(&resource.id_field, id);
            } else if sighting.before.is_some() {
                scope.before.clone_from(&sighting.before);
            } else {
                continue;
            }
            afters.push((steps.len(), after.clone()));
            steps.push((sighting.episode, scope));
        }
        // A create that shows only its id leaves the rest to later reads.
        let widest = afters.iter().map(|(_, after)| after.child_count()).max().unwrap_or(0);
        afters.retain(|(_, after)| usage.shows_whole || 2 * after.child_count() > widest);
        let shows_record = usage.shows_whole && self.reply.is_some();
        let records = successes.iter().flat_map(|sighting| usage.records_in(&sighting.step.reply));
        let mut shown = HashSet::new();
        for record in records.filter(|_| shows_record || self.reply.is_some() && usage.kind == Kind::Create) {
            shown.extend(record.children().map(|(key, _)| key.to_string()));
        }
        let mut values = Values::new(steps, world.collections);
        values.open = std::mem::take(&mut self.open);
        let Effects { lines, changed, rewritten, unexplained, .. } =
            Effects::learn(&mut values, clues.tool, &afters, &resource.id_field, &shown);
        self.is_rough |= values.is_rough || afters.len() < 2;
        self.open = values.open;
        self.misses_changes = !unexplained.is_empty();
        keep_unseen_fields(clues, successes, operation);
        let only_stores = afters.is_empty() && operation.kind == Kind::Update;
        if only_stores {
            operation.details.args.retain(|_, role| *role != Role::None);
        }
        if usage.kind == Kind::Action
            && let Some(last) = self.summary.last_mut()
        {
            *last = match listed(&Vec::from_iter(changed)) {
                _ if only_stores => {
                    format!("stores its arguments in {}, and no log shows what else changes", resource.name)
                }
                _ if afters.is_empty() => format!("acts on {}, and no log shows what that changes", resource.name),
                fields if fields.is_empty() => format!("acts on {}, and changes nothing", resource.name),
                fields => format!("changes {fields} in {}", resource.name),
            };
        }
        if !rewritten.is_empty() {
            self.summary.push(format!("the model rewrites {}", listed(&rewritten)));
        }
        if !unexplained.is_empty() {
            self.summary.push(format!("no rule gives {}, which the simulation leaves alone", listed(&unexplained)));
        }
        operation.details.invent = rewritten;
        if afters.is_empty() && shows_record && !only_stores {
            operation.details.invent = vec![crate::sim::scenario::operation::EVERY_FIELD.into()];
        }
        self.effects = Some(lines);
    }

    fn add_checks(
        &mut self,
        sightings: &[Sighting],
        successes: &[&Sighting],
        usage: Option<&Usage>,
        world: &Surroundings,
    ) {
        let needs_record = usage.is_some_and(|usage| !matches!(usage.kind, Kind::Create | Kind::List));
        let can_be_tested = |sighting: &&Sighting| !needs_record || sighting.before.is_some();
        let refusals = spread(sightings.iter().filter(|sighting| !sighting.step.is_ok).filter(can_be_tested));
        let tested: Vec<_> = successes.iter().copied().filter(can_be_tested).chain(refusals.iter().copied()).collect();
        let is_keyed = |(index, resource): &(usize, &Resource)| world.is_complete[*index] && !resource.is_listed;
        let whole = world
            .resources
            .iter()
            .enumerate()
            .filter(is_keyed)
            .map(|(_, resource)| Term::at(Root::State, &resource.address));
        let containers: Vec<_> =
            world.rosters.iter().flat_map(|rosters| rosters.containers.clone()).chain(whole).collect();
        let checks = checks::learn(&tested, &containers);

        self.unexplained_refusals = checks.unexplained;
        self.is_rough |= checks.unexplained > 0;
        let is_judged = checks.unexplained > 0 && !is_most(tested.len() - checks.unexplained, tested.len());
        let is_write = usage.is_some_and(|usage| matches!(usage.kind, Kind::Action | Kind::Delete));
        self.judged = match is_judged {
            true => Some(Line { value: true.into(), comment: String::new() }),
            false => checks::untried(successes, world.records, &checks.expressions).filter(|_| is_write),
        };
        if !checks.lines.is_empty() {
            self.summary.push(format!("needs {}", checks.expressions.join(" and ")));
        }
        if checks.unexplained > 0 {
            let judge = if is_judged { ", so the model judges each call" } else { "" };
            self.summary.push(format!("no rule explains {}{judge}", counted(checks.unexplained, "refusal")));
        }
        if let Some(condition) = self.judged.as_ref().and_then(|line| line.value.as_str()) {
            self.summary.push(format!("the model judges a call where {condition}"));
        }
        let is_sure = !is_judged && successes.len() >= LEAST_SUCCESSES;
        if !checks.lines.is_empty() || self.declares_anything() || is_sure {
            self.require = Some(checks.lines);
        }
    }
}
