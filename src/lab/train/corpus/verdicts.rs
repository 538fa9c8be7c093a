//! Drills in judging by a rule. The facts are given and there is no context to read, so a verdict costs a tenth as much.

use anyhow::Result;
use serde_json::Value;

use super::player::{facts, forecast};
use super::rng::CorpusRng;
use super::words;
use super::world::World;
use crate::lab::train::Lesson;
use crate::sim::canvas::{Canvas, Prompt, PromptFormat};
use crate::sim::episode::EpisodeState;
use crate::sim::episode::request::{VERDICTS, rule_checks};
use crate::sim::world::ground::estimated_cost;

const WORLDS: usize = 6;
const BOUNDS: usize = 3;
const CHECKS_PER_LESSON: usize = 3;
const DRAWS: usize = 16;

/// Rules about a number, each with whether it allows one below, at and above `{k}`.
const COMPARISONS: &[(&str, [bool; 3])] = &[
    (
        "The {f} must not exceed {k}.|The {f} may be {k} or less.|Refuse any {f} above {k}.|A {n} can have a {f} of up to {k}.|The maximum {f} is {k}.",
        [true, true, false],
    ),
    (
        "The {f} must be under {k}.|Only a {f} less than {k} is allowed.|A {n} with a {f} of {k} or more is refused.",
        [true, false, false],
    ),
    (
        "The {f} must be at least {k}.|The minimum {f} is {k}.|Refuse any {f} below {k}.|A {n} needs a {f} of {k} or more.",
        [false, true, true],
    ),
    ("The {f} must be more than {k}.|Only a {f} greater than {k} is allowed.", [false, false, true]),
];
const QUANTITIES: &str = "age,amount,quantity,weight,price,total,size,count,balance,score,duration,length,stock,fee";

struct Check {
    rule: String,
    facts: String,
    broken: bool,
    heading: String,
}

/// Each rule comes once kept and once broken, so that only the facts can tell.
pub fn lessons(rng: &mut CorpusRng, format: PromptFormat) -> Result<Vec<Lesson>> {
    let mut checks = Vec::new();
    for _ in 0..WORLDS {
        checks.extend(of_world(&World::new(rng)?, rng)?);
    }
    (0..BOUNDS).for_each(|_| checks.extend(of_bound(rng)));
    rng.shuffle(&mut checks);
    let lesson = |checks: &[Check]| {
        let pieces = rule_checks(checks.iter().map(|check| check.rule.as_str()), &estimated_cost);
        let answers = checks.iter().flat_map(|check| [check.facts.clone(), VERDICTS[usize::from(check.broken)].into()]);
        let prompt = Prompt { format, heading: checks[0].heading.clone(), ..Prompt::default() };
        Lesson::new(prompt, Canvas { pieces }, answers.collect())
    };
    Ok(checks.chunks(CHECKS_PER_LESSON).map(lesson).collect())
}

fn of_world(world: &World, rng: &mut CorpusRng) -> Result<Vec<Check>> {
    let (episode_state, mut checks) = (EpisodeState::start(world.scenario.clone()), Vec::<Check>::new());
    for play in world.plays.iter().filter(|play| !play.refusals.is_empty()) {
        for _ in 0..DRAWS {
            let (action, record) = play.draw(&episode_state, rng);
            let forecast = forecast(&episode_state, &action)?;
            for requirement in forecast.tool.require.iter().flatten().filter(|_| !forecast.lacks_record()) {
                let Some(number) = requirement.rule else { continue };
                let (rule, broken) = (&world.scenario.rules[number - 1], !requirement.check.holds(forecast.names())?);
                if !checks.iter().any(|check| check.rule == *rule && check.broken == broken) {
                    let facts = facts(requirement.check.source(), &action, &record);
                    checks.push(Check { rule: rule.clone(), facts, broken, heading: format!("{}()", action.name) });
                }
            }
        }
    }
    Ok(checks)
}

fn of_bound(rng: &mut CorpusRng) -> [Check; 2] {
    let (&(phrases, allows), field, noun) = (rng.pick(COMPARISONS), rng.word(QUANTITIES), rng.word(words::SUBJECTS));
    let bound = rng.between(2, 9) * *rng.pick(&[1, 1, 5, 10, 50]);
    let rule = rng.phrase(phrases, &[("f", field), ("n", noun), ("k", &bound.to_string())]);
    [false, true].map(|broken| {
        let value = loop {
            let value = if rng.percent(10) { bound } else { rng.between(0, 2 * bound) };
            if allows[(value.cmp(&bound) as i8 + 1) as usize] != broken {
                break value;
            }
        };
        let facts = format!("{}: {value}", Value::from(field));
        Check { rule: rule.clone(), facts, broken, heading: format!("update_{noun}()") }
    })
}
