//! Stopping for the shell, and noticing when the terminal has gone.

use std::io::stdin;
use std::time::Duration;

use anyhow::{Result, ensure};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGTSTP};

use super::terminal::{self, Tty};

/// `kill %1` sends SIGTERM along with the SIGCONT, and it takes a moment to be seen.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);
/// Enough to store what is under way.
const TIME_TO_END: Duration = Duration::from_secs(20);

#[derive(Clone, Copy)]
pub enum Shell {
    Stops,
    /// It may have reset the terminal meanwhile.
    Continued,
}

/// While an editor has the terminal, the playground just stops along with it.
pub fn listen(tell: impl Fn(Shell) + Send + 'static) -> Result<()> {
    let mut signals = signal_hook::iterator::Signals::new([SIGTSTP, SIGCONT])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            match (signal, terminal::is_taken()) {
                (SIGTSTP, true) => tell(Shell::Stops),
                (_, true) => tell(Shell::Continued),
                (_, false) => drop(signal_hook::low_level::emulate_default_handler(signal)),
            }
        }
    });
    Ok(())
}

/// Returns when the job is in the foreground again, or has been told to end.
pub fn suspend(tty: &mut Tty, is_ending: &dyn Fn() -> bool) -> Result<()> {
    let leads_session = getsid(None).is_ok_and(|leader| leader == getpgrp());
    ensure!(!leads_session, "no shell started the playground, so nothing could bring it back");
    terminal::restore();
    while !is_ending() {
        kill_current_process_group(Signal::STOP)?;
        std::thread::sleep(SIGNAL_DELAY);
        if !rustix::termios::tcgetpgrp(stdin()).is_ok_and(|foreground| foreground != getpgrp()) {
            return tty.take_back();
        }
    }
    Ok(())
}

/// A terminal can close with no SIGHUP, as under `setsid`, and crossterm would then spin on it for ever.
pub fn on_hang_up(then: impl FnOnce() + Send + 'static) {
    std::thread::spawn(move || {
        let input = stdin();
        let mut watched = [PollFd::new(&input, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().contains(PollFlags::HUP) {
            then();
            // crossterm may be spinning on the playground's own thread, which then never hears.
            std::thread::sleep(TIME_TO_END);
            std::process::exit(1);
        }
    });
}
