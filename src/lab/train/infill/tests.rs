use std::ops::ControlFlow;
use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::lab::train::lesson::Attempt;
use crate::lab::train::student::Student;
use crate::lab::train::{Corpus, Length, Lesson, Recipe, Trainer};
use crate::model::adapter::{AdapterConfig, Objective};
use crate::model::chat::ChatTemplate;
use crate::model::denoise::{LocalModel, Reading};
use crate::model::tests::families::folder;
use crate::model::{Adapter, Backend, Network, Vocab};
use crate::prompt::{Cancelled, Filled, Progress, Prompt, Request, WorldModel};
use crate::sim::canvas::{Canvas, Grammar, Order, Piece, Sampler, Size, Slot, Source, Span, Word};

fn anchor(text: &str, source: Source) -> Piece {
    Piece::Anchor(Span { text: text.into(), source })
}

fn string() -> Piece {
    Piece::Slot(Slot::new("x", Grammar::json_string(&Value::Null), Size::Value))
}

fn prompt(heading: &str) -> Prompt {
    Prompt { heading: heading.into(), ..Prompt::default() }
}

/// A tiny decoder, converted on these lessons.
fn converted(objective: Objective, lessons: &[Lesson], steps: u64) -> LocalModel {
    converted_on(Backend::F32, objective, lessons, steps)
}

pub fn student(backend: Backend, objective: Objective) -> Student {
    let folder = folder("llama");
    let network = Network::load_for_training(&folder, backend).unwrap();
    let mut adapter = Adapter::untrained(&network, 8, &mut ChaCha8Rng::seed_from_u64(0)).unwrap();
    adapter.config = Some(AdapterConfig::converting("llama", objective));
    let template = ChatTemplate::open(&folder, true).unwrap();
    Student { network, vocab: Vocab::load(&folder).unwrap(), template, adapter, objective }
}

fn converted_on(backend: Backend, objective: Objective, lessons: &[Lesson], steps: u64) -> LocalModel {
    let student = student(backend, objective);
    let corpus = Corpus::of(lessons.to_vec()).unwrap();
    let recipe = Recipe { length: Length::Steps(steps), batch: 2, rate: 0.01, seed: 0 };
    let mut trainer = Trainer::new(&student, &corpus, recipe).unwrap();
    for _ in 0..steps {
        trainer.step().unwrap();
    }
    let bytes = trainer.adapter().unwrap().to_bytes().unwrap();
    drop(trainer);
    let Student { network, vocab, template, .. } = student;
    let adapter = Adapter::from_bytes(&bytes, &network.config).unwrap();
    assert_eq!(adapter.infill(), Some(objective));
    LocalModel::new(network, Some(adapter), vocab, Reading::Infill(Arc::new(template), objective), Default::default())
}

fn request(lesson: &Lesson, sampler: &Sampler) -> Request {
    Request::new(lesson.prompt.clone(), lesson.canvas.clone(), sampler.clone())
}

fn fill(model: &mut LocalModel, lesson: &Lesson, sampler: &Sampler) -> Filled {
    model.fill(&request(lesson, sampler), &mut |_| ControlFlow::Continue(())).unwrap()
}

#[test]
fn only_the_denoiser_learns_a_value_that_a_later_pin_decides() {
    let lessons = [("ab", "P"), ("cd", "7")].map(|(answer, pin)| {
        let pieces =
            vec![anchor("\"", Source::Schema), string(), anchor("\",", Source::Schema), anchor(pin, Source::Directive)];
        Lesson::new(prompt("call"), Canvas { pieces }, vec![answer.into()])
    });
    let right = |objective| {
        let mut model = converted(objective, &lessons, 250);
        lessons.iter().filter(|lesson| fill(&mut model, lesson, &Sampler::default()).answers == lesson.answers).count()
    };
    assert_eq!(right(Objective::Diffusion), 2);
    // It gives both lessons the same answer, since it cannot tell them apart.
    assert!(right(Objective::LeftToRight) < 2);
}

#[test]
fn a_later_constant_is_still_read_after_the_first_pass() {
    let lessons = [("zzzzab", "P"), ("zzzzcd", "7")].map(|(answer, constant)| {
        let schema = |text| anchor(text, Source::Schema);
        let pieces = vec![schema("\""), string(), schema("\","), schema(constant)];
        Lesson::new(prompt("call"), Canvas { pieces }, vec![answer.into()])
    });
    let mut model = converted(Objective::Diffusion, &lessons, 400);
    for lesson in &lessons {
        assert_eq!(fill(&mut model, lesson, &Sampler::default()).answers, lesson.answers);
    }
}

