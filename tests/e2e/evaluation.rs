use crate::terminal::Terminal;
use crate::{Desk, LIBRARY};

const PARCELS: &str = include_str!("../../examples/parcels.jsonl");

#[test]
fn logs_are_scored_at_each_grounding_and_the_report_opens_in_the_playground() {
    let desk = Desk::with_tiny_model();
    desk.write("logs.jsonl", PARCELS);
    let groups = desk.json("eval logs.jsonl --cases 2 --every-grounding --order quota --quota 40 --out r.json");
    let cases: Vec<_> = groups[0]["groups"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|group| group["part"][0] == "grounding")
        .map(|group| format!("{} {}", group["part"][1].as_str().unwrap(), group["cases"]))
        .collect();
    assert_eq!(cases, ["none 2", "schema 2", "state 2"]);
    assert!(!desk.path("home").exists());
    Terminal::open(&desk, "report r.json")
        .sees("1 of 6, worst first")
        .press("\r")
        .sees("logs: 6 cases")
        .press("\x03")
        .ends();

    assert!(desk.refusal("report logs.jsonl").contains("logs.jsonl: not valid JSON"));
    assert!(desk.refusal("eval --suite look-ups").contains("need --scenario"));
    assert!(desk.refusal("eval --out missing/r.json").contains("cannot write missing/r.json"));
}

#[test]
fn tuning_scores_held_out_steps_before_and_after_and_the_playground_switches_to_the_result() {
    let desk = Desk::with_tiny_model();
    assert!(desk.refusal("tune --out own").contains("two trajectories or more"));
    desk.write("logs.jsonl", PARCELS).write("library.yaml", LIBRARY).stdout("import logs.jsonl");
    let result = &desk.json("tune --filter is:recorded --out own --order quota --quota 12")[0];
    let counts = [&result["learned"], &result["before"][0]["cases"], &result["after"][0]["cases"]];
    assert_eq!(counts, [2, 2, 2]);

    let mut terminal = Terminal::open(&desk, "library.yaml --order quota --quota 12");
    terminal.sees("Trajectory").press(":adapter logs.jsonl\r").sees("adapter logs.jsonl: ");
    terminal.press(":adapter own\r").sees("next call: own").press("\r").sees("+ accept").press("\x03").ends();
    let row = &crate::json_lines(&desk.stdout("export --all --filter is:generated"))[0];
    assert_eq!(row["maskworld"]["adapter"].as_str().unwrap().len(), 12);
}

#[test]
fn the_shipped_adapter_beats_copying_on_writes_in_unseen_worlds() {
    let report = &Desk::with_real_model().json("eval --suite writes --cases 8")[0]["groups"][0];
    let values = |who: &str| report[who]["values"]["value"].as_f64().unwrap();
    assert!(values("model") > values("baseline"), "{report}");
}
