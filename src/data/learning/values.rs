//! Finds where a value comes from: an argument, a record, a constant or a sum of those. The rest is left to the model.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::candidates::{Sources, by_sign};
use super::support::{Support, choose, commonest, is_most};
use super::term::{Filter, Root, Scope, Term, alike, extends, is_literal, is_plain, number};
use crate::sim::draft::words::split;
use crate::sim::scenario::{Address, Data, Key};
use crate::sim::text::{free_name, words};

/// Steps whose values suggest the candidates, which are then put to every step.
const SEEDS: usize = 8;
/// With fewer, a constant or a sum could be a coincidence.
const LEAST_CALLS: usize = 3;
const MAX_CONSTANT_BYTES: usize = 16 << 10;
const MAX_KEYS: usize = 100;
const MAX_ITEMS: usize = 4;
const MAX_DEPTH: usize = 12;
const MAX_CHOICES: usize = 4;

/// A value at some of a tool's steps, each by its index.
pub type Targets = Vec<(usize, Data)>;

#[derive(Clone, Debug)]
pub enum Rule {
    Term(Term, Support),
    /// By its name among the tool's `open` values.
    Open(String),
    Map(Vec<(String, Rule)>),
    List(Vec<Rule>),
}

/// The search over one tool's steps.
pub struct Values<'a> {
    pub scopes: Vec<Scope>,
    episodes: Vec<usize>,
    collections: &'a [Address],
    /// The schema of each value that is left to the model.
    pub open: IndexMap<String, Value>,
    /// Some step differs from what the rules give, or could not test them.
    pub is_rough: bool,
    /// A list's length or a map's keys follow no rule, so only the commonest shape is given.
    pub is_misshapen: bool,
    /// Those found so far, whose signs may decide a word beside them.
    differences: Vec<Term>,
}

pub fn inside(targets: &Targets, key: &Key) -> Targets {
    targets.iter().filter_map(|(step, value)| Some((*step, value.child(key)?.clone()))).collect()
}

/// `None` unless most are maps whose keys are fields, and not ids.
pub fn fields_of(targets: &Targets) -> Option<IndexSet<String>> {
    let maps: Vec<_> = targets.iter().filter(|(_, value)| value.is_map()).collect();
    let keys: IndexSet<_> = maps.iter().flat_map(|(_, map)| map.children()).map(|(key, _)| key.to_string()).collect();
    let widest = maps.iter().map(|(_, map)| map.child_count()).max().unwrap_or(0);
    let are_fields = keys.len() <= MAX_KEYS.min(2 * widest + 2) && keys.iter().all(|key| is_plain(key));
    (is_most(maps.len(), targets.len()) && are_fields).then_some(keys)
}

/// Unlikely to equal another value by chance.
fn is_distinctive(value: &Data) -> bool {
    match value {
        Data::Text(_) | Data::Number(_) => value.to_text().len() >= 4,
        _ => value.child_count() > 0,
    }
}

impl Rule {
    pub fn to_template(&self) -> Value {
        match self {
            Self::Term(term, _) => term.to_template(),
            Self::Open(name) => format!("{{{{ open.{name} }}}}").into(),
            Self::Map(entries) => entries.iter().map(|(key, rule)| (key, rule.to_template())).collect(),
            Self::List(items) => items.iter().map(Self::to_template).collect(),
        }
    }

    pub fn terms(&self) -> Vec<(&Term, Support)> {
        match self {
            Self::Term(term, support) => vec![(term, *support)],
            Self::Open(_) => Vec::new(),
            Self::Map(entries) => entries.iter().flat_map(|(_, rule)| rule.terms()).collect(),
            Self::List(items) => items.iter().flat_map(Self::terms).collect(),
        }
    }

    /// That of its weakest part.
    pub fn support(&self) -> Option<Support> {
        self.terms().into_iter().map(|(_, support)| support).min_by_key(|support| support.held)
    }
}

impl<'a> Values<'a> {
    /// Each scope comes with its episode's number.
    pub fn new(steps: Vec<(usize, Scope)>, collections: &'a [Address]) -> Self {
        let (episodes, scopes) = steps.into_iter().unzip();
        let open = IndexMap::new();
        Self { scopes, episodes, collections, open, is_rough: false, is_misshapen: false, differences: Vec::new() }
    }