#[test]
fn a_copy_takes_one_pass_and_a_speculation_never_overrules_the_model() {
    let lesson = |record: &str, answers: [&str; 2]| {
        let copied = || {
            Piece::Slot(Slot { passage: Some(0), ..Slot::new("x", Grammar::json_string(&Value::Null), Size::Value) })
        };
        let schema = |text| anchor(text, Source::Schema);
        let pieces = vec![schema("{k\""), copied(), schema("\",m\""), copied(), schema("\"}")];
        Lesson::new(prompt(record), Canvas { pieces }, answers.map(String::from).into())
    };
    let lessons = [lesson("{k\"abc\",m\"de\"}", ["abc", "de"]), lesson("set {k\"12\",m\"345\"}", ["12", "39"])];
    let mut model = converted(Objective::Diffusion, &lessons, 300);
    let [copy, write] = lessons.each_ref().map(|lesson| fill(&mut model, lesson, &Sampler::default()));
    assert_eq!((&copy.answers, copy.trace.frames.len()), (&lessons[0].answers, 1));
    assert_eq!(write.answers, lessons[1].answers);

    let mut surprise = |answers: [&str; 2]| {
        let answers = answers.map(String::from);
        let watch = &mut |_| ControlFlow::Continue(());
        model.score(&request(&lessons[0], &Sampler::default()), &answers, watch).unwrap()[1].bits
    };
    assert!(surprise(["abc", "dd"]) > surprise(["abc", "de"]) + 1.0);
}

#[test]
fn every_order_keeps_pins_and_fills_slots_with_values_that_fit_their_schemas() {
    let schemas = [
        json!({"type": "integer", "minimum": 40, "maximum": 1300}),
        json!({"type": "string", "pattern": "^#[A-Z]\\d{3,5}$"}),
        json!({"type": "string", "minLength": 2, "maxLength": 6}),
        json!({"enum": [12, "ok", "okay", null]}),
        json!({"type": "string", "maxLength": 70}),
    ];
    let grammars = [
        Grammar::integer(&schemas[0]),
        Grammar::json_string(&schemas[1]).quoted(),
        Grammar::json_string(&schemas[2]).quoted(),
        Grammar::one_of(&["12", "\"ok\"", "\"okay\"", "null"].map(String::from)),
        Grammar::json_string(&schemas[4]).quoted(),
    ];
    let slots =
        grammars.map(|grammar| [anchor(",k:", Source::Schema), Piece::Slot(Slot::new("x", grammar, Size::Number))]);
    let answers = ["77", "\"#A123\"", "\"ab\"", "12", "\"\""].map(String::from);
    let mut lesson = Lesson::new(prompt("call"), Canvas { pieces: slots.concat() }, answers.into());
    let mut model = converted(Objective::Diffusion, std::slice::from_ref(&lesson), 1);
    lesson.canvas.hold(3, Some(vec![None, None, Some(Word { pinned: true, ..Word::held("Q") }), None]));
    for (&order, seed) in Order::VARIANTS.iter().zip(0..) {
        let sampler = Sampler { order, seed, temperature: Some(1.5), quota: 3, threshold: 0.3, ..Sampler::default() };
        let filled = fill(&mut model, &lesson, &sampler);
        for (schema, answer) in schemas.iter().zip(&filled.answers) {
            assert!(jsonschema::is_valid(schema, &serde_json::from_str(answer).unwrap()), "{order:?}: {answer}");
        }
        assert!(filled.answers[1].starts_with("\"#Q") && filled.trace.method.is_none());
        assert_eq!(fill(&mut model, &lesson, &sampler).answers, filled.answers);
    }
}

#[test]
fn a_slot_that_must_differ_from_earlier_ones_does() {
    let slot = |differs_from: &[usize]| {
        let digit = Slot::new("x", Grammar::integer(&json!({"minimum": 1, "maximum": 3})), Size::Number);
        [
            anchor(" n:", Source::Schema),
            Piece::Slot(Slot {
                checks: differs_from.iter().copied().map(crate::sim::canvas::SlotCheck::DiffersFrom).collect(),
                ..digit
            }),
        ]
    };
    let lesson = Lesson::new(
        prompt("list()"),
        Canvas { pieces: [slot(&[]), slot(&[]), slot(&[])].concat() },
        vec!["2".into(); 3],
    );
    let mut model = converted(Objective::Diffusion, std::slice::from_ref(&lesson), 60);
    let mut answers = |canvas: &Canvas| {
        let mut written = model
            .fill(&Request::new(lesson.prompt.clone(), canvas.clone(), Sampler::default()), &mut |_| {
                ControlFlow::Continue(())
            })
            .unwrap()
            .answers;
        written.sort();
        written
    };
    assert_eq!(answers(&lesson.canvas), ["2"; 3]);
    assert_eq!(answers(&Canvas { pieces: [slot(&[]), slot(&[1]), slot(&[1, 3])].concat() }), ["1", "2", "3"]);
}

