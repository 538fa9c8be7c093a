//! The keys that a user gets who has moved none.

use std::borrow::Cow;

use crossterm::event::KeyCode::{
    self, BackTab, Char, Delete, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use crossterm::event::KeyModifiers;

use super::key::Key;
use super::{Binding, Intent, Layer};

const fn plain(code: KeyCode) -> Key {
    Key(KeyModifiers::NONE, code)
}

const fn control(letter: char) -> Key {
    Key(KeyModifiers::CONTROL, Char(letter))
}

const fn shift(code: KeyCode) -> Key {
    Key(KeyModifiers::SHIFT, code)
}

const fn bind(
    layer: Layer,
    keys: &'static [(Key, Intent)],
    label: &'static str,
    brief: &'static str,
    help: &'static str,
) -> Binding {
    Binding { layer, keys: Cow::Borrowed(keys), label: Cow::Borrowed(label), brief, help, yields: false }
}

const fn newer(mut binding: Binding) -> Binding {
    binding.yields = true;
    binding
}

const UP_DOWN: &[(Key, Intent)] = &[(plain(Up), Intent::Move(-1)), (plain(Down), Intent::Move(1))];
const LEFT_RIGHT: &[(Key, Intent)] = &[(plain(Left), Intent::Sideways(-1)), (plain(Right), Intent::Sideways(1))];
const SCORES: &[(Key, Intent)] = &[
    (plain(Char('1')), Intent::Score(1)),
    (plain(Char('2')), Intent::Score(2)),
    (plain(Char('3')), Intent::Score(3)),
    (plain(Char('4')), Intent::Score(4)),
    (plain(Char('5')), Intent::Score(5)),
];
const HIGH_SCORES: &[(Key, Intent)] = &[
    (plain(Char('6')), Intent::Score(6)),
    (plain(Char('7')), Intent::Score(7)),
    (plain(Char('8')), Intent::Score(8)),
    (plain(Char('9')), Intent::Score(9)),
];
const PAGES: &[(Key, Intent)] = &[(plain(PageUp), Intent::Page(-1)), (plain(PageDown), Intent::Page(1))];

#[rustfmt::skip]
pub const USUAL: &[Binding] = {
    use Intent as I;
    use Layer::*;
    &[
        bind(Picker, &[(plain(Enter), I::Choose)], "enter", "open", "open the scenario or trajectory"),
        bind(Picker, UP_DOWN, "↑↓", "", "choose"),
        newer(bind(Picker, &[(plain(Char('/')), I::Search)], "/", "filter", "filter the list as you type")),
        newer(bind(Picker, &[(plain(Char('n')), I::NewScenario)], "n", "new", "make a scenario from a spec or a tool list")),
        newer(bind(Picker, &[(plain(Char('e')), I::OpenEpisodes)], "e", "episodes", "read and curate whole episodes")),
        bind(Picker, &[(plain(Char('l')), I::OpenLibrary)], "l", "library", "search and curate stored steps"),
        bind(Picker, &[(plain(Char('r')), I::OpenRating)], "r", "rate", "rate stored steps"),
        bind(Picker, &[(plain(Char('q')), I::Quit)], "q", "quit", "quit"),
        newer(bind(Picker, &[(plain(Char('t')), I::OpenTour)], "t", "tour", "take the tour")),
        bind(Picker, &[(plain(Char('?')), I::Help)], "?", "help", "these keys"),
        newer(bind(Episodes, &[(plain(Tab), I::NextPane)], "tab", "read", "read the transcript, or go back to the list")),
        newer(bind(Episodes, &[(plain(Char('s')), I::Sort)], "s", "sort", "by newest, reward, errors, steps or task")),
        newer(bind(Episodes, &[(plain(Char('l')), I::OpenLibrary)], "l", "", "list its steps in the library")),
        bind(Library, &[(plain(Char('/')), I::Search)], "/", "filter", "search and filter; - excludes, and OR joins"),
        bind(Library, &[(plain(Char('+')), I::Accept)], "+", "accept", "accept it or the selection, and move on"),
        bind(Library, &[(plain(Char('-')), I::Reject)], "-", "reject", "reject it or the selection, and move on"),
        bind(Library, &[(plain(Enter), I::Choose)], "enter", "open", "open it in the playground"),
        newer(bind(Library, &[(plain(Char(' ')), I::Select)], "space", "select", "add it to the selection, or take it out")),
        newer(bind(Library, &[(plain(Char('a')), I::SelectAll)], "a", "all", "select all that match the filter, or none")),
        bind(Library, &[(plain(Char('d')), I::Remove), (plain(Delete), I::Remove)], "d", "delete", "delete its trajectory, or bring it back"),
        bind(Library, &[(plain(Char('r')), I::OpenRating)], "r", "", "rate the steps that match the filter"),
        bind(Rating, SCORES, "1-5", "score", "answer the marked question"),
        newer(bind(Rating, HIGH_SCORES, "6-9", "", "the same, on a longer scale")),
        newer(bind(Rating, &[(plain(Char('+')), I::Accept), (plain(Char('-')), I::Reject)], "+ -", "yes, no", "answer yes or no; otherwise accept or reject")),
        newer(bind(Rating, &[(plain(Char('g')), I::Guidelines)], "g", "guide", "read the rubric's guidelines")),
        bind(Rating, &[(plain(Char('n')), I::Note)], "n", "note", "write a note"),
        bind(Rating, &[(plain(Char('e')), I::Edit)], "e", "repair", "repair the reply in $EDITOR"),
        bind(Rating, &[(plain(Char('s')), I::Skip)], "s", "skip", "leave the item for later"),
        bind(Rating, LEFT_RIGHT, "←→", "", "mark another question"),
        bind(Rating, &[(plain(Tab), I::NextPane)], "tab", "", "unfold and scroll the context, or go back"),
        bind(Curation, &[(plain(Char('t')), I::Tag)], "t", "tag", "edit the tags"),
        bind(Curation, &[(plain(Char('u')), I::Undo)], "u", "undo", "take back the last change"),
        bind(Curation, UP_DOWN, "↑↓", "", "move or scroll"),
        newer(bind(Curation, &[(control('y'), I::Copy)], "^Y", "", "copy the observation")),
        bind(Curation, PAGES, "pgup pgdn", "", "scroll the observation"),
        bind(Curation, &[(plain(Esc), I::Leave), (control('o'), I::Leave)], "esc", "back", "back to the picker"),
        bind(Curation, &[(plain(Char('q')), I::Quit)], "q", "", "quit"),
        bind(Curation, &[(plain(Char('?')), I::Help)], "?", "help", "these keys"),
        bind(Report, UP_DOWN, "↑↓", "case", "another case"),
        bind(Report, &[(plain(Tab), I::NextPane)], "tab", "baseline", "the copy baseline; between two reports, the reference"),
        bind(Report, &[(plain(Enter), I::Choose)], "enter", "figures", "the figures, by domain, tool and grounding"),
        bind(Report, PAGES, "pgup pgdn", "scroll", "scroll the observations"),
        bind(Report, &[(plain(Char('q')), I::Quit)], "q", "quit", "quit"),
        bind(Report, &[(plain(Char('?')), I::Help)], "?", "help", "these keys"),
        bind(Field, &[(plain(Enter), I::Submit)], "enter", "done", "finish the line"),
        bind(Field, &[(plain(Tab), I::Complete)], "tab", "complete", "complete a term or tag"),
        bind(Field, &[(plain(Esc), I::Escape)], "esc", "cancel", "drop the line"),
        newer(bind(Tour, &[(plain(Enter), I::NextStop)], "enter", "next", "go on with the tour")),
        newer(bind(Tour, &[(plain(Esc), I::LeaveTour)], "esc", "skip the tour", "leave the tour")),
        bind(Running, &[(plain(Esc), I::Escape)], "esc", "cancel", "cancel the call or the probe"),
        bind(Held, &[(plain(Enter), I::Release)], "enter", "go on", "run the agent's call, or give it the reply"),
        bind(Held, &[(plain(Char('e')), I::Run("reword"))], "e", "edit", "edit the observation in $EDITOR"),
        bind(Lens, LEFT_RIGHT, "←→", "token", "another token"),
        bind(Lens, UP_DOWN, "↑↓", "field", "another field"),
        bind(Lens, &[(plain(Char('[')), I::Scrub(-1)), (plain(Char(']')), I::Scrub(1))], "[ ]", "pass", "one pass back or on"),
        bind(Lens, &[(plain(Enter), I::Resume)], "enter", "resume", "go on from this frame with its pins, on a new branch"),
        bind(Lens, &[(plain(Char('p')), I::Pin)], "p", "pin", "pin a value for this field"),
        bind(Lens, SCORES, "1-5", "", "pin that alternative for this token"),
        bind(Lens, &[(plain(Char('m')), I::Remask)], "m", "remask", "remask the field or the selection, and refill it"),
        newer(bind(Lens, &[(plain(Char('a')), I::Inside)], "a", "attention", "this token's attention, and what each layer would write")),
        bind(Lens, &[(plain(Char('v')), I::Select)], "v", "", "start a selection of tokens, or drop it"),
        bind(Lens, &[(plain(Char('h')), I::Heat)], "h", "", "heat view: confidence, commit order, off"),
        bind(Lens, &[(plain(Char('o')), I::Begin(":outcome "))], "o", "", "outcome first: pin a trailing status"),
        bind(Lens, &[(plain(Char('t')), I::Begin(":twin "))], "t", "", "twin: change one thing, and keep the seed"),
        bind(Lens, &[(plain(Char('n')), I::Run("samples"))], "n", "", "samples: draw eight, and keep one"),
        bind(Lens, &[(plain(Char('s')), I::Run("surprise"))], "s", "", "surprise: rank the fields"),
        bind(Lens, &[(plain(Char('i')), I::Run("influence"))], "i", "", "influence: remove each rule, record and directive"),
        bind(Lens, &[(plain(Char('c')), I::Run("context"))], "c", "", "context: what the model was given"),
        bind(Lens, &[(plain(Char('b')), I::Run("tree"))], "b", "", "the tree of branches"),
        bind(Lens, &[(plain(Char('u')), I::Run("undo")), (plain(Char('U')), I::Run("redo"))], "u U", "", "undo the last step; redo it"),
        bind(Lens, &[(plain(Char('y')), I::Run("replay"))], "y", "", "replay the step, and compare the bytes"),
        bind(Lens, &[(plain(Char('x')), I::Begin(":share "))], "x", "", "share the run as a page, a cast or an SVG figure"),
        bind(Lens, &[(control('k'), I::Palette)], "^K", "more", "find a probe or a command"),
        bind(Lens, &[(plain(Esc), I::Escape)], "esc", "back", "drop the selection, then the pins, then the lens"),
        bind(Panel, UP_DOWN, "↑↓", "choose", "another row"),
        bind(Panel, &[(plain(Enter), I::Choose)], "enter", "keep", "keep it as a branch or a revision; in the tree, switch"),
        bind(Panel, &[(plain(Char('f')), I::Fork)], "f", "fork", "in the tree: the next call follows this step"),
        newer(bind(Panel, &[(plain(Char('k')), I::KeepAnswer)], "k", "save", "keep the answer with its step; :answers shows it")),
        newer(bind(Panel, &[(plain(Char('x')), I::ExportAnswer)], "x", "export", "write the answer as JSON")),
        bind(Panel, PAGES, "pgup pgdn", "scroll", "scroll the observations"),
        bind(Panel, &[(plain(Esc), I::Escape), (plain(Char('q')), I::Escape)], "esc", "close", "close it"),
        bind(Panel, &[(plain(Char('?')), I::Help)], "?", "help", "these keys"),
        bind(Palette, UP_DOWN, "↑↓", "choose", "choose"),
        bind(Palette, &[(plain(Enter), I::Choose)], "enter", "do it", "do it"),
        bind(Palette, &[(plain(Esc), I::Escape)], "esc", "close", "close it"),
        bind(Line, &[(plain(Enter), I::Submit)], "enter", "run", "run the line or the suggestion; in a log, predict"),
        bind(Line, &[(plain(Tab), I::Complete)], "tab", "complete", "complete a tool, argument, id or fault"),
        bind(Line, UP_DOWN, "↑↓", "", "earlier lines"),
        bind(Typing, &[(plain(Esc), I::Escape)], "esc", "clear", "clear the line"),
        bind(Viewing, &[(plain(Char('+')), I::Accept)], "+", "accept", "accept the step, or undo that"),
        bind(Viewing, &[(plain(Char('-')), I::Reject)], "-", "reject", "reject the step, or undo that"),
        bind(Viewing, &[(plain(Char('=')), I::Correct)], "=", "correct", "correct values that disagree with the state"),
        bind(Viewing, &[(plain(Char('/')), I::Steer)], "/", "steer", "fail KIND, pin FIELD=VALUE, or free text"),
        bind(Viewing, &[(control('l'), I::Lens)], "^L", "probe", "the lens: inspect, pin and probe the observation"),
        bind(Viewing, &[(control('k'), I::Palette)], "^K", "", "find a probe or a command"),
        bind(Viewing, &[(plain(Left), I::Scrub(-1)), (plain(Right), I::Scrub(1))], "←→", "scrub", "one pass back or on"),
        bind(Viewing, &[(plain(Char(' ')), I::Pause)], "space", "pause", "pause, play, or replay"),
        bind(Viewing, &[(plain(Home), I::Rewind), (plain(End), I::Skip)], "home end", "", "first frame; skip to the last"),
        bind(Viewing, &[(plain(Char('<')), I::Speed(-1)), (plain(Char('>')), I::Speed(1))], "< >", "", "slower or faster playback"),
        bind(Viewing, &[(plain(Char(':')), I::Command)], ":", "", "a command, such as :seed 7"),
        bind(Viewing, &[(plain(Char('?')), I::Help)], "?", "help", "these keys"),
        bind(Playground, &[(shift(Up), I::SelectStep(-1)), (shift(Down), I::SelectStep(1)), (control('p'), I::SelectStep(-1)), (control('n'), I::SelectStep(1))], "^P ^N", "", "show an earlier or later step (or shift-↑↓)"),
        bind(Playground, PAGES, "pgup pgdn", "", "scroll the observation"),
        bind(Playground, &[(plain(BackTab), I::NextPane)], "shift-tab", "panes", "browse steps, tools, rules, state, steering"),
        bind(Playground, &[(control('r'), I::Retry)], "^R", "", "retry the step on a new branch"),
        bind(Playground, &[(control('g'), I::Grounding)], "^G", "", "next grounding level"),
        bind(Playground, &[(control('x'), I::Export)], "^X", "export", "export this trajectory's accepted steps"),
        bind(Viewing, &[(control('e'), I::Edit)], "^E", "", "edit the scenario; it reloads on save"),
        newer(bind(Playground, &[(control('y'), I::Copy)], "^Y", "", "copy the observation")),
        newer(bind(Playground, &[(control('t'), I::Run("task"))], "^T", "", "deal a new task, with its own checks")),
        bind(Playground, &[(control('o'), I::Leave)], "^O", "", "back to the picker or the library"),
        bind(Playground, &[(plain(Esc), I::Escape)], "esc", "", "skip the playback"),
        bind(Trajectory, LEFT_RIGHT, "←→", "branch", "the step's other branches"),
        bind(Browser, &[(plain(Enter), I::Choose)], "enter", "use", "open it, or put it on the line"),
        bind(Browser, LEFT_RIGHT, "←→", "out, in", "out of or into a record"),
        bind(Steering, &[(plain(Enter), I::Choose), (plain(Char(' ')), I::Choose)], "space", "on/off", "switch a directive on or off"),
        bind(Steering, &[(plain(Delete), I::Remove), (plain(KeyCode::Backspace), I::Remove)], "del", "clear", "clear a directive"),
        bind(Pane, UP_DOWN, "↑↓", "move", "move"),
        bind(Pane, &[(plain(Tab), I::NextPane)], "tab", "next pane", "next pane"),
        bind(Pane, &[(plain(Esc), I::Escape)], "esc", "back", "back to the action line"),
        bind(Everywhere, &[(plain(KeyCode::F(1)), I::Help)], "F1", "", "these keys"),
        bind(Everywhere, &[(control('z'), I::Suspend)], "^Z", "", "go to the shell; `fg` comes back"),
        bind(Everywhere, &[(control('c'), I::Quit), (control('q'), I::Quit)], "^C", "quit", "quit; every step is already saved"),
    ]
};
