use std::ops::ControlFlow;

use proptest::prelude::*;
use serde_json::{Value, json};
use strum::VariantArray;

use super::LocalModel;
use super::sampler::Proposal;
use super::token_canvas::Place;
use crate::model::loader::{Model, ModelChoice};
use crate::model::modernbert::tests::passage_model;
use crate::model::tests::tiny;
use crate::prompt::{Cancelled, Filled, Passage, Progress, Prompt, Request, Scope, WorldModel};
use crate::sim::canvas::{
    Canvas, Grammar, LaterAnchors, Order, Piece, Sampler, Shown, Size, Slot, SlotCheck, Source, Span,
};
use crate::sim::scenario::tests::seeded;

/// With this score for the end of its turn, random weights end a value as soon as its grammar lets them.
pub const TERSE: f32 = 8.0;
const ENDLESS: f32 = -30.0;

pub fn tiny_model(end_of_turn_score: f32) -> LocalModel {
    let folder = tempfile::tempdir().unwrap();
    tiny::write_llama(folder.path(), end_of_turn_score);
    let adapter = Some(folder.path().join("adapter.safetensors"));
    let choice = ModelChoice { model: Some(folder.path().into()), adapter, ..ModelChoice::default() };
    let Model::Local(model) = choice.load(&mut |_| {}).unwrap() else { panic!("a folder runs locally") };
    *model
}

pub fn canvas(grammars: impl IntoIterator<Item = Grammar>) -> Canvas {
    let anchor = |text: &str| Piece::Anchor(Span { text: text.into(), source: Source::Schema });
    let slot = |grammar| Piece::Slot(Slot::new("x", grammar, Size::Number));
    Canvas { pieces: grammars.into_iter().flat_map(|grammar| [anchor("é: "), slot(grammar)]).collect() }
}

pub fn prompt() -> Prompt {
    Prompt { passages: vec![Passage::new("context", Scope::Always)], heading: "call()".into(), ..Prompt::default() }
}

fn fill(model: &mut LocalModel, canvas: &Canvas, sampler: &Sampler) -> Filled {
    model.fill(&Request::new(prompt(), canvas.clone(), sampler.clone()), &mut |_| ControlFlow::Continue(())).unwrap()
}

pub fn digits(count: usize) -> Grammar {
    Grammar::text(&json!({"pattern": format!("^[3-9]{{{count}}}$")}), false)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_order_fills_slots_with_values_that_fit_their_schemas(
        order in prop::sample::select(Order::VARIANTS),
        seed in any::<u64>(),
        low in -300..300i64,
        span in 0..2000i64,
        reads_passages in any::<bool>(),
    ) {
        let schemas = [
            json!({"type": "integer", "minimum": low, "maximum": low + span}),
            json!({"type": "number", "exclusiveMinimum": low as f64 / 8.0, "maximum": (low + span + 1) as f64 / 8.0}),
            json!({"type": "string", "pattern": "^#[A-Z]\\d{3,5}$"}),
            json!({"type": "string", "minLength": 2, "maxLength": 6}),
            json!({"enum": [12, "ok", "okay", null]}),
        ];
        let canvas = canvas([
            Grammar::integer(&schemas[0]),
            Grammar::number(&schemas[1]),
            Grammar::json_string(&schemas[2]).quoted(),
            Grammar::json_string(&schemas[3]).quoted(),
            Grammar::one_of(&["12", "\"ok\"", "\"okay\"", "null"].map(String::from)),
        ]);
        let sampler = Sampler { order, seed, temperature: Some(1.5), quota: 3, threshold: 0.3, ..Sampler::default() };
        let mut model = if reads_passages { passage_model() } else { tiny_model(2.0) };
        let filled = fill(&mut model, &canvas, &sampler);
        for (schema, answer) in schemas.iter().zip(&filled.answers) {
            let value: Value = serde_json::from_str(answer).unwrap();
            prop_assert!(jsonschema::is_valid(schema, &value), "{answer} does not fit {schema}");
        }
        for steps in 0..=filled.trace.frames.len() {
            for (piece, shown) in canvas.pieces.iter().zip(filled.trace.after(steps)) {
                if let Piece::Anchor(span) = piece {
                    prop_assert_eq!(shown, Shown::Anchor(span.clone()));
                }
            }
        }
    }
}

