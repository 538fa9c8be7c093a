//! `python` and `pytest`, on Monty: a part of Python that is safe to run in this process.

mod interpreter;
mod mending;
mod modules;
mod pytest;
mod system;

use monty_types::ExcType;

use self::interpreter::{Interpreter, Raised};
use self::modules::Module;
pub use self::pytest::pytest;
use super::process::{Exit, Output, Process};
use super::session::run_nested;

const MINOR_VERSION: u8 = 14;
const MAIN: &str = "__main__";
/// They change nothing here.
const IDLE_OPTIONS: [&str; 4] = ["-u", "-B", "-s", "-E"];

pub fn python(process: &Process) -> Exit {
    let words: Vec<_> =
        process.arguments.iter().map(String::as_str).skip_while(|word| IDLE_OPTIONS.contains(word)).collect();
    let mut search_path = vec![process.cwd.clone()];
    let (main, arguments) = match words[..] {
        ["--version" | "-V"] => return Ok(Output::ok(format!("Python 3.{MINOR_VERSION}.0\n"))),
        ["-m", name @ ("pytest" | "pip"), ref rest @ ..] => {
            return Ok(run_nested(process, &process.user, &shell_words::join([&[name], rest].concat())));
        }
        ["-m", name, ..] => {
            let interpreter = Interpreter::new(process, search_path.clone(), false);
            let found = interpreter
                .locate(&format!("{name}.{MAIN}"))
                .or(interpreter.locate(name).filter(|found| !found.is_package));
            let Some(module) = found else {
                let is_standard = ruff_python_stdlib::sys::is_known_standard_library(
                    MINOR_VERSION,
                    name.split('.').next().unwrap_or(name),
                );
                return Err(if is_standard {
                    process.lacks(format!("the module {name}"))
                } else {
                    process.fail(1, format!("No module named {name}"))
                });
            };
            (Module { name: MAIN.into(), ..module }, words[1..].to_vec())
        }
        ["-c", code, ref rest @ ..] => (Module::new(MAIN, "<string>", code), [&["-c"], rest].concat()),
        [] | ["-", ..] => {
            let code = String::from_utf8_lossy(process.stdin.as_deref().unwrap_or_default());
            (Module::new(MAIN, "<stdin>", &code), words.clone())
        }
        [option, ..] if option.starts_with('-') => return Err(process.lacks(format!("the option {option}"))),
        [file, ..] => {
            let path = process.path(file);
            let contents = process.world().disk.read(&process.user, &path);
            let contents =
                contents.map_err(|cause| process.fail(2, format!("can't open file '{path}': [Errno 2] {cause}")))?;
            let module = Module::new(MAIN, &path, &contents.text());
            search_path = vec![module.folder().into()];
            (module, words.clone())
        }
    };
    let mut interpreter = Interpreter::new(process, search_path, false);
    interpreter.arguments = arguments.into_iter().map(str::to_owned).collect();
    let ended = interpreter.start(main);
    let mut output = interpreter.output;
    if let Err(raised) = ended {
        report(&raised, &mut output);
    }
    Ok(output)
}

fn report(raised: &Raised, output: &mut Output) {
    if raised.kind == ExcType::SystemExit {
        match raised.message.parse::<i32>() {
            Ok(status) => output.status = status.rem_euclid(256),
            Err(_) if raised.message.is_empty() => {}
            Err(_) => output.complain(1, &raised.message),
        }
        return;
    }
    output.complain(1, "Traceback (most recent call last):");
    for frame in &raised.frames {
        output.complain(1, format!("  File \"{}\", line {}, in {}", frame.file, frame.line, frame.function));
        if !frame.file.starts_with('<') {
            output.complain(1, format!("    {}", frame.text));
        }
    }
    output.complain(1, raised.summary());
}
