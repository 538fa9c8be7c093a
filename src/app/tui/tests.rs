mod curation;
mod denoising;
mod probing;
mod storm;

use std::ops::ControlFlow;
use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use proptest::prelude::*;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::{Position, Rect, Size};

use super::app::{App, view};
use super::event::{Effect, Event, ModelStatus, ProbeJob, StepJob};
use super::screens::session::Session;
use super::{RatingMode, RatingQueue};
use crate::data::formats::logs::tests::{PARCELS, archives};
use crate::data::store::Store;
use crate::lab::probe::{self, Models, NamedModel};
use crate::prompt::{Filled, Progress, Request, Watch, WorldModel, take_step};
use crate::sim::canvas::{Belief, Frame, Identity, Piece, Shown, Trace, Word};
use crate::sim::episode::{Decision, Settings, Trajectory};
use crate::sim::scenario::tests::{LIBRARY, scenario, seeded};
use crate::sim::scenario::{Scenario, built_in};
use crate::sim::world::Grounding;

/// Fills one slot a step with set words, so that screens are the same on every machine.
struct Scripted;

impl WorldModel for Scripted {
    fn cost(&self, text: &str) -> usize {
        text.len() / 4
    }

    fn fill(&mut self, request: &Request, watch: &mut Watch) -> anyhow::Result<Filled> {
        let canvas = &request.canvas;
        let words = [
            ("outcome", "ok"),
            ("id", "B-17"),
            ("title", "塩の道"),
            ("status", "on_loan"),
            ("error.message", "Slow down"),
        ];
        let answer =
            |path: &str| words.iter().find(|(named, _)| *named == path).map_or("1", |(_, word)| word).to_owned();
        let answers: Vec<_> = canvas.slots().map(|(_, slot)| answer(&slot.path)).collect();
        let start = canvas.pieces.iter().map(|piece| match piece {
            Piece::Anchor(span) => Shown::Anchor(span.clone()),
            Piece::Slot(_) => Shown::Slot(vec![None; 3]),
        });
        let frames = canvas.slots().zip(&answers).zip(1..).map(|(((piece, _), text), step)| Frame {
            slots: vec![(piece, vec![Some(Word { probability: 1.0 / step as f32, step, ..Word::held(text) })])],
        });
        let mut trace = Trace { start: start.collect(), names: canvas.names(), ..Trace::default() };
        let _ = watch(Progress::Started(trace.clone()));
        for (frame, text) in frames.zip(&answers) {
            let best = vec![(text.clone(), 0.75), ("other".into(), 0.25)];
            let beliefs = vec![Belief { piece: frame.slots[0].0, cell: 0, entropy: 0.81, best }];
            trace.push(frame.clone(), beliefs.clone());
            let _ = watch(Progress::Stepped(frame, beliefs));
        }
        Ok(Filled { answers, cut_short: Vec::new(), trace, by: Identity::default() })
    }
}

impl Models for Scripted {
    fn get(&mut self, _: Option<&NamedModel>) -> anyhow::Result<&mut dyn WorldModel> {
        Ok(self)
    }
}

struct Playground {
    app: App,
    job: Option<Box<StepJob>>,
    probe: Option<Box<ProbeJob>>,
    saves: usize,
    store: Option<(Store, RatingQueue, tempfile::TempDir)>,
}

impl Playground {
    fn picker(width: u16, height: u16) -> Self {
        let mut app = App::new(built_in::listings().unwrap(), Settings::default(), Rect::new(0, 0, width, height));
        app.update(Event::Model(ModelStatus::Ready));
        Self { app, job: None, probe: None, saves: 0, store: None }
    }

