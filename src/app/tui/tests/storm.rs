//! Random keys, pastes and sizes on every screen. `MASKWORLD_FUZZ=10` makes it 100,000 events.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::app::fuzz::{effort, fuzz, mutate};
use crate::app::tui::screens::keys::Layer;
use crate::app::tui::screens::session::command::commands;
use crate::data::formats::native::Archive;
use crate::sim::scenario::load::ScenarioCopy;

const SITTINGS: u64 = 20;
const EVENTS_PER_SITTING: usize = 500;

fn any_event(playground: &mut Playground, rng: &mut ChaCha8Rng) {
    use KeyCode::*;
    let named = [
        Enter,
        Enter,
        Enter,
        Enter,
        Esc,
        Esc,
        Tab,
        BackTab,
        Up,
        Down,
        Left,
        Right,
        Home,
        End,
        PageUp,
        PageDown,
        Backspace,
        Delete,
        F(1),
    ];
    let letter = |rng: &mut ChaCha8Rng, all: &str| Char(*all.chars().collect::<Vec<_>>().choose(rng).unwrap());
    let side = |rng: &mut ChaCha8Rng| {
        let most = *[1, 3, 12, 50, 170].choose(rng).unwrap();
        rng.random_range(1..=most)
    };
    let event = match rng.random_range(0..100) {
        0 => return (0..rng.random_range(2..6)).for_each(|_| _ = playground.key(BackTab)),
        1..40 => Event::Key((*named.choose(rng).unwrap()).into()),
        40..68 => Event::Key(letter(rng, "+-= <>?/:[]123459abcdefghiklmnoprstuUvxy(\"界\u{301}").into()),
        68..78 => Event::Key(KeyEvent::new(letter(rng, "llllkkrrggppnnuwaexyzo"), KeyModifiers::CONTROL)),
        78..85 => Event::Resize(Size::new(side(rng), side(rng).min(60))),
        85..87 => Event::Wheel { at: Position::new(side(rng), side(rng)), rows: *[-1, 1].choose(rng).unwrap() },
        87..90 => Event::Tick,
        90 => Event::Edited(mutate::text(r#"{"id": "B-17"}"#, "", rng)),
        91..95 => {
            let (name, ..) = *commands().collect::<Vec<_>>().choose(rng).unwrap();
            Event::Paste(format!(":{name} {}", ["", "2", "none", "status", "1 status=x", "0..9"].choose(rng).unwrap()))
        }
        _ => {
            let suggested = playground.app.session.as_ref().and_then(|session| session.suggestion.clone());
            let sound = suggested.filter(|_| rng.random()).unwrap_or("/fail truncate every 2".into());
            Event::Paste(mutate::text(&sound, "user: /pin status=1", rng))
        }
    };
    playground.send(event);
}

#[test]
fn no_events_at_any_size_panic_or_put_a_control_character_on_screen() {
    let mut rng = ChaCha8Rng::seed_from_u64(effort());
    let mut visited = BTreeSet::new();
    let hostile = LIBRARY.replace("Salt Roads", r#""\e[2J\x9b\e]0;x\a [MASK] \u202e""#);
    for sitting in 0..SITTINGS * effort() {
        let mut playground = match sitting % 5 {
            0 => Playground::with_logs(),
            1 => Playground::new(scenario(&hostile)),
            2 if sitting < 10 => {
                Playground::new(Scenario::built_in([built_in::TOUR, built_in::FILL][sitting as usize / 5]).unwrap())
            }
            _ => Playground::new(Scenario::built_in(built_in::ALL.choose(&mut rng).unwrap().0).unwrap()),
        };
        playground.keys(if sitting % 5 == 0 { ["e", "r", "l\n", "l/"][sitting as usize / 5 % 4] } else { "\n" });
        for _ in 0..EVENTS_PER_SITTING {
            if playground.app.layers()[0] == Layer::Picker && playground.store.is_none() {
                playground.send(Event::Opened(Box::new(Trajectory::new(Arc::new(scenario(&hostile)))), None));
            }
            if rng.random_ratio(1, 3) {
                playground.work();
            }
            visited.extend(playground.app.layers().iter().map(|layer| format!("{layer:?}")));
            any_event(&mut playground, &mut rng);
            let mut terminal =
                Terminal::new(TestBackend::new(playground.app.area.width, playground.app.area.height)).unwrap();
            let drawn = terminal.draw(|frame| view::draw(frame, &playground.app)).unwrap();
            let acts = |letter: char| letter.is_control() || letter == '\u{202e}';
            assert!(drawn.buffer.content.iter().all(|cell| !cell.symbol().contains(acts)), "{:?}", drawn.buffer);
        }
    }
    for layer in [
        "Picker", "Episodes", "Library", "Rating", "Field", "Running", "Lens", "Panel", "Palette", "Browser",
        "Steering", "Tour",
    ] {
        assert!(visited.contains(layer), "{layer} was never reached");
    }
}

#[test]
fn a_damaged_export_that_imports_can_be_shown_probed_and_corrected() {
    let mut playground = Playground::new(scenario(LIBRARY));
    let trajectory = &playground.keys("/pin id=\"B-17\"\n\n").work().session().trajectory;
    let sound = Archive {
        uid: "own".into(),
        task: None,
        recording: None,
        notes: Default::default(),
        reward: None,
        label: String::new(),
        scenario: Arc::new(ScenarioCopy::of(trajectory.scenario()).unwrap()),
        nodes: trajectory.nodes().to_vec(),
        head: trajectory.head(),
        steering: trajectory.now.steering.clone(),
        judgements: Default::default(),
    };
    fuzz(300, &[&sound.to_row().to_string()], |text| {
        let archive = Archive::from_row(serde_json::from_str(text)?)?;
        let scenario = Arc::new(archive.scenario.open()?);
        let mut playground = Playground::picker(50, 20);
        playground.send(Event::Opened(Box::new(archive.into_trajectory(scenario)?), None)).screen();
        playground.send(Event::Key(KeyEvent::new(KeyCode::Char('l'), KeyModifiers::CONTROL)));
        for keys in ["hh", "[[1\n", "u", "Um", "y", "q=", ":reword\n"] {
            playground.key(KeyCode::Down).keys(keys).work().screen();
        }
        playground.send(Event::Edited("{}".into())).key(KeyCode::Esc).keys("get_book(1)\n\n").work();
        Ok(())
    });
}