    fn seeds<'t>(&self, targets: &'t Targets) -> Vec<(Sources, &Scope, &'t Data)> {
        let mut seen = HashSet::new();
        let distinct = targets.iter().filter(|(_, value)| seen.insert(value.to_text())).take(SEEDS - 1);
        let seed = |(step, value): &'t (usize, Data)| {
            (Sources::new(&self.scopes[*step], self.collections), &self.scopes[*step], value)
        };
        distinct.chain(targets.last()).map(seed).collect()
    }

    fn best(
        &mut self,
        terms: Vec<Term>,
        targets: &Targets,
        agree: fn(&Data, &Data) -> bool,
    ) -> Option<(Term, Support)> {
        let mut seen = HashSet::new();
        let terms = terms.into_iter().filter(|term| seen.insert(format!("{term:?}"))).collect();
        let episodes: Vec<_> = targets.iter().map(|(step, _)| self.episodes[*step]).collect();
        let fits = |term: &Term, index: usize| {
            let (step, wanted) = &targets[index];
            term.value(&self.scopes[*step]).is_some_and(|value| agree(wanted, &value))
        };
        choose(terms, &episodes, fits).inspect(|(_, support)| self.is_rough |= !support.is_whole())
    }

    /// Whether the calls differ enough for a value that never does to be taken for a constant.
    fn are_varied(&self, targets: &Targets) -> bool {
        let calls: HashSet<_> = targets.iter().map(|(step, _)| self.scopes[*step].args.to_text()).collect();
        let takes_nothing = targets.iter().all(|(step, _)| self.scopes[*step].args.child_count() == 0);
        calls.len() >= LEAST_CALLS || takes_nothing && targets.len() >= LEAST_CALLS
    }

    /// An argument may be left out. A change then keeps the `old` value, and anything else has a default.
    fn if_given(&self, path: &Term, targets: &Targets, old: Option<&Term>) -> Vec<Term> {
        if path.root() != Some(Root::Args) {
            return vec![path.clone()];
        }
        let guarded = path.guarded(&targets.iter().map(|(step, _)| &self.scopes[*step]).collect::<Vec<_>>());
        let left_out = targets.iter().filter(|(step, _)| path.value(&self.scopes[*step]).is_none());
        let default = commonest(left_out.clone().map(|(_, value)| value.to_json()));
        let default = default.map(|(value, _)| Data::from(&value)).filter(is_literal);
        let mut terms = Vec::from_iter(old.map(|old| Term::Either(guarded.clone().into(), old.clone().into())));
        terms.extend(default.map(|value| Term::Or(guarded.into(), value)));
        terms.push(path.clone());
        terms
    }

    /// The simplest term that gives the values. `old` is what a field held before the call.
    pub fn term(&mut self, name: &str, targets: &Targets, old: Option<&Term>) -> Option<(Term, Support)> {
        let seeds = self.seeds(targets);
        let own_words = words(name);
        let are_varied = self.are_varied(targets);
        // Names decide between terms that fit alike: 0 is a namesake, and a constant stands between 2 and 4.
        let mut ranked: Vec<(usize, Term)> = Vec::from_iter(old.map(|old| (1, old.clone())));
        let mut converted = Vec::new();
        for (sources, scope, wanted) in &seeds {
            let conversions = sources.conversions(wanted, scope, old);
            for term in sources.copies(wanted).chain(&conversions) {
                let is_namesake =
                    split(term.name()) == split(name) || matches!(term, Term::Root(Root::Record | Root::Records));
                let is_akin = words(term.name()).iter().any(|word| own_words.contains(word));
                let rank = match term.root() {
                    Some(Root::Args) if is_namesake => 0,
                    _ if is_namesake || is_akin && (targets.len() > 1 || is_distinctive(wanted)) => 2,
                    _ if are_varied || is_distinctive(wanted) => 4,
                    _ => continue,
                };
                match term.root() {
                    Some(_) => ranked.extend(self.if_given(term, targets, old).into_iter().map(|term| (rank, term))),
                    None => converted.push((rank, term.clone())),
                }
            }
            let is_blank =
                wanted.child_count() == 0 && !matches!(wanted, Data::Text(_) | Data::Number(_) | Data::Bool(_));
            // Every call may have given the same list, and a constant would then ignore any other.
            let is_given = !wanted.is_scalar()
                && sources.arguments().any(|(term, value)| term.name() == name && extends(wanted, value));
            if is_blank
                || are_varied && !is_given && wanted.to_text().len() <= MAX_CONSTANT_BYTES && has_plain_keys(wanted)
            {
                ranked.push((3, Term::Constant((*wanted).clone())));
            }
            if let Data::Text(text) = wanted {
                let roots = [&[Root::Args][..], &[Root::Args, Root::Record, Root::Before]];
                let templates = roots.into_iter().filter_map(|roots| sources.template(text, roots));
                converted.extend(templates.filter(|_| targets.len() > 1).map(|term| (5, term)));
            }
        }
        ranked.extend(converted);
        ranked.sort_by_key(|&(rank, _)| rank);
        let terms = ranked.into_iter().map(|(_, term)| term).collect();
        self.best(terms, targets, alike).or_else(|| are_varied.then(|| self.computed(targets, old)).flatten())
    }

    fn computed(&mut self, targets: &Targets, old: Option<&Term>) -> Option<(Term, Support)> {
        let mut terms = Vec::new();
        if targets.iter().all(|(_, value)| matches!(value, Data::Text(_))) {
            let texts: IndexSet<_> = targets.iter().map(|(_, value)| value.to_text()).collect();
            terms = by_sign(&self.differences, &texts.iter().map(|text| Data::text(text)).collect::<Vec<_>>());
        } else if targets.iter().any(|(_, value)| number(value).is_some()) {
            let numbers = || targets.iter().filter_map(|(_, value)| number(value));
            let is_money = numbers().all(|number| (number * 100.0).round() / 100.0 == number)
                && numbers().any(|number| number.fract() != 0.0);
            for (sources, scope, wanted) in self.seeds(targets).iter().take(LEAST_CALLS) {
                let sums =
                    number(wanted).map(|wanted| sources.sums(wanted, scope, self.collections, old)).unwrap_or_default();
                terms.extend(sums.into_iter().map(|term| if is_money { term.filtered(Filter::Cents) } else { term }));
            }
        }
        let (term, support) = self.best(terms, targets, alike)?;
        let mut inner = &term;
        while let Term::Filtered(within, Filter::Cents | Filter::Absolute) = inner {
            inner = within;
        }
        self.differences.extend(matches!(inner, Term::Arithmetic(_, '-', _)).then(|| inner.clone()));
        Some((term, support))
    }

    /// The argument of this name, where the service keeps it and adds keys of its own.
    pub fn extended_argument(&mut self, name: &str, targets: &Targets, old: Option<&Term>) -> Option<(Term, Support)> {
        let mut terms = Vec::new();
        for (sources, _, wanted) in self.seeds(targets) {
            for (path, value) in &sources.paths {
                if path.root() == Some(Root::Args)
                    && path.name() == name
                    && !value.is_scalar()
                    && extends(wanted, value)
                {
                    terms.extend(self.if_given(path, targets, old));
                }
            }
        }
        self.best(terms, targets, extends)
    }

    /// A rule for the value at `path`, whatever of it is left open.
    pub fn rule(&mut self, path: &Address, targets: &Targets) -> Rule {
        match self.term(path.name(), targets, None) {
            Some((term, support)) => Rule::Term(term, support),
            None => self.by_parts(path, targets),
        }
    }

    /// For a value that no one term gives.
    pub fn by_parts(&mut self, path: &Address, targets: &Targets) -> Rule {
        let scalars = targets.iter().filter(|(_, value)| value.is_scalar());
        if scalars.clone().count() == targets.len() {
            return self.leave_open(path, targets);
        }
        if let Some(keys) = fields_of(targets).filter(|_| path.0.len() < MAX_DEPTH) {
            return self.by_fields(path, targets, keys);
        }
        if let Some((term, support)) = self.extended_argument(path.name(), targets, None) {
            self.is_rough = true;
            return Rule::Term(term, support);
        }
        let form =
            |value: &Data| (value.is_scalar(), value.is_map(), if value.is_map() { 0 } else { value.child_count() });
        let usual = commonest(targets.iter().map(|(_, value)| form(value))).unwrap_or_default().0;
        let usual_ones: Targets = targets.iter().filter(|(_, value)| form(value) == usual).cloned().collect();
        self.is_rough |= usual_ones.len() < targets.len();
        self.is_misshapen |= !is_most(usual_ones.len(), targets.len()) || usual.2 > MAX_ITEMS;
        let support = Support { held: usual_ones.len(), steps: targets.len() };
        match usual {
            (true, ..) if usual_ones.iter().all(|(_, value)| *value == Data::Null) => {
                Rule::Term(Term::Constant(Data::Null), support)
            }
            (true, ..) => self.leave_open(path, &usual_ones),
            (_, false, length) if path.0.len() < MAX_DEPTH => {
                let item = |index| self.rule(&path.child(Key::Index(index)), &inside(&usual_ones, &Key::Index(index)));
                Rule::List((0..length.min(MAX_ITEMS)).map(item).collect())
            }
            _ => match fields_of(&usual_ones).filter(|_| path.0.len() < MAX_DEPTH) {
                Some(keys) => self.by_fields(path, &usual_ones, keys),
                None => {
                    self.is_misshapen = true;
                    self.is_rough = true;
                    Rule::Map(Vec::new())
                }
            },
        }
    }

    fn by_fields(&mut self, path: &Address, targets: &Targets, keys: IndexSet<String>) -> Rule {
        let mut fields: Vec<_> =
            keys.into_iter().map(|key| (inside(targets, &key.as_str().into()), key)).enumerate().collect();
        self.is_rough |= fields.iter().any(|(_, (values, _))| values.len() < targets.len());
        fields.retain(|(_, (values, _))| 2 * values.len() >= targets.len());
        // Numbers go first, since a word may depend on the sign of one.
        fields.sort_by_key(|(_, (values, _))| number(&values[0].1).is_none());
        let rule = |(place, (values, key)): (usize, (Targets, String))| {
            let rule = self.rule(&path.child(key.as_str()), &values);
            (place, (key, rule))
        };
        let mut rules: Vec<_> = fields.into_iter().map(rule).collect();
        rules.sort_by_key(|&(place, _)| place);
        Rule::Map(rules.into_iter().map(|(_, rule)| rule).collect())
    }

    fn leave_open(&mut self, path: &Address, targets: &Targets) -> Rule {
        let named =
            path.0.iter().filter(|key| matches!(key, Key::Name(_))).map(Key::to_string).collect::<Vec<_>>().join("_");
        let usual: String =
            named.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' }).collect();
        let usual =
            if usual.starts_with(|first: char| first.is_ascii_alphabetic()) { usual } else { format!("value{usual}") };
        let name = free_name(&usual, |name| !self.open.contains_key(name));
        self.open.insert(name.clone(), schema_of(&targets.iter().map(|(_, value)| value).collect::<Vec<_>>()));
        Rule::Open(name)
    }
}

