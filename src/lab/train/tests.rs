use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use regex_automata::meta::Regex;

use super::optimiser::{AdamW, schedule};
use super::{Corpus, Length, Lesson, Recipe, Trainer, corpus};
use crate::model::tests::tiny_folder;
use crate::model::{Adapter, Backend, Network, Vocab};
use crate::sim::canvas::{Canvas, Grammar, Piece, Prompt, Size, Slot};

fn lesson(heading: &str, answer: &str) -> Lesson {
    let slot = Slot::new("x", Grammar::free(), Size::Number);
    let prompt = Prompt { heading: heading.into(), ..Prompt::default() };
    Lesson::new(prompt, Canvas { pieces: vec![Piece::Slot(slot)] }, vec![answer.into()])
}

#[test]
fn a_seed_fixes_the_corpus_and_every_answer_fits_its_slot() {
    assert_eq!(corpus::lessons(1, 0, Default::default()).unwrap(), corpus::lessons(1, 0, Default::default()).unwrap());
    assert_ne!(corpus::lessons(1, 0, Default::default()).unwrap(), corpus::lessons(2, 0, Default::default()).unwrap());
    let mut forms = std::collections::HashMap::new();
    for lesson in (0..25).flat_map(|world| corpus::lessons(1, world, Default::default()).unwrap()) {
        for ((_, slot), answer) in lesson.canvas.slots().zip(&lesson.answers) {
            let form = &slot.grammar.form;
            let regex = forms.entry(form.clone()).or_insert_with(|| Regex::new(&format!("^(?:{form})$")).unwrap());
            assert!(regex.is_match(answer), "{answer} does not fit {form}");
        }
    }
}

#[test]
fn training_lowers_the_loss_and_a_resumed_run_ends_where_an_unbroken_one_does() {
    let folder = tiny_folder();
    let (network, vocab) =
        (Network::load_for_training(folder.path(), Backend::Int8).unwrap(), Vocab::load(folder.path()).unwrap());
    let corpus = Corpus { lessons: vec![lesson("a", "ok"), lesson("b", "12")], digest: "x".into() };
    let trainer = |rate| {
        let start = Adapter::untrained(&network.config, 4, &mut ChaCha8Rng::seed_from_u64(0)).unwrap();
        Trainer::new(&network, &vocab, &corpus, start, Recipe { length: Length::Steps(40), batch: 2, rate, seed: 0 })
            .unwrap()
    };
    let (mut unbroken, checkpoint) = (trainer(0.01), folder.path().join("checkpoint"));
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
    let (mut own, variable) = (AdamW::new(start.to_vec()), Var::new(&start, &Device::Cpu).unwrap());
    let settings = candle_nn::ParamsAdamW { lr: 0.01, beta2: 0.98, ..Default::default() };
    let mut candles = candle_nn::AdamW::new(vec![variable.clone()], settings).unwrap();
    for step in 1..=20 {
        let gradient: Vec<_> = own.values.iter().map(|value| 2.0 * value).collect();
        assert!(own.update(&gradient, step, 0.01));
        candles.backward_step(&variable.sqr().unwrap().sum_all().unwrap()).unwrap();
    }
    assert!(own.values.iter().zip(variable.to_vec1::<f32>().unwrap()).all(|(a, b)| (a - b).abs() < 1e-5));
    assert!(!own.update(&[f32::NAN; 3], 21, 0.01) && own.values.iter().all(|value| value.is_finite()));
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
        Corpus::read(file.path(), || Ok(Default::default()))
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
        ("terminal", &["ls -l /var/log"]),
    ] {
        let mut table =
            Table::new(crate::sim::scenario::Scenario::built_in(name).unwrap(), crate::sim::world::Grounding::State);
        let (call, steering) = lines.split_last().unwrap();
        steering.iter().for_each(|line| _ = table.enter(line));
        let text = table.call(call).text();
        let Lesson { canvas, answers, .. } =
            super::lessons_of(&table.trajectory, 0, &[], Default::default()).unwrap().pop().unwrap().1;
        assert_eq!(concatenate(&canvas.spans(&answers)), text);
        assert!(if steering.is_empty() { answers.len() > 2 } else { answers.len() == 1 }, "{answers:?}");
    }
}

