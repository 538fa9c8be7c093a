//! Imports between a program's own files, which Monty does not have.
//!
//! Each file becomes a function that runs its body once and returns its names. Its lines keep their order and number.

use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Alias, Expr, ExprContext, Stmt, StmtImportFrom};
use ruff_python_parser::parse_module;
use ruff_python_stdlib::sys::is_known_standard_library;
use ruff_text_size::{Ranged, TextRange};

use super::super::disk::{absolute, parent};
use super::super::process::Process;
use super::MINOR_VERSION;
use super::mending::{Edit, mends};

/// The lines of a loader that come before its file's first.
pub const HEADER_LINES: u32 = 6;
const MAX_MODULES: usize = 200;
/// Monty's own.
const NATIVE: [&str; 10] =
    ["asyncio", "datetime", "json", "math", "os", "pathlib", "re", "sys", "typing", "unicodedata"];
/// Parts of modules that Monty lacks, or has too little of.
const STAND_INS: [(&str, &str); 4] = [
    ("os", include_str!("../../../../assets/python/os.py")),
    ("pytest", include_str!("../../../../assets/python/pytest.py")),
    ("statistics", include_str!("../../../../assets/python/statistics.py")),
    ("sys", include_str!("../../../../assets/python/sys.py")),
];

#[derive(Clone)]
pub struct Module {
    pub name: String,
    /// `None` for a stand-in.
    pub file: Option<String>,
    pub source: String,
    pub is_package: bool,
}

pub struct SyntaxError {
    pub line: usize,
    pub message: String,
}

/// The modules that a program has named so far. Each is known by its index.
pub struct Modules<'a> {
    pub process: &'a Process,
    pub search_path: Vec<String>,
    pub all: Vec<Module>,
}

impl Modules<'_> {
    /// A file in the search path, as `-m` and `import` find it.
    pub fn locate(&self, name: &str) -> Option<Module> {
        let disk = &mut self.process.world().disk;
        for folder in &self.search_path {
            let path = absolute(folder, &name.replace('.', "/"));
            for (file, is_package) in [(format!("{path}/__init__.py"), true), (format!("{path}.py"), false)] {
                if let Ok(contents) = disk.read(&self.process.user, &file) {
                    return Some(Module { is_package, ..Module::new(name, &file, &contents.text()) });
                }
            }
            let is_folder = disk.find(&self.process.user, &path, true).is_ok_and(|(_, node)| node.is_folder());
            if is_folder && !is_known_standard_library(MINOR_VERSION, name) {
                return Some(Module { is_package: true, ..Module::new(name, &path, "") });
            }
        }
        None
    }

    fn index_of(&mut self, name: &str) -> Option<usize> {
        if let Some(index) = self.all.iter().position(|module| module.name == name) {
            return Some(index);
        }
        let stand_in = STAND_INS.iter().find(|(known, _)| *known == name);
        let stand_in = stand_in.map(|&(_, source)| Module {
            name: name.into(),
            file: None,
            source: source.into(),
            is_package: false,
        });
        let module = self.locate(name).or(stand_in).filter(|_| !name.is_empty() && self.all.len() < MAX_MODULES)?;
        self.all.push(module);
        Some(self.all.len() - 1)
    }

    /// The definition of `_load_N`, for the module at `index`. It may name further modules.
    pub fn loader(&mut self, index: usize) -> Result<String, SyntaxError> {
        let module = self.all[index].clone();
        let source = &module.source;
        let parsed = parse_module(source).map_err(|error| SyntaxError {
            line: source[..usize::from(error.location.start())].matches('\n').count() + 1,
            message: error.error.to_string(),
        })?;
        let mut rewriter = Rewriter { modules: self, module: &module, edits: Vec::new(), bound: Vec::new() };
        StatementVisitor::visit_body(&mut rewriter, parsed.suite());
        let Rewriter { mut edits, bound: declared, .. } = rewriter;

        // A line that starts inside a string must stay as it is.
        let is_text = |kind| matches!(kind, TokenKind::String | TokenKind::FStringMiddle);
        let strings: Vec<_> = parsed.tokens().iter().filter(|token| is_text(token.kind())).map(Ranged::range).collect();
        let replaced: Vec<_> = edits.iter().map(|(range, _)| *range).collect();
        edits.extend(mends(source, parsed.suite()));
        for (at, _) in source.match_indices('\n') {
            let at = ruff_text_size::TextSize::new(at as u32);
            let is_inside = |ranges: &[TextRange]| {
                ranges.get(ranges.partition_point(|range| range.end() <= at)).is_some_and(|range| range.contains(at))
            };
            if !is_inside(&strings) && !is_inside(&replaced) {
                edits.push((TextRange::at(at, 1.into()), "\n ".into()));
            }
        }
        edits.sort_by_key(|(range, _)| (range.start(), range.end()));
        let mut body = String::from(" ");
        let mut done = 0;
        for (range, text) in edits {
            body += &source[done..range.start().into()];
            body += &text;
            done = range.end().into();
        }
        body += &source[done..];

        let mut names = top_level_names(parsed.suite());
        names.extend(declared);
        names.sort();
        names.dedup();
        Ok(self.wrapped(index, &body, &names))
    }

    /// Puts [`HEADER_LINES`] before a module's body, and after it the lines that give out its names.
    fn wrapped(&mut self, index: usize, body: &str, names: &[String]) -> String {
        let Module { name, file, .. } = self.all[index].clone();
        let package = name.rsplit_once('.').and_then(|(package, last)| Some((self.index_of(package)?, last)));
        let (load_package, join_package) = match package {
            Some((package, last)) => (format!("_load_{package}()"), format!("_load_{package}().{last} = _module")),
            None => ("pass".into(), "pass".into()),
        };
        let file = file.unwrap_or_default();
        // A name that only a function assigns still needs a place in the loader.
        let places: String = names.iter().map(|name| format!("{name} = ")).collect();
        let given: String =
            names.iter().map(|name| format!(" try: _module.{name} = {name}\n except NameError: pass\n")).collect();
        format!(
            "def _load_{index}():
 {load_package}
 if {index} in _modules: return _modules[{index}]
 _module = _Module(); _modules[{index}] = _module; {join_package}
 __name__ = {name:?}; __file__ = {file:?}; _module.__file__ = __file__; print = _print_to
 if False: {places}None
{body}
{given} return _module
"
        )
    }
}

