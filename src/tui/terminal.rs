//! Takes the terminal over, and gives it back however the program ends.

use std::io::{IsTerminal, Write, stdin, stdout};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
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
        enter().map(|()| screen)
    }

    /// Lends the terminal to the user's editor until it ends.
    pub fn edit(&mut self, file: &Path) -> Result<()> {
        let chosen = ["VISUAL", "EDITOR"]
            .iter()
            .filter_map(|name| std::env::var(name).ok())
            .find(|line| !line.trim().is_empty());
        let line = chosen.unwrap_or_else(|| if cfg!(windows) { "notepad" } else { "vi" }.into());
        let words = shell_words::split(&line).context("cannot read $EDITOR")?;
        let ((program, arguments), file) =
            (words.split_first().context("$EDITOR is empty")?, std::path::absolute(file)?);
        // A dropped event stream leaves a wake-up pending. If a key came along with it, crossterm would miss the key.
        crossterm::event::poll(std::time::Duration::ZERO)?;
        restore();
        let ended = Command::new(program).args(arguments).arg(file).status();
        enter()?;
        // Resizing clears the screen and forgets what was drawn, without asking the terminal anything.
        self.0.resize(self.0.size()?.into())?;
        ended.map(drop).with_context(|| format!("cannot start `{program}`; set $EDITOR"))
    }
}

fn enter() -> Result<()> {
    enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, EnableBracketedPaste, EnableMouseCapture)?;
    Ok(write!(stdout(), "{NO_MOTION_REPORTS}")?)
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    // After a hang-up there is no terminal left to restore.
    let _ = execute!(stdout(), DisableMouseCapture, DisableBracketedPaste);
    let _ = disable_raw_mode();
    let _ = execute!(stdout(), LeaveAlternateScreen, cursor::Show);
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

/// A terminal can close with no SIGHUP, as under `setsid`, and crossterm would then spin on it for ever.
#[cfg(unix)]
pub fn on_hang_up(then: impl FnOnce() + Send + 'static) {
    use rustix::event::{PollFd, PollFlags, poll};
    std::thread::spawn(move || {
        let input = stdin();
        let mut watched = [PollFd::new(&input, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().contains(PollFlags::HUP) {
            then();
        }
    });
}