fn has_plain_keys(value: &Data) -> bool {
    value.children().all(|(key, inner)| is_plain(&key.to_string()) && has_plain_keys(inner))
}

/// A pattern for texts that differ only in their digits, such as times.
fn digit_pattern(text: &str) -> String {
    let letters: Vec<_> = text.chars().collect();
    let run = |run: &[char]| match run[0].is_ascii_digit() {
        true => format!("[0-9]{{{}}}", run.len()),
        false => regex_syntax::escape(&String::from_iter(run)),
    };
    format!("^{}$", letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(run).collect::<String>())
}

/// As narrow as the logged scalars allow.
fn schema_of(values: &[&Data]) -> Value {
    let given: Vec<_> = values.iter().filter(|value| ***value != Data::Null).map(|value| value.to_json()).collect();
    let kind = match commonest(given.iter().map(|value| (value.is_number(), value.is_boolean()))).unwrap_or_default().0
    {
        (true, _) if given.iter().any(Value::is_f64) => "number",
        (true, _) => "integer",
        (_, true) => "boolean",
        _ => "string",
    };
    let mut schema = json!({"type": if given.len() < values.len() { json!([kind, "null"]) } else { json!(kind) }});
    let distinct: IndexSet<_> = values.iter().map(|value| value.to_json()).collect();
    let texts: Vec<_> = given.iter().filter_map(Value::as_str).collect();
    let patterns: HashSet<_> = texts.iter().map(|text| digit_pattern(text)).collect();
    let varies_in_digits =
        patterns.len() == 1 && distinct.len() > 1 && texts[0].contains(|letter: char| letter.is_ascii_digit());
    if kind == "boolean" {
        return schema;
    }
    if (2..=MAX_CHOICES).contains(&distinct.len()) && values.len() >= LEAST_CALLS * distinct.len() {
        schema["enum"] = Value::from_iter(distinct);
    } else if varies_in_digits && texts[0].len() <= 64 && crate::sim::scenario::time::instant(texts[0]).is_none() {
        schema["pattern"] = Value::from_iter(patterns)[0].take();
    } else if let Some(first) = given.first().filter(|first| first.to_string().len() <= 100) {
        if !texts.is_empty() && texts.iter().all(|text| chrono::DateTime::parse_from_rfc3339(text).is_ok()) {
            schema["format"] = "date-time".into();
        }
        schema["examples"] = json!([first]);
    }
    schema
}