/// Canvases of several lengths, with prompts that begin alike.
fn requests() -> Vec<Request> {
    let request = |number: usize| {
        let slot = Piece::Slot(Slot::new("x", Grammar::json_string(&json!({"maxLength": 9})), Size::Value));
        let pieces = (0..=number % 6).flat_map(|_| [anchor("\", \"", Source::Schema), slot.clone()]).collect();
        let sampler = Sampler { seed: number as u64, temperature: Some(1.0), ..Sampler::default() };
        let prompt = prompt(&format!("{} call {}", "a long start ".repeat(9), number % 4));
        Request::new(prompt, Canvas { pieces }, sampler)
    };
    (0..11).map(request).collect()
}

fn briefly_converted(backend: Backend) -> LocalModel {
    let canvas = Canvas { pieces: vec![anchor("\"", Source::Schema), string()] };
    converted_on(backend, Objective::Diffusion, &[Lesson::new(prompt("call"), canvas, vec!["ab".into()])], 3)
}

#[test]
fn a_seed_gives_the_same_trace_whatever_shares_its_batch() {
    for backend in [Backend::Int8, Backend::Plain] {
        let mut model = briefly_converted(backend);
        let requests = requests();
        let mut frames = Vec::new();
        let together = model.fill_batch(&requests, &mut |index, progress| {
            frames.extend(matches!(progress, Progress::Stepped(..)).then_some(index));
            ControlFlow::Continue(())
        });
        assert_eq!(frames[..8], [0, 1, 2, 3, 4, 5, 6, 7]);
        for (request, filled) in requests.iter().zip(together).rev() {
            let alone = model.fill(request, &mut |_| ControlFlow::Continue(()));
            let [alone, filled] = [alone, filled].map(|filled| filled.unwrap().trace);
            if backend == Backend::Int8 {
                assert_eq!(alone, filled);
            } else {
                // On some processors candle's products round by their number of rows, which moves a probability's last digit.
                assert_eq!((alone.spans(), alone.frames.len()), (filled.spans(), filled.frames.len()));
            }
        }
    }
}

#[test]
fn a_request_that_is_cancelled_or_too_long_stops_no_other() {
    let mut model = briefly_converted(Backend::Int8);
    let mut requests = requests();
    requests[3].prompt = prompt(&"word ".repeat(9000));
    let filled = model.fill_batch(&requests, &mut |index, progress| match (index, progress) {
        (1, Progress::Stepped(..)) => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    let failed: Vec<_> =
        filled.iter().enumerate().filter_map(|(at, result)| Some((at, result.as_ref().err()?))).collect();
    assert!(matches!(failed[..], [(1, cancelled), (3, _)] if cancelled.is::<Cancelled>()), "{failed:?}");
    assert!(failed[1].1.to_string().contains("tokens at most"));
}

#[test]
fn episodes_that_take_turns_each_find_their_prompt_read() {
    let mut model = briefly_converted(Backend::Int8);
    let requests = requests();
    let reads = [0, 1, 0, 1].map(|index: usize| {
        let request = &requests[index];
        let mut reads = 0;
        let watch = &mut |progress| {
            reads += usize::from(matches!(progress, Progress::Reading));
            ControlFlow::Continue(())
        };
        model.fill(request, watch).unwrap();
        reads > 0
    });
    assert_eq!(reads, [true, true, false, false]);
}

#[test]
fn an_attempt_becomes_more_or_less_likely_by_the_sign_of_its_advantage() {
    let canvas = Canvas::of_one(Slot::new("x", Grammar::one_of(&["ab".into(), "cd".into()]), Size::Value));
    for (advantage, expected) in [(1.0, "ab"), (-1.0, "cd")] {
        let mut lesson = Lesson::new(prompt("f()"), canvas.clone(), vec!["ab".into()]);
        lesson.attempts = vec![Attempt { answers: lesson.answers.clone(), advantage }];
        let mut model = converted(Objective::Diffusion, std::slice::from_ref(&lesson), 30);
        assert_eq!(fill(&mut model, &lesson, &Sampler::default()).answers, [expected]);
    }
}
