//! Finds test functions, runs each, and reports as pytest does with `--tb=short`.

use ruff_python_ast::Stmt;
use ruff_python_parser::parse_module;

use super::super::disk::{absolute, within};
use super::super::process::{Exit, Options, Output, Process};
use super::MINOR_VERSION;
use super::interpreter::{Interpreter, Raised};
use super::modules::Module;
use crate::sim::text::{counted, matches_pattern};

const WIDTH: usize = 80;
const TESTS_FAILED: i32 = 1;
const INTERRUPTED: i32 = 2;
const USAGE_ERROR: i32 = 4;
const NO_TESTS: i32 = 5;

struct TestFile<'a> {
    /// From the working folder.
    name: String,
    interpreter: Interpreter<'a>,
    /// Such as `test_mean` or `TestBasket::test_mean`.
    tests: Vec<String>,
}

struct Failure {
    heading: String,
    id: String,
    raised: Raised,
    printed: String,
}

struct Session<'a> {
    process: &'a Process,
    options: Options,
    output: Output,
    failures: Vec<Failure>,
    passed: usize,
    deselected: usize,
}

fn rule(sign: char, title: &str) -> String {
    let room = WIDTH.saturating_sub(title.len() + 2).max(2);
    let line = |length| sign.to_string().repeat(length);
    format!("{} {title} {}", line(room / 2), line(room - room / 2))
}

pub fn pytest(process: &Process) -> Exit {
    let known =
        "q|quiet v|verbose x|exitfirst s k= tb= r= p= color= no-header disable-warnings version collect-only|co";
    let options = process.options(known)?;
    if options.has("version") {
        return Ok(Output::ok("pytest 8.3.4\n"));
    }
    let mut session =
        Session { process, options, output: Output::default(), failures: Vec::new(), passed: 0, deselected: 0 };
    let files = session.collect()?;
    let total = files.iter().map(|file| file.tests.len()).sum();
    if !session.options.has("q") {
        session.output.print(rule('=', "test session starts"));
        session
            .output
            .print(format!("platform linux -- Python 3.{MINOR_VERSION}.0, pytest-8.3.4\nrootdir: {}", process.cwd));
        session.output.print(format!("collected {}\n", counted(total + session.deselected, "item")));
    }
    if !session.failures.is_empty() {
        session.report("ERRORS", "ERROR");
        session
            .output
            .print(rule('!', &format!("Interrupted: {} during collection", counted(session.failures.len(), "error"))));
        return Ok(session.end(INTERRUPTED, vec![counted(session.failures.len(), "error")]));
    }
    if session.options.has("collect-only") {
        for file in &files {
            for test in &file.tests {
                session.output.print(format!("{}::{test}", file.name));
            }
        }
        return Ok(session.end(0, vec![format!("{} collected", counted(total, "test"))]));
    }
    session.run(files, total);
    session.report("FAILURES", "FAILED");
    let counts = [(session.failures.len(), "failed"), (session.passed, "passed"), (session.deselected, "deselected")];
    let counts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")).collect();
    let status = match () {
        () if !session.failures.is_empty() => TESTS_FAILED,
        () if total == 0 => NO_TESTS,
        () => 0,
    };
    Ok(session.end(status, counts))
}

/// In the order of the file.
fn test_names(body: &[Stmt]) -> Vec<String> {
    let mut names = Vec::new();
    for statement in body {
        match statement {
            Stmt::FunctionDef(function) if function.name.starts_with("test") => names.push(function.name.to_string()),
            Stmt::ClassDef(class) if class.name.starts_with("Test") => {
                names.extend(test_names(&class.body).into_iter().map(|method| format!("{}::{method}", class.name)));
            }
            _ => {}
        }
    }
    names
}

/// Whether a `-k` expression of words, `and`, `or` and `not` picks a test.
fn is_picked(expression: &str, id: &str) -> bool {
    let has = |word: &str| id.to_lowercase().contains(&word.trim().to_lowercase());
    let holds = |term: &str| term.trim().strip_prefix("not ").map_or(has(term), |word| !has(word));
    expression.split(" or ").any(|choice| choice.split(" and ").all(holds))
}

impl<'a> Session<'a> {
    fn short(&self, path: &str) -> String {
        within(&self.process.cwd, path).unwrap_or(path).to_owned()
    }

    /// The test files that an operand names.
    fn paths(&self, given: &str) -> Exit<Vec<String>> {
        let world = self.process.world();
        let found = world.disk.find(&self.process.user, &self.process.path(given), true);
        let (path, node) =
            found.map_err(|_| Output::error(USAGE_ERROR, format!("ERROR: file or directory not found: {given}")))?;
        if !node.is_folder() {
            return Ok(vec![path]);
        }
        let is_test = |inner: &&str| {
            let name = inner.rsplit('/').next().unwrap_or_default();
            let is_hidden = inner.starts_with('.') || inner.contains("/.");
            !is_hidden && (matches_pattern("test_*.py", name) || matches_pattern("*_test.py", name))
        };
        Ok(world
            .disk
            .below(&path)
            .map(|(inner, _)| inner)
            .filter(is_test)
            .map(|inner| absolute(&path, inner))
            .collect())
    }

