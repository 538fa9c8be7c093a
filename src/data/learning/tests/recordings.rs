//! Recordings of a small HTTP service, in each format.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::{Given, Player};
use crate::data::formats::logs::Log;
use crate::data::formats::logs::routes::Routes;
use crate::data::formats::logs::tests::logs;
use crate::sim::spec::SpecText;

type Exchange = (&'static str, String, Value, u16, Value);

fn session(number: usize) -> Vec<Exchange> {
    let id = 7000 + 13 * number;
    let path = format!("/api/v2/notes/{id}");
    let colour = ["red", "blue"][number % 2];
    let mut note = json!({"id": id, "title": format!("Note {number}"), "colour": colour, "pinned": false});
    let body = if number.is_multiple_of(2) {
        json!({"title": note["title"]})
    } else {
        json!({"title": note["title"], "colour": colour})
    };
    let mut exchanges = vec![("POST", "/api/v2/notes".into(), body, 201, json!({"data": note}))];
    exchanges.push((
        "GET",
        format!("/api/v2/notes?colour={colour}"),
        Value::Null,
        200,
        json!({"data": [note], "count": 1}),
    ));
    exchanges.push(("GET", "/api/v2/notes?colour=green".into(), Value::Null, 200, json!({"data": [], "count": 0})));
    note["title"] = format!("Title {number}").into();
    exchanges.extend([
        ("PATCH", path.clone(), json!({"title": note["title"]}), 200, json!({"data": note})),
        ("GET", path.clone(), Value::Null, 200, json!({"data": note})),
        ("DELETE", path.clone(), Value::Null, 204, Value::Null),
        ("GET", path, Value::Null, 404, json!({"errors": [format!("There is no note {id}")]})),
    ]);
    exchanges
}

fn text(body: &Value) -> String {
    if body.is_null() { String::new() } else { body.to_string() }
}

fn plain(exchanges: &[Exchange]) -> String {
    let entry = |(method, path, body, status, reply): &Exchange| json!({"method": method, "path": path, "body": body, "status": status, "reply": reply});
    Value::from_iter(exchanges.iter().map(entry)).to_string()
}

fn har(exchanges: &[Exchange]) -> String {
    let entry = |(method, path, body, status, reply): &Exchange| {
        let sent = json!({"mimeType": "application/json", "text": text(body)});
        let content =
            json!({"mimeType": "application/json", "encoding": "base64", "text": BASE64_STANDARD.encode(text(reply))});
        json!({
            "request": {"method": method, "url": format!("https://notes.example{path}"), "headers": [], "postData": sent},
            "response": {"status": status, "headers": [], "content": content},
        })
    };
    let page = json!({
        "request": {"method": "GET", "url": "https://notes.example/app.js"},
        "response": {"status": 200, "content": {"mimeType": "text/javascript", "text": "let a;"}},
    });
    json!({"log": {"entries": Value::from_iter([page].into_iter().chain(exchanges.iter().map(entry)))}}).to_string()
}

/// `tag` is how Python's recorder, or Ruby's, marks bytes.
fn cassette(exchanges: &[Exchange], key: &str, tag: &str) -> String {
    let mut yaml = format!("---\n{key}:\n");
    for (method, path, body, status, reply) in exchanges {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(text(reply).as_bytes()).unwrap();
        let string = if reply.is_null() {
            "''".into()
        } else {
            format!("{tag} |\n        {}", BASE64_STANDARD.encode(packed.finish().unwrap()))
        };
        yaml += &format!(
            "- request:\n    method: {}\n    uri: https://notes.example{path}\n    body: '{}'\n    headers: {{Accept: ['*/*']}}\n  \
             response:\n    status: {{code: {status}, message: OK}}\n    body:\n      string: {string}\n",
            method.to_lowercase(),
            text(body)
        );
    }
    yaml
}

pub fn read(text: &str, given: &Given) -> Vec<Log> {
    let (mut all, skipped) = logs(text.as_bytes());
    assert_eq!(skipped, [""; 0]);
    let mut routes = Routes::default();
    for log in &mut all {
        routes.learn(log);
        routes.name_calls(log, given.routed().unwrap().as_ref());
    }
    all
}

fn steps(text: &str) -> Vec<String> {
    let log = read(text, &Given::default()).remove(0);
    log.exchanges()
        .map(|call| {
            format!("{} {} {}", call.action, call.outcome.word(), call.reply.as_ref().unwrap().replace(' ', ""))
        })
        .collect()
}

fn sessions() -> String {
    (0..8).map(|number| plain(&session(number)) + "\n").collect()
}

#[test]
fn every_kind_of_recording_gives_the_same_calls() {
    let exchanges = session(0);
    let expected = steps(&plain(&exchanges));
    assert_eq!(expected[5], r#"delete_notes_by_id(note_id="7000") ok {}"#);
    for text in [
        har(&exchanges),
        har(&exchanges).replace(r#""status":200"#, r#""status":200.0"#).replace(r#""GET""#, r#"" get ""#),
        cassette(&exchanges, "interactions", "!!binary").replace('\n', "\r"),
        cassette(&exchanges, "interactions", "!!binary"),
        cassette(&exchanges, "http_interactions", "!binary"),
    ] {
        assert_eq!(steps(&text), expected, "{text}");
    }
}

#[test]
fn a_name_in_a_path_is_a_parameter_and_a_word_is_not() {
    let get = |path: &str, status, reply| ("GET", path.to_owned(), Value::Null, status, reply);
    let exchanges = [
        get("/users/ada", 200, json!({"login": "ada"})),
        get("/users/search", 200, json!([])),
        get("/users/nobody", 404, json!({})),
    ];
    let calls: Vec<_> =
        steps(&plain(&exchanges)).iter().map(|step| step.split(' ').next().unwrap().to_owned()).collect();
    assert_eq!(
        calls,
        [r#"get_users_by_id(user_id="ada")"#, "get_users_search()", r#"get_users_by_id(user_id="nobody")"#]
    );
}

#[test]
fn a_records_whole_life_is_learned_without_a_spec() {
    let mut player = Player::of(&read(&sessions(), &Given::default()), Given::default());
    let mut create = |title| player.call("post_notes", json!({"title": title}))["data"].take();
    let [first, second] = ["Milk", "Eggs"].map(&mut create);
    assert_eq!(second, json!({"id": 7001, "title": "Eggs", "colour": "red", "pinned": false}));
    player.call("patch_notes_by_id", json!({"note_id": "7001", "title": "Ham"}));
    player.call("delete_notes_by_id", json!({"note_id": first["id"].to_string()}));
    let listed = player.call("get_notes", json!({"colour": "red"}));
    assert_eq!(listed, json!({"data": [{"id": 7001, "title": "Ham", "colour": "red", "pinned": false}], "count": 1}));
    assert_eq!(
        player.call("get_notes_by_id", json!({"note_id": "7000"})),
        json!({"errors": ["There is no note 7000"]})
    );
}

#[test]
fn one_long_session_is_enough() {
    let exchanges: Vec<_> = (0..8).flat_map(session).collect();
    let mut player = Player::of(&read(&har(&exchanges), &Given::default()), Given::default());
    assert_eq!(player.call("post_notes", json!({"title": "Milk", "colour": "tan"}))["data"]["colour"], "tan");
}

#[test]
fn a_spec_names_the_calls() {
    let id = json!([{"name": "number", "in": "path", "required": true, "schema": {"type": "integer"}}]);
    let spec = json!({
        "openapi": "3.0.0", "info": {"title": "Notes", "version": "1"}, "servers": [{"url": "https://notes.example/api/v2"}],
        "paths": {"/notes/{number}": {"get": {"operationId": "showNote", "parameters": id, "responses": {"200": {"description": "It"}}}}},
    });
    let given = Given { spec: Some(("notes.json".into(), SpecText(spec.to_string().into()))), ..Given::default() };
    let mut player = Player::of(&read(&sessions(), &given), given);
    player.call("post_notes", json!({"title": "Milk"}));
    assert_eq!(player.call("showNote", json!({"number": 7000}))["data"]["title"], "Milk");
}
