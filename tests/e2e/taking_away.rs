//! Tables and figures for use outside the program.

use std::process::Command;

use serde_json::Value;

use crate::{BINARY, LIBRARY, Workspace, in_repository};

const SWEEP: &str = "sweep library.yaml --vary seed=0..3 --temperature 1 --action 'get_book(B-17)'";

fn library() -> Workspace {
    let workspace = Workspace::with_tiny_model();
    workspace.write("library.yaml", LIBRARY);
    workspace
}

fn python(workspace: &Workspace, arguments: &[&str]) -> String {
    let mut command = Command::new(std::env::var("MASKWORLD_PYTHON").unwrap());
    command.args(arguments).current_dir(workspace.folder.path()).envs(workspace.variables.clone());
    let output = command.env("MASKWORLD_BIN", BINARY).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_sweeps_token_rows_are_those_of_each_seed_run_alone() {
    let workspace = library();
    let rows = workspace.json(&format!("{SWEEP} --tokens"));
    let essentials = |token: &Value| ["field", "text", "pass"].map(|key| token[key].clone());
    for seed in 0..3 {
        let alone = workspace
            .json(&format!("run library.yaml --seed {seed} --temperature 1 --tokens --action 'get_book(B-17)'"));
        let wanted: Vec<_> = alone[0]["tokens"].as_array().unwrap().iter().map(essentials).collect();
        assert!(!wanted.is_empty());
        assert_eq!(Vec::from_iter(rows.iter().filter(|row| row["seed"] == seed).map(essentials)), wanted);
    }
}

#[test]
fn a_sweeps_settings_name_its_adapter() {
    let workspace = library();
    let row = workspace.json(SWEEP).remove(0);
    let digest = row["settings"]["adapter"].as_str().unwrap();
    assert!(digest.len() == 12 && row["written_by"].as_str().unwrap().ends_with(&digest[..4]), "{row}");
}

#[test]
fn tokens_are_not_made_up_for_cells_that_were_played_without_them() {
    let workspace = library();
    workspace.stdout(&format!("{SWEEP} --out rows.jsonl"));
    assert!(workspace.refusal(&format!("{SWEEP} --out rows.jsonl --tokens")).contains("without --tokens"));
}

#[test]
fn eval_gives_a_csv_row_for_each_token_with_its_case() {
    let table = library().stdout("eval --scenario library.yaml --suite look-ups --tokens");
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let heading = Vec::from_iter(reader.headers().unwrap()).join(" ");
    assert_eq!(
        heading,
        "model adapter suite case action grounding passed score position field text pass probability forced own_choice"
    );
    assert!(reader.records().map(Result::unwrap).any(|row| &row[2] == "look-ups" && &row[9] == "renewals"));
}

#[test]
#[ignore = "needs Python; set MASKWORLD_PYTHON"]
fn a_figure_is_well_formed_whatever_the_text_holds() {
    let workspace = Workspace::with_tiny_model();
    workspace.stdout("probe fill --action '<script>&\u{ffff}\"]]> ___ </svg>' share figure.svg");
    let read = "import xml.etree.ElementTree as xml; root = xml.parse('figure.svg').getroot(); \
                print({node.tag.split('}')[1] for node in root} == {'rect', 'text'}, ''.join(root.itertext()))";
    let text = python(&workspace, &["-c", read]);
    assert!(text.starts_with("True") && text.contains("<script>&") && text.contains("blank1"), "{text}");
}

#[test]
#[ignore = "needs Python with examples/requirements.txt; set MASKWORLD_PYTHON"]
fn the_notebook_runs_on_the_real_model_and_draws_both_plots() {
    let workspace = Workspace::with_real_model();
    let notebook = shell_words::split(&in_repository("examples/figures.ipynb")).unwrap().remove(0);
    let run = "import sys, os, nbclient, nbformat; book = nbformat.read(sys.argv[1], 4); \
               nbclient.execute(book, cwd=os.path.dirname(sys.argv[1])); \
               print(sum('image/png' in out.get('data', {}) for cell in book.cells for out in cell.get('outputs', [])))";
    assert_eq!(python(&workspace, &["-c", run, &notebook]).trim(), "2");
}
