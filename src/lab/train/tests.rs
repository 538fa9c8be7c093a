use regex_automata::meta::Regex;

use super::infill::tests::student;
use super::optimiser::{AdamW, schedule};
use super::{Corpus, Length, Lesson, Recipe, Trainer, corpus};
use crate::model::Backend;
use crate::model::adapter::Objective;
use crate::prompt::Prompt;
use crate::prompt::budget::estimated_cost;
use crate::sim::canvas::{Canvas, Grammar, Piece, Size, Slot};

fn lesson(heading: &str, answer: &str) -> Lesson {
    let slot = Slot::new("x", Grammar::free(), Size::Number);
    let prompt = Prompt { heading: heading.into(), ..Prompt::default() };
    Lesson::new(prompt, Canvas { pieces: vec![Piece::Slot(slot)] }, vec![answer.into()])
}

fn generated(seed: u64, world: u64) -> Vec<Lesson> {
    corpus::lessons(seed, world, corpus::Mix::Broad, &estimated_cost).unwrap()
}

#[test]
fn a_seed_fixes_the_corpus_and_every_answer_fits_its_slot() {
    assert_eq!(generated(1, 0), generated(1, 0));
    assert_ne!(generated(1, 0), generated(2, 0));
    let mut forms = std::collections::HashMap::new();
    for lesson in (0..25).flat_map(|world| generated(1, world)) {
        for ((_, slot), answer) in lesson.canvas.slots().zip(&lesson.answers) {
            let form = &slot.grammar.form;
            let regex = forms.entry(form.clone()).or_insert_with(|| Regex::new(&format!("^(?:{form})$")).unwrap());
            assert!(regex.is_match(answer), "{answer} does not fit {form}");
        }
    }
}

#[test]
fn training_lowers_the_loss_and_a_resumed_run_ends_where_an_unbroken_one_does() {
    let folder = tempfile::tempdir().unwrap();
    let student = student(Backend::F32, Objective::Diffusion);
    let corpus = Corpus { lessons: vec![lesson("a", "ok"), lesson("b", "12")], digest: "x".into() };
    let trainer =
        |rate| Trainer::new(&student, &corpus, Recipe { length: Length::Steps(40), batch: 2, rate, seed: 0 }).unwrap();
    let mut unbroken = trainer(0.01);
    let checkpoint = folder.path().join("checkpoint");
    let mut losses: Vec<_> = (0..15).map(|_| unbroken.step().unwrap()).collect();
    unbroken.save_checkpoint(&checkpoint).unwrap();
    losses.extend((15..40).map(|_| unbroken.step().unwrap()));
    assert!(losses[39] < 0.6 * losses[0], "{losses:?}");

    let mut resumed = trainer(0.01);
    resumed.resume(&checkpoint).unwrap();
    while resumed.progress() < 1.0 {
        resumed.step().unwrap();
    }
    assert!(resumed.adapter().unwrap().values().unwrap() == unbroken.adapter().unwrap().values().unwrap());
    assert!(trainer(0.02).resume(&checkpoint).unwrap_err().to_string().contains("other settings"));
}

#[test]
fn the_optimiser_agrees_with_candles() {
    use candle_core::{Device, Var};
    use candle_nn::Optimizer;

    let start = [0.3f32, -0.2, 0.1];
    let mut ours = AdamW::new(start.to_vec());
    let variable = Var::new(&start, &Device::Cpu).unwrap();
    let settings = candle_nn::ParamsAdamW { lr: 0.01, beta2: 0.98, ..Default::default() };
    let mut candles = candle_nn::AdamW::new(vec![variable.clone()], settings).unwrap();
    for step in 1..=20 {
        let gradient: Vec<_> = ours.values.iter().map(|value| 2.0 * value).collect();
        assert!(ours.update(&gradient, step, 0.01));
        candles.backward_step(&variable.sqr().unwrap().sum_all().unwrap()).unwrap();
    }
    assert!(ours.values.iter().zip(variable.to_vec1::<f32>().unwrap()).all(|(a, b)| (a - b).abs() < 1e-5));
    assert!(!ours.update(&[f32::NAN; 3], 21, 0.01) && ours.values.iter().all(|value| value.is_finite()));
}

