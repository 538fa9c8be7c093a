//! Everyday Python that Monty lacks, turned into calls of the prelude: looping over a file, and formatting by `%` and `format`.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Comprehension, Expr, Operator, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

/// Text to put in place of a range of the source.
pub type Edit = (TextRange, String);

pub fn mends(source: &str, body: &[Stmt]) -> Vec<Edit> {
    let mut mender = Mender { source, edits: Vec::new() };
    mender.visit_body(body);
    mender.edits
}

struct Mender<'a> {
    source: &'a str,
    edits: Vec<Edit>,
}

impl Mender<'_> {
    fn wrap(&mut self, function: &str, range: TextRange) {
        self.edits.push((TextRange::empty(range.start()), format!("{function}(")));
        self.edits.push((TextRange::empty(range.end()), ")".into()));
    }

    fn note_loop(&mut self, over: &Expr) {
        if matches!(over, Expr::Name(_) | Expr::Attribute(_) | Expr::Call(_)) {
            self.wrap("_each", over.range());
        }
    }
}

impl<'s> Visitor<'s> for Mender<'_> {
    fn visit_stmt(&mut self, statement: &'s Stmt) {
        if let Stmt::For(each) = statement {
            self.note_loop(&each.iter);
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_comprehension(&mut self, each: &'s Comprehension) {
        self.note_loop(&each.iter);
        visitor::walk_comprehension(self, each);
    }

    fn visit_expr(&mut self, expression: &'s Expr) {
        match expression {
            Expr::Attribute(method) if method.attr.as_str() == "format" && method.value.is_string_literal_expr() => {
                self.wrap("_Template", method.value.range());
            }
            Expr::BinOp(operation) if operation.op == Operator::Mod && operation.left.is_string_literal_expr() => {
                let between = TextRange::new(operation.left.end(), operation.right.start());
                let sign = between.start() + TextSize::new(self.source[between].find('%').unwrap_or(0) as u32);
                self.wrap("_percent", operation.range());
                self.edits.push((TextRange::at(sign, 1.into()), ",".into()));
            }
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }
}
