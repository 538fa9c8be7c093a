//! Models other than the default: other families, endpoints and a judge.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::endpoint::{Endpoint, Serve};
use crate::terminal::Terminal;
use crate::{LIBRARY, Server, Workspace, in_repository, json_lines};

const SMOL: &str = "HuggingFaceTB/SmolLM2-135M-Instruct";
const FAULT: &str = "library.yaml --steer 'fail timeout' --action 'get_book(B-17)'";
const SCORES: &str = r#"{"format": 5, "factuality": 5, "consistency": 5, "realism": 5, "quality": 5}"#;

/// Random weights seldom end a value, so these are short by their schema.
const COUNTER: &str = "name: counter
task: Count.
state: {boxes: {a: {id: a, size: 3, open: true}}}
tools:
  - name: get_box
    parameters: {type: object, properties: {id: {type: string}}}
    returns: {type: object, properties: {size: {type: integer, maximum: 99}, open: {type: boolean}}}
    find: {box: 'state.boxes[args.id]'}
    result: {size: '{{ box.size }}', open: '{{ box.open }}'}
";

fn family(name: &str) -> String {
    in_repository(&format!("tests/fixtures/families/{name}"))
}

fn observation(line: &Value) -> Value {
    serde_json::from_str(line["observation"].as_str().unwrap()).unwrap()
}

#[test]
fn every_family_keeps_anchors_gives_frames_and_answers_probes() {
    for name in ["sdar", "qwen3-mdlm", "qwen2-bd3lm", "llada", "dream", "modernbert-chat", "llama"] {
        let workspace = Workspace::with_real_model();
        let model = format!("--model {} --max-tokens 12", family(name));
        workspace.write("counter.yaml", COUNTER);
        let line = workspace
            .json(&format!("run counter.yaml --action 'get_box(a)' --steer 'pin status=7' --save {model}"))
            .remove(0);
        let reply = observation(&line);
        assert!(reply["size"].as_i64().unwrap() <= 99 && reply["open"].is_boolean() && reply["status"] == 7, "{name}");
        assert!(line["steps"].as_u64() > Some(0), "{name}");
        let probe = |words: &str| workspace.json(&format!("probe 1 {words} {model}")).remove(0);
        assert_eq!(probe("replay")["same"], true, "{name}");
        assert_eq!(probe("surprise")["fields"].as_array().unwrap().len(), 2, "{name}");
        assert_eq!(observation(&probe("resume 0 size=42"))["size"], 42, "{name}");
        assert_eq!(observation(&probe("refill open"))["size"], reply["size"], "{name}");
        assert!(probe("context")["windows"][0]["passages"][0].as_str().unwrap().contains("## TOOL SCHEMAS"), "{name}");
        let free =
            workspace.json(&format!("run counter.yaml --action 'get_box(a)' --grounding none {model}")).remove(0);
        assert!(free["decided_by"] == "model" && free["spans"][0]["source"] == "model", "{name}");
    }
}

#[test]
fn a_model_that_cannot_run_is_refused_before_its_weights_are_read() {
    let workspace = Workspace::with_real_model();
    let config = std::fs::read_to_string(family("llama") + "/config.json").unwrap();
    let huge =
        config.replace("\"hidden_size\": 32", "\"hidden_size\": 1048576").replace("size\": 40", "size\": 1048576");
    std::fs::create_dir(workspace.path("huge")).unwrap();
    workspace.write("library.yaml", LIBRARY).write("huge/config.json", &huge).write("huge/chat_template.jinja", "x");
    workspace.write("huge/tokenizer.json", "").write("huge/model.safetensors", "");
    assert!(workspace.json("describe --model huge")[0]["bytes"]["int8"].as_u64() > Some(1 << 42));
    assert!(workspace.refusal(&format!("run {FAULT} --model huge")).contains("GB is free"));
    assert!(
        workspace
            .refusal(&format!("run {FAULT} --model huge --ignore-memory"))
            .contains("not a whole safetensors file")
    );
    workspace.write("lessons.jsonl", &workspace.stdout("corpus --worlds 1"));
    assert!(
        workspace
            .refusal(&format!("train lessons.jsonl -o a --model {}", family("sdar")))
            .contains("their own trainers")
    );
    if !cfg!(feature = "cuda") {
        assert!(workspace.refusal(&format!("run {FAULT} --device cuda:1")).contains("--features cuda"));
    }
}

