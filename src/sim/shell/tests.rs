mod against_bash;
mod software;

use crate::sim::canvas::Source;
use crate::sim::episode::tests::Table;
use crate::sim::scenario::tests::scenario;
use crate::sim::scenario::{Line, Scenario};
use crate::sim::world::{FindingKind, Grounding, Outcome};

fn built_in(name: &str) -> Table {
    Table::new(Scenario::built_in(name).unwrap(), Grounding::State)
}

fn machine(grounding: Grounding) -> Table {
    let text =
        "name: box\ndomain: terminal\nshell: {}\nstate:\n  files: {notes.txt: \"one\\ntwo\\n\", docs/a.md: \"# A\\n\"}";
    Table::new(scenario(text), grounding)
}

fn said(table: &mut Table, line: &str) -> String {
    table.call(line).text()
}

#[test]
fn a_command_is_executed_and_checked_without_the_model() {
    let mut table = machine(Grounding::State);
    let played = table.call("sed -i '1a half' notes.txt && cat notes.txt");
    assert_eq!(played.written_by(Source::State), ["one\nhalf\ntwo"]);
    assert!(played.observation.checked && table.model.asked.is_empty());
    assert_eq!(table.state()["files"]["notes.txt"], "one\nhalf\ntwo\n");
}

#[test]
fn the_folder_variables_and_functions_last_between_calls() {
    let mut table = machine(Grounding::State);
    table.enter("cd docs; export A=1; B=2; greet() { echo hi $1; }");
    assert_eq!(said(&mut table, "pwd; echo $A $B; greet Ada"), "/home/user/docs\n1 2\nhi Ada");
}

#[test]
fn going_back_a_step_brings_the_files_back() {
    let mut table = machine(Grounding::State);
    table.enter("true").enter("rm -r notes.txt docs");
    table.trajectory.move_to(Some(0)).unwrap();
    assert_eq!(said(&mut table, "ls"), "docs\nnotes.txt");
}

#[test]
fn a_line_that_fails_keeps_what_it_did_first() {
    let mut table = machine(Grounding::State);
    assert_eq!(table.call("rm docs/a.md && false").step.outcome, Outcome::Error);
    assert_eq!(said(&mut table, "find docs"), "docs");
}

#[test]
fn bytes_that_are_no_text_survive_the_state() {
    let mut table = machine(Grounding::State);
    table.enter("gzip notes.txt");
    assert_eq!(said(&mut table, "gunzip notes.txt.gz && cat notes.txt"), "one\ntwo");
}

#[test]
fn at_schema_grounding_the_model_writes_and_the_shell_is_the_check() {
    let mut table = machine(Grounding::Schema);
    table.model.answers = vec![("text", "3 notes.txt")];
    let played = table.call("echo three >> docs/a.md; wc -l notes.txt");
    assert_eq!(played.written_by(Source::Model), ["3 notes.txt"]);
    assert_eq!(played.observation.findings[0].correction.as_deref(), Some("2 notes.txt"));
    assert_eq!(table.state()["files"]["docs/a.md"], "# A\nthree\n");
}

#[test]
fn the_canvas_is_the_same_whatever_the_output() {
    let canvas = |line: &str| {
        let mut table = machine(Grounding::Schema);
        table.model.answers = vec![("text", "x")];
        table.enter(line).model.asked.remove(0).1
    };
    assert_eq!(canvas("true"), canvas("cat notes.txt"));
    assert_eq!(canvas("false"), canvas("cat absent.txt"));
}