struct Rewriter<'a, 'b> {
    modules: &'a mut Modules<'b>,
    module: &'a Module,
    edits: Vec<Edit>,
    /// Names that `global` or `import *` give the module.
    bound: Vec<String>,
}

impl Rewriter<'_, '_> {
    /// A stand-in imports the module that it stands for.
    fn index_of(&mut self, name: &str) -> Option<usize> {
        self.module.file.as_ref().and_then(|_| self.modules.index_of(name))
    }

    /// For a module that is none of ours. Monty itself refuses one that does not exist.
    fn foreign(&mut self, name: &str, statement: String) -> String {
        let top = name.split('.').next().unwrap_or_default();
        if top == "__future__" {
            "pass".into()
        } else if !NATIVE.contains(&name) && is_known_standard_library(MINOR_VERSION, top) {
            format!("_lacks(\"the module {name}\")")
        } else if !NATIVE.contains(&top) && self.index_of(top).is_none() {
            format!("import {top}")
        } else {
            statement
        }
    }

    fn import(&mut self, Alias { name, asname, .. }: &Alias) -> String {
        let top = name.split('.').next().unwrap_or_default();
        match (self.index_of(name), self.index_of(top), asname) {
            (Some(index), _, Some(alias)) => format!("{alias} = _load_{index}()"),
            (Some(index), Some(top_index), None) => format!("_load_{index}(); {top} = _load_{top_index}()"),
            (_, Some(index), None) if name == "os.path" => format!("os = _load_{index}()"),
            _ => self.foreign(name, format!("import {name} as {}", asname.as_ref().map_or(top, |alias| alias))),
        }
    }

