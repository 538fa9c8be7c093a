//! The transfer experiments in short, on the real environments and a model with random weights.

use std::process::Command;

use crate::{BINARY, Workspace};

/// The figure that an experiment's table gives, without its interval.
fn figure(workspace: &Workspace, table: &str, row: &str, column: &str) -> f64 {
    let text = workspace.read(&format!("{table}-dev.md"));
    let rows: Vec<Vec<_>> = text.lines().map(|line| line.split('|').map(str::trim).collect()).collect();
    let column = rows[0].iter().position(|name| *name == column).expect(&text);
    let cell = rows.iter().find(|cells| cells[1] == row).expect(&text)[column];
    assert!(std::fs::read(workspace.path(&format!("{table}-dev.png"))).unwrap().starts_with(b"\x89PNG"));
    cell.split(' ').next().unwrap().parse().unwrap()
}

fn run(experiments: &str) -> Workspace {
    let workspace = Workspace::with_tiny_model();
    let line = format!("-m benches.transfer {experiments} --episodes 4 --minutes 0.02 --tasks 2 --split dev");
    let mut command = Command::new(std::env::var("MASKWORLD_PYTHON").unwrap());
    command.args(line.split(' ')).args(["--binary", BINARY, "--folder"]).arg(workspace.folder.path());
    let output = command.current_dir(env!("CARGO_MANIFEST_DIR")).envs(workspace.variables.clone()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    workspace
}

#[test]
#[ignore = "needs Python with benches/transfer/requirements.txt; set MASKWORLD_PYTHON"]
fn an_agent_learns_nothing_in_a_copy_of_slack_that_knows_nothing() {
    let workspace = run("slack training --diffusion-only");
    let solved = |agent| figure(&workspace, "slack/training", agent, "solved");
    assert_eq!(solved("trained in copy"), solved("untrained"));
    assert!(solved("trained in real") > solved("untrained"));
}

#[test]
#[ignore = "needs Java, and Python with benches/transfer/requirements.txt; set MASKWORLD_PYTHON"]
fn a_copy_of_the_kitchen_that_knows_nothing_gets_no_credit() {
    let workspace = run("kitchen replies rollouts ranking");
    assert_eq!(figure(&workspace, "kitchen/replies", "same in meaning", "diffusion"), 0.0);
    assert!(figure(&workspace, "kitchen/replies", "same in meaning", "nearest") > 0.0);
    assert_eq!(figure(&workspace, "kitchen/rollouts", "every reply right", "left-to-right"), 0.0);
    let value = |world| figure(&workspace, "kitchen/ranking", "follows the recipe", world);
    assert_eq!((value("real"), value("diffusion")), (100.0, 0.0));
}
