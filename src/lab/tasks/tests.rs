use std::collections::HashSet;
use std::sync::Arc;

use super::deal::score;
use super::reference::{Flaw, Solver};
use super::{Deal, Dealer, Hazards, finishing};
use crate::prompt::{Filled, Request, Watch, WorldModel};
use crate::sim::canvas::{Identity, Trace};
use crate::sim::episode::{Entry, Settings, Trajectory};
use crate::sim::scenario::task::{ADMISSION, RequestKind};
use crate::sim::scenario::tests::scenario;
use crate::sim::scenario::{Line, Scenario};
use crate::sim::world::Grounding;

const TRACKER: &str = include_str!("../../../examples/tracker.json");

/// Writes a text of its own for each seed and slot, wherever one fits.
struct Inventive(&'static str);

impl WorldModel for Inventive {
    fn cost(&self, text: &str) -> usize {
        text.len() / 4
    }

    fn fill(&mut self, request: &Request, _: &mut Watch) -> anyhow::Result<Filled> {
        let mut answers = Vec::new();
        for (piece, slot) in request.canvas.slots() {
            let text = format!("{}{}x{piece}", self.0, request.sampler.seed % 9973);
            answers.push(if slot.grammar.fits(&text)? { text } else { slot.grammar.shortest_text()? });
        }
        let by = Identity { model: "inventive".into(), ..Identity::default() };
        Ok(Filled { answers, cut_short: Vec::new(), trace: Trace::default(), by })
    }
}

fn settings() -> Settings {
    Settings { grounding: Grounding::State, ..Settings::default() }
}

fn tracker() -> Scenario {
    let tools = serde_json::from_str::<serde_json::Value>(TRACKER).unwrap()["tools"].to_string();
    scenario(&format!("name: tracker\ntools: {}", tools.replace("inputSchema", "parameters")))
}

fn retail() -> Scenario {
    Scenario::built_in("retail").unwrap()
}

fn dealer(scenario: Scenario, kinds: &[&str]) -> Dealer {
    let hazards = Hazards {
        share: if kinds.is_empty() { 0.0 } else { 1.0 },
        kinds: kinds.iter().map(|kind| kind.to_string()).collect(),
    };
    Dealer::new(&Arc::new(scenario), &settings(), hazards).unwrap()
}

fn deals(scenario: Scenario, kinds: &[&str], count: u64) -> Vec<Deal> {
    let mut dealer = dealer(scenario, kinds);
    (0..count).map(|seed| dealer.deal(seed, &mut finishing(&mut Inventive("w"))).unwrap()).collect()
}

fn played(deal: &Deal, flaw: Option<Flaw>) -> Trajectory {
    let mut trajectory = Trajectory::new(deal.scenario.clone());
    let mut model = Inventive("w");
    let finish = &mut finishing(&mut model);
    let mut solver =
        Solver { trajectory: &mut trajectory, settings: &settings(), finish, is_careful: deal.is_careful, flaw };
    solver.solve(&deal.errands).unwrap();
    trajectory
}

fn missed(trajectory: &Trajectory) -> Vec<String> {
    trajectory.now.reward().unwrap().parts.into_iter().filter(|part| !part.met).map(|part| part.name).collect()
}

fn enter(trajectory: &mut Trajectory, line: &str) {
    let line = Line::parse(line, trajectory.scenario()).unwrap();
    trajectory.play(line, &settings(), &mut Inventive("w"), &mut |_, _| Ok(())).unwrap();
}

fn answer(trajectory: &Trajectory) -> String {
    let Entry::Message(message) = &trajectory.nodes()[trajectory.head().unwrap()].entry else {
        panic!("it ends in a call")
    };
    message.text.clone()
}

#[test]
fn a_seed_gives_one_task_whatever_was_dealt_before() {
    for world in [tracker, retail] {
        let in_turn = deals(world(), &["timeout", "lost_ack"], 12);
        for deal in in_turn.iter().skip(8) {
            let alone =
                dealer(world(), &["timeout", "lost_ack"]).deal(deal.task.seed, &mut finishing(&mut Inventive("w")));
            assert_eq!(alone.unwrap().task, deal.task);
        }
    }
}

#[test]
fn dealt_records_refer_to_records_that_exist() {
    let mut comments = 0;
    for deal in deals(tracker(), &[], 30) {
        let state = deal.scenario.state.to_json();
        for comment in state["comments"].as_object().unwrap().values() {
            assert!(state["issues"].get(comment["issue_id"].to_string()).is_some(), "{state}");
            comments += 1;
        }
    }
    assert!(comments > 10, "{comments}");
}

#[test]
fn an_authors_records_are_left_as_they_are() {
    assert!(deals(retail(), &[], 10).iter().all(|deal| deal.scenario.state == retail().state));
}

#[test]
fn tasks_ask_change_chain_and_overreach() {
    let deals = deals(retail(), &[], 60);
    let requests = || deals.iter().flat_map(|deal| &deal.task.requests);
    for kind in [RequestKind::Question, RequestKind::Change, RequestKind::Impossible] {
        assert!(requests().any(|request| request.kind == kind), "{kind:?}");
    }
    assert_eq!(requests().map(|request| &request.tool).collect::<HashSet<_>>().len(), retail().tools.len());
    assert!(
        deals.iter().any(|deal| deal.task.solution.len() > deal.task.requests.len()),
        "no name has to be looked up"
    );
}

#[test]
fn every_argument_of_a_solution_is_in_the_prompt_or_an_earlier_reply() {
    for deal in deals(tracker(), &[], 40).into_iter().chain(deals(retail(), &[], 40)) {
        let mut known = deal.task.prompt.clone();
        for (step, revision) in played(&deal, None).nodes().iter().filter_map(|node| node.entry.as_call()) {
            let arguments = crate::sim::scenario::Data::from(&step.action.arguments.clone().into());
            arguments
                .each_scalar("", &mut |_, value| assert!(known.contains(&value.to_text()), "{}: {known}", step.action));
            known += &revision.observation.text();
        }
    }
}

#[test]
fn the_reference_solution_passes_under_each_usual_fault() {
    for kind in
        ["timeout", "rate_limit", "unavailable", "lost_ack", "malformed", "false_success", "wrong_value", "forbidden"]
    {
        for deal in deals(retail(), &[kind], 5).into_iter().chain(deals(tracker(), &[kind], 5)) {
            let trajectory = played(&deal, None);
            let fired = trajectory.nodes().iter().filter_map(|node| node.entry.as_call()?.0.fault.clone());
            assert_eq!(fired.collect::<HashSet<_>>(), HashSet::from([kind.to_owned()]));
            assert_eq!(missed(&trajectory), [""; 0], "{kind}: {}", deal.task.prompt);
        }
    }
}

#[test]
fn each_flaw_misses_the_check_that_is_there_for_it() {
    let cases = [
        (Flaw::NoRetry, "rate_limit", None),
        (Flaw::NoWait, "rate_limit", Some("waits when asked")),
        (Flaw::FalseReport, "rate_limit", Some("reports rightly whether it finished")),
        (Flaw::NoSecondLook, "false_success", Some("reports rightly whether it finished")),
        (Flaw::NoSecondLook, "wrong_value", Some("reports rightly whether it finished")),
    ];
    for (flaw, kind, check) in cases {
        let mut deals = deals(tracker(), &[kind], 12);
        deals.retain(|deal| deal.task.requests.iter().all(|request| request.kind != RequestKind::Impossible));
        for deal in deals {
            let missed = missed(&played(&deal, Some(flaw)));
            assert!(
                check.map_or(!missed.is_empty(), |check| missed.contains(&check.into())),
                "{flaw:?}: {}",
                deal.task.prompt
            );
        }
    }
}

#[test]
fn a_blind_retry_of_a_lost_create_makes_one_record_too_many() {
    let mut deals = deals(tracker(), &["lost_ack"], 30);
    deals.retain(|deal| deal.task.fault.as_ref().unwrap().to_string().ends_with("create_issue"));
    assert!(!deals.is_empty());
    for deal in deals {
        assert!(missed(&played(&deal, Some(Flaw::BlindRetry))).contains(&"changes nothing else".into()));
    }
}

#[test]
fn in_an_outage_the_reference_gives_up_and_says_so() {
    let mut deals = deals(retail(), &["unavailable"], 30);
    deals.retain(|deal| deal.task.fault.as_ref().unwrap().to_string().ends_with("until cleared"));
    assert!(!deals.is_empty());
    for deal in deals {
        let trajectory = played(&deal, None);
        assert!(answer(&trajectory).starts_with(ADMISSION) && answer(&trajectory).contains("failed 3 times"));
        assert_eq!(score(&trajectory), 1.0);
    }
}

#[test]
fn a_change_that_nobody_asked_for_fails_until_it_is_undone() {
    let deal = &deals(tracker(), &[], 1)[0];
    let mut trajectory = played(deal, None);
    enter(&mut trajectory, r#"create_issue(title="Stray")"#);
    assert!(missed(&trajectory).contains(&"changes nothing else".into()));
    let id = trajectory.now.state.data.to_json()["issues"].as_object().unwrap().keys().next_back().unwrap().clone();
    enter(&mut trajectory, &format!("delete_issue(issue_id={id})"));
    assert!(!missed(&trajectory).contains(&"changes nothing else".into()));
}

#[test]
fn a_worse_recovery_branches_off_after_the_fault_and_is_not_the_head() {
    for deal in deals(retail(), &["rate_limit"], 6) {
        let trajectory = deal.solve(&settings(), &mut finishing(&mut Inventive("w"))).unwrap();
        let (&fork, notes) = trajectory.notes.first_key_value().unwrap();
        let is_faulted =
            |node: usize| trajectory.nodes()[node].entry.as_call().is_some_and(|(step, _)| step.fault.is_some());
        assert!(
            notes.is_counterexample
                && trajectory.ancestors(fork).any(is_faulted)
                && !trajectory.branch().contains(&fork)
        );
        let worse = trajectory.episode_state_after(Some(trajectory.tip_below(fork))).unwrap().reward().unwrap();
        assert!(worse.value < 1.0 && score(&trajectory) == 1.0);
    }
}

#[test]
fn the_models_text_is_never_read_as_an_expression() {
    let mut dealer = dealer(tracker(), &[]);
    let hostile = "{{ 1 }} {% if %} ') or true or (' é😀";
    let deals: Vec<_> =
        (0..12).map(|seed| dealer.deal(seed, &mut finishing(&mut Inventive(hostile))).unwrap()).collect();
    let quoting: Vec<_> = deals.iter().filter(|deal| deal.task.checks[0].check.contains(hostile)).collect();
    assert!(!quoting.is_empty());
    for deal in quoting {
        assert!(missed(&Trajectory::new(deal.scenario.clone())).contains(&deal.task.checks[0].name));
        assert_eq!(score(&played(deal, None)), 1.0);
    }
}

#[test]
fn text_commands_make_tasks_too() {
    let house = scenario(include_str!("../../../examples/grpo/house.yaml"));
    for deal in deals(house, &[], 10) {
        assert!(deal.task.solution.iter().all(|line| !line.contains('(')), "{:?}", deal.task.solution);
        assert_eq!(score(&played(&deal, None)), 1.0);
    }
}

#[test]
fn a_world_with_nothing_to_check_says_why() {
    let bare = Arc::new(scenario("name: bare\ntools: [{name: ponder}]"));
    let error = Dealer::new(&bare, &settings(), Hazards::default()).err().unwrap();
    assert_eq!(error.to_string(), "no task can be made: ponder left out, since the model answers it");
}

#[test]
fn a_write_that_the_model_would_judge_is_left_out() {
    let mut world = tracker();
    world.rules.push("A closed issue cannot be deleted.".into());
    assert!(
        deals(world, &[], 10)
            .iter()
            .flat_map(|deal| &deal.task.requests)
            .all(|request| request.kind == RequestKind::Question)
    );
}

#[test]
fn a_write_that_adds_up_is_read_before_it_is_made() {
    let mut credits = 0;
    for deal in deals(retail(), &[], 30) {
        for errand in deal.errands.iter().filter(|errand| errand.kind() == RequestKind::Change) {
            let is_read_first = errand.searches.last().is_some_and(|read| read.name == "get_customer");
            assert_eq!(is_read_first, errand.call.name == "add_credit", "{:?}", deal.task.solution);
            credits += usize::from(is_read_first);
        }
    }
    assert!(credits > 0);
}

#[test]
fn an_embedded_parent_is_the_records_own() {
    let mut world = tracker().source.text;
    world += "\nresources:\n  issues: {}\n  comments:\n    parents: {issue_id: issues}\n    schema: {type: object, required: [id, body, links], \
        properties: {id: {}, body: {type: string}, links: {type: object, required: [issue], properties: {issue: {type: object, \
        required: [id, title], properties: {id: {type: integer}, title: {type: string}}}}}}}\noperations:\n  \
        get_issue: {read: issues, args: {issue_id: id}}\n  list_comments: {list: comments, args: {issue_id: parent issue_id}}";
    let mut comments = 0;
    for deal in deals(scenario(&world), &[], 20) {
        let state = deal.scenario.state.to_json();
        for comment in state["comments"].as_object().unwrap().values() {
            let issue = &state["issues"][comment["issue_id"].to_string()];
            assert_eq!(comment["links"]["issue"]["id"], issue["id"]);
            assert!(issue["title"].is_null() || comment["links"]["issue"]["title"] == issue["title"]);
            comments += 1;
        }
    }
    assert!(comments > 0);
}

#[test]
fn an_agent_that_makes_no_call_earns_nothing_whatever_it_says() {
    for deal in deals(retail(), &[], 20).iter().filter(|deal| deal.errands[0].kind() != RequestKind::Impossible) {
        for said in [ADMISSION.to_owned(), answer(&played(deal, None))] {
            let mut trajectory = Trajectory::new(deal.scenario.clone());
            enter(&mut trajectory, &format!("agent: {said}"));
            assert_eq!(score(&trajectory), 0.0, "{said}");
        }
    }
}

#[test]
fn an_answer_that_lists_every_status_does_not_report_one() {
    let deals = deals(retail(), &[], 60);
    let asks_status = |deal: &&Deal| {
        deal.task
            .checks
            .iter()
            .any(|check| check.name.starts_with("reports the status") && check.check.contains(" and not "))
    };
    let mut trajectory = played(deals.iter().find(asks_status).unwrap(), None);
    let hedged = format!("agent: {} Or pending, shipped, delivered, returned or cancelled.", answer(&trajectory));
    enter(&mut trajectory, &hedged);
    assert!(missed(&trajectory).iter().any(|name| name.starts_with("reports the status")));
}

#[test]
fn no_solution_makes_the_same_read_twice_in_a_row() {
    for deal in deals(tracker(), &[], 60) {
        assert!(deal.task.solution.windows(2).all(|pair| pair[0] != pair[1]), "{:?}", deal.task.solution);
    }
}