#[test]
fn a_seed_fixes_the_whole_trace() {
    let mut model = tiny_model(TERSE);
    let canvas = canvas([digits(4), digits(4)]);
    let mut trace =
        |seed| fill(&mut model, &canvas, &Sampler { seed, temperature: Some(1.0), ..Sampler::default() }).trace;
    assert_eq!(trace(1), trace(1));
    assert_ne!(trace(1), trace(2));
}

#[test]
fn left_to_right_fills_its_quota_from_the_left() {
    let sampler = Sampler { order: Order::LeftToRight, quota: 2, threshold: 0.0, ..Sampler::default() };
    let filled = fill(&mut tiny_model(TERSE), &canvas([digits(4)]), &sampler);
    let Shown::Slot(cells) = &filled.trace.after(usize::MAX)[1] else { panic!("the second piece is the slot") };
    assert_eq!(cells.iter().flatten().map(|word| word.step).collect::<Vec<_>>(), [1, 1, 2, 2, 3]);
}

#[test]
fn runs_stop_at_a_doubt_and_no_filler_jumps_a_gap() {
    const FILLER: u32 = 9;
    const FREE_REPLY: usize = 2;
    let chosen = |cells: &[(usize, u32, f32)]| {
        let proposals = cells.iter().enumerate().map(|(cell, &(piece, token, probability))| Proposal {
            place: Place { piece, cell },
            token,
            probability,
            priority: probability,
            entropy: 0.0,
            barred: None,
            adrift: piece == FREE_REPLY,
            likeliest: Default::default(),
        });
        Sampler::default()
            .choose(proposals.collect(), FILLER)
            .iter()
            .map(|proposal| proposal.place.cell)
            .collect::<Vec<_>>()
    };
    let two_slots =
        [(0, 1, 0.98), (0, 1, 0.5), (0, 1, 0.98), (0, 1, 0.995), (0, FILLER, 1.0), (1, 1, 1.0), (1, FILLER, 0.975)];
    assert_eq!(chosen(&two_slots), [5, 3, 0, 6]);
    assert_eq!(chosen(&[(0, 1, 0.2), (0, 1, 0.9), (1, 1, 0.4), (1, FILLER, 1.0)]), [2]);
    assert_eq!(chosen(&[(FREE_REPLY, 1, 0.5), (FREE_REPLY, 1, 1.0)]), [0]);
}

#[test]
fn a_slot_that_fills_up_widens() {
    let filled = fill(
        &mut tiny_model(TERSE),
        &canvas([digits(30)]),
        &Sampler { quota: 8, threshold: 0.0, order: Order::Quota, ..Sampler::default() },
    );
    assert_eq!((filled.answers[0].len(), filled.cut_short.len()), (30, 0));
}

#[test]
fn a_value_that_never_ends_is_closed_and_reported() {
    let grammar = Grammar::json_string(&json!({"pattern": "^[a-z]*$"})).quoted();
    let never_closes = Grammar { form: "\"[a-z]{300,}\"".into(), ..grammar };
    let sampler = Sampler { quota: 40, threshold: 0.0, order: Order::LeftToRight, ..Sampler::default() };
    let filled = fill(&mut tiny_model(ENDLESS), &canvas([never_closes]), &sampler);
    assert_eq!(filled.cut_short, [1]);
    assert!(serde_json::from_str::<String>(&filled.answers[0]).is_ok());
}