    fn collect(&mut self) -> Exit<Vec<TestFile<'a>>> {
        let process = self.process;
        let mut files = Vec::new();
        for operand in Some(self.options.operands.clone()).filter(|given| !given.is_empty()).unwrap_or(vec![".".into()])
        {
            let (given, wanted) = operand.split_once("::").unwrap_or((&operand, ""));
            for path in self.paths(given)? {
                let name = self.short(&path);
                let contents = process.world().disk.read(&process.user, &path);
                let contents =
                    contents.map_err(|cause| Output::error(INTERRUPTED, format!("ERROR: {name}: {cause}")))?;
                let module = Module::new(&name.trim_end_matches(".py").replace('/', "."), &path, &contents.text());
                let mut tests =
                    parse_module(&module.source).map(|parsed| test_names(parsed.suite())).unwrap_or_default();
                let mut interpreter =
                    Interpreter::new(process, vec![module.folder().into(), process.cwd.clone()], true);
                if let Err(raised) = interpreter.start(module) {
                    self.failures.push(Failure {
                        heading: format!("ERROR collecting {name}"),
                        id: name,
                        raised,
                        printed: String::new(),
                    });
                    continue;
                }
                tests.retain(|test| wanted.is_empty() || test == wanted || test.starts_with(&format!("{wanted}::")));
                if tests.is_empty() && !wanted.is_empty() {
                    return Err(Output::error(USAGE_ERROR, format!("ERROR: not found: {path}::{wanted}")));
                }
                let before = tests.len();
                tests.retain(|test| {
                    self.options.value("k").is_none_or(|words| is_picked(words, &format!("{name}::{test}")))
                });
                self.deselected += before - tests.len();
                files.push(TestFile { name, interpreter, tests });
            }
        }
        Ok(files)
    }

    fn print_progress(&mut self, line: &str, total: usize) {
        let share = 100 * (self.passed + self.failures.len()) / total;
        self.output.print(format!("{line:<0$} [{share:3}%]", WIDTH - 7));
    }

    fn run(&mut self, files: Vec<TestFile>, total: usize) {
        let is_quiet = self.options.has("q");
        let mut marks = String::new();
        for TestFile { name, mut interpreter, tests } in files {
            for test in tests {
                if self.options.has("x") && !self.failures.is_empty() {
                    break;
                }
                let ran = interpreter.run(&format!("_main.{}()", test.replace("::", "().")));
                let printed = std::mem::take(&mut interpreter.output).text();
                if self.options.has("s") && !printed.is_empty() {
                    self.output.print(&printed);
                }
                let (mark, word) = if ran.is_ok() { ('.', "PASSED") } else { ('F', "FAILED") };
                let id = format!("{name}::{test}");
                match ran {
                    Ok(()) => self.passed += 1,
                    Err(raised) => {
                        if raised.frames.is_empty() {
                            self.process.world().gaps.insert("pytest: fixtures are not simulated".into());
                        }
                        self.failures.push(Failure {
                            heading: test.replace("::", "."),
                            id: id.clone(),
                            raised,
                            printed,
                        });
                    }
                }
                if self.options.has("v") && !is_quiet {
                    self.print_progress(&format!("{id} {word}"), total);
                } else {
                    marks.push(mark);
                }
            }
            if !is_quiet && !marks.is_empty() {
                self.print_progress(&format!("{name} {}", std::mem::take(&mut marks)), total);
            }
        }
        if !marks.is_empty() {
            self.print_progress(&marks, total);
        }
        if !is_quiet && total > 0 {
            self.output.print("");
        }
    }

    fn report(&mut self, title: &str, word: &str) {
        if self.failures.is_empty() {
            return;
        }
        let mut lines = vec![rule('=', title)];
        for Failure { heading, raised, printed, .. } in &self.failures {
            lines.push(rule('_', heading));
            for frame in &raised.frames {
                lines.push(format!(
                    "{}:{}: in {}\n    {}",
                    self.short(&frame.file),
                    frame.line,
                    frame.function,
                    frame.text
                ));
            }
            lines.push(format!("E   {}", cause(raised)));
            if !printed.is_empty() && !self.options.has("s") {
                lines.extend([rule('-', "Captured stdout call"), printed.clone()]);
            }
        }
        if self.options.value("tb") == Some("no") {
            lines.clear();
        }
        lines.push(rule('=', "short test summary info"));
        for Failure { id, raised, .. } in &self.failures {
            lines.push(format!("{word} {id} - {}", cause(raised).lines().next().unwrap_or_default()));
        }
        self.output.print(lines.join("\n"));
    }

    fn end(&mut self, status: i32, counts: Vec<String>) -> Output {
        let counts = if counts.is_empty() { "no tests ran".into() } else { counts.join(", ") };
        // The world's clock stands still during a call, so this is the least that pytest would show.
        let line = format!("{counts} in 0.01s");
        self.output.print(if self.options.has("q") { line } else { rule('=', &line) });
        Output { status, ..std::mem::take(&mut self.output) }
    }
}

fn cause(raised: &Raised) -> String {
    if raised.message.starts_with("assert ") { raised.message.clone() } else { raised.summary() }
}
