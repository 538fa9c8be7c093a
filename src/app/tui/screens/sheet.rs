//! Whole-screen text: a preview, figures, guidelines, or the help, which is made from the keymap and the command list.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::keys::{Keymap, Layer};
use super::session::command::commands;
use crate::app::tui::widgets::{LineEditor, clipped, inside, pane, theme, wrapped};

/// A page of text over the whole screen.
pub struct Sheet {
    pub content: Content,
    pub top: usize,
}

pub enum Content {
    /// With the keys that were in use, and a search if one is being typed.
    Help(Vec<Layer>, Option<LineEditor>),
    Preview(Vec<String>),
    Figures(Vec<String>),
    Guidelines(String),
}

impl Sheet {
    pub fn new(content: Content) -> Self {
        Self { content, top: 0 }
    }

    pub fn preview(lines: Vec<String>) -> Self {
        Self::new(Content::Preview(lines))
    }

    /// False if the key is no part of a search.
    pub fn search(&mut self, key: KeyEvent) -> bool {
        self.top = 0;
        match &mut self.content {
            Content::Help(_, Some(search)) => search.edit(key),
            Content::Help(_, search) if key.code == KeyCode::Char('/') => {
                search.replace(LineEditor::default()).is_none()
            }
            _ => false,
        }
    }
}

/// A title, the layer with which it is shown, and its keys.
const SECTIONS: [(&str, Layer, &[Layer]); 15] = {
    use Layer::*;
    [
        ("In the picker", Picker, &[Picker]),
        ("On the tour", Tour, &[Tour]),
        ("Under the lens", Lens, &[Lens]),
        ("In a probe's answer", Panel, &[Panel]),
        ("In the palette", Palette, &[Palette]),
        ("The action line", Playground, &[Line, Running]),
        ("While the line is empty", Playground, &[Viewing]),
        ("In the playground", Playground, &[Playground]),
        ("In the panes", Playground, &[Pane, Trajectory, Browser, Steering]),
        ("Among episodes", Episodes, &[Episodes]),
        ("In the library", Library, &[Library]),
        ("When rating", Rating, &[Rating]),
        ("When curating", Curation, &[Curation]),
        ("In a report", Report, &[Report]),
        ("At any time", Everywhere, &[Everywhere]),
    ]
};

const EXAMPLES: [(&str, &str); 7] = [
    ("tool(name=\"value\")", "a call; [a(), b()] makes two at once"),
    ("user: TEXT", "a message; or agent: TEXT"),
    ("/fail timeout", "force a fault on the next call"),
    ("/fail KIND on call 3", "or: on TOOL, every 2, when CONDITION, with 20%"),
    ("/fail KIND for 2 calls", "or: once, until cleared"),
    ("/pin status=\"late\"", "anchor a value"),
    ("/TEXT", "tell the model; it may not comply"),
];

/// For the screen that it was opened from. A search goes through every screen's.
fn help(from: &[Layer], search: &str, keys: &Keymap) -> Vec<Line<'static>> {
    let own_keys = |layers| keys.active(layers).map(|binding| (binding.label.to_string(), binding.help)).collect();
    let examples = EXAMPLES.into_iter().map(|(text, help)| (text.to_owned(), help));
    let typed = examples.chain(commands().map(|(name, argument, help)| (format!(":{name} {argument}"), help)));
    let sections = SECTIONS.into_iter().map(|(title, layer, layers)| (title, layer, own_keys(layers)));
    let mut lines = Vec::new();
    let search = search.trim().to_lowercase();
    for (title, layer, mut rows) in sections.chain([("What to type", Layer::Playground, Vec::from_iter(typed))]) {
        rows.retain(|(key, help)| {
            let text = format!("{key} {help}").to_lowercase();
            search.split_whitespace().all(|word| text.contains(word))
        });
        if !rows.is_empty() && (!search.is_empty() || layer == Layer::Everywhere || from.contains(&layer)) {
            let row =
                |(key, help)| Line::from(vec![Span::styled(format!("  {key:<24}"), theme::FOCUS), Span::raw(help)]);
            lines.extend([Line::default(), Line::styled(format!(" {title}"), theme::STRONG)]);
            lines.extend(rows.into_iter().map(row));
        }
    }
    if lines.is_empty() { vec![Line::styled(" No key or command matches.", theme::QUIET)] } else { lines.split_off(1) }
}

fn lines(sheet: &Sheet, keys: &Keymap, area: Rect) -> Vec<Line<'static>> {
    let line = |text: &String| {
        Line::styled(
            clipped(text, inside(area).width.into()),
            if text.starts_with("    ") { theme::STEERED } else { theme::PLAIN },
        )
    };
    match &sheet.content {
        Content::Help(from, search) => help(from, search.as_ref().map_or("", LineEditor::text), keys),
        Content::Guidelines(text) => {
            let rows = |line| Some(wrapped(line, inside(area).width, theme::PLAIN)).filter(|rows| !rows.is_empty());
            text.lines().flat_map(|line| rows(line).unwrap_or(vec![Line::default()])).collect()
        }
        Content::Preview(texts) | Content::Figures(texts) => texts.iter().map(line).collect(),
    }
}

pub fn last_top(sheet: &Sheet, keys: &Keymap, screen: Rect) -> usize {
    lines(sheet, keys, screen).len().saturating_sub(inside(screen).height.into())
}

pub fn draw(frame: &mut Frame, sheet: &Sheet, keys: &Keymap) {
    const CLOSES: &str = " ↑↓ scroll · any other key closes ";
    let (title, keys_here) = match &sheet.content {
        Content::Help(_, Some(search)) => (format!("Help · /{}", search.text()), " ↑↓ scroll · esc closes "),
        Content::Help(_, None) => ("Help".into(), " ↑↓ scroll · / searches all screens · any other key closes "),
        Content::Preview(_) => ("Preview · no model, nothing recorded".into(), CLOSES),
        Content::Figures(_) => ("Figures".into(), CLOSES),
        Content::Guidelines(_) => ("Guidelines".into(), CLOSES),
    };
    let block = pane(&title, true).title_bottom(keys_here);
    frame.render_widget(
        Paragraph::new(lines(sheet, keys, frame.area())).scroll((sheet.top as u16, 0)).block(block),
        frame.area(),
    );
}