#[test]
fn the_watcher_sees_every_frame_and_can_cancel() {
    let mut model = tiny_model(TERSE);
    let canvas = canvas([digits(4)]);
    let mut seen = Vec::new();
    let whole = fill(&mut model, &canvas, &Sampler::default()).trace.frames;
    let mut watch = |progress| {
        if let Progress::Stepped(frame, _) = progress {
            seen.push(frame);
        }
        if seen.len() == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    assert!(
        model
            .fill(&Request::new(prompt(), canvas.clone(), Sampler::default()), &mut watch)
            .is_err_and(|error| error.is::<Cancelled>())
    );
    assert_eq!(seen, whole[..2]);
}

#[test]
fn a_slot_that_waits_is_begun_only_when_the_others_are_full() {
    let mut canvas = canvas([digits(3), digits(3), digits(7)]);
    if let Piece::Slot(slot) = &mut canvas.pieces[3] {
        slot.waits = true;
    }
    let filled = fill(&mut passage_model(), &canvas, &Sampler { order: Order::Random, ..Sampler::default() });
    let order: Vec<_> = filled.trace.frames.iter().flat_map(|frame| &frame.slots).map(|(piece, _)| *piece).collect();
    assert!(order.is_sorted_by_key(|&piece| piece == 3), "{order:?}");
    assert_eq!(filled.answers.iter().map(String::len).collect::<Vec<_>>(), [3, 3, 7]);
}

/// Each slot has two values to choose from, and must differ from those before it.
fn rivals(count: usize) -> Canvas {
    let mut canvas = canvas(vec![Grammar::one_of(&["3", "4"].map(String::from)); count]);
    let pieces: Vec<_> = canvas.slots().map(|(piece, _)| piece).collect();
    for (index, &piece) in pieces.iter().enumerate() {
        let Piece::Slot(slot) = &mut canvas.pieces[piece] else { unreachable!() };
        slot.checks = pieces[..index].iter().copied().map(SlotCheck::DiffersFrom).collect();
    }
    canvas
}

#[test]
fn a_rejected_value_goes_back_to_masks_in_a_frame_and_is_mended() {
    let mut model = tiny_model(TERSE);
    let mut repairs = 0;
    for seed in 0..12 {
        let filled = fill(&mut model, &rivals(2), &Sampler { seed, temperature: Some(50.0), ..Sampler::default() });
        assert_ne!(filled.answers[0], filled.answers[1], "seed {seed}");
        for remask in &filled.trace.remasks {
            let Shown::Slot(cells) = &filled.trace.after(remask.step)[remask.piece] else { panic!("it is a slot") };
            assert!(cells.iter().all(Option::is_none), "{cells:?}");
            repairs += 1;
        }
    }
    assert!(repairs > 0);
}

#[test]
fn a_value_that_cannot_be_mended_is_remasked_no_more_than_is_allowed() {
    let mut model = tiny_model(TERSE);
    for remasks in [0, 2] {
        let filled = fill(&mut model, &rivals(3), &Sampler { remasks, ..Sampler::default() });
        let tries = |piece| filled.trace.remasks.iter().filter(|remask| remask.piece == piece).count();
        assert_eq!(tries(3).max(tries(5)), remasks);
        assert!(filled.answers.iter().all(|answer| ["3", "4"].contains(&answer.as_str())), "{:?}", filled.answers);
    }
}

#[test]
fn open_slots_are_filled_side_by_side() {
    let filled = fill(&mut tiny_model(TERSE), &canvas([digits(6), digits(6), digits(6)]), &Sampler::default());
    assert!(filled.trace.committed_early() > 0);
    assert!(filled.trace.frames.iter().any(|frame| frame.slots.len() == 3));
}

#[test]
fn a_min_p_of_one_leaves_only_the_likeliest_token() {
    let mut model = tiny_model(TERSE);
    let mut answers = |seed, temperature, min_p| {
        let sampler = Sampler { seed, temperature: Some(temperature), min_p, ..Sampler::default() };
        fill(&mut model, &canvas([digits(5)]), &sampler).answers
    };
    assert_eq!(answers(1, 50.0, Some(1.0)), answers(2, 0.0, None));
    assert_ne!(answers(1, 50.0, None), answers(2, 0.0, None));
}

#[test]
fn a_hidden_later_anchor_has_no_bearing_on_what_is_written() {
    let mut model = tiny_model(TERSE);
    let mut first_probability = |later_anchors, pin: &str| {
        let mut canvas = canvas([digits(3)]);
        canvas.pieces.push(Piece::Anchor(Span { text: ", code: ".into(), source: Source::Schema }));
        canvas.pieces.push(Piece::Anchor(Span { text: pin.into(), source: Source::Directive }));
        let filled = fill(&mut model, &canvas, &Sampler { later_anchors, ..Sampler::default() });
        filled.trace.committed()[0].1.probability
    };
    assert_eq!(first_probability(LaterAnchors::Hidden, "404"), first_probability(LaterAnchors::Hidden, "503"));
    assert_ne!(first_probability(LaterAnchors::Canvas, "404"), first_probability(LaterAnchors::Canvas, "503"));
}

#[test]
fn a_doubtful_token_is_not_committed_beyond_a_gap() {
    let sampler = Sampler { order: Order::Random, quota: 4, ..Sampler::default() };
    let filled = fill(&mut tiny_model(TERSE), &canvas([digits(6)]), &sampler);
    assert_eq!(filled.trace.committed_early(), 0);
}

#[test]
fn a_frame_shows_the_two_masks_that_the_model_sees_however_wide_the_slot_is() {
    let sentence = Canvas::of_one(Slot::new("message", Grammar::free(), Size::Sentence));
    let trace = fill(&mut tiny_model(TERSE), &sentence, &Sampler::default()).trace;
    assert_eq!(trace.start, [Shown::Slot(vec![None; 2])]);
}

#[test]
fn a_token_that_a_grammar_forces_keeps_the_models_own_choice() {
    let trace = fill(&mut tiny_model(TERSE), &canvas([digits(3)]), &Sampler::default()).trace;
    let choices: Vec<_> = trace.tokens().into_iter().map(|token| token.own_choice).collect();
    assert_eq!(choices, vec![Some(String::new()); 3], "this model always wants to end its turn");
}

#[test]
fn a_token_that_the_model_chose_is_not_marked_as_forced() {
    let mut model = tiny_model(TERSE);
    let trace = fill(&mut model, &canvas([Grammar::free()]), &Sampler::default()).trace;
    let cells = trace.slots_after(trace.frames.len()).remove(0).1;
    assert_eq!(cells.last().unwrap().as_ref().unwrap().own_choice, None);
}

#[test]
fn the_map_has_each_token_under_its_pass_and_shows_a_remasking() {
    use crate::sim::canvas::pass_map::{Deed, rows};
    let trace = fill(&mut tiny_model(TERSE), &rivals(2), &Sampler::default()).trace;
    let map = rows(&trace, 1..=trace.frames.len());
    let remask = &trace.remasks[0];
    let row = |field: &str| map.iter().find(|row| row.name == field).unwrap();
    assert_eq!(row(&trace.name(remask.piece)).deeds[remask.step - 1], Deed::Remasked);
    for token in trace.tokens() {
        let Deed::Wrote(words) = &row(&token.field).deeds[token.pass - 1] else { panic!("{token:?}") };
        assert!(words.iter().any(|word| word.text == token.text));
    }
}

#[test]
fn a_tokens_likelihood_does_not_depend_on_the_tokens_after_it() {
    let mut model = tiny_model(2.0);
    let canvas = Canvas::of_one(Slot::new("text", Grammar::free(), Size::Free));
    let request = Request::new(prompt(), canvas, Sampler::default());
    let mut of = |text: &str| model.likelihood(&request, &[text.into()], &mut |_| ControlFlow::Continue(())).unwrap();
    let long = of(&"abc".repeat(20));
    let short = of("abc");
    assert_eq!((long.len(), short.len(), short[3].text.as_str()), (61, 4, ""));
    for (a, b) in long.iter().zip(&short[..3]) {
        assert!(a.log_probability < 0.0 && (a.log_probability - b.log_probability).abs() < 1e-3, "{a:?} {b:?}");
    }
}