#[test]
fn the_rate_warms_up_then_decays() {
    assert!(
        schedule(0.0) < 0.2 && schedule(0.02) > 0.99 && (schedule(0.5) - 0.515).abs() < 1e-9 && schedule(1.0) < 0.04
    );
}

#[test]
fn a_bad_lesson_is_named_by_its_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let good = serde_json::to_string(&lesson("a", "ok")).unwrap();
    std::fs::write(&file, format!("{good}\r\n\r\n{}", good.replace("[\"ok\"]", "[]"))).unwrap();
    assert!(
        Corpus::read(file.path(), &estimated_cost)
            .is_err_and(|error| format!("{error:#}").contains("line 3: it has 1 slots and 0"))
    );
}

#[test]
fn a_stored_step_is_learned_on_the_canvas_that_it_was_written_on() {
    use crate::sim::canvas::concatenate;
    use crate::sim::episode::tests::Table;

    for (name, lines) in [
        ("retail", &["get_product(KT-210)"][..]),
        ("retail", &["/fail timeout", "get_product(KT-210)"]),
        ("web", &["click 12"]),
    ] {
        let mut table =
            Table::new(crate::sim::scenario::Scenario::built_in(name).unwrap(), crate::sim::world::Grounding::State);
        let (call, steering) = lines.split_last().unwrap();
        steering.iter().for_each(|line| _ = table.enter(line));
        let text = table.call(call).text();
        let Lesson { canvas, answers, .. } =
            super::lessons_of(&table.trajectory, 0, &[], &estimated_cost).unwrap().pop().unwrap().1;
        assert_eq!(concatenate(&canvas.spans(&answers)), text);
        assert!(if steering.is_empty() { answers.len() > 2 } else { answers.len() == 1 }, "{answers:?}");
    }
}

#[test]
fn a_verdict_in_the_corpus_agrees_with_its_outcome_and_rests_on_what_is_shown() {
    let mut broken = 0;
    let mut kept = 0;
    for lesson in (0..25).flat_map(|world| generated(1, world)) {
        let Some((outcome, checks)) = lesson.answers.split_last() else { continue };
        if !lesson.canvas.slots().any(|(_, slot)| slot.waits) || lesson.prompt.heading.contains(':') {
            continue;
        }
        let shown: String = lesson.prompt.passages.iter().map(|passage| passage.text.as_str()).collect();
        for check in checks.chunks(2).filter(|check| check[0] != "none") {
            let last = check[0].rsplit(", ").next().unwrap();
            let as_argument = last.replace('"', "").replace(": ", "=");
            assert!(shown.contains(last) || lesson.prompt.heading.contains(&as_argument), "{last} is not in {shown}");
        }
        let is_broken = checks.iter().any(|answer| answer == "broken");
        assert!(!is_broken || outcome == "error");
        *if is_broken { &mut broken } else { &mut kept } += 1;
    }
    assert!(broken >= 15 && kept >= 15, "{broken} and {kept}");
}

#[test]
fn some_lessons_are_what_real_programs_printed() {
    let lessons = (0..90).filter(|&world| corpus::runs_programs(world)).flat_map(|world| generated(1, world));
    let answers: Vec<_> = lessons.flat_map(|lesson| lesson.answers).collect();
    assert!(answers.iter().any(|answer| answer.starts_with("removed '")));
}

#[test]
fn a_corpus_of_format_1_becomes_conversations_and_loses_no_text() {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released/corpus-1.jsonl");
    let stored = std::fs::read_to_string(&path).unwrap();
    let lessons = Corpus::read(&path, &estimated_cost).unwrap().lessons;
    assert_eq!(lessons.len(), stored.lines().count());
    for (lesson, line) in lessons.iter().zip(stored.lines()) {
        let old: Lesson = serde_json::from_str(line).unwrap();
        let messages = lesson.prompt.conversation();
        assert_eq!(messages[0].role, "system");
        let read: Vec<_> = messages.into_iter().map(|message| message.content).collect();
        for passage in &old.prompt.passages {
            assert!(read.join("\n").contains(passage.text.trim_start_matches("Earlier: ")), "{}", passage.text);
        }
        assert_eq!(lesson.answers, old.answers);
    }
}