    fn with_logs() -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut store = Store::open(home.path()).unwrap();
        store.add(&archives(PARCELS)).unwrap();
        let queue = RatingQueue::new("me".into(), Default::default(), RatingMode::Blind, Default::default(), None);
        Self { store: Some((store, queue, home)), ..Self::picker(80, 24) }
    }

    fn count(&self, filter: &str) -> usize {
        self.store.as_ref().unwrap().0.items(&filter.parse().unwrap(), 99).unwrap().len()
    }

    fn new(scenario: Scenario) -> Self {
        let mut playground = Self::picker(80, 24);
        playground.send(Event::Opened(Box::new(Trajectory::new(Arc::new(scenario))), None));
        playground
    }

    fn send(&mut self, event: Event) -> &mut Self {
        for effect in self.app.update(event) {
            match effect {
                Effect::Run(job) => self.job = Some(job),
                Effect::Probe(job) => self.probe = Some(job),
                Effect::Save { .. } => self.saves += 1,
                Effect::Store(job) if let Some((store, queue, _)) = &mut self.store => {
                    let event = Event::Store(job.perform(queue, store).unwrap());
                    self.send(event);
                }
                Effect::Query(query) if let Some((store, ..)) = &self.store => {
                    self.send(Event::Store(query.answer(store).unwrap()));
                }
                Effect::Reopen(id, node) if let Some((store, ..)) = &self.store => {
                    self.send(Event::Opened(Box::new(store.reopen(id).unwrap().0), node));
                }
                Effect::Start(trajectory) => _ = self.send(Event::Opened(trajectory, None)),
                Effect::OpenScenario(name) => {
                    self.send(Event::Opened(
                        Box::new(Trajectory::new(Arc::new(Scenario::built_in(&name).unwrap()))),
                        None,
                    ));
                }
                Effect::Enter(line) => _ = self.send(Event::Entered(line)),
                _ => {}
            }
        }
        self
    }

    fn key(&mut self, code: KeyCode) -> &mut Self {
        self.send(Event::Key(code.into()))
    }

    fn keys(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            self.key(match letter {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                _ => KeyCode::Char(letter),
            });
        }
        self
    }

    /// Lets the model do what it has been given.
    fn work(&mut self) -> &mut Self {
        while let Some(job) = self.job.take() {
            let result =
                take_step(&job.episode_state, &job.action, &job.settings, &mut Scripted, &mut |stage, progress| {
                    self.send(Event::Progress { job: job.id, stage, progress });
                    ControlFlow::Continue(())
                });
            self.send(Event::Finished { job: job.id, result: Box::new(result.map_err(|error| error.to_string())) });
        }
        if let Some(job) = self.probe.take() {
            let answer = probe::ask(&job.subject, &job.probe, &mut Scripted, &mut |_, _| ControlFlow::Continue(()));
            self.send(Event::Probed { job: job.id, answer: Box::new(answer.map_err(|error| error.to_string())) });
        }
        self
    }

    fn screen(&self) -> String {
        let mut terminal = Terminal::new(TestBackend::new(self.app.area.width, self.app.area.height)).unwrap();
        terminal.draw(|frame| view::draw(frame, &self.app)).unwrap();
        // The test backend cannot print a screen with no columns.
        if self.app.area.width == 0 { String::new() } else { terminal.backend().to_string() }
    }

    fn session(&self) -> &Session {
        self.app.session.as_ref().unwrap()
    }
}

#[test]
fn screens() {
    insta::assert_snapshot!("picker", Playground::picker(80, 24).screen());
    let mut playground = Playground::new(scenario(LIBRARY));
    playground.keys("\n").work();
    (0..4).for_each(|_| _ = playground.send(Event::Tick));
    insta::assert_snapshot!("filling", playground.screen());
    insta::assert_snapshot!("wrong_value", playground.key(KeyCode::End).screen());
    playground.keys("=+/fail rate_limit\nget_book('B-17')\n").work().key(KeyCode::End);
    insta::assert_snapshot!("wide_fault", playground.send(Event::Resize(Size::new(140, 24))).screen());
    let mut retail = Playground::new(Scenario::built_in("retail").unwrap());
    insta::assert_snapshot!(
        "preview",
        retail.keys("/fail timeout every 2\n:variant lost_cancellation\n:preview 4\n").screen()
    );
}

#[test]
fn the_task_and_the_signature_show_while_a_call_is_typed_and_earlier_replies_above_a_short_one() {
    let mut playground = Playground::new(scenario(LIBRARY));
    playground.send(Event::Resize(Size::new(80, 32))).keys("\n").work().keys("get_book('B-3')\n").work();
    insta::assert_snapshot!("typing", playground.key(KeyCode::End).keys("get_b").screen());
}

#[test]
fn a_branch_says_how_it_was_made_takes_a_name_and_is_compared_and_answers_are_kept() {
    let mut playground = Playground::new(scenario(LIBRARY));
    let retry = Event::Key(KeyEvent::new(KeyCode::Char('r'), KeyModifiers::CONTROL));
    let screen = playground.keys("\n").work().keys(":seed 7\n").send(retry).work().screen();
    assert!(screen.contains(" seed 7 2/2") && screen.contains("· seed 7 · fields side by side"), "{screen}");
    assert!(playground.keys(":name lucky\n:compare\n").screen().contains("lucky against original"));
    playground.keys("q:sweep seed=1,2\n").work().keys("kq:answers\n");
    assert!(playground.screen().contains("Kept answers · 1 of 3"), "{}", playground.screen());
}

#[test]
fn an_edit_in_the_playground_is_checked_and_its_diff_is_said() {
    let mut playground = Playground::new(scenario(LIBRARY));
    let text = playground.keys(":grounding state\n\n").work().session().step().unwrap().1.observation.text();
    let screen = playground.send(Event::Edited(text.replace("Salt", "Silk"))).screen();
    assert!(screen.contains("fails a check") && screen.contains("`Silk`"), "{screen}");
}

