use serde_json::Value;

use crate::terminal::Terminal;
use crate::{LIBRARY, Workspace, json_lines};

const QUIT: &str = "\x03";
const EDIT: &str = "\x05";
const EXPORT: &str = "\x18";
const EARLIER: &str = "\x10";
const END: &str = "\x1b[F";
const HOME: &str = "\x1b[H";
const DOWN: &str = "\x1b[B";

/// Accepts the step on screen, through the question that open findings raise.
fn accept(terminal: &mut Terminal, tag: &str) {
    terminal.press("+").until("an answer", |screen| screen.contains(tag) || screen.contains("accepts it anyway"));
    if !terminal.screen().contains(tag) {
        terminal.press("+").sees(tag);
    }
}

#[test]
fn a_user_plays_steers_rates_reopens_and_exports_with_the_real_model() {
    let workspace = Workspace::with_real_model();
    let mut terminal = Terminal::open(&workspace, "");
    terminal.sees("Take the tour").press(DOWN).press("\r").sees(r##"> get_order(order_id="#R1042")"##);
    terminal.press("\r").sees("\"order_id\": \"░").sees(" ok").sees("settled by");
    terminal.press(HOME).sees("pass 0/").sees("\"status\": \"░").press(END).sees("\"status\": \"pending\"");
    accept(&mut terminal, "ok ✓");

    terminal.press("/fail rate_limit\r").sees("armed").press("\r").sees("\"message\": \"░").sees("\"status\": 429");
    terminal.sees("forced by rate_limit");
    accept(&mut terminal, "fault ✓");
    terminal.press("\r").until("a third step", |screen| screen.contains("▸3") && screen.contains("settled by"));
    terminal.press("-").sees("ok ⊘").press(QUIT).ends();

    let mut terminal = Terminal::open(&workspace, "");
    terminal
        .sees("3 calls, 2 accepted")
        .press(&DOWN.repeat(20))
        .press("\r")
        .sees("ok ⊘")
        .press(EARLIER)
        .sees("fault ✓");
    terminal.press(EXPORT).sees("exported 2 accepted steps").press(QUIT).ends();

    let exported = workspace.read("retail-1.jsonl");
    assert_eq!(exported, workspace.stdout("export --format world-model"));
    let faulted = &json_lines(&exported)[1];
    let reply: Value = serde_json::from_str(faulted["messages"][2]["content"].as_str().unwrap()).unwrap();
    let message = reply["error"]["message"].as_str().unwrap();
    assert!(reply["error"]["status"] == 429 && message.split(' ').count() >= 2, "{reply}");
    assert!(
        faulted["maskworld"]["spans"]
            .as_array()
            .unwrap()
            .iter()
            .any(|span| span["text"] == message && span["source"] == "model")
    );
}

#[cfg(unix)]
#[test]
fn an_author_edits_reloads_and_saves_a_scenario() {
    let mut workspace = Workspace::with_tiny_model();
    workspace.variables.push(("VISUAL", "sh editor.sh".into()));
    workspace
        .write("library.yaml", LIBRARY)
        .write("editor.sh", "read title; sed \"s/Salt/$title/\" \"$1\" > new; mv new \"$1\"");
    let mut terminal = Terminal::open(&workspace, "library.yaml --grounding state");
    terminal.sees("get_book").press("\r").sees("Salt Roads").press(EDIT);
    terminal.until("the editor", |screen| !screen.contains("Trajectory")).press("Silk\r");
    terminal.sees("reloaded").press("\r").sees("Silk Roads");

    workspace.write("library.yaml", "name: library\ntools: 7");
    terminal.sees("library.yaml: line 2").sees("Silk Roads");
    workspace.write("library.yaml", &LIBRARY.replace("Salt", "Sea"));
    terminal.sees("reloaded").press("\r").sees("Sea Roads");

    terminal
        .press("/fail empty every 2\r:save-overlay flaky.yaml\r")
        .sees("saved flaky.yaml")
        .press(":save\r")
        .until("the second save", |screen| screen.contains("saved /"));
    terminal.press(QUIT).ends();
    let second_fault = |options: &str| workspace.json(&format!("preview {options} --calls 2"))[1]["fault"].clone();
    assert_eq!([second_fault("library.yaml"), second_fault("retail --overlay flaky.yaml")], ["empty"; 2]);
}

#[cfg(unix)]
#[test]
fn a_signal_restores_the_terminal_and_even_a_kill_loses_no_step() {
    let workspace = Workspace::with_tiny_model();
    for (signal, rows) in [("TERM", 1), ("HUP", 2), ("INT", 3), ("KILL", 4)] {
        let mut terminal = Terminal::open(&workspace, "retail --grounding state");
        terminal.sees("get_order(").press("\r").sees("settled by").press("+").sees("ok ✓");
        let kill = format!("kill -{signal} {}", terminal.child.process_id().unwrap());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        if signal != "KILL" {
            terminal.ends();
        }
        assert_eq!(workspace.stdout("export").lines().count(), rows);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_suspended_playground_gives_the_shell_its_terminal_and_comes_back_or_ends() {
    let mut workspace = Workspace::with_tiny_model();
    workspace.variables.extend([("PS1", "ready$ ".into()), ("PROGRAM", crate::BINARY.into()), ("HISTFILE", "".into())]);
    let mut shell = Terminal::run(&workspace, "bash", "--norc --noediting");
    shell.sees("ready$").press("(echo $BASHPID > pid; exec \"$PROGRAM\" retail --grounding state)\r");
    shell.sees("get_order(").press("\r").sees("settled by").press("+").sees("ok ✓");
    for (round, by_key) in [true, false].into_iter().enumerate() {
        if by_key {
            shell.press("\x1a");
        } else {
            let kill = format!("kill -TSTP {}", workspace.read("pid"));
            std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        }
        shell.until("a stop", |screen| screen.matches("Stopped").count() > round);
        assert!(!shell.parser.screen().alternate_screen() && !shell.parser.screen().bracketed_paste());
        shell.press("fg\r").sees("ok ✓").press(&format!("round{round}")).sees(&format!("round{round}"));
    }
    shell.press("\x1a").until("a stop", |screen| screen.matches("Stopped").count() > 2);
    shell.press("kill %1; while kill -0 $(cat pid); do sleep 0.1; done; echo gone $((6 * 7))\r").sees("gone 42");
    assert_eq!(workspace.stdout("export").lines().count(), 1);
}

#[test]
fn a_newcomer_takes_the_tour_with_enter_alone_and_has_an_export() {
    let workspace = Workspace::with_real_model();
    let mut terminal = Terminal::open(&workspace, "");
    terminal.sees("Take the tour").press("\r").sees("\"country\": \"Japan\"").sees("\"country\": \"Italy\"");
    for shown in ["later anchors unseen", "judged by the model", "forced by rate_limit", "fault ✓", "exported 1"] {
        terminal.press("\r").sees(shown);
    }
    terminal.press("\r").sees("get_order(").press(QUIT).ends();

    assert_eq!(json_lines(&workspace.read("tour-1.jsonl")).len(), 1);
    let city = |node: usize| {
        let tokens = workspace.json(&format!("probe 1 --node {node} inspect city")).remove(0)["reply"]["tokens"].take();
        tokens.as_array().unwrap().iter().map(|token| token["text"].as_str().unwrap()).collect::<String>()
    };
    assert!(city(0) != city(1) && city(2) == city(3), "the captions say that only diffusion fits the city to the pin");
}
