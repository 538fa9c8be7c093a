//! Takes the terminal over, and gives it back however the program ends.

use std::io::{IsTerminal, Write, stdin, stdout};

use anyhow::{Result, ensure};
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{cursor, execute};
use ratatui::DefaultTerminal;
use ratatui::backend::CrosstermBackend;

/// Capture also reports every movement of the pointer, which would wake an idle playground.
const NO_MOTION_REPORTS: &str = "\x1b[?1003l\x1b[?1002l\x1b[?1000h";
const PANIC_EXIT: i32 = 101;

pub struct Screen(pub DefaultTerminal);

pub fn check() -> Result<()> {
    ensure!(
        stdin().is_terminal() && stdout().is_terminal(),
        "the playground needs a terminal; in a script, use `maskworld run` (see --help)"
    );
    Ok(())
}

impl Screen {
    pub fn take() -> Result<Self> {
        let screen = Self(ratatui::Terminal::new(CrosstermBackend::new(stdout()))?);
        enable_raw_mode()?;
        execute!(stdout(), EnterAlternateScreen, EnableBracketedPaste, EnableMouseCapture)?;
        write!(stdout(), "{NO_MOTION_REPORTS}")?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    // After a hang-up there is no terminal left to restore.
    let _ = execute!(stdout(), DisableMouseCapture, DisableBracketedPaste, LeaveAlternateScreen, cursor::Show);
    let _ = disable_raw_mode();
}

/// A panic on any thread ends the program, with its message on a usable terminal.
pub fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
        std::process::exit(PANIC_EXIT);
    }));
}
