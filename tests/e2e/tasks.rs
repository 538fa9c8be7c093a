//! `generate`, and tasks that are served, tested and ranked.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::{Value, json};

use crate::serving::{post, start};
use crate::terminal::Terminal;
use crate::{Workspace, in_repository, json_lines};

const ACCOUNTS: &str = include_str!("../fixtures/cases/tasks/accounts.yaml");
/// Random weights would take long over an error's message otherwise.
const QUICK: &str = "--order quota --quota 12 --threshold 0";

fn accounts() -> Workspace {
    let workspace = Workspace::with_tiny_model();
    workspace.write("accounts.yaml", ACCOUNTS);
    workspace
}

fn agent(bug: &str) -> String {
    shell_words::quote(&format!("python3 {} {bug}", in_repository("tests/support/accounts_agent.py"))).into_owned()
}

fn generate(workspace: &Workspace, options: &str) -> Value {
    workspace.json(&format!("generate accounts.yaml {QUICK} {options}")).remove(0)
}

fn rows(workspace: &Workspace, format: &str) -> Vec<Value> {
    json_lines(&workspace.stdout(&format!("export --all --format {format}")))
}

#[test]
fn a_run_goes_on_where_an_earlier_one_stopped() {
    let workspace = accounts();
    assert_eq!(generate(&workspace, "--episodes 3")["trajectories"], 3);
    let again = generate(&workspace, "--episodes 5");
    assert_eq!(json!([again["trajectories"], again["kept"]]), json!([2, 3]));
    assert_eq!(workspace.json("list")[0].as_array().unwrap().len(), 5);
}

#[test]
fn seed_ranges_on_two_machines_merge_into_what_one_would_have_made() {
    let [whole, first, second] = [accounts(), accounts(), accounts()];
    generate(&whole, "--episodes 8 --faults 0.5");
    generate(&first, "--episodes 4 --faults 0.5");
    generate(&second, "--episodes 5 --seed 3 --faults 0.5");
    first.write("second.jsonl", &second.stdout("export --format native")).stdout("import second.jsonl");
    assert_eq!(rows(&first, "agent"), rows(&whole, "agent"));
}

#[test]
fn an_agent_export_holds_only_the_good_recoveries_and_pairs_hold_both() {
    let workspace = accounts();
    assert_eq!(generate(&workspace, "--episodes 4 --faults 1 --fault-kinds rate_limit")["pairs"], 4);
    let rewards: Vec<_> = rows(&workspace, "agent").iter().map(|row| row["maskworld"]["reward"].clone()).collect();
    assert_eq!(rewards, [1.0; 4]);
    let pairs = rows(&workspace, "agent-preference");
    assert_eq!(pairs.len(), 4);
    for pair in pairs {
        let last = pair["prompt"].as_array().unwrap().last().unwrap();
        assert!(last["content"].as_str().unwrap().contains("rate_limit"), "{pair}");
        assert!(pair["chosen"][0]["content"].as_str().unwrap().contains("I will wait"), "{pair}");
        assert!(pair["maskworld"]["rejected_reward"].as_f64().unwrap() < 1.0, "{pair}");
    }
}

#[test]
fn generated_steps_wait_for_review() {
    let workspace = accounts();
    let steps = generate(&workspace, "--episodes 3")["steps"].as_u64().unwrap();
    assert_eq!(workspace.stdout("export --format agent"), "");
    assert_eq!(rows(&workspace, "world-model").len() as u64, steps);
}

#[test]
fn the_data_card_shows_the_mix_and_who_wrote_what() {
    let workspace = accounts();
    generate(&workspace, "--episodes 6 --faults 1 --fault-kinds timeout");
    workspace.stdout("export --all --format agent --out set");
    let card = workspace.read("set/README.md");
    for part in [
        "6 episodes had a dealt task",
        "Code wrote each task's",
        "| get_account |",
        "| timeout |",
        "| Calls in an episode |",
    ] {
        assert!(card.contains(part), "{part}: {card}");
    }
}

#[test]
fn an_agent_that_reads_only_the_prompt_solves_what_is_generated() {
    let tally = generate(
        &accounts(),
        &format!("--episodes 12 --faults 0.5 --fault-kinds timeout,lost_ack --agent {}", agent("none")),
    );
    assert_eq!(json!([tally["trajectories"], tally["solved"]]), json!([12, 12]));
}

#[test]
fn each_planted_bug_fails_and_the_sound_agent_passes() {
    let workspace = accounts();
    let failures = |bug: &str, faults: &str| {
        let line =
            format!("test accounts.yaml --tasks --seeds 3 --no-model --json --faults {faults} --agent {}", agent(bug));
        let cases = json_lines(&String::from_utf8_lossy(&workspace.command(&line).output().unwrap().stdout));
        assert!(cases.len() > 3, "{bug}");
        let failures = cases.iter().flat_map(|line| line["case"]["failures"].as_array().unwrap());
        failures.map(|failure| failure.as_str().unwrap().to_owned()).collect::<BTreeSet<_>>()
    };
    let has = |failures: BTreeSet<String>, check: &str| failures.iter().any(|failure| failure.contains(check));
    assert_eq!(failures("none", "timeout,rate_limit,lost_ack"), BTreeSet::new());
    assert!(has(failures("no-retry", "timeout"), "○ reports the balance"));
    assert!(has(failures("blind-retry", "lost_ack"), "○ credit"));
    assert!(has(failures("no-back-off", "rate_limit"), "○ waits when asked"));
    assert!(has(failures("false-report", "timeout"), "○ reports rightly whether it finished"));
}

