//! Replay, the library and the rating screen, on a real store.

use crossterm::event::KeyCode;
use proptest::prelude::*;
use ratatui::layout::Size;

use super::Playground;
use crate::app::tui::ReportScreen;
use crate::app::tui::event::Event;
use crate::data::formats::logs::tests::{PARCELS, trajectory};
use crate::sim::scenario::tests::seeded;

fn replaying() -> Playground {
    let mut playground = Playground::picker(80, 24);
    playground.send(Event::Opened(Box::new(trajectory(PARCELS, 0)), None));
    playground
}

#[test]
fn screens() {
    insta::assert_snapshot!("replay", replaying().keys("\n").work().keys("\n").work().key(KeyCode::End).screen());
    insta::assert_snapshot!("library", Playground::with_logs().keys("lt odd\n+").screen());
    insta::assert_snapshot!("rating", Playground::with_logs().keys("l/held\nr4nToo tidy.\n").screen());
}

#[test]
fn predictions_leave_the_log_as_it_is_and_a_fault_branches_off_it() {
    let mut playground = replaying();
    let log = playground.session().trajectory.branch().to_vec();
    assert_eq!(playground.keys("\n").work().keys("\n").work().session().trajectory.branch(), log);
    assert_eq!(playground.keys("/fail timeout\n").key(KeyCode::Esc).session().trajectory.branch(), log);

    let session = playground.keys("/fail timeout\n\n").work().session();
    let (step, _) = session.step().unwrap();
    assert_eq!((step.action.name.as_str(), step.fault.as_deref()), ("hold_parcel", Some("timeout")));
    assert_eq!(session.trajectory.branch()[..2], log[..2]);
}

#[test]
fn four_keys_rate_and_decide_an_item_and_the_queue_resumes_and_undoes() {
    let mut playground = Playground::with_logs();
    assert_eq!(playground.keys("r555+").count("rating:5 is:accepted"), 1);
    assert!(playground.screen().contains("1 done · 3 left · 0 s each"));
    assert!(playground.keys("7").screen().contains("realism takes 1 plainly not"));
    assert_eq!(playground.keys("s-11").key(KeyCode::Esc).keys("r3333+").count("rating:any"), 3);
    playground.keys("333+333+333+");
    assert!(playground.screen().contains("Nothing is left") && playground.count("is:undecided") == 0);
    assert!(playground.keys("u").screen().contains("▸    · ") && playground.screen().contains("3 done"));
    assert!(!playground.screen().to_lowercase().contains("recorded"));
}

#[test]
fn taking_a_vote_back_restores_the_decision_that_was_there() {
    let mut playground = Playground::with_logs();
    assert_eq!(playground.keys("la--r+").count("is:rejected"), 3);
    assert_eq!(playground.keys("u").count("is:rejected"), 4);
}

#[test]
fn a_repair_shows_its_diff_and_one_that_breaks_the_json_says_so() {
    let mut playground = Playground::with_logs();
    let sound = r#"{"parcel_id": "P-310", "city": "Ghent", "weight_kg": 2.4, "status": "held", "until": "May"}"#;
    playground.keys("l/held\nr555+u").send(Event::Edited(sound[..sound.len() - 1].into()));
    assert!(playground.screen().contains("Your repair fails a check") && playground.count("is:broken") == 1);
    insta::assert_snapshot!("repair", playground.keys("e").send(Event::Edited(sound.into())).screen());
    assert_eq!((playground.count("is:broken"), playground.count("is:edited")), (0, 1));
}

#[test]
fn the_library_moves_on_and_acts_on_a_selection_or_the_whole_filter_with_undo() {
    let mut playground = Playground::with_logs();
    playground.keys("l-").key(KeyCode::Down).keys("d");
    assert_eq!((playground.count(""), playground.count("is:rejected")), (2, 1));
    assert_eq!(playground.keys("u").count(""), 4);
    assert_eq!(playground.keys("u").count("is:rejected"), 0);
    assert_eq!(playground.keys("  +").count("is:accepted"), 2);
    assert!(playground.screen().contains("4 steps, 2 decided"));
    assert!(playground.keys("/is:ok\na-").screen().contains("the whole filter: 3 steps"));
    assert_eq!((playground.count("is:rejected"), playground.keys("-").count("is:rejected")), (0, 3));
    assert_eq!(playground.keys("u").count("is:accepted"), 2);
    assert!(playground.keys("/is:acepted\n").screen().contains("did you mean `accepted`?"));
}

#[test]
fn the_episode_browser_sorts_searches_and_decides_whole_episodes() {
    let mut playground = Playground::with_logs();
    insta::assert_snapshot!("episodes", playground.keys("e+").screen());
    assert_eq!(playground.count("is:accepted trajectory:2"), 2);
    assert!(playground.keys("ss").screen().contains("▸ #2 ") && playground.screen().contains("by errors"));
    assert!(playground.keys("/P-310\n").screen().contains("1 episode, 0 decided"));
    assert_eq!((playground.keys("d").count(""), playground.keys("u").count("")), (2, 4));
}

#[test]
fn help_is_for_its_screen_and_a_search_goes_through_all() {
    let mut playground = Playground::with_logs();
    let screen = playground.keys("r?").screen();
    assert!(screen.contains("When rating") && !screen.contains("In the library"), "{screen}");
    let screen = playground.keys("/quota").screen();
    assert!(screen.contains(":quota N") && !screen.contains("When rating"), "{screen}");
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn any_keys_at_any_size_lose_no_item(events in prop::collection::vec((0..30u8, 0..120u16, 0..40u16), 150)) {
        use KeyCode::*;
        let mut playground = Playground::with_logs();
        let keys = [Enter, Enter, Tab, BackTab, Esc, Esc, Up, Down, Left, Right, PageDown, Backspace];
        for (kind, x, y) in events {
            match kind {
                0..12 => playground.key(keys[usize::from(kind)]),
                12..27 => playground.key(Char("lre135+-a dutns/界".chars().cycle().nth(x.into()).unwrap())),
                27 => playground.send(Event::Resize(Size::new(x, y))),
                _ => playground.work(),
            };
            playground.screen();
        }
        prop_assert_eq!(playground.count("") + playground.count("is:deleted"), 4);
    }
}

#[test]
fn a_report_opens_at_its_worst_case_and_shows_the_baseline_and_the_figures() {
    let mut playground = Playground::picker(80, 24);
    playground.app.show(Box::new(ReportScreen::new(crate::lab::eval::tests::small_report())));
    assert!(playground.screen().contains("Model · error"));
    insta::assert_snapshot!("report", playground.key(KeyCode::Down).screen());
    assert!(playground.keys("\t").screen().contains("Copy baseline, no model"));
    assert!(playground.keys("\n").screen().contains("values      58.3"));
    for size in 0..6 {
        playground.send(Event::Resize(Size::new(size, size))).key(KeyCode::PageDown).key(KeyCode::Down).screen();
    }
}
