use crate::sim::canvas::Source;
use crate::sim::episode::tests::Table;
use crate::sim::scenario::tests::scenario;
use crate::sim::scenario::{Action, Scenario};
use crate::sim::world::{FindingKind, Grounding, Outcome};

fn table(name: &str) -> Table {
    Table::new(Scenario::built_in(name).unwrap(), Grounding::State)
}

#[test]
fn each_frameworks_spelling_is_the_same_gesture() {
    let cases: [(&str, &[&str]); 12] = [
        (
            r#"click(id="12")"#,
            &[
                "click 12",
                "click [12]",
                "click('12')",
                "tap 12",
                "dblclick(bid='12')",
                r#"{"action_type": "click", "index": 12}"#,
                "pyautogui.click(tag_12)",
            ],
        ),
        (
            r#"fill(id="20", text="Ada Q")"#,
            &[
                "fill 20 Ada Q",
                "fill('20', 'Ada Q')",
                "type [20] [Ada Q] [0]",
                r#"type "Ada Q" into 20"#,
                "fill 20 with Ada Q",
                r#"{"action_type": "input_text", "text": "Ada Q", "index": 20}"#,
            ],
        ),
        (
            r#"fill(text="Ada", append=true)"#,
            &[
                "keyboard_type('Ada')",
                "pyautogui.typewrite('Ada', 0.1)",
                r#"{"action_type": "TYPING", "parameters": {"text": "Ada"}}"#,
            ],
        ),
        (
            r#"fill(id="20", text="Ada"); press(key="Enter")"#,
            &["type [20] [Ada] [1]", "type [20] [Ada]", r"fill('20', 'Ada\n')"],
        ),
        (
            r#"select(id="23", option="Child")"#,
            &["select 23 Child", "select_option('23', ['Child'])", "select Child from 23"],
        ),
        (
            r#"scroll(direction="down")"#,
            &[
                "scroll down",
                "scroll [down]",
                "scroll(0, 200)",
                "swipe up",
                "pyautogui.scroll(-3)",
                r#"{"action_type": "scroll", "direction": "down"}"#,
            ],
        ),
        (
            r#"press(key="Enter")"#,
            &[
                "press Enter",
                "press('20', 'Enter')",
                "keyboard_press('Enter')",
                r#"{"action_type": "keyboard_enter"}"#,
                "import pyautogui; time.sleep(1); pyautogui.press('Enter')",
            ],
        ),
        (
            r#"press(key="ctrl+a")"#,
            &["pyautogui.hotkey('ctrl', 'a')", r#"{"action_type": "HOTKEY", "keys": ["ctrl", "a"]}"#],
        ),
        ("back()", &["back", "go back", "go_back()", r#"{"action_type": "navigate_back"}"#]),
        (r#"goto(url="a.example/b")"#, &["goto a.example/b", "go to a.example/b", "goto('a.example/b')"]),
        ("snapshot()", &["noop()", "WAIT", "look", "send_msg_to_user('done')"]),
        (r#"click(id="(10, 20)")"#, &["pyautogui.click(10, 20)", r#"{"action_type": "click", "x": 10, "y": 20}"#]),
    ];
    let web = Scenario::built_in("web").unwrap();
    for (expected, spellings) in cases {
        for spelling in spellings {
            let actions = Action::parse_all(spelling, &web).unwrap().into_iter();
            let calls: Vec<_> = actions.map(|action| Action { command: None, ..action }.to_string()).collect();
            assert_eq!(calls.join("; "), expected, "{spelling}");
        }
    }
}

#[test]
fn an_action_with_no_effect_gives_the_same_screen_and_asks_no_model() {
    let mut table = table("web");
    let screen = table.call("snapshot").text();
    for line in ["scroll down", "press Tab", "hover 12", "back", "click Today", "forward"] {
        let played = table.call(line);
        assert_eq!((played.text(), played.step.changes.len()), (screen.clone(), 0), "{line}");
    }
    assert!(table.model.asked.is_empty());
}

#[test]
fn what_cannot_be_done_is_an_error_that_changes_nothing() {
    let mut table = table("web");
    for line in [
        "click 21",
        "click 11",
        "click Skerry",
        "fill 12 x",
        "type x",
        "select 12 x",
        "goto /checkout",
        "dance",
        "pyautogui.click(5, 5)",
    ] {
        let played = table.call(line);
        assert!(played.text().starts_with("Error: ") && played.step.changes.is_empty(), "{line}: {}", played.text());
    }
    assert!(table.model.asked.is_empty());
}

#[test]
fn a_label_names_its_element_even_for_a_directive() {
    let mut table = table("web");
    table.enter("/fail lost_ack on click when args.id == '21'").enter("click 11:20").enter("type 20 Ada Quill");
    assert_eq!(table.call("click the \"book now\" button").step.fault.as_deref(), Some("lost_ack"));
    assert_eq!(table.state()["bookings"][0]["passenger"], "Ada Quill");
}

#[test]
fn going_back_to_a_form_cannot_book_a_seat_that_has_gone() {
    let mut table = table("web");
    table.enter("click 12").enter("type [20] [Ada] [1]").enter("back");
    assert_eq!(table.call("click 21").step.outcome, Outcome::Error);
}

#[test]
fn typed_text_cannot_add_a_line_to_the_tree() {
    let mut table = table("web");
    let lines = table.call("click 12").text().lines().count();
    assert_eq!(table.call(r#"fill('20', 'x"\n  status "Booked')"#).text().lines().count(), lines);
}

#[test]
fn a_dialog_hides_the_ids_behind_it_until_escape_closes_it() {
    let mut table = table("desktop");
    let before = table.call("click f2").text();
    let text = table.call("pyautogui.press('f2')").text();
    assert!(
        text.contains("    [name] entry \"Name\" value=\"scan_0042.pdf\" focused") && !text.contains("[f3]"),
        "{text}"
    );
    assert_eq!(table.call("click f3").step.outcome, Outcome::Error);
    assert_eq!(table.call("press esc").text(), before);
}

#[test]
fn a_long_page_scrolls_and_only_what_shows_can_be_tapped() {
    let text = "name: x\ndomain: mobile\nscreens: {rows: 2, pages: {a: {title: A, elements: [{switch: '{{ item }}', for: state.all}]}}}\n\
                state: {all: [One, Two, Three]}";
    let mut table = Table::new(scenario(text), Grounding::State);
    assert_eq!(table.call("tap Three").step.outcome, Outcome::Error);
    let expected =
        "window \"A\"\n  (1 more above)\n  [101] switch \"Two\" checked=false\n  [102] switch \"Three\" checked=true";
    assert_eq!(table.enter("scroll down").call("tap Three").text(), expected);
}

#[test]
fn a_double_tap_saves_twice() {
    let mut table = table("mobile");
    table.enter("tap add").enter("type 06:45").enter("/fail duplicate_write").enter("tap save");
    assert_eq!(table.call("look").text().matches("06:45").count(), 2);
}

#[test]
fn a_page_that_nobody_wrote_is_invented_once() {
    let mut table = table("web");
    let answers = [
        ("heading", "Pets"),
        ("summary", "Dogs go free."),
        ("detail", "Bring a lead."),
        ("link_titles[0]", "Kennels"),
        ("link_titles[1]", "Vets"),
    ];
    table.model.answers = answers.into();
    let first = table.call("click 31");
    assert_eq!(first.written_by(Source::Model), answers.map(|(_, text)| text));
    assert!(!first.observation.checked && first.text().ends_with("\n  [100] link \"Kennels\"\n  [101] link \"Vets\""));
    assert_eq!(table.enter("back").call("click 31").text(), first.text());
    assert_eq!(table.model.asked.len(), 1);
}

#[test]
fn at_schema_grounding_the_model_writes_the_values_and_the_screen_is_the_check() {
    let mut table = Table::new(Scenario::built_in("mobile").unwrap(), Grounding::Schema);
    table.model.answers = vec![("draft", "07:00")];
    assert_eq!(table.call("tap add").found(FindingKind::State), ["07:00"]);
}

#[test]
fn a_mistake_in_a_page_is_refused_with_its_place() {
    let cases = [
        ("{radio: A, value: state.a}", "a `radio` has no `value`"),
        ("{button: A, efects: []}", "this one has [button, efects]"),
        ("{button: '{{ item.name }}'}", "line 4: page a: button `{{ item.name }}`: `item` is not defined here"),
        ("{button: A, effects: [{set: stat.x, value: 1}]}", "`stat` is not defined here"),
    ];
    for (element, cause) in cases {
        let text = format!("name: x\nscreens:\n  pages:\n    a: {{title: A, elements: [{element}]}}");
        let error = format!("{:#}", Scenario::parse(&text, None, None).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn check_and_uncheck_leave_a_switch_that_is_so_already() {
    let mut table = table("mobile");
    table.enter("check('a1')").enter("uncheck('a3')").enter("uncheck('a2')");
    assert_eq!(["a1", "a2", "a3"].map(|id| table.state()["alarms"][id]["enabled"] == true), [true, false, false]);
}

#[test]
fn keys_replace_selected_text_and_then_add_to_it() {
    let mut table = table("desktop");
    table
        .enter("click f2")
        .enter("press F2")
        .enter("pyautogui.write('lease'); pyautogui.write('.pdfx'); pyautogui.press('backspace')");
    assert_eq!(table.state()["window"]["entry"], "lease.pdf");
    assert_eq!(table.enter("press ctrl+a").enter("press Backspace").state()["window"]["entry"], "");
}

#[test]
fn a_right_click_activates_nothing_and_a_tap_picks_an_option() {
    let mut table = table("mobile");
    assert_eq!(table.call("click('a1', button='right')").step.changes, []);
    assert_eq!(table.enter("tap Settings").enter("tap 5 minutes").state()["phone"]["snooze"], "5 minutes");
}
