//! Whole-screen text: a schedule's preview, a report's figures, or the help, which is made from the keymap and the command list.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::keys::{Keymap, Layer};
use super::session::command::commands;
use crate::app::tui::widgets::{clipped, inside, pane, theme};

/// A page of text over the whole screen.
pub struct Sheet {
    pub content: Content,
    pub top: usize,
}

pub enum Content {
    /// With the keys that were in use.
    Help(Layer),
    Preview(Vec<String>),
    Figures(Vec<String>),
}

impl Sheet {
    pub fn preview(lines: Vec<String>) -> Self {
        Self { content: Content::Preview(lines), top: 0 }
    }
}

const SECTIONS: [(&str, &[Layer]); 10] = [
    ("The action line", &[Layer::Line, Layer::Running]),
    ("While the line is empty", &[Layer::Viewing]),
    ("At any time", &[Layer::Playground, Layer::Everywhere]),
    ("In the panes", &[Layer::Pane, Layer::Trajectory, Layer::Browser, Layer::Steering]),
    ("Under the lens", &[Layer::Lens]),
    ("In a probe's answer", &[Layer::Panel]),
    ("In the library", &[Layer::Library]),
    ("When rating", &[Layer::Rating]),
    ("In both", &[Layer::Curation]),
    ("In a report", &[Layer::Report]),
];

const EXAMPLES: [(&str, &str); 7] = [
    ("tool(name=\"value\")", "a call; [a(), b()] makes two at once"),
    ("user: TEXT", "a message; or agent: TEXT"),
    ("/fail timeout", "force a fault on the next call"),
    ("/fail KIND on call 3", "or: on TOOL, every 2, when CONDITION, with 20%"),
    ("/fail KIND for 2 calls", "or: once, until cleared"),
    ("/pin status=\"late\"", "anchor a value"),
    ("/TEXT", "tell the model; it may not comply"),
];

/// The section for the screen that it was opened from comes first.
fn help(from: Layer, keys: &Keymap) -> Vec<Line<'static>> {
    let mut sections = SECTIONS;
    if [Layer::Library, Layer::Rating].contains(&from) {
        sections.sort_by_key(|(_, layers)| !layers.contains(&from) && !layers.contains(&Layer::Curation));
    } else if [Layer::Report, Layer::Lens, Layer::Panel].contains(&from) {
        sections.sort_by_key(|(_, layers)| !layers.contains(&from));
    }
    let heading = |text: &'static str| [Line::default(), Line::styled(format!(" {text}"), theme::STRONG)];
    let row = |key: &str, help: &'static str| {
        Line::from(vec![Span::styled(format!("  {key:<24}"), theme::FOCUS), Span::raw(help)])
    };
    let mut lines = Vec::new();
    for (title, layers) in sections {
        lines.extend(
            heading(title).into_iter().chain(keys.active(layers).map(|binding| row(&binding.label, binding.help))),
        );
    }
    lines.extend(heading("What to type").into_iter().chain(EXAMPLES.map(|(text, help)| row(text, help))));
    lines.extend(commands().map(|(name, argument, help)| row(&format!(":{name} {argument}"), help)));
    lines.split_off(1)
}

fn lines(sheet: &Sheet, keys: &Keymap, area: Rect) -> Vec<Line<'static>> {
    let line = |text: &String| {
        Line::styled(
            clipped(text, inside(area).width.into()),
            if text.starts_with("    ") { theme::STEERED } else { theme::PLAIN },
        )
    };
    match &sheet.content {
        Content::Help(from) => help(*from, keys),
        Content::Preview(texts) | Content::Figures(texts) => texts.iter().map(line).collect(),
    }
}

pub fn last_top(sheet: &Sheet, keys: &Keymap, screen: Rect) -> usize {
    lines(sheet, keys, screen).len().saturating_sub(inside(screen).height.into())
}

pub fn draw(frame: &mut Frame, sheet: &Sheet, keys: &Keymap) {
    let title = match sheet.content {
        Content::Help(_) => "Help",
        Content::Preview(_) => "Preview · no model, nothing recorded",
        Content::Figures(_) => "Figures",
    };
    let block = pane(title, true).title_bottom(" ↑↓ scroll · any other key closes ");
    frame.render_widget(
        Paragraph::new(lines(sheet, keys, frame.area())).scroll((sheet.top as u16, 0)).block(block),
        frame.area(),
    );
}