#[test]
fn a_key_goes_to_the_endpoint_and_nowhere_else() {
    let mut workspace = Workspace::with_real_model();
    workspace.variables.push(("MASKWORLD_API_KEY", "sk-hunter2".into()));
    let endpoint = Endpoint::start(vec![Serve::text("Too slow.\x1b[2J"), Serve::status(401, "", "bad key sk-hunter2")]);
    let run = format!("run {FAULT} --save --model {}#m", endpoint.address);
    let said = workspace.write("library.yaml", LIBRARY).stdout(&run) + &workspace.refusal(&run);
    assert!(
        said.contains("504") && said.contains("bad key") && !said.contains("hunter2") && !said.contains('\x1b'),
        "{said}"
    );
    assert!(endpoint.requests()[0].head.contains("Bearer sk-hunter2"));
    for file in std::fs::read_dir(workspace.path("home")).unwrap() {
        assert!(!String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap()).contains("hunter2"));
    }
}

#[test]
fn a_judges_scores_stay_apart_from_peoples() {
    let workspace = Workspace::with_tiny_model();
    let endpoint = Endpoint::start(vec![Serve::text(SCORES)]);
    workspace
        .write("library.yaml", LIBRARY)
        .stdout("run library.yaml --action 'get_book(B-17)' --grounding state --save");
    let judge = format!("judge {}#m", endpoint.address);
    assert_eq!(workspace.json(&judge)[0]["rated"], 1);
    assert!(workspace.refusal(&judge).contains("model:m has not rated"));
    let rows =
        |filter: &str| json_lines(&workspace.stdout(&format!("export --all --format world-model --filter '{filter}'")));
    let item = rows("judge:5 rating:none")[0]["maskworld"]["item"].take();
    workspace
        .write("own.csv", &format!("item,rater,dimension,score\n{},a,realism,1\n", item.as_str().unwrap()))
        .stdout("merge own.csv");
    assert_eq!(rows("realism:1 judge:any")[0]["maskworld"]["mean_rating"], 1.0);
    let agreement = workspace.json("agreement").remove(0);
    assert_eq!(
        (&agreement["realism"]["mean"], &agreement["realism (model-labelled)"]["mean"]),
        (&json!(1.0), &json!(5.0))
    );
    assert!(workspace.refusal("rate --rater model:m").contains("is for a model"));
}

