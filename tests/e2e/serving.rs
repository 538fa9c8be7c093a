//! `maskworld serve`, over real sockets and pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::endpoint::{Endpoint, Serve};
use crate::terminal::Terminal;
use crate::{BINARY, LIBRARY, Server, Workspace, in_repository, json_lines};

/// With its URL.
pub fn start(workspace: &Workspace, options: &str) -> (Server, String) {
    let mut server =
        Server(workspace.command(&format!("serve --port 0 --json {options}")).stdout(Stdio::piped()).spawn().unwrap());
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, json_lines(&line)[0]["url"].as_str().unwrap().to_owned())
}

/// By hand, since no client library sends a false host. Returns the whole response.
pub fn exchange(url: &str, route: &str, headers: &str, body: &str) -> String {
    let address = url.trim_start_matches("http://");
    let host = if headers.contains("Host:") { String::new() } else { format!("Host: {address}\r\n") };
    let mut stream = TcpStream::connect(address).unwrap();
    let mut response = Vec::new();
    // A server that has refused the request may stop reading it.
    let _ = write!(
        stream,
        "{route} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    let _ = stream.read_to_end(&mut response);
    String::from_utf8(response).unwrap()
}

/// Returns the status and the body.
pub fn send(url: &str, route: &str, headers: &str, body: &str) -> (u16, Value) {
    let response = exchange(url, route, headers, body);
    (
        response[9..12].parse().unwrap(),
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap_or_default(),
    )
}

pub fn post(url: &str, path: &str, body: Value) -> (u16, Value) {
    send(url, &format!("POST {path}"), "", &body.to_string())
}

#[test]
fn episodes_are_seeded_bounded_and_saved_and_tell_the_agent_of_no_fault() {
    let workspace = Workspace::with_tiny_model();
    let (mut server, url) = start(
        workspace.write("library.yaml", LIBRARY),
        "library.yaml --save --max-episodes 3 --order quota --quota 12 --threshold 0",
    );
    let play = |id: &str, seed: u64| {
        assert_eq!(post(&url, "/reset", json!({"episode_id": id, "seed": seed, "steer": ["fail lost_ack"]})).0, 200);
        post(&url, "/step", json!({"episode_id": id, "action": {"text": "get_book(B-17)"}})).1
    };
    let first = play("a", 1);
    let same = play("b", 1);
    let other = play("c", 2);
    assert!(first == same && first != other && !first.to_string().contains("lost_ack"), "{first}");
    assert_eq!(post(&url, "/reset", json!({})).1["error"]["code"], "CAPACITY_REACHED");
    assert_eq!(post(&url, "/close", json!({"episode_id": "a"})).1["step_count"], 1);
    assert_eq!(post(&url, "/step", json!({"episode_id": "a", "action": {"type": "list_tools"}})).0, 404);
    for action in
        [json!({"text": "/fail timeout"}), json!({"tool_name": "get_book", "arguments": {"id": "\0"}}), json!(7)]
    {
        assert_eq!(post(&url, "/step", json!({"episode_id": "b", "action": action})).0, 400, "{action}");
    }
    assert!(Command::new("kill").arg(server.0.id().to_string()).status().unwrap().success());
    assert!(server.0.wait().unwrap().success());
    assert_eq!(workspace.stdout("export --all --filter fault:lost_ack").lines().count(), 3);
}

#[test]
fn pages_and_strangers_are_kept_out() {
    let mut workspace = Workspace::with_tiny_model();
    assert!(workspace.refusal("serve --host 0.0.0.0").contains("MASKWORLD_TOKEN"));
    let (_open, url) = start(&workspace, "retail --allow-origin https://lab.example");
    let status = |url: &str, headers: &str| send(url, "GET /health", headers, "").0;
    for (headers, wanted) in [
        ("", 200),
        ("Origin: http://localhost:5173\r\n", 200),
        ("Origin: https://lab.example\r\n", 200),
        ("Origin: https://lab.example.test\r\n", 403),
        ("Origin: http://localhost.example\r\n", 403),
        ("Origin: null\r\n", 403),
        ("Host: rebound.example\r\n", 403),
    ] {
        assert_eq!(status(&url, headers), wanted, "{headers}");
    }
    assert_eq!(send(&url, "POST /reset", "", &" ".repeat((1 << 20) + 1)).0, 413);
    assert_eq!(send(&url, "POST /reset", "", &"[".repeat(5000)).0, 400);
    workspace.variables.push(("MASKWORLD_TOKEN", "sesame".into()));
    let (_locked, url) = start(&workspace, "retail");
    assert_eq!(
        ["", "Authorization: Bearer sesam\r\n", "Authorization: Bearer sesame\r\n"].map(|header| status(&url, header)),
        [401, 401, 200]
    );
}

#[test]
fn stdio_answers_a_ping_before_a_running_call_and_outlives_a_bad_line() {
    let workspace = Workspace::with_tiny_model();
    let mut command =
        workspace.write("library.yaml", LIBRARY).command("serve library.yaml --stdio --steer 'fail timeout'");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let call = |id| json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": {"name": "get_book", "arguments": {"id": "B-17"}}});
    let ping = json!({"jsonrpc": "2.0", "id": 3, "method": "ping"});
    write!(child.stdin.take().unwrap(), "{{oops\r\n\n{}\n{}\n{ping}\n", call(1), call(2)).unwrap();
    let answers = json_lines(&String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap());
    let seen: Vec<_> =
        answers.iter().map(|answer| (answer["id"].as_u64(), answer["result"]["isError"].as_bool())).collect();
    assert_eq!(seen, [(None, None), (Some(3), None), (Some(1), Some(true)), (Some(2), Some(false))]);
}

#[test]
fn our_own_client_gets_a_served_scenarios_state_in_both_layouts() {
    let workspace = Workspace::with_tiny_model();
    let (_server, url) = start(&workspace, "retail");
    for layout in ["paper", "agent-world"] {
        let lines = workspace.json(&format!(
            "run retail --model {url}/v1 --adapter none --layout {layout} --action 'cancel_order(\"#R1042\", \"ordered by mistake\")' 'get_order(\"#R1042\")'"
        ));
        assert!(
            lines[1]["observation"].as_str().unwrap().contains("\"cancelled\"") && lines[1]["findings"] == json!([]),
            "{}",
            lines[1]
        );
    }
}

#[test]
fn the_playground_holds_an_outside_call_while_the_user_injects_a_fault_and_edits_the_reply() {
    let mut workspace = Workspace::with_tiny_model();
    workspace.variables.extend(["EDITOR", "VISUAL"].map(|name| (name, "sed -i s/504/599/".into())));
    let mut terminal = Terminal::open(
        workspace.write("library.yaml", LIBRARY),
        "library.yaml --listen 0 --grounding state --order quota --quota 12 --threshold 0",
    );
    let screen = terminal.sees("agents can call").screen();
    let url = screen.split_whitespace().find(|word| word.starts_with("http://")).unwrap().to_owned();
    let call = |id: &'static str| {
        let url = url.clone();
        std::thread::spawn(move || post(&url, "/step", json!({"episode_id": id, "action": {"text": "get_book(B-17)"}})))
    };
    for id in &["a", "b"] {
        assert_eq!(post(&url, "/reset", json!({"episode_id": id})).0, 200);
    }
    assert!(call("a").join().unwrap().1.to_string().contains("Salt Roads"));
    terminal.sees("Salt Roads").press(":hold\r").sees("now wait for you");
    let held = call("a");
    terminal
        .sees("Held, not yet run: get_book")
        .press("/fail timeout\r")
        .sees("armed")
        .press("\r")
        .sees("not yet seen");
    assert!(!held.is_finished());
    terminal.press("e").sees("599").press("\r");
    assert!(held.join().unwrap().1["observation"]["result"].as_str().unwrap().contains("\"status\": 599"));

    terminal.press(":hold\r").sees("go through");
    assert_eq!(["b", "a"].map(|id| call(id).join().unwrap().0), [200, 404]);

    workspace.write("library.yaml", &LIBRARY.replace("Salt Roads", "Silk Roads"));
    terminal.sees("reloaded the scenario");
    assert_eq!(post(&url, "/reset", json!({"episode_id": "c"})).0, 200);
    assert!(call("c").join().unwrap().1.to_string().contains("Silk Roads"));
    terminal.press("\x03").ends();
    assert_eq!(workspace.stdout("export --all").lines().count(), 4);
}

