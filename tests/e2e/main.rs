//! The built binary, driven as its users drive it.

mod agent_tests;
mod apis;
mod authoring;
mod command_line;
mod curation;
mod defaults;
#[path = "../support/endpoint.rs"]
mod endpoint;
mod evaluation;
mod foreign_files;
mod infilling;
#[cfg(target_os = "linux")]
mod layers;
mod learning;
mod limits;
mod models;
mod own_api;
mod playground;
mod probing;
mod protocols;
mod providers;
mod public_data;
mod ranking;
mod recording;
mod released;
mod review;
mod serving;
mod settings;
mod taking_away;
mod tasks;
mod tau2;
mod terminal;
#[path = "../support/tiny.rs"]
mod tiny;
mod transfer;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_maskworld");
const LIBRARY: &str = include_str!("../../examples/library.yaml");

/// A working folder with its own store.
struct Workspace {
    folder: tempfile::TempDir,
    variables: Vec<(&'static str, PathBuf)>,
}

impl Workspace {
    fn with_real_model() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { variables: vec![("MASKWORLD_HOME", folder.path().join("home"))], folder }
    }

    fn with_tiny_model() -> Self {
        let mut workspace = Self::with_real_model();
        tiny::write_llama(&workspace.path("tiny"), tiny::BRIEF);
        workspace.variables.push(("MASKWORLD_MODEL", workspace.path("tiny")));
        workspace.variables.push(("MASKWORLD_ADAPTER", workspace.path("tiny/adapter.safetensors")));
        workspace
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> &Self {
        std::fs::write(self.path(name), text).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shell_words::split(line).unwrap()).current_dir(self.folder.path()).envs(self.variables.clone());
        command
    }

    fn stdout(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn json(&self, line: &str) -> Vec<Value> {
        json_lines(&self.stdout(&format!("{line} --json")))
    }

    /// What a command that must fail says.
    fn refusal(&self, line: &str) -> String {
        let Output { status, stderr, .. } = self.command(line).output().unwrap();
        let message = String::from_utf8(stderr).unwrap();
        assert!(matches!(status.code(), Some(1 | 2)), "{line}: {status}: {message}");
        message
    }
}

/// Ends with its test.
struct Server(std::process::Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn in_repository(path: &str) -> String {
    shell_words::quote(Path::new(env!("CARGO_MANIFEST_DIR")).join(path).to_str().unwrap()).into_owned()
}