#[test]
fn the_playground_shows_two_models_side_by_side_with_what_each_cannot_do() {
    let workspace = Workspace::with_real_model();
    let endpoint = Endpoint::start(vec![Serve::text(r#"{"size": 71}"#), Serve::text(r#"{"size": 72}"#)]);
    let mut terminal =
        Terminal::open(workspace.write("counter.yaml", COUNTER), &format!("counter.yaml --model {}", family("sdar")));
    terminal.sees("Trajectory").press("get_box(a)\r").sees("later anchors unseen (blocks of 4)").sees("+ accept");
    terminal.press(&format!(":versus {}#far\r", endpoint.address)).sees("far · ok").sees("71").sees("streamed");
    terminal.press("get_box(a)\r").sees("72").press(":versus\r").sees("one model again");
    terminal.press("\x03").ends();
    assert_eq!(workspace.stdout("export --all --format world-model").lines().count(), 2);
}

const ATLAS: &str = "
name: atlas
tools:
  - name: find_city
    description: Look up a city.
    parameters: {type: object, properties: {name: {type: string}}}
    returns: {type: object, properties: {city: {type: string}, country: {type: string}}}
";

#[test]
fn the_default_model_knows_the_world_reads_a_later_pin_and_follows_free_text() {
    let workspace = Workspace::with_real_model();
    let reply = |options: &str| {
        observation(&workspace.write("atlas.yaml", ATLAS).json(&format!("run atlas.yaml {options}"))[0])
    };
    assert_eq!(reply("--action 'find_city(name=\"Lisbon\")'")["country"], "Portugal");
    let pinned = reply("--action 'find_city()' --steer 'pin country=\"Japan\"'");
    assert!(["Tokyo", "Osaka", "Kyoto"].iter().any(|city| pinned["city"] == *city), "{pinned}");
    let refusal = reply("--action 'find_city(name=\"Oslo\")' --steer 'fail because the subscription has expired'");
    assert!(refusal["error"]["message"].as_str().is_some_and(|message| message.contains("expired")), "{refusal}");

    let facts = &workspace.json("describe")[0];
    assert!(facts["model"] == "HuggingFaceTB/SmolLM2-360M-Instruct" && facts["sees_later_anchors"] == true, "{facts}");
}

#[test]
#[ignore = "downloads SmolLM2-1.7B"]
fn the_large_model_fits_an_earlier_field_to_a_later_pin() {
    let workspace = Workspace::with_real_model();
    let run = "run atlas.yaml --model large --action 'find_city()' --steer 'pin country=\"Japan\"'";
    let pinned = observation(&workspace.write("atlas.yaml", ATLAS).json(run)[0]);
    assert!(["Tokyo", "Osaka", "Kyoto"].iter().any(|city| pinned["city"] == *city), "{pinned}");
}

#[test]
#[ignore = "downloads ModernBERT"]
fn an_adapter_that_names_no_base_runs_on_modernbert() {
    let workspace = Workspace::with_real_model();
    let run = |options: &str| {
        workspace.write("library.yaml", LIBRARY).json(&format!("run library.yaml --action 'get_book(B-17)' {options}"))
    };
    let by_file = run(&format!("--adapter {}", in_repository("assets/modernbert.safetensors")));
    assert_eq!(observation(&by_file[0])["title"], "Salt Roads");
    assert_eq!(by_file, run("--model modernbert"));
}

#[test]
#[ignore = "downloads SmolLM2-135M"]
fn smollm2_comes_from_the_hub_and_words_a_fault_left_to_right() {
    let workspace = Workspace::with_real_model();
    let text =
        workspace.write("library.yaml", LIBRARY).stdout(&format!("run {FAULT} --model {SMOL} --temperature 0 --save"));
    assert!(text.contains("later anchors unseen (left to right)"), "{text}");
    let error = observation(&workspace.json(&format!("probe 1 replay --model {SMOL}"))[0])["error"].take();
    assert!(error["status"] == 504 && (4..200).contains(&error["message"].as_str().unwrap().len()), "{error}");
}

/// Returns its address once it has loaded the model.
fn llama_server(workspace: &Workspace) -> (Server, String) {
    let python = std::env::var("MASKWORLD_PYTHON").unwrap();
    let script = in_repository("tests/support/to_gguf.py");
    assert!(Command::new(python).args([&script, SMOL]).arg(workspace.path("smol.gguf")).status().unwrap().success());
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
    let mut command = Command::new("llama-server");
    command
        .args(["--host", "127.0.0.1", "--port", &port, "--alias", "smol", "-c", "4096", "-t", "1", "-m"])
        .arg(workspace.path("smol.gguf"));
    let mut server = Server(command.stderr(Stdio::piped()).spawn().unwrap());
    let mut log = BufReader::new(server.0.stderr.take().unwrap()).lines().map_while(Result::ok);
    assert!(log.any(|line| line.contains("model loaded")));
    std::thread::spawn(move || log.count());
    (server, format!("http://127.0.0.1:{port}/v1"))
}

#[test]
#[ignore = "needs llama-server, and Python with gguf; set MASKWORLD_PYTHON"]
fn llama_cpp_serves_a_world_model_and_a_judge_and_agrees_with_our_decoder() {
    let workspace = Workspace::with_real_model();
    let (_server, address) = llama_server(workspace.write("library.yaml", LIBRARY));
    for layout in ["paper", "agent-world"] {
        let line = workspace
            .json(&format!("run {FAULT} --model {address} --layout {layout} --max-tokens 30 --save"))
            .remove(0);
        assert_eq!((&observation(&line)["error"]["status"], &line["steps"]), (&json!(504), &json!(0)), "{line}");
    }
    let free = "run counter.yaml --action 'get_box(a)' --max-tokens 10";
    let served = workspace.write("counter.yaml", COUNTER).json(&format!("{free} --model {address}")).remove(0);
    let local = workspace.json(&format!("{free} --model {SMOL} --precision f32 --grounding none")).remove(0);
    let text = |line: &Value| line["observation"].as_str().unwrap().trim().to_owned();
    assert!(text(&local).len() > 8 && text(&local) == text(&served), "{local} against {served}");
    let judged = workspace.json(&format!("judge {address}")).remove(0);
    assert_eq!((&judged["rater"], &judged["rated"]), (&json!("model:smol"), &json!(2)));
}

#[test]
fn the_narrower_kernels_give_the_real_model_the_same_answer() {
    for kernels in ["portable", "avx2"] {
        let mut workspace = Workspace::with_real_model();
        workspace
            .variables
            .extend([("MASKWORLD_KERNELS", kernels.into()), ("HF_ASSETS_CACHE", workspace.path("assets"))]);
        assert_eq!(workspace.json("run retail --action 'get_product(KT-210)'")[0]["findings"], serde_json::json!([]));
        // Only this crate's own kernels keep their weights, which shows that the choice was followed.
        assert_eq!(workspace.path("assets").exists(), kernels == "avx2" && cfg!(target_arch = "x86_64"));
    }
}

#[test]
fn unknown_kernels_are_refused() {
    let mut workspace = Workspace::with_tiny_model();
    workspace.variables.push(("MASKWORLD_KERNELS", "neon".into()));
    assert!(workspace.refusal("fill 'a ___'").contains("portable, avx2 or avx512"));
}
