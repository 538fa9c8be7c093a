//! The habits of real HTTP services, and of test suites that record a call or two of each.

use serde_json::{Value, json};

use super::recordings::read;
use super::{Given, Player};

fn player(sessions: impl Iterator<Item = Vec<(&'static str, String, Value, Value)>>) -> Player {
    let exchange = |(method, path, body, reply)| json!({"method": method, "path": path, "body": body, "status": 200, "reply": reply});
    let lines: Vec<_> =
        sessions.map(|session| Value::from_iter(session.into_iter().map(exchange)).to_string()).collect();
    Player::of(&read(&lines.join("\n"), &Given::default()), Given::default())
}

/// Tasks travel inside `data`, and the latest to change is listed first.
fn tasks() -> Player {
    player((0..8).map(|session| {
        let task = |index: usize, done: bool| json!({"id": 10 * session + index + 100, "title": format!("t{session}x{index}"), "done": done});
        let create = |index| {
            let given = json!({"title": task(index, false)["title"], "done": false});
            ("POST", "/tasks".into(), json!({"data": given}), json!({"data": task(index, false)}))
        };
        let middle = format!("/tasks/{}", task(1, false)["id"]);
        let list = |query: &str, tasks: Value| ("GET", format!("/tasks{query}"), Value::Null, json!({"data": tasks}));
        vec![
            create(0),
            create(1),
            create(2),
            ("PATCH", middle.clone(), json!({"data": {"done": true}}), json!({"data": task(1, true)})),
            ("GET", middle, Value::Null, json!({"data": task(1, true)})),
            list("", json!([task(1, true), task(2, false), task(0, false)])),
            list("?done=true", json!([task(1, true)])),
        ]
    }))
}

#[test]
fn a_list_in_an_order_that_follows_no_rule_has_the_right_records_and_is_unchecked() {
    let mut player = tasks();
    for (title, done) in [("a", true), ("b", false)] {
        player.call("post_tasks", json!({"data": {"title": title, "done": done}}));
    }
    let listed = player.call("get_tasks", json!({"done": "true"}));
    assert_eq!(listed, json!({"data": [{"id": 100, "title": "a", "done": true}]}));
    assert!(!player.observe("get_tasks", json!({})).0.checked);
}

#[test]
fn a_field_that_no_log_gave_is_stored_like_the_others() {
    let mut player = tasks();
    player.call("post_tasks", json!({"data": {"title": "a", "done": false, "owner": "bo"}}));
    player.call("patch_tasks_by_id", json!({"task_id": 100, "data": {"note": "hi"}}));
    let task = player.call("get_tasks_by_id", json!({"task_id": 100}))["data"].take();
    assert_eq!(task, json!({"id": 100, "title": "a", "done": false, "owner": "bo", "note": "hi"}));
}

#[test]
fn an_argument_that_no_log_gave_leaves_the_reply_unchecked() {
    let mut player = tasks();
    player.call("post_tasks", json!({"data": {"title": "a", "done": false}}));
    let is_checked = |arguments| player.observe("get_tasks_by_id", arguments).0.checked;
    assert_eq!([json!({"task_id": 100}), json!({"task_id": 100, "fields": "id"})].map(is_checked), [true, false]);
}

/// Each session has one call, on a record that no other has.
fn suite() -> Player {
    let note = |id: &str, text: &str| json!({"uuid": id, "customer_uuid": "cus_1", "text": text, "pinned": false});
    let page = |key: &str| json!({"customer_uuid": "cus_1", "has_more": false, "cursor": "c", key: []});
    let calls = [
        ("GET", "/customer_notes/note_1", Value::Null, note("note_1", "a")),
        ("POST", "/customer_notes", json!({"customer_uuid": "cus_1", "text": "b"}), note("note_2", "b")),
        ("PATCH", "/customer_notes/note_3", json!({"text": "c"}), note("note_3", "c")),
        ("DELETE", "/customer_notes/note_4", Value::Null, json!({})),
        ("GET", "/customers/cus_1/invoices", Value::Null, page("invoices")),
        ("GET", "/customers/cus_1/orders", Value::Null, page("orders")),
        ("POST", "/merges", json!({"into": "x"}), json!({})),
        ("POST", "/merges", json!({"into": "y"}), json!({})),
    ];
    player(calls.into_iter().map(|(method, path, body, reply)| vec![(method, path.to_owned(), body, reply)]))
}

#[test]
fn a_delete_at_the_path_of_a_read_removes_the_record_and_an_error_in_our_words_is_unchecked() {
    let mut player = suite();
    player.call("delete_customer_notes_by_id", json!({"customer_note_id": "note_1"}));
    let (reply, _) = player.observe("get_customer_notes_by_id", json!({"customer_note_id": "note_1"}));
    assert!(reply.text().contains("note_1") && reply.text().contains("error") && !reply.checked, "{}", reply.text());
}

#[test]
fn a_parents_id_is_not_taken_for_the_records() {
    let (reply, _) = suite().observe("post_customer_notes", json!({"customer_uuid": "cus_1", "text": "new"}));
    assert!(reply.text().contains(r#""text": "new""#), "{}", reply.text());
}

#[test]
fn an_update_that_no_log_shows_the_start_of_stores_its_arguments() {
    let note =
        suite().call("patch_customer_notes_by_id", json!({"customer_note_id": "note_1", "text": "z", "pinned": true}));
    assert_eq!(note, json!({"uuid": "note_1", "customer_uuid": "cus_1", "text": "z", "pinned": true}));
}

#[test]
fn two_parts_of_a_record_with_one_envelope_are_kept_apart() {
    let mut player = suite();
    for part in ["invoices", "orders"] {
        let (reply, _) = player.observe(&format!("get_customers_{part}"), json!({"customer_id": "cus_1"}));
        assert!(reply.text().contains(part), "{}", reply.text());
    }
}

#[test]
fn a_write_with_no_known_effect_is_unchecked() {
    assert!(!suite().observe("post_merges", json!({"into": "z"})).0.checked);
}

#[test]
fn what_a_create_shows_of_a_wider_record_is_the_models_to_write() {
    let mut player = player((0..6).map(|number: u64| {
        let [id, key] = [format!("ds_{number}"), format!("k{}", number * 7919 % 101)];
        let made = json!({"id": id, "name": format!("n{number}"), "key": key});
        let mut read = made.clone();
        for field in ["a", "b", "c"] {
            read[field] = 0.into();
        }
        vec![
            ("POST", "/sources".into(), json!({"name": made["name"]}), made),
            ("GET", format!("/sources/{id}"), Value::Null, read),
        ]
    }));
    let (reply, needs_model) = player.observe("post_sources", json!({"name": "mine"}));
    assert!(needs_model && reply.findings.is_empty() && reply.text().contains("mine"), "{reply:?}");
}

#[test]
fn a_request_whose_json_is_cut_short_is_no_call() {
    let player = tasks();
    let headers = http::HeaderMap::from_iter([(http::header::CONTENT_TYPE, "application/json".parse().unwrap())]);
    let request = crate::sim::rest::Request::new("", &headers);
    let tool = player.0.scenario.tool("post_tasks").unwrap();
    let error = request.arguments(tool, &[], request.body(br#"{"data":"#)).unwrap_err();
    assert_eq!(error.to_string(), "the body is not valid JSON");
}
