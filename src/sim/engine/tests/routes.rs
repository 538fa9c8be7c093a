//! Episodes on small specs, each in a style that a real API has.

use std::path::Path;

use serde_json::{Value, json};

use super::{Grounding, NewScenario, Table, ToolSource, Wishes, ids};

fn drafted(paths: Value) -> Table {
    let spec = json!({"openapi": "3.0.0", "paths": paths});
    let source = ToolSource::parse(spec.to_string(), Path::new("api.json")).unwrap();
    let drafted = NewScenario::draft(Path::new("api.yaml"), source, Wishes::default()).unwrap();
    let mut table = Table::new(drafted.scenario, Grounding::State);
    table.model.answers = vec![("outcome", "ok")];
    table
}

fn content(schema: &Value) -> Value {
    json!({"description": "", "content": {"application/json": {"schema": schema}}})
}

fn operation(name: &str, parameters: &[Value], body: Option<&Value>, reply: Option<&Value>) -> Value {
    let responses = reply.map_or(json!({"204": {"description": ""}}), |reply| json!({"200": content(reply)}));
    let mut operation = json!({"operationId": name, "parameters": parameters, "responses": responses});
    if let Some(body) = body {
        operation["requestBody"] = content(body);
    }
    operation
}

fn parameter(name: &str, place: &str, schema: Value) -> Value {
    json!({"name": name, "in": place, "required": true, "schema": schema})
}

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

fn list(items: &Value) -> Value {
    json!({"type": "array", "items": items})
}

fn text() -> Value {
    json!({"type": "string"})
}

