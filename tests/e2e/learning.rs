//! A scenario is learned from logs, scored against them, and mended.

use serde_json::{Value, json};

use crate::terminal::Terminal;
use crate::{Workspace, in_repository};

const BIKES: &str = include_str!("../../examples/bikes.jsonl");

fn learned() -> Workspace {
    let workspace = Workspace::with_tiny_model();
    workspace.write("bikes.jsonl", BIKES).stdout("new bikes.yaml --logs bikes.jsonl");
    workspace
}

/// With a rule that counts each ride twice.
fn mislearned() -> Workspace {
    let workspace = learned();
    let text = workspace.read("bikes.yaml");
    assert!(text.contains("rides + 1"));
    workspace.write("bikes.yaml", &text.replace("rides + 1", "rides + 2"));
    workspace
}

fn renting(workspace: &Workspace) -> Value {
    workspace.json("eval bikes.jsonl --scenario bikes.yaml --repeats")[0]["logs"]["tools"]["post_bikes_rent"].take()
}

#[test]
fn a_learned_service_keeps_its_books_and_refuses_in_its_own_words() {
    let calls = r#"'post_bikes(dock="pier", gears=5)' 'post_bikes_rent(101)' 'post_bikes_rent("101")'
        'delete_bikes_by_id(101)' 'get_bikes_by_id(101)'"#;
    let lines = learned().json(&format!("run bikes.yaml --action {calls}"));
    let replies: Vec<Value> =
        lines.iter().map(|line| serde_json::from_str(line["observation"].as_str().unwrap()).unwrap()).collect();
    assert_eq!(
        replies[1..],
        [
            json!({"id": 101, "dock": "pier", "gears": 5, "status": "out", "rides": 1}),
            json!({"error": "Bike 101 is out already"}),
            json!({"retired": 101}),
            json!({"error": "There is no bike 101"}),
        ]
    );
}

#[test]
fn a_wrong_rule_lowers_the_figure_and_counts_against_code() {
    let [right, wrong] = [learned(), mislearned()].each_ref().map(renting);
    assert_eq!((&right["steps"], &right["exact"]), (&json!(32), &json!(32)));
    assert_eq!(wrong["exact"], 32 - 19);
    assert_eq!(wrong["code"]["written"].as_u64().unwrap() - wrong["code"]["right"].as_u64().unwrap(), 19);
    assert_eq!(wrong["model"]["written"], 0);
}

#[test]
fn replay_ends_with_a_total() {
    let workspace = learned();
    workspace.stdout("import bikes.jsonl --scenario bikes.yaml");
    let report = workspace.stdout("replay --filter tool:post_bikes_rent --limit 100");
    let total: Vec<_> = report.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(total[..3], ["all", "32", "100%"]);
}

#[test]
fn the_worst_miss_opens_in_the_playground() {
    let workspace = learned();
    workspace.write("bikes.yaml", &workspace.read("bikes.yaml").replace("is out already", "has gone"));
    let mut terminal = Terminal::open(&workspace, "eval bikes.jsonl --scenario bikes.yaml --open");
    terminal.sees("has gone").sees("is out already");
}

#[test]
fn tune_trains_nothing_where_the_rules_write_everything() {
    let workspace = learned();
    let output = workspace.command("tune bikes.jsonl --out own --write-scenario own.yaml").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("the rules leave the model nothing to write"));
    assert!(workspace.read("own.yaml").contains("record.status == 'docked'"));
}

#[test]
fn a_secret_in_a_log_does_not_reach_the_scenario() {
    let key = format!("ghp_{}", "a1B2".repeat(9));
    let workspace = Workspace::with_tiny_model();
    workspace.write("bikes.jsonl", &BIKES.replace(r#""gears""#, &format!(r#""lock":"{key}","gears""#)));
    workspace.stdout("new bikes.yaml --logs bikes.jsonl");
    let text = workspace.read("bikes.yaml");
    assert!(text.contains("record.lock") && !text.contains(&key));
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_whole_tau2_domain_is_learned_from_its_logs() {
    let data = in_repository("../shared/data/tau2");
    let line = format!("new retail.yaml --logs {data}/retail-gpt-4.1.json --state {data}/retail/db.json");
    let held_out = Workspace::with_tiny_model().json(&line)[0]["held_out"].take();
    let [exact, steps] = ["exact_by_code", "steps"].map(|key| held_out[key].as_u64().unwrap());
    assert!(steps > 20 && 100 * exact >= 80 * steps, "{held_out}");
}

#[test]
fn tune_at_schema_grounding_learns_no_rules_and_trains_the_model() {
    let workspace = learned();
    let options = "--grounding schema --specialise --minutes 0.01 --cases 1";
    let tuned = workspace.json(&format!("tune bikes.jsonl --out own --write-scenario own.yaml {options}"));
    assert!(tuned[0]["learned"].as_u64().unwrap() > 50);
    assert!(!workspace.read("own.yaml").contains("learned"));
}

#[test]
fn a_folder_is_read_to_any_depth_and_what_is_no_log_is_reported() {
    let workspace = Workspace::with_tiny_model();
    std::fs::create_dir_all(workspace.path("tapes/bikes")).unwrap();
    workspace.write("tapes/bikes/all.jsonl", BIKES).write("tapes/empty.yml", "");
    let output = workspace.command("new bikes.yaml --logs tapes").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("from 112 steps in 16 logs"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("skipped tapes/empty.yml"));
}
