//! Runs Python in Monty, within limits, and says where an exception came from.

use std::cell::Cell;
use std::rc::Rc;

use monty::{MontyRepl, ReplProgress};
use monty_types::{
    CompileOptions, ExcType, ExtFunctionResult, LimitedTracker, MontyException, MontyObject, NameLookupResult,
    PrintWriter, ResourceError, ResourceLimits, ResourceTracker,
};
use ruff_python_stdlib::builtins::is_python_builtin;

use super::super::process::{Output, Process};
use super::super::session::TIME_LIMIT;
use super::modules::{HEADER_LINES, Module, Modules};
use super::{MINOR_VERSION, system};

/// For all the Python of one command line. A count ends a loop at the same place on any machine.
const MAX_STEPS: u64 = 2_000_000;
const MAX_MEMORY_BYTES: usize = 64 << 20;
const MAX_RECURSION: usize = 200;
const MAX_PRINTED_BYTES: usize = 4 << 20;
/// What a call to the file system costs, in steps.
const SYSTEM_CALL_STEPS: u64 = 100;

#[derive(Debug)]
struct Budget {
    limits: LimitedTracker,
    steps: Rc<Cell<u64>>,
}

impl ResourceTracker for Budget {
    fn check_time(&self) -> Result<(), ResourceError> {
        if self.steps.replace(self.steps.get() + 1) > MAX_STEPS {
            return Err(ResourceError::Time { limit: TIME_LIMIT, elapsed: TIME_LIMIT });
        }
        self.limits.check_time()
    }

    fn on_free(&self, size: impl FnOnce() -> usize) {
        self.limits.on_free(size);
    }

    fn on_grow(&self, size: impl FnOnce() -> usize) -> Result<(), ResourceError> {
        self.limits.on_grow(size)
    }

    fn check_recursion_depth(&self, depth: usize) -> Result<(), ResourceError> {
        self.limits.check_recursion_depth(depth)
    }

    fn check_large_result(&self, bytes: usize) -> Result<(), ResourceError> {
        self.limits.check_large_result(bytes)
    }

    fn gc_interval(&self) -> Option<usize> {
        self.limits.gc_interval()
    }

    fn on_execution_start(&self) {
        self.limits.on_execution_start();
    }

    fn on_execution_stop(&self) {
        self.limits.on_execution_stop();
    }
}

pub struct Frame {
    pub file: String,
    pub line: usize,
    pub function: String,
    pub text: String,
}

/// An exception that nothing caught.
pub struct Raised {
    pub kind: ExcType,
    pub message: String,
    pub frames: Vec<Frame>,
}

impl Raised {
    pub fn summary(&self) -> String {
        if self.message.is_empty() { self.kind.to_string() } else { format!("{}: {}", self.kind, self.message) }
    }
}

pub struct Interpreter<'a> {
    modules: Modules<'a>,
    /// `None` only while code runs.
    repl: Option<MontyRepl<Budget>>,
    steps: Rc<Cell<u64>>,
    /// The module that each piece of code came from, in the order in which Monty was given them.
    pieces: Vec<Option<usize>>,
    pub arguments: Vec<String>,
    unread: String,
    pub output: Output,
}

impl<'a> Interpreter<'a> {
    /// With `explains_asserts`, a failed one shows its values, as under pytest.
    pub fn new(process: &'a Process, search_path: Vec<String>, explains_asserts: bool) -> Self {
        let steps = Rc::new(Cell::new(process.world().python_steps));
        let limits = ResourceLimits::new().max_duration(TIME_LIMIT).max_memory(MAX_MEMORY_BYTES);
        let budget = Budget {
            limits: LimitedTracker::new(limits.max_recursion_depth(Some(MAX_RECURSION))),
            steps: steps.clone(),
        };
        let options = CompileOptions { assert_message_annotations: explains_asserts.into() };
        let extra = process.environment.get("PYTHONPATH").into_iter().flat_map(|paths| paths.split(':'));
        let search_path = search_path.into_iter().chain(extra.map(|folder| process.path(folder))).collect();
        Self {
            modules: Modules { process, search_path, all: Vec::new() },
            repl: Some(MontyRepl::new("", budget, options)),
            steps,
            pieces: Vec::new(),
            arguments: Vec::new(),
            unread: String::from_utf8_lossy(process.stdin.as_deref().unwrap_or_default()).into(),
            output: Output::default(),
        }
    }

    pub fn locate(&self, name: &str) -> Option<Module> {
        self.modules.locate(name)
    }

    /// Runs a program's first module, whose names are then those of `_main`.
    pub fn start(&mut self, main: Module) -> Result<(), Raised> {
        self.run(include_str!("../../../../assets/python/prelude.py"))?;
        self.modules.all.push(main);
        let mut index = 0;
        while index < self.modules.all.len() {
            let loader = self.modules.loader(index).map_err(|error| Raised {
                kind: ExcType::SyntaxError,
                message: error.message,
                frames: Vec::from_iter(self.frame(index, error.line, "<module>")),
            })?;
            self.feed(&loader, Some(index))?;
            index += 1;
        }
        self.run("_main = _load_0()")
    }

    pub fn run(&mut self, code: &str) -> Result<(), Raised> {
        self.feed(code, None)
    }