#[test]
fn a_verdict_in_the_corpus_agrees_with_its_outcome_and_rests_on_what_is_shown() {
    let (mut broken, mut kept) = (0, 0);
    for lesson in (0..25).flat_map(|world| corpus::lessons(1, world, Default::default()).unwrap()) {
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
    let lessons = (0..90)
        .filter(|&world| corpus::runs_programs(world))
        .flat_map(|world| corpus::lessons(1, world, Default::default()).unwrap());
    let answers: Vec<_> = lessons.flat_map(|lesson| lesson.answers).collect();
    assert!(answers.iter().any(|answer| answer.ends_with(": No such file or directory")));
}

#[test]
fn a_checkpoint_from_before_the_copy_head_resumes() {
    let folder = tiny_folder();
    let (network, vocab) =
        (Network::load_for_training(folder.path(), Backend::Int8).unwrap(), Vocab::load(folder.path()).unwrap());
    let corpus = Corpus { lessons: vec![lesson("a", "ok")], digest: "x".into() };
    let recipe = Recipe { length: Length::Steps(2), batch: 1, rate: 0.01, seed: 0 };
    let trainer = |start| Trainer::new(&network, &vocab, &corpus, start, recipe.clone()).unwrap();
    let whole = crate::model::tests::random_adapter(&network);
    let headless = crate::model::tests::headless_length(&whole);
    let (mut old, checkpoint) =
        (trainer(whole.trainable(&whole.values().unwrap()[..headless]).unwrap()), folder.path().join("checkpoint"));
    old.step().unwrap();
    old.save_checkpoint(&checkpoint).unwrap();
    let mut new = trainer(whole);
    new.resume(&checkpoint).unwrap();
    assert_eq!(new.adapter().unwrap().values().unwrap()[..headless], old.adapter().unwrap().values().unwrap());
    assert!(new.step().unwrap().is_finite() && new.steps() == 2);
}

#[test]
fn an_autoregressive_model_writes_what_it_was_taught_a_token_in_each_step() {
    use crate::model::denoise::{LocalModel, Reading, Sampler, WorldModel};
    use crate::sim::canvas::{Passage, Scope, Source, Span};

    let folder = crate::model::tests::families::folder("llama");
    let (network, vocab) = (Network::load_for_training(&folder, Backend::F32).unwrap(), Vocab::load(&folder).unwrap());
    let taught = |record: &str, answers: [&str; 2]| {
        let Lesson { mut prompt, mut canvas, .. } = lesson("call", "");
        prompt.passages.push(Passage::new(record, Scope::Always));
        canvas
            .pieces
            .extend([Piece::Anchor(Span { text: "; ".into(), source: Source::Schema }), canvas.pieces[0].clone()]);
        Lesson::new(prompt, canvas, answers.map(String::from).into())
    };
    // The second answer outgrows its slot.
    let corpus = Corpus::of(vec![taught("one", ["ab", "7"]), taught("TWO!", ["c", "1234567"])]).unwrap();
    let start = Adapter::untrained(&network.config, 8, &mut ChaCha8Rng::seed_from_u64(0)).unwrap();
    let recipe = Recipe { length: Length::Steps(300), batch: 3, rate: 0.01, seed: 0 };
    let mut trainer = Trainer::new(&network, &vocab, &corpus, start, recipe).unwrap();
    (0..300).for_each(|_| _ = trainer.step().unwrap());
    let adapter = trainer.adapter().unwrap();
    let mut model = LocalModel::new(network, Some(adapter), vocab, Reading::Passages, Default::default());
    for Lesson { prompt, canvas, answers, .. } in &corpus.lessons {
        let filled =
            model.fill(prompt, canvas, &Sampler::default(), &mut |_| std::ops::ControlFlow::Continue(())).unwrap();
        assert_eq!((&filled.answers, filled.trace.frames.len()), (answers, answers.join(" ").len() + 2));
    }
}

#[test]
fn drills_have_as_many_rules_broken_as_kept_and_teach_only_the_verdicts() {
    use super::example::examples;
    use crate::model::adapter::Objective;

    let (folder, lessons) =
        (tiny_folder(), (0..8).flat_map(|world| corpus::lessons(1, world, corpus::Mix::Drills).unwrap()));
    let drills: Vec<_> = lessons.filter(|lesson| lesson.prompt.passages.is_empty()).collect();
    let count = |verdict| drills.iter().flat_map(|drill| &drill.answers).filter(|answer| *answer == verdict).count();
    assert!(count("kept") > 80 && count("kept").abs_diff(count("broken")) < 10);
    let (vocab, mut rng) = (Vocab::load(folder.path()).unwrap(), ChaCha8Rng::seed_from_u64(0));
    for example in drills.iter().flat_map(|drill| examples(drill, &vocab, Objective::Diffusion, &mut rng)) {
        let letters = example.targets.iter().flat_map(|target| vocab.spelling(target.token));
        assert!(letters.into_iter().all(|letter| b" keptbroken".contains(letter)));
    }
}
