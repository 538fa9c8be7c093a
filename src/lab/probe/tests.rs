use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use serde_json::Value;

use super::{Answer, Bench, Keep, Probe, Subject};
use crate::model::denoise::LocalModel;
use crate::model::denoise::tests::{TERSE, tiny_model};
use crate::prompt::Cancelled;
use crate::sim::canvas::{Order, Sampler, Source};
use crate::sim::episode::{Observation, Settings, Trajectory};
use crate::sim::scenario::Line;
use crate::sim::scenario::tests::{scenario, seeded};
use crate::sim::world::{FindingKind, Outcome};

const LOCKERS: &str = r#"
name: lockers
state: {lockers: {L1: {id: L1, owner: Zoë Hall, size: 3, status: open}, L2: {id: L2, owner: Ben, size: 40, status: shut}}}
rules: [Be kind., Only open lockers can be shut.]
tools:
  - name: shut_locker
    parameters: {type: object, properties: {id: {type: string}}}
    find: {locker: "state.lockers[args.id]"}
    require: [{check: locker.status == 'open', error: not_open, rule: 2}]
    effects: [{set: locker.status, value: shut}]
    result: "{{ locker }}"
"#;

/// Random weights under the real sampler.
struct Lab {
    trajectory: Trajectory,
    model: LocalModel,
}

impl Lab {
    fn new(file: &str, lines: &[&str], score: f32) -> Self {
        let mut trajectory = Trajectory::new(Arc::new(scenario(file)));
        let mut model = tiny_model(score);
        let sampler = Sampler { order: Order::Quota, quota: 4, temperature: Some(1.0), ..Sampler::default() };
        for line in lines {
            let line = Line::parse(line, trajectory.scenario()).unwrap();
            let settings = Settings { sampler: sampler.clone(), ..Settings::default() };
            trajectory.play(line, &settings, &mut model, &mut |_, _| Ok(())).unwrap();
        }
        Self { trajectory, model }
    }

    fn shut() -> Self {
        Self::new(LOCKERS, &["shut_locker(L1)"], TERSE)
    }

    /// With the state's values in place of the random ones.
    fn corrected() -> Self {
        let mut lab = Self::shut();
        lab.trajectory.revise(0, lab.subject().latest.corrected().unwrap()).unwrap();
        lab
    }

    fn subject(&self) -> Subject {
        Subject::new(&self.trajectory, self.trajectory.head().unwrap()).unwrap()
    }

    fn try_ask(&mut self, words: &str) -> anyhow::Result<Answer> {
        let (name, rest) = words.split_once(' ').unwrap_or((words, ""));
        let subject = self.subject();
        let watch = &mut |_, _| ControlFlow::Continue(());
        super::run(&subject, &Probe::parse(name, rest)?.unwrap(), &mut Bench::new(&mut self.model, watch))
    }

    fn ask(&mut self, words: &str) -> Answer {
        self.try_ask(words).unwrap()
    }

    fn refusal(&mut self, words: &str) -> String {
        format!("{:#}", self.try_ask(words).err().unwrap())
    }

    fn keep(&mut self, words: &str) -> Subject {
        let keep = self.ask(words).rows.remove(0).keep.unwrap();
        let node = self.trajectory.head().unwrap();
        keep.apply(&mut self.trajectory, node).unwrap();
        self.subject()
    }
}

fn parsed(observation: &Observation) -> Value {
    serde_json::from_str(&observation.text()).unwrap()
}

fn written_by(observation: &Observation, source: Source) -> Vec<&str> {
    observation.spans.iter().filter(|span| span.source == source).map(|span| span.text.as_str()).collect()
}