    fn feed(&mut self, code: &str, module: Option<usize>) -> Result<(), Raised> {
        let process = self.modules.process;
        let Some(repl) = self.repl.take() else { return Ok(()) };
        self.pieces.push(module);
        let mut printed = String::new();
        let mut lacking = None;
        let mut progress =
            repl.feed_start(code, Vec::new(), PrintWriter::CollectString(&mut printed, Some(MAX_PRINTED_BYTES)));
        let (repl, error) = loop {
            let print = PrintWriter::CollectString(&mut printed, Some(MAX_PRINTED_BYTES));
            self.steps.set(self.steps.get() + SYSTEM_CALL_STEPS);
            progress = match progress {
                Err(failed) => break (failed.repl, Some(failed.error)),
                Ok(ReplProgress::Complete { repl, .. }) => break (repl, None),
                Ok(ReplProgress::OsCall(call)) => call.resume_with(print, |call| system::answer(process, call)),
                Ok(ReplProgress::FunctionCall(call)) => {
                    let result = self.call(&call.function_name, &call.args, &mut lacking);
                    call.resume(result, print)
                }
                Ok(ReplProgress::NameLookup(lookup)) => {
                    if is_python_builtin(&lookup.name, MINOR_VERSION, false) {
                        lacking = Some(lookup.name.clone());
                    }
                    lookup.resume(NameLookupResult::Undefined, print)
                }
                Ok(ReplProgress::ResolveFutures(waiting)) => break (waiting.into_repl(), Some(unsupported("waiting"))),
            };
        };
        self.repl = Some(repl);
        self.output.stdout.extend(printed.bytes());
        process.world().python_steps = self.steps.get();
        // A program may catch the error, and go on as the real one would not.
        if let Some(what) = lacking {
            process.world().gaps.insert(format!("python: {what} is not simulated"));
        }
        error.map_or(Ok(()), |error| Err(self.raised(&error)))
    }

    /// The functions that the prelude and the stand-ins call, and any that nothing defines.
    fn call(&mut self, name: &str, arguments: &[MontyObject], lacking: &mut Option<String>) -> ExtFunctionResult {
        match (name, arguments) {
            ("_arguments", []) => {
                MontyObject::List(self.arguments.iter().cloned().map(MontyObject::String).collect()).into()
            }
            ("_write_error", [MontyObject::String(text)]) if self.output.stderr.len() < MAX_PRINTED_BYTES => {
                self.output.stderr += text;
                MontyObject::None.into()
            }
            ("_read_input", [MontyObject::Bool(is_one_line)]) => {
                let end = self.unread.find('\n').filter(|_| *is_one_line).map_or(self.unread.len(), |end| end + 1);
                MontyObject::String(self.unread.drain(..end).collect()).into()
            }
            ("_lacks", [MontyObject::String(what)]) => unsupported(lacking.insert(what.clone())).into(),
            _ if is_python_builtin(name, MINOR_VERSION, false) => {
                unsupported(lacking.insert(format!("{name}()"))).into()
            }
            _ => ExtFunctionResult::NotFound(name.into()),
        }
    }

    /// `None` inside a stand-in.
    fn frame(&self, module: usize, line: usize, function: &str) -> Option<Frame> {
        let Module { file, source, .. } = &self.modules.all[module];
        let text = source.lines().nth(line.checked_sub(1)?).unwrap_or_default().trim().to_owned();
        let function = if function.starts_with("_load_") { "<module>" } else { function };
        Some(Frame { file: file.clone()?, line, function: function.into(), text })
    }

    fn raised(&self, error: &MontyException) -> Raised {
        let frames = error.traceback().iter().filter_map(|frame| {
            let piece: usize = frame.filename.strip_prefix("<python-input-")?.strip_suffix('>')?.parse().ok()?;
            let line = frame.start.line.checked_sub(HEADER_LINES)? as usize;
            self.frame((*self.pieces.get(piece)?)?, line, frame.frame_name.as_deref().unwrap_or("<module>"))
        });
        let kind = error.exc_type();
        let mut message = error.message().unwrap_or_default().replace("'_Module' object", "module");
        let gaps = &mut self.modules.process.world().gaps;
        if let Some(what) = message.strip_prefix("The monty syntax parser does not yet support ") {
            gaps.insert(format!("python: {what} is not simulated"));
            message = unsupported(what).message().unwrap_or_default().into();
        } else if may_be_montys(kind, &message) {
            gaps.insert(format!("python: `{message}` may come from what is not simulated"));
        } else if kind == ExcType::TimeoutError {
            message = "the program ran for too long".into();
            gaps.insert(format!("python is limited to {MAX_STEPS} steps"));
        }
        Raised { kind, message, frames: frames.collect() }
    }
}

/// Monty's types lack some methods, operators and options, and its error is then that of a real mistake.
fn may_be_montys(kind: ExcType, message: &str) -> bool {
    let is_unsupported = ["not supported", "unsupported", "not iterable", "keyword argument"]
        .iter()
        .any(|words| message.contains(words));
    (kind == ExcType::AttributeError || kind == ExcType::TypeError && is_unsupported) && !message.contains("NoneType")
}

fn unsupported(what: &str) -> MontyException {
    MontyException::new(ExcType::NotImplementedError, Some(format!("this Python does not support {what}")))
}