#[test]
fn the_model_plays_a_program_inside_its_pipeline_and_the_reply_is_unchecked() {
    let mut table = machine(Grounding::State);
    table.model.answers = vec![("text", "web up\ndb down")];
    let played = table.call("echo before; docker ps | grep down | tee found.txt");
    assert_eq!(played.written_by(Source::State), ["before\n"]);
    assert_eq!(played.written_by(Source::Model), ["db down"]);
    assert!(!played.observation.checked && table.model.asked[0].0.heading.starts_with("docker ps\n"));
    assert!(played.step.changes.iter().any(|change| change.to_string().contains(r#""db down\n" (model-written)"#)));
}

#[test]
fn a_played_program_that_claims_a_change_is_flagged() {
    let mut table = machine(Grounding::State);
    table.model.answers = vec![("text", "Successfully installed numpy")];
    assert_eq!(table.call("pip install numpy").observation.findings[0].kind, FindingKind::NotSimulated);
}

#[test]
fn a_made_up_program_is_not_found() {
    for name in ["frobnicate", "assert", "json"] {
        let text = said(&mut machine(Grounding::State), name);
        assert!(text.ends_with("command not found\n[exit status 127]"), "{text}");
    }
}

#[test]
fn sudo_pipes_and_extra_flags_reach_a_declared_tool() {
    let mut table = built_in("terminal");
    assert!(said(&mut table, "sudo systemctl restart billing").contains("No space left"));
    let line =
        "rm /var/log/*.1 && sudo systemctl --no-block restart billing && systemctl status billing -n 5 | grep Active";
    assert_eq!(said(&mut table, line), "  Active: active (running)");
}

#[test]
fn a_declared_tool_gets_its_open_values_from_the_model() {
    let tool = "{name: order, command: 'order {item}', open: {id: {type: string}}, text: 'order {{ open.id }}', \
                effects: [{set: state.last, value: '{{ open.id }}'}]}";
    let mut table = Table::new(scenario(&format!("name: x\nshell: {{}}\ntools: [{tool}]")), Grounding::State);
    table.model.answers = vec![("id", "A7")];
    assert_eq!(said(&mut table, "order tea | tr a-z A-Z"), "ORDER A7");
    assert_eq!(table.state()["last"], "A7");
}

#[test]
fn owners_and_modes_are_enforced_and_sudo_lifts_them() {
    let mut table = machine(Grounding::State);
    assert!(said(&mut table, "echo x > /etc/motd").contains("Permission denied"));
    assert_eq!(
        said(&mut table, "echo x | sudo tee /etc/motd; sudo chmod 600 /etc/motd; stat -c '%U %a' /etc/motd"),
        "x\nroot 600"
    );
    assert!(said(&mut table, "cat /etc/motd").contains("Permission denied"));
    assert!(said(&mut built_in("terminal"), "sudo rm /var/log/audit.log").starts_with("Sorry"));
}

#[test]
fn a_copy_that_does_not_fit_fails_and_emptying_a_file_frees_its_space() {
    let mut table = built_in("terminal");
    assert!(said(&mut table, "cp /var/log/billing.log /tmp").contains("No space left on device"));
    table.enter(": > /var/log/billing.log.1");
    assert_eq!(table.state()["disk"]["free_mb"], 2412);
}

#[test]
fn a_fault_fails_the_write_in_the_programs_own_words_and_leaves_the_file() {
    let cases = [
        ("disk_full", "cp docs/a.md notes.txt", "cp: cannot create regular file 'notes.txt': No space left on device"),
        ("forbidden", "rm notes.txt", "rm: cannot remove 'notes.txt': Permission denied"),
    ];
    for (fault, line, error) in cases {
        let mut table = machine(Grounding::Schema);
        let played = table.enter(&format!("/fail {fault}")).call(line);
        assert_eq!(played.written_by(Source::Directive), [format!("{error}\n[exit status 1]")]);
        assert_eq!(table.state()["files"]["notes.txt"], "one\ntwo\n");
    }
}

#[test]
fn a_directive_fires_on_a_program_anywhere_in_the_line() {
    let mut table = machine(Grounding::State);
    table.enter("/fail false_success on rm");
    assert_eq!(table.call("echo rm").step.fault, None);
    assert_eq!(said(&mut table, "cd docs && sudo rm a.md"), "");
    assert_eq!(said(&mut table, "ls /home/user/docs"), "a.md");
}

#[test]
fn a_duplicate_write_runs_the_line_twice_from_the_same_folder() {
    let mut table = machine(Grounding::State);
    table.enter("/fail duplicate_write").enter("cd docs && echo b >> a.md");
    assert_eq!(said(&mut table, "cat a.md"), "# A\nb\nb");
}

#[test]
fn the_same_calls_give_the_same_bytes() {
    let line =
        "date; echo $RANDOM; mktemp; uuidgen; seq 9 | shuf; touch a; ls -la . /tmp; stat a; env; cat /proc/uptime";
    let first = said(&mut machine(Grounding::State), line);
    assert!(
        first.starts_with("Mon Jan  5 09:00:00 UTC 2026\n") && first.contains("Modify: 2026-01-05 09:00:00"),
        "{first}"
    );
    assert_eq!(first, said(&mut machine(Grounding::State), line));
}

#[test]
fn nothing_of_the_host_can_be_read_written_or_reached() {
    let folder = tempfile::tempdir().unwrap();
    let secret = folder.path().join("secret");
    std::fs::write(&secret, "of the host").unwrap();
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let (path, port) = (secret.display(), listener.local_addr().unwrap().port());
    let mut table = machine(Grounding::State);
    table.model.answers = vec![("text", "")];
    let lines = [
        format!("cat {path} ../../..{path}; ln -s {path} link; cat link; python -c 'print(open(\"{path}\").read())'"),
        format!("sudo mkdir -p {}; echo changed | sudo tee {path}", folder.path().display()),
        format!("curl http://127.0.0.1:{port}/; echo hi > /dev/tcp/127.0.0.1/{port}"),
        "env; set; cat /proc/self/environ; python -c 'import os; print(os.environ)'".into(),
    ];
    for line in lines {
        let text = said(&mut table, &line);
        assert!(!text.contains("of the host") && !text.contains("CARGO"), "{text}");
    }
    assert_eq!(std::fs::read_to_string(&secret).unwrap(), "of the host");
    assert_eq!(listener.accept().unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[test]
fn a_runaway_line_ends_at_a_limit() {
    let cases = [
        ("yes", "output is limited to 64 KB"),
        ("while true; do :; done", "Killed"),
        ("f() { f; }; f", "[exit status"),
        ("echo x > a; while cat a a > b; do mv b a; done; false", "File too large"),
        ("echo 'sudo bash a' > a; bash a", "nesting more than 4 shells"),
        ("python -c 'while True: pass'", "ran for too long"),
        ("python -c 's = \"a\"\nwhile True: s += s'", "MemoryError"),
        (&format!("python -c '{}'", "(".repeat(20_000)), "SyntaxError"),
    ];
    for (line, ending) in cases {
        let text = said(&mut machine(Grounding::State), line);
        assert!(text.contains(ending) && text.len() < 140_000, "{line}: {}", &text[text.len().saturating_sub(200)..]);
    }
}

#[test]
fn a_line_that_starts_with_a_path_is_a_command_and_no_directive() {
    let scenario = Scenario::built_in("terminal").unwrap();
    assert!(matches!(Line::parse("/bin/ls /tmp", &scenario).unwrap(), Line::Calls(_)));
    assert!(matches!(Line::parse("/fail timeout", &scenario).unwrap(), Line::Steer(_)));
}

#[test]
fn a_starting_tree_that_cannot_be_is_refused_with_its_place() {
    let cases = [
        ("files: {a: x, a/b: y}", "files: a/b: `/home/user/a` is both a file and a folder"),
        ("files: {a: {b: y}}", "files: a: give a file's text"),
        ("files: {a: x}, attributes: {b: {owner: root}}", "attributes: there is no file `b`"),
        ("files: {a: x}, attributes: {a: {mode: 999}}", "attributes: a: `mode` takes octal digits"),
        ("cwd: here", "`cwd` must be an absolute path"),
    ];
    for (state, cause) in cases {
        let error = Scenario::parse(&format!("name: x\nshell: {{}}\nstate: {{{state}}}"), None, None).unwrap_err();
        assert!(format!("{error:#}").starts_with(&format!("line 2: shell: {cause}")), "{error:#}");
    }
}

#[test]
fn every_program_sees_the_same_files() {
    let mut table = machine(Grounding::State);
    assert_eq!(
        said(&mut table, "find /etc /usr /proc -type f | xargs ls > /dev/null; ls $(which git); /bin/echo hi"),
        "/usr/bin/git\nhi"
    );
}

#[test]
fn an_edit_in_place_frees_no_space() {
    let mut table = built_in("terminal");
    table.enter("sed -i s/DEBUG/INFO/ /var/log/billing.log.1");
    assert_eq!(table.state()["disk"]["free_mb"], 12);
}

#[test]
fn asking_a_declared_tool_for_help_or_a_dry_run_changes_nothing() {
    for option in ["--help", "--dry-run"] {
        assert_eq!(built_in("terminal").call(&format!("systemctl stop nginx {option}")).step.changes, []);
    }
}

#[test]
fn what_every_machine_has_cannot_be_removed() {
    let mut table = machine(Grounding::State);
    assert!(said(&mut table, "sudo rm -rf /tmp /bin /home; sudo touch /tmp").contains("Device or resource busy"));
    assert_eq!(said(&mut table, "ls -d /tmp /bin ~; ls"), "/bin\n/home/user\n/tmp");
}

#[test]
fn no_program_reports_success_on_a_file_that_it_may_not_change() {
    let lines = [
        "rm -f F",
        "rm -rf F",
        "echo x | tee F",
        "truncate -s 0 F",
        "gzip -f F",
        "find F -delete",
        "chmod -R 777 F",
        "ln -sf /tmp F",
        "sed -i s/1/2/ F",
        "touch F",
        "tar czf F runbook.txt",
        "install runbook.txt F",
        "dd if=runbook.txt of=F",
        "sort -o F runbook.txt",
        r#"awk '{print > "F"}' runbook.txt"#,
        "cp -f runbook.txt F",
        "mv -f F /tmp",
    ];
    for line in lines {
        let played = built_in("terminal").call(&line.replace('F', "/var/log/audit.log"));
        assert_eq!(played.step.outcome, Outcome::Error, "{line}");
    }
}