#[test]
fn a_token_was_among_the_beliefs_of_the_step_that_committed_it_and_the_masks_run_out() {
    let mut lab = Lab::shut();
    let reply = lab.ask("inspect").json["reply"].take();
    for token in reply["tokens"].as_array().unwrap() {
        let last = token["alternatives"].as_array().unwrap().last().unwrap();
        assert_eq!(last["step"], token["step"]);
        assert!(last["best"][0][1].as_f64().unwrap() + 1e-3 >= token["probability"].as_f64().unwrap(), "{token}");
    }
    let chart = reply["chart"].as_array().unwrap();
    assert_eq!((chart.len(), &chart[chart.len() - 1]["masks_left"]), (lab.subject().step.denoising_steps(), &0.into()));
    assert!(lab.refusal("inspect colour").contains("no `colour`"));
}

#[test]
fn a_resumed_run_keeps_what_was_written_and_its_pins_are_the_users_and_it_replays() {
    let mut lab = Lab::shut();
    let before = lab.subject();
    let last = lab.subject().step.denoising_steps();
    let kept = lab.keep(&format!("resume {last} owner=Ann \"Q\""));
    let mut wanted = parsed(&before.first);
    wanted["owner"] = "Ann \"Q\"".into();
    assert_eq!((parsed(&kept.first), kept.step.denoising_steps()), (wanted, 0));
    assert_eq!(written_by(&kept.first, Source::User), [r#"Ann \"Q\""#]);
    assert_eq!(kept.step.settings.hold.as_ref().unwrap().replaces, before.first.text());

    lab.trajectory.move_to(Some(0)).unwrap();
    let kept = lab.keep("resume 0 status=lost && size=7");
    assert_eq!(written_by(&kept.first, Source::User), ["7", "lost"]);
    assert_eq!(lab.ask("replay").json["same"], true);
    assert!(lab.refusal("resume 0 size=big").contains("does not fit the type, bounds or choices of `size`"));
    assert!(lab.refusal("resume 9999").contains("this call took"));
}

#[test]
fn an_alternative_takes_its_tokens_place() {
    let mut lab = Lab::shut();
    let token = lab.ask("inspect size").json["reply"]["tokens"][0].take();
    let seen = token["alternatives"].as_array().unwrap().last().unwrap();
    let kept = lab.keep(&format!("resume {} size@2:2", seen["step"].as_u64().unwrap() - 1));
    let other = seen["best"][1][0].as_str().unwrap();
    assert_eq!(written_by(&kept.first, Source::User).concat(), other);
    assert!(parsed(&kept.first)["size"].to_string().contains(other));
}

#[test]
fn a_long_canvas_is_given_a_trailing_pin() {
    let fields: String = (0..14).map(|index| format!("note_{index}: n{index}, ")).collect();
    let mut lab = Lab::new(&LOCKERS.replace("size: 3,", &fields), &["shut_locker(L1)"], TERSE);
    for probe in ["outcome late", "resume 0 status=late"] {
        lab.trajectory.move_to(Some(0)).unwrap();
        assert_eq!(parsed(&lab.keep(probe).first)["status"], "late");
        let windows = lab.ask("context").json["windows"].take();
        let live = windows.as_array().unwrap().last().unwrap()["live"].as_str().unwrap();
        assert!(live.contains("\"status\": \"late"), "{live}");
    }
    assert!(lab.keep("outcome 429").step.outcome_trace.is_some(), "the model is asked, though preconditions hold");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_refill_keeps_every_byte_outside_its_selection(start in 8..60usize, length in 1..25usize) {
        let mut lab = Lab::corrected();
        let old = lab.subject().latest.text();
        let end = (start + length).min(old.len());
        if let Ok(answer) = lab.try_ask(&format!("refill {start}..{end}")) {
            let new = answer.json["observation"].as_str().unwrap();
            prop_assert!(new.starts_with(&old[..start]) && new.ends_with(&old[end..]), "{old} became {new}");
            prop_assert_eq!(serde_json::from_str::<Value>(new)?.as_object().unwrap().len(), 4);
        }
    }
}

#[test]
fn a_refilled_value_is_the_models_and_is_checked_against_the_state() {
    let mut lab = Lab::corrected();
    let repaired = lab.keep("refill owner").latest;
    let [finding] = &repaired.findings[..] else { panic!("{repaired:?}") };
    assert_eq!((finding.kind, lab.subject().revisions), (FindingKind::State, 3));
    assert_eq!(&repaired.text()[finding.span.clone().unwrap()], written_by(&repaired, Source::Model).concat());
    assert_eq!(parsed(&repaired.corrected().unwrap())["owner"], "Zoë Hall");
    assert!(
        lab.refusal("refill 0..2").contains("all anchors") && lab.refusal("refill 3..900").contains("whole letters")
    );
    assert!(lab.refusal("refill ower").contains("owner"));
}

#[test]
fn a_twin_changes_one_thing() {
    let mut lab = Lab::new(LOCKERS, &["shut_locker(L2)"], TERSE);
    assert_eq!(lab.subject().step.outcome, Outcome::Error);
    assert_eq!(lab.ask("twin id=L2").json["moved"], serde_json::json!([]));
    for (change, outcome) in [("id=L1", "ok"), ("shut_locker(L1)", "ok"), ("rule 2", "ok"), ("rule 1", "error")] {
        assert_eq!(lab.ask(&format!("twin {change}")).json["outcome"], outcome, "{change}");
    }
    assert!(lab.ask("twin rule 1").rows[0].keep.is_none());
    assert_eq!(lab.keep("twin /fail timeout").step.fault.as_deref(), Some("timeout"));
    assert_eq!(lab.keep("twin /fail conflict").step.fault.as_deref(), Some("conflict"));
    assert_eq!(lab.keep("twin unsteered").step.fault, None);
    assert!(lab.refusal("twin di=L1").contains("no argument") && lab.refusal("twin rule 3").contains("2 rules"));
}

#[test]
fn samples_are_grouped_with_the_commonest_first_and_can_be_cancelled() {
    let mut lab = Lab::shut();
    let answer = lab.ask("samples 6");
    let groups = answer.json["groups"].as_array().unwrap();
    let counts: Vec<_> = groups.iter().map(|group| group["count"].as_u64().unwrap()).collect();
    assert!(counts.len() > 1 && counts.iter().sum::<u64>() == 6 && counts.iter().rev().is_sorted(), "{counts:?}");
    assert!(groups.iter().any(|group| group["observation"] == lab.subject().first.text()));
    assert!(matches!(answer.rows[0].keep, Some(Keep::Branch(_))));

    let watch = &mut |done, _| if done < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let stopped = super::run(&lab.subject(), &Probe::Samples(20), &mut Bench::new(&mut lab.model, watch));
    assert!(stopped.is_err_and(|error| error.is::<Cancelled>()));
}

#[test]
fn influence_removes_each_directive_rule_and_record() {
    let mut lab = Lab::new(LOCKERS, &["/pin status=410", "shut_locker(L2)"], TERSE);
    let removals = lab.ask("influence").json["removals"].take();
    let by_label = |start: &str| {
        removals
            .as_array()
            .unwrap()
            .iter()
            .find(|removal| removal["label"].as_str().unwrap().starts_with(start))
            .unwrap()
    };
    assert_eq!((&by_label("rule 2")["outcome"], &by_label("rule 1")["outcome"]), (&"ok".into(), &"error".into()));
    assert!(by_label("directive")["moved"].as_array().unwrap().iter().any(|field| field["after"] == "409"));
    assert_eq!((removals.as_array().unwrap().len(), &by_label("record")["label"]), (4, &"record lockers.L2".into()));
}

#[test]
fn surprise_scores_every_field_of_the_text_as_it_stands() {
    let mut lab = Lab::corrected();
    let text = lab.subject().latest.text();
    let fields = lab.ask("surprise").json["fields"].take();
    let fields = fields.as_array().unwrap();
    assert!(fields.len() == 4 && fields.iter().map(|field| -field["bits"].as_f64().unwrap()).is_sorted());
    for field in fields {
        let [start, end] = ["start", "end"].map(|end| field["bytes"][end].as_u64().unwrap() as usize);
        assert_eq!(field["value"], text[start..end]);
    }
    assert_eq!(super::corruption::auroc(&[3.0, 1.0], &[1.0, 2.0, 0.0, 0.0]), Some(6.5 / 8.0));
}

#[test]
fn the_context_view_names_what_was_read_and_what_was_not() {
    let mut lab = Lab::new(LOCKERS, &["/fail timeout", "shut_locker(L1)", "shut_locker(L1)"], TERSE);
    let context = lab.ask("context").json;
    let read = context["windows"].to_string();
    assert!(read.contains("lockers.L1 = ") && read.contains('░') && !read.contains("L2"));
    assert_eq!(context["left_out"][0], "1 earlier turns, which were older, faulted or of no use to a copy");
}

#[test]
fn a_shared_run_has_each_frame_and_its_text_stays_text() {
    let lab = Lab::new(LOCKERS, &[r#"/pin owner="</pre><script>\u001b[2J""#, "shut_locker(L1)"], TERSE);
    let Subject { step, .. } = lab.subject();
    let render = |name| crate::data::formats::share::render(&lab.trajectory, 0, Path::new(name));
    let page = render("a.HTML").unwrap();
    let cast = render("a.cast").unwrap();
    assert_eq!((page.matches("<figure").count(), page.matches("<script>").count()), (step.denoising_steps() + 1, 1));
    let events: Vec<Value> = cast.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&events[0]["version"], events.len()), (&2.into(), step.denoising_steps() + 3));
    let mut screen =
        vt100::Parser::new(serde_json::from_value(events[0]["height"].clone()).unwrap(), 100.try_into().unwrap(), 0);
    for event in &events[1..] {
        screen.process(event[2].as_str().unwrap().as_bytes());
    }
    let shown = screen.screen().contents();
    assert!(shown.starts_with("> shut_locker") && shown.contains("</pre><script>") && !shown.contains('░'), "{shown}");
    assert!(render("a.txt").is_err());
}

#[test]
fn the_inside_of_any_pass_attends_to_what_it_saw_and_ends_in_what_the_model_wanted() {
    let mut lab = Lab::shut();
    let trace = lab.subject().step.trace.clone();
    let (piece, word) = trace.committed().into_iter().rfind(|(_, word)| word.own_choice.is_some()).unwrap();
    let cells = trace.slots_after(trace.frames.len()).into_iter().find(|(slot, _)| *slot == piece).unwrap().1;
    let token = cells.iter().rposition(|cell| cell.as_ref() == Some(&word)).unwrap() + 1;
    let inside = lab.ask(&format!("inside {}@{token} {}", trace.name(piece), word.step)).json;

    let seen = inside["seen"].as_array().unwrap();
    let last = inside["layers"].as_array().unwrap().last().unwrap();
    let attention: Vec<f32> = serde_json::from_value(last["attention"].clone()).unwrap();
    assert!(attention.len() == seen.len() && (attention.iter().sum::<f32>() - 1.0).abs() < 1e-3);
    assert!(["prompt", "anchor", "mask"].iter().all(|part| seen.iter().any(|token| token["part"] == *part)));
    assert!(word.step > 1 && word.own_choice.unwrap().0.is_empty() && last["best"][0][0] == "<|im_end|>", "{last}");
}

#[test]
fn a_pass_that_did_not_look_at_a_token_cannot_be_looked_into_there() {
    let error = Lab::shut().try_ask("inside owner@1 99").err().unwrap().to_string();
    assert!(error.starts_with("pass 99 did not look at this token; passes"), "{error}");
}

#[test]
fn a_blank_is_refilled_as_a_field_is() {
    let mut lab = Lab::new(crate::sim::scenario::built_in::named("fill").unwrap(), &["/a ___ b ___!"], TERSE);
    let text = lab.ask("refill blank2").json["observation"].as_str().unwrap().to_owned();
    let first = &lab.subject().step.trace.answers()[0];
    assert!(text.starts_with(&format!("/a {first} b ")) && text.ends_with('!'), "{text}");
}