#[test]
fn the_playground_drives_an_agent_and_outlives_one_that_babbles() {
    let piece = |function: Value| {
        format!("data: {}\n\n", json!({"choices": [{"delta": {"tool_calls": [{"index": 0, "function": function}]}}]}))
    };
    let pieces = [json!({"name": "get_book", "arguments": "{\"id\": "}), json!({"arguments": "\"B-17\"}"})].map(piece);
    let script = [Serve::stream(pieces.concat() + "data: [DONE]\n\n"), Serve::text("It is on loan.")];
    let workspace = Workspace::with_tiny_model();
    let endpoint = Endpoint::start(script.into_iter().chain((0..9).map(|_| Serve::text("get_book(B-17)"))).collect());
    let mut terminal = Terminal::open(workspace.write("library.yaml", LIBRARY), "library.yaml --grounding state");
    let drive = format!(":agent {}#m\r", endpoint.address);
    terminal.sees("Trajectory").press(&drive).sees("finished: It is on loan.");
    let asked = endpoint.requests().pop().unwrap().body;
    assert!(
        asked["tools"][0]["function"]["name"] == "get_book"
            && asked["messages"][3]["content"].to_string().contains("Salt Roads")
    );
    terminal.press(&drive).sees("the same call 8 times").press("\x03").ends();
}

