//! Takes the terminal over, and gives it back however the program ends.

use std::io::{IsTerminal, Write, stdin, stdout};
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{cursor, execute};
use ratatui::DefaultTerminal;
use ratatui::backend::CrosstermBackend;

/// Capture also reports every movement of the pointer, which would wake an idle playground.
const NO_MOTION_REPORTS: &str = "\x1b[?1003l\x1b[?1002l\x1b[?1000h";
const PANIC_EXIT: i32 = 101;

static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Tty(pub DefaultTerminal);

pub fn check() -> Result<()> {
    ensure!(
        stdin().is_terminal() && stdout().is_terminal(),
        "the playground needs a terminal; in a script, use `maskworld run` (see --help)"
    );
    Ok(())
}

impl Tty {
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
        let words = crate::sim::text::command_words(&line, cfg!(windows)).context("cannot read $EDITOR")?;
        let (program, arguments) = words.split_first().context("$EDITOR is empty")?;
        let file = std::path::absolute(file)?;
        // A dropped event stream leaves a wake-up pending. If a key came along with it, crossterm would miss the key.
        crossterm::event::poll(std::time::Duration::ZERO)?;
        restore();
        let ended = Command::new(program).args(arguments).arg(file).status();
        self.take_back()?;
        ended.map(drop).with_context(|| format!("cannot start `{program}`; set $EDITOR"))
    }

    /// After something else has used the terminal.
    pub fn take_back(&mut self) -> Result<()> {
        // crossterm sets no mode that it believes to be set.
        disable_raw_mode()?;
        enter()?;
        // Resizing clears the screen and forgets what was drawn, without asking the terminal anything.
        Ok(self.0.resize(self.0.size()?.into())?)
    }
}

pub fn is_taken() -> bool {
    TAKEN.load(Ordering::SeqCst)
}

fn enter() -> Result<()> {
    TAKEN.store(true, Ordering::SeqCst);
    enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, EnableBracketedPaste, EnableMouseCapture)?;
    Ok(write!(stdout(), "{NO_MOTION_REPORTS}")?)
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}

pub fn restore() {
    if !TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    // After a hang-up there is no terminal left to restore.
    let _ = execute!(stdout(), DisableMouseCapture, DisableBracketedPaste);
    let _ = disable_raw_mode();
    let _ = execute!(stdout(), LeaveAlternateScreen, cursor::Show);
}

/// A panic on any thread but a shell's ends the program, with its message on a usable terminal.
pub fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().name() == Some(crate::sim::shell::THREAD) {
            return;
        }
        restore();
        report(panic);
        std::process::exit(PANIC_EXIT);
    }));
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    const ROLE: &str = "MASKWORLD_TEST_PANICS";

    /// Runs itself again in a pseudo-terminal, to panic there.
    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back_with_its_message() {
        if std::env::var_os(ROLE).is_some() {
            super::restore_on_panic();
            let _screen = super::Tty::take().unwrap();
            return std::thread::spawn(|| panic!("out of cheese")).join().unwrap_or_default();
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_on_any_thread", "--nocapture"]);
        command.env(ROLE, "1");
        let modes = pair.master.get_termios().unwrap();
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut shown = Vec::new();
        drop(pair.master.try_clone_reader().unwrap().read_to_end(&mut shown));
        let mut parser = vt100::Parser::new(200.try_into().unwrap(), 200.try_into().unwrap(), 0);
        parser.process(&shown);
        assert_eq!(child.wait().unwrap().exit_code(), super::PANIC_EXIT as u32);
        assert!(!parser.screen().alternate_screen() && parser.screen().contents().contains("out of cheese"));
        assert!(pair.master.get_termios().unwrap().local_flags == modes.local_flags);
    }
}
