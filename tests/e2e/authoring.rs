use serde_json::json;

use crate::{LIBRARY, Workspace, in_repository};

#[test]
fn an_openapi_file_becomes_a_scenario_with_a_failing_call() {
    let workspace = Workspace::with_tiny_model();
    let tools = in_repository("examples/parcels.openapi.yaml");
    let state = in_repository("examples/parcels.json");
    let new = format!("new parcels.yaml --from {tools} --state {state} --rules rules.md");
    assert_eq!(workspace.write("rules.md", "- A delivered parcel cannot be held.").json(&new)[0]["tools"], 2);
    assert!(workspace.refusal(&new).contains("--force") && workspace.read("parcels.yaml").contains("cannot be held"));
    assert_eq!(
        workspace.stdout("check parcels.yaml"),
        "parcels.yaml: ok\n  parcels: read get_parcel; action hold_parcel\n"
    );

    let lines = workspace.json("run parcels.yaml --grounding state --steer 'fail type_coercion' --action 'get_parcel(P-310)' 'get_parcel(P-310)'");
    let parcel = r#"{"id": "P-310", "city": "Ghent", "weight_kg": 2.4, "status": "in_transit"}"#;
    assert_eq!(
        (&lines[0]["observation"], &lines[1]["observation"]),
        (&json!(parcel.replace("2.4", "\"2.4\"")), &json!(parcel))
    );
}

#[test]
fn check_finds_a_mistake_that_only_shows_when_the_tool_runs() {
    let workspace = Workspace::with_tiny_model();
    let scripted = "    find: {book: 'state.books[args.id]'}\n    result: '{{ book.titel }}'\ndirectives";
    let message =
        workspace.write("library.yaml", &LIBRARY.replace("directives", scripted)).refusal("check retail library.yaml");
    assert!(message.contains("library.yaml: line 9") && message.contains("`book.titel`"), "{message}");
}

#[test]
fn a_preview_needs_no_model_and_agrees_with_the_run() {
    let workspace = Workspace::with_tiny_model();
    workspace.write("flaky.yaml", "directives: [fail empty with 50%]");
    let options = format!("retail --overlay flaky.yaml --seed 5 --action {}", "'get_product(KT-210)' ".repeat(12));
    let faults = |command: &str| -> Vec<_> {
        workspace.json(&format!("{command} {options}")).iter().map(|line| line["fault"].clone()).collect()
    };
    let previewed = faults("preview --model nowhere");
    assert!(previewed.contains(&json!("empty")) && previewed.contains(&json!(null)));
    assert_eq!(previewed, faults("run --grounding state"));
}

#[test]
fn test_exits_with_a_failure_on_a_miss() {
    let workspace = Workspace::with_tiny_model();
    let with_test = |title: &str| {
        format!(
            "{LIBRARY}tests:\n  - name: look\n    steps: [{{action: get_book(B-17), expect: reply.title == '{title}'}}]"
        )
    };
    workspace.write("right.yaml", &with_test("Salt Roads")).write("wrong.yaml", &with_test("Silk Roads"));
    assert_eq!(
        workspace.stdout("test right.yaml --no-model --seeds 2"),
        "48 cases passed (placeholder text, no model)\n"
    );
    assert_eq!(workspace.stdout("test right.yaml --faults truncate,empty"), "9 cases passed\n");
    assert!(workspace.refusal("test wrong.yaml --faults none").contains("3 of 3 cases missed"));
    workspace.write("steered.yaml", &with_test("Salt Roads").replace("directives: []", "directives: [fail timeout]"));
    let said = String::from_utf8(workspace.command("test steered.yaml --no-model").output().unwrap().stdout).unwrap();
    assert!(said.contains("(seed 0, as written)") && said.contains("a directive forced timeout"), "{said}");
}

#[test]
fn each_line_of_a_run_shows_the_reward_and_its_parts() {
    let lines = Workspace::with_tiny_model().json("run mobile --demo --grounding state --variant double_tap");
    assert_eq!(
        lines.iter().map(|line| line["reward"].as_f64().unwrap()).collect::<Vec<_>>(),
        [0.0, 0.5, 0.5, 0.5, 0.5]
    );
    assert_eq!(lines[4]["reward_parts"][1], json!({"name": "one alarm rings at 06:45", "weight": 1.0, "met": false}));
}

#[test]
fn a_folder_becomes_a_shell_without_its_hidden_and_ignored_files() {
    let workspace = Workspace::with_tiny_model();
    for folder in ["site/.git", "site/empty", "site/build"] {
        std::fs::create_dir_all(workspace.path(folder)).unwrap();
    }
    workspace.write("site/.gitignore", "build/").write("site/.env", "KEY=1").write("site/build/out", "x");
    workspace.write("site/run.sh", "#!/bin/sh\necho ran").write("site/a.txt", "\u{feff}one\r\n");
    assert_eq!(workspace.json("new site.yaml --from site")[0]["files"], 2);
    let lines = workspace.json("run site.yaml --action 'ls -A; ./run.sh; wc -c < a.txt; git status -s'");
    assert_eq!(lines[0]["observation"], ".git\na.txt\nempty\nrun.sh\nran\n8");
}