#[test]
fn tab_completes_a_tool_its_argument_and_an_id_from_the_state() {
    let mut playground = Playground::new(Scenario::built_in("retail").unwrap());
    playground.keys("canc\t#R1046\t");
    assert_eq!(playground.session().prompt.text(), r##"cancel_order(order_id="#R1046""##);
    assert_eq!(
        playground.keys("\tfou\t\t").session().prompt.text(),
        r##"cancel_order(order_id="#R1046", reason="found it cheaper")"##
    );
}

#[test]
fn a_wrong_argument_is_shown_before_it_is_sent() {
    let mut playground = Playground::new(scenario(LIBRARY));
    assert!(playground.keys("get_book(idd='B-17')").screen().contains("did you mean `id`?"));
    assert!(playground.keys("\n").job.is_none() && playground.keys("\n").job.is_some());
}

#[test]
fn escape_cancels_a_call_and_its_late_result_is_dropped() {
    let mut playground = Playground::new(scenario(LIBRARY));
    playground.keys("\n").key(KeyCode::Esc).work();
    assert_eq!((playground.session().trajectory.nodes().len(), playground.saves), (0, 0));
}

#[test]
fn accepting_a_step_with_open_findings_asks_first() {
    let mut playground = Playground::new(scenario(LIBRARY));
    let decision = |playground: &Playground| playground.session().step().unwrap().1.decision;
    assert_eq!(decision(playground.keys("\n").work().keys("+")), None);
    assert_eq!(decision(playground.keys("+")), Some(Decision::Accepted));
}

#[test]
fn a_directive_can_be_switched_off_and_on_again() {
    let mut playground = Playground::new(scenario(LIBRARY));
    let mut fault_after_toggle = |first: &str| {
        playground.keys(first);
        (0..5).for_each(|_| _ = playground.key(KeyCode::BackTab));
        playground
            .keys(" ")
            .key(KeyCode::Esc)
            .keys("get_book('B-17')\n")
            .work()
            .session()
            .step()
            .unwrap()
            .0
            .fault
            .clone()
    };
    assert_eq!(fault_after_toggle("/fail timeout always\n"), None);
    assert_eq!(fault_after_toggle("").as_deref(), Some("timeout"));
}

#[test]
fn an_edited_scenario_keeps_the_live_directives_and_suggests_the_same_calls() {
    let mut playground = Playground::new(scenario(LIBRARY));
    playground.keys("get_book('B-3')\n").work().keys("/fail timeout every 2\n");
    playground.send(Event::Revised(Box::new(scenario(&LIBRARY.replace("Salt", "Silk"))), String::new()));
    let session = playground.session();
    assert_eq!(session.suggestion.as_deref(), Some(r#"get_book(id="B-3")"#));
    assert_eq!((session.trajectory.now.steering.directives.len(), session.trajectory.nodes().len()), (1, 0));
}

#[test]
fn escape_sequences_in_a_state_or_a_paste_stay_text() {
    let mut playground = Playground::new(scenario(&LIBRARY.replace("Help a member", r#""\e[2J \e]0;x\a" #"#)));
    let screen = playground.send(Event::Paste("a\x1b[31m\r\nb".into())).screen();
    assert!(screen.contains("␛[2J") && screen.contains("> a␛[31m b") && !screen.contains('\x1b'), "{screen}");
}

#[test]
fn each_grammar_colours_its_own_kind_of_text() {
    use ratatui::style::Color;

    use super::widgets::highlight::{Syntax, colours};
    let cases = [
        (Syntax::Json, "\"key\": ░░", Color::LightBlue),
        (Syntax::Console, "+    return 0", Color::Green),
        (Syntax::Console, "Traceback (most recent call last):", Color::Red),
        (Syntax::Tree, "window \"Clock\"", Color::LightBlue),
        (Syntax::Prose, "https://example.org", Color::LightBlue),
    ];
    for (syntax, line, colour) in cases {
        assert_eq!(colours(syntax, line)[1], Some(colour), "{line}");
    }
}

fn events() -> impl Strategy<Value = (u8, u16, u16)> {
    (0..40u8, 0..150u16, 0..50u16)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_keys_at_any_size_leave_every_step_saved(
        scenario in 0..built_in::ALL.len(),
        grounded in any::<bool>(),
        events in prop::collection::vec(events(), 120),
    ) {
        use KeyCode::*;
        let mut playground = Playground::new(Scenario::built_in(built_in::ALL[scenario].0).unwrap());
        playground.app.session.as_mut().unwrap().settings.grounding = if grounded { Grounding::State } else { Grounding::Schema };
        let keys = [Enter, Enter, Enter, Tab, BackTab, Esc, Up, Down, Left, Right, Home, End, PageUp, PageDown, Backspace, Delete];
        for (kind, x, y) in events {
            match kind {
                0..16 => playground.key(keys[usize::from(kind)]),
                16..24 => playground.key(Char("+-= <>?/界(\"".chars().cycle().nth(x.into()).unwrap())),
                24..27 => playground.send(Event::Key(KeyEvent::new(Char(['r', 'g', 'p', 'n', 'u', 'w'][usize::from(x % 6)]), KeyModifiers::CONTROL))),
                27 => playground.send(Event::Resize(Size::new(x, y))),
                28 => playground.send(Event::Wheel { at: Position::new(x, y), rows: isize::from(kind % 2) * 2 - 1 }),
                29 => playground.key(Esc).keys("/fail stale_read\n"),
                30..33 => playground.send(Event::Tick),
                _ => playground.work(),
            };
            playground.screen();
        }
        prop_assert!(playground.saves >= playground.session().trajectory.nodes().len());
    }
}