#[test]
fn a_route_that_adds_to_a_record_makes_no_new_one() {
    let club = object(json!({"id": {"type": "integer"}, "name": text(), "town": text(), "members": list(&text())}));
    let members = object(json!({"members": list(&text())}));
    let id = [parameter("id", "path", json!({"type": "integer"}))];
    let mut table = drafted(json!({
        "/clubs/{id}": {"get": operation("getClub", &id, None, Some(&club))},
        "/clubs/{id}/addMembers": {"post": operation("addMembers", &id, Some(&members), Some(&club))},
    }));
    table.call("getClub(id=4)");
    table.call(r#"addMembers(id=4, members=["ana"])"#);
    assert_eq!(table.state()["clubs"].as_object().unwrap().len(), 1);
    assert_eq!(table.call("getClub(id=4)").json()["members"].as_array().unwrap().last(), Some(&json!("ana")));
}

#[test]
fn a_record_with_a_list_called_values_is_read_by_the_key_that_it_was_given() {
    let variable = object(json!({"key": text(), "values": list(&object(json!({"id": text(), "value": text()})))}));
    let mut table = drafted(json!({
        "/env": {"post": operation("createVariable", &[], Some(&variable), Some(&variable))},
        "/env/{key}": {"get": operation("getVariable", &[parameter("key", "path", text())], None, Some(&variable))},
    }));
    table.call(r#"createVariable(key="HOST", values=[{"value": "a"}])"#);
    assert_eq!(table.call(r#"getVariable(key="HOST")"#).json()["values"][0]["value"], "a");
}

/// In the JSON:API style. The route to `label` is of a relationship that the record does not show.
fn posts() -> Table {
    let reference = object(json!({"type": text(), "id": text()}));
    let [one, many] = [reference.clone(), list(&reference)].map(|data| object(json!({"data": data})));
    let post =
        object(json!({"type": text(), "id": text(), "relationships": object(json!({"topic": one, "tags": many}))}));
    let id = [parameter("id", "path", text())];
    drafted(json!({
        "/posts": {"post": operation("createPost", &[], Some(&object(json!({"type": text()}))), Some(&post))},
        "/posts/{id}": {"get": operation("getPost", &id, None, Some(&post))},
        "/posts/{id}/relationships/topic": {"patch": operation("setTopic", &id, Some(&one), None)},
        "/posts/{id}/relationships/label": {"patch": operation("setLabel", &id, Some(&one), None)},
        "/posts/{id}/relationships/tags": {
            "post": operation("addTags", &id, Some(&many), None),
            "delete": operation("removeTags", &id, Some(&many), None),
        },
    }))
}

/// The post after these calls, and whether the last of them was checked.
fn post_after(calls: &[&str]) -> (Value, bool) {
    let mut table = posts();
    let id = table.call(r#"createPost(type="posts")"#).json()["id"].to_string();
    let mut is_checked = true;
    for call in calls {
        is_checked = table.call(&call.replace("ID", &id)).observation.checked;
    }
    (table.call(&format!("getPost(id={id})")).json(), is_checked)
}

#[test]
fn a_relationships_routes_edit_that_relationship() {
    let (post, _) = post_after(&[
        r#"setTopic(id=ID, data={"type": "topics", "id": "bees"})"#,
        r#"addTags(id=ID, data=[{"type": "tags", "id": "a"}, {"type": "tags", "id": "b"}])"#,
        r#"removeTags(id=ID, data=[{"type": "tags", "id": "a"}])"#,
    ]);
    assert_eq!(post["relationships"]["topic"]["data"]["id"], "bees");
    assert_eq!(ids(&post["relationships"]["tags"]["data"]), ["b"]);
}

#[test]
fn the_type_of_a_record_that_is_pointed_at_is_not_written_into_this_one() {
    let (post, is_checked) = post_after(&[r#"setLabel(id=ID, data={"type": "labels", "id": "x"})"#]);
    assert_eq!((&post["type"], is_checked), (&json!("posts"), false));
}

fn albums() -> Table {
    let album = object(json!({"id": text(), "name": text()}));
    let page = object(json!({"items": list(&album)}));
    let ids = [parameter("ids", "query", json!({"type": "string", "description": "A comma-separated list of ids."}))];
    let kind = [parameter("kind", "path", json!({"type": "string", "enum": ["albums", "singles"]}))];
    drafted(json!({
        "/albums": {
            "get": operation("getAlbums", &ids, None, Some(&page)),
            "put": operation("saveAlbums", &ids, None, None),
            "delete": operation("deleteAlbums", &ids, None, None),
        },
        "/albums/{id}": {"get": operation("getAlbum", &[parameter("id", "path", text())], None, Some(&album))},
        "/top/{kind}": {"get": operation("getTop", &kind, None, Some(&page))},
    }))
}

#[test]
fn a_list_of_several_ids_has_a_record_for_each() {
    let mut table = albums();
    table.call(r#"getAlbum(id="b2")"#);
    let mut listed = ids(&table.call(r#"getAlbums(ids="a1,b2,c3")"#).json()["items"]);
    listed.sort_by_key(Value::to_string);
    assert_eq!(listed, ["a1", "b2", "c3"]);
}

#[test]
fn a_delete_of_comma_separated_ids_deletes_each() {
    let mut table = albums();
    table.call(r#"getAlbums(ids="a1,b2,c3")"#);
    table.call(r#"deleteAlbums(ids="a1,c3")"#);
    assert_eq!(Vec::from_iter(table.state()["albums"].as_object().unwrap().keys()), ["b2"]);
}

#[test]
fn saving_some_ids_and_paging_by_a_choice_are_left_to_the_model() {
    for tool in ["saveAlbums", "getTop"] {
        assert!(albums().trajectory.scenario().tool(tool).unwrap().operation.is_none(), "{tool}");
    }
}

#[test]
fn a_time_that_the_engine_writes_fits_its_fields_pattern() {
    let time = json!({"type": "string", "pattern": r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$"});
    let lead = object(json!({"id": text(), "name": text(), "created_at": time}));
    let name = object(json!({"name": text()}));
    let mut table = drafted(json!({"/leads": {"post": operation("createLead", &[], Some(&name), Some(&lead))}}));
    assert_eq!(table.call(r#"createLead(name="Ann")"#).json()["created_at"], "2026-01-05T09:00:00.000Z");
}

#[test]
fn a_wide_reply_keeps_the_part_that_an_argument_asks_for() {
    let fields: serde_json::Map<_, _> = (0..20).map(|number| (format!("field_{number}"), text())).collect();
    let part = json!({"type": "object", "required": Vec::from_iter(fields.keys()), "properties": fields});
    let found = object(json!({"albums": part, "artists": part, "tracks": part}));
    let search = operation("search", &[parameter("type", "query", list(&text()))], None, Some(&found));
    let reply = drafted(json!({"/search": {"get": search}})).call(r#"search(type=["artist"])"#).json();
    assert_eq!(Vec::from_iter(reply.as_object().unwrap().keys()), ["artists"]);
}

#[test]
fn a_call_is_unchecked_if_a_part_of_an_argument_has_no_role() {
    let file = "{name: s, state: {kites: {1: {id: 1}}}, resources: {kites: {}}, tools: [{name: paint}],
        operations: {paint: {action: kites, args: {id: id, data.colour: field colour}}}}";
    let mut table = Table::new(super::scenario(file), Grounding::State);
    assert!(table.call(r#"paint(id=1, data={"colour": "red"})"#).observation.checked);
    assert!(!table.call(r#"paint(id=1, data={"colour": "red", "gloss": true})"#).observation.checked);
}
