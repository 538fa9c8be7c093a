//! The help screen, made from the keymap and the command list.

use ratatui::Frame;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::{inside, pane, theme};
use crate::tui::app::App;
use crate::tui::command::COMMANDS;
use crate::tui::keys::{Layer, active};

const SECTIONS: [(&str, &[Layer]); 4] = [
    ("The action line", &[Layer::Line, Layer::Running]),
    ("While the line is empty", &[Layer::Viewing]),
    ("At any time", &[Layer::Playground, Layer::Everywhere]),
    ("In the panes", &[Layer::Pane, Layer::Trajectory, Layer::Browser, Layer::Steering]),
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

fn lines() -> Vec<Line<'static>> {
    let heading = |text: &'static str| [Line::default(), Line::styled(format!(" {text}"), theme::STRONG)];
    let row = |key: &str, help: &'static str| {
        Line::from(vec![Span::styled(format!("  {key:<24}"), theme::FOCUS), Span::raw(help)])
    };
    let mut lines = Vec::new();
    for (title, layers) in SECTIONS {
        lines.extend(heading(title).into_iter().chain(active(layers).map(|binding| row(binding.label, binding.help))));
    }
    lines.extend(heading("What to type").into_iter().chain(EXAMPLES.map(|(text, help)| row(text, help))));
    lines.extend(COMMANDS.iter().map(|(name, argument, help)| row(&format!(":{name} {argument}"), help)));
    lines.split_off(1)
}

pub fn last_top(app: &App) -> usize {
    lines().len().saturating_sub(inside(app.screen).height.into())
}

pub fn draw(frame: &mut Frame, top: usize) {
    let block = pane("Help", true).title_bottom(" ↑↓ scroll · any other key closes ");
    frame.render_widget(Paragraph::new(lines()).scroll((top as u16, 0)).block(block), frame.area());
}