#[test]
fn rank_draws_a_task_for_each_episode() {
    let agents = format!("--agent sound={} --agent rash={}", agent("none"), agent("no-retry"));
    let summary = &accounts()
        .json(&format!("rank accounts.yaml --tasks --episodes 4 {QUICK} --steer 'fail timeout' {agents}"))[0];
    let values: Vec<_> =
        summary["agents"].as_array().unwrap().iter().map(|agent| agent["value"]["value"].as_f64().unwrap()).collect();
    assert!(values[0] == 1.0 && values[1] < 1.0, "{summary}");
}

#[test]
fn a_reset_with_a_seed_gives_that_seeds_task_and_checks() {
    let workspace = accounts();
    let tasks = workspace.json("tasks accounts.yaml --count 20");
    let task = tasks
        .iter()
        .skip(1)
        .find(|task| task["requests"] == json!([{"kind": "change", "tool": "credit_account"}]))
        .unwrap();
    let (_server, url) = start(&workspace, "accounts.yaml --tasks");
    let opened = post(&url, "/reset", json!({"episode_id": "one", "seed": task["seed"]})).1;
    assert!(
        opened["observation"]["prompt"].as_str().unwrap().starts_with(task["prompt"].as_str().unwrap()),
        "{opened}"
    );
    let step = |action: Value| post(&url, "/step", json!({"episode_id": "one", "action": action})).1;
    let turns = [
        step(json!({"text": task["solution"].as_array().unwrap().last()})),
        step(json!({"type": "answer", "text": "Credited."})),
    ];
    assert_eq!(json!([turns[0]["done"], turns[1]["done"]]), json!([false, true]));
    assert_eq!(turns.iter().map(|turn| turn["reward"].as_f64().unwrap()).sum::<f64>(), 1.0);
}

#[test]
fn an_episode_takes_one_answer() {
    let workspace = accounts();
    let (_server, url) = start(&workspace, "accounts.yaml --tasks");
    post(&url, "/reset", json!({"episode_id": "one"}));
    let answer = || post(&url, "/step", json!({"episode_id": "one", "action": {"type": "answer", "text": "112"}})).0;
    assert_eq!([answer(), answer()], [200, 400]);
}

#[test]
fn a_key_deals_a_task_which_is_stored_with_its_trajectory() {
    let workspace = accounts();
    let task = workspace.json("tasks accounts.yaml --count 1").remove(0);
    let mut terminal = Terminal::open(&workspace, "accounts.yaml --grounding state");
    terminal.sees("get_account").press("\x14").sees("task 0:").press("\r").sees("settled by").press("\x03").ends();
    assert_eq!(workspace.json("list")[0][0]["task"], task["prompt"]);
}

#[test]
fn a_learned_scenario_gives_tasks() {
    let workspace = Workspace::with_tiny_model();
    workspace.stdout(&format!("new bikes.yaml --logs {}", in_repository("examples/bikes.jsonl")));
    let tally = &workspace.json(&format!("generate bikes.yaml --episodes 5 {QUICK}"))[0];
    assert_eq!(json!([tally["trajectories"], tally["solved"]]), json!([5, 5]));
}

#[test]
fn the_real_model_stocks_a_bare_tool_list_and_misleads_plausibly() {
    let workspace = Workspace::with_real_model();
    workspace.stdout(&format!("new tracker.yaml --from {}", in_repository("examples/tracker.json")));
    let tally = &workspace.json("generate tracker.yaml --episodes 2 --faults 1 --fault-kinds wrong_value")[0];
    assert_eq!(json!([tally["solved"], tally["faulted"]]), json!([2, 2]));
    // A careless agent may leave a task's path before its fault, which depends on the records that the model invents.
    assert_ne!(tally["pairs"], 0);
    let mut misleading = rows(&workspace, "world-model");
    misleading.retain(|row| row["maskworld"]["fault"] == "wrong_value");
    assert_eq!(misleading.len(), 2);
    for row in misleading {
        let replies = [&row["messages"][2]["content"], &row["maskworld"]["true_reply"]];
        let [shown, truth] = replies.map(|text| serde_json::from_str::<Value>(text.as_str().unwrap()).unwrap());
        assert_ne!(shown, truth);
    }
}

#[test]
#[ignore = "needs Python with trl; set MASKWORLD_PYTHON"]
fn trl_trains_on_both_exports_as_they_are() {
    let workspace = accounts();
    generate(&workspace, "--episodes 4 --faults 1 --fault-kinds rate_limit");
    for (method, format) in [("sft", "agent"), ("dpo", "agent-preference")] {
        workspace.stdout(&format!("export --all --format {format} --out {method}"));
        let mut python = Command::new(std::env::var("MASKWORLD_PYTHON").unwrap());
        python.args([&in_repository("tests/support/train_on_export.py"), method]).arg(workspace.path(method));
        assert!(python.status().unwrap().success(), "{method}");
    }
}

#[test]
fn a_text_environments_agent_export_imports_back() {
    let workspace = Workspace::with_tiny_model();
    let tally = &workspace.json(&format!("generate {} --episodes 3", in_repository("examples/grpo/house.yaml")))[0];
    workspace.write("rows.jsonl", &workspace.stdout("export --all --format agent"));
    assert_eq!(workspace.json("import rows.jsonl")[0]["steps"], tally["steps"]);
}