    fn import_from(&mut self, import: &StmtImportFrom) -> Vec<String> {
        let mut package: Vec<_> = self.module.name.split('.').filter(|_| import.level > 0).collect();
        package.truncate((package.len() + usize::from(self.module.is_package)).saturating_sub(import.level as usize));
        package.extend(import.module.as_deref());
        let from = package.join(".");
        let is_path = from == "os.path";
        let index = self.index_of(if is_path { "os" } else { &from });
        let mut statements = Vec::new();
        let mut wanted: Vec<_> = import
            .names
            .iter()
            .map(|alias| (alias.name.to_string(), alias.asname.as_ref().unwrap_or(&alias.name).to_string()))
            .collect();
        if let Some(index) = index.filter(|_| wanted[0].0 == "*") {
            let parsed = parse_module(&self.modules.all[index].source);
            let names = parsed.map(|parsed| top_level_names(parsed.suite())).unwrap_or_default();
            wanted = names.into_iter().filter(|name| !name.starts_with('_')).map(|name| (name.clone(), name)).collect();
            self.bound.extend(wanted.iter().map(|(name, _)| name.clone()));
            statements.push(format!("_load_{index}()"));
        }
        for (name, alias) in wanted {
            statements.push(match (self.index_of(&format!("{from}.{name}")), index) {
                (Some(submodule), _) => format!("{alias} = _load_{submodule}()"),
                (None, Some(index)) => {
                    let is_partial = if self.modules.all[index].file.is_none() { "True" } else { "False" };
                    let part = if is_path { ".path" } else { "" };
                    format!("{alias} = _take(_load_{index}(){part}, {from:?}, {name:?}, {is_partial})")
                }
                (None, None) if from.is_empty() => {
                    "raise ImportError('attempted relative import with no known parent package')".into()
                }
                (None, None) if name == "*" => format!("_lacks(\"importing * from {from}\")"),
                (None, None) => self.foreign(&from, format!("from {from} import {name} as {alias}")),
            });
        }
        statements
    }
}

impl<'s> StatementVisitor<'s> for Rewriter<'_, '_> {
    fn visit_stmt(&mut self, statement: &'s Stmt) {
        let statements = match statement {
            Stmt::Import(import) => import.names.iter().map(|alias| self.import(alias)).collect(),
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::Global(global) => {
                self.bound.extend(global.names.iter().map(ToString::to_string));
                global.names.iter().map(|name| format!("nonlocal {name}")).collect()
            }
            _ => return walk_stmt(self, statement),
        };
        let line_ends = self.module.source[statement.range()].matches('\n').count();
        self.edits.push((statement.range(), statements.join("; ") + &"\n".repeat(line_ends)));
    }
}

/// Those that a module's own statements assign.
fn top_level_names(body: &[Stmt]) -> Vec<String> {
    struct Names(Vec<String>);

    impl<'s> Visitor<'s> for Names {
        fn visit_stmt(&mut self, statement: &'s Stmt) {
            match statement {
                Stmt::FunctionDef(function) => self.0.push(function.name.to_string()),
                Stmt::ClassDef(class) => self.0.push(class.name.to_string()),
                Stmt::ImportFrom(import) if import.module.as_deref() == Some("__future__") => {}
                _ => visitor::walk_stmt(self, statement),
            }
        }

        fn visit_alias(&mut self, alias: &'s Alias) {
            let name = alias.asname.as_ref().unwrap_or(&alias.name).split('.').next();
            self.0.extend(name.filter(|name| *name != "*").map(str::to_owned));
        }

        fn visit_expr(&mut self, expression: &'s Expr) {
            match expression {
                Expr::Name(name) if name.ctx == ExprContext::Store => self.0.push(name.id.to_string()),
                Expr::Tuple(_) | Expr::List(_) | Expr::Starred(_) => visitor::walk_expr(self, expression),
                _ => {}
            }
        }
    }

    let mut names = Names(Vec::new());
    names.visit_body(body);
    names.0
}

impl Module {
    pub fn new(name: &str, file: &str, source: &str) -> Self {
        let source = source.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        Self { name: name.into(), file: Some(file.into()), source, is_package: false }
    }

    pub fn folder(&self) -> &str {
        parent(self.file.as_deref().unwrap_or_default())
    }
}