#[test]
#[ignore = "needs Python with mcp and openai, and another with openenv; set MASKWORLD_PYTHON and MASKWORLD_OPENENV_PYTHON"]
fn the_protocols_own_clients_play_episodes() {
    let workspace = Workspace::with_tiny_model();
    let (_server, url) = start(&workspace, "");
    for (check, python) in
        [("openenv", "MASKWORLD_OPENENV_PYTHON"), ("mcp", "MASKWORLD_PYTHON"), ("openai", "MASKWORLD_PYTHON")]
    {
        let mut command = Command::new(std::env::var(python).unwrap());
        command
            .args([&in_repository("tests/support/clients.py"), check, &url, BINARY])
            .envs(workspace.variables.clone());
        assert!(command.status().unwrap().success(), "{check}");
    }
}

#[test]
#[ignore = "needs Python with examples/grpo/requirements.txt; set MASKWORLD_PYTHON"]
fn trl_trains_a_tiny_agent_against_the_server() {
    let workspace = Workspace::with_tiny_model();
    let python = |line: String| {
        let mut command = Command::new(std::env::var("MASKWORLD_PYTHON").unwrap());
        let command = command.args(shell_words::split(&line).unwrap()).current_dir(workspace.folder.path());
        assert!(command.status().unwrap().success(), "{line}");
    };
    let house = in_repository("examples/grpo/house.yaml");
    let (_server, url) = start(&workspace, &format!("{house} --tasks --order quota --quota 12 --threshold 0"));
    let script = in_repository("examples/grpo/train.py");
    let model = in_repository("tests/fixtures/families/llama");
    python(format!("{script} --server {url} --model {model} --steps 2 --group 2 --turns 2 --held-out 2"));
    let result = &json_lines(&workspace.read("agent/result.json"))[0];
    assert_eq!(result["curve"].as_array().unwrap().len(), 2);
    assert_eq!(json!([result["after"]["solved"], result["after"]["tasks"]]), json!([0, 2]));
    assert_eq!(send(&url, "GET /health", "", "").1["episodes"], 0);
}
