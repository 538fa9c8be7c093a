//! `maskworld serve`: offers scenarios to outside agents.

use std::io::Write;
use std::net::{IpAddr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::generate::{HazardOptions, dealer_for};
use super::options::PlayOptions;
use super::progress::download_meter;
use crate::app::interrupt::on_interrupt;
use crate::app::serve::{self, Guard, Timeouts};
use crate::data::store::{Store, home};
use crate::lab::arena::{Arena, Host, Limits, ModelQueue, Responder, StoreWriter};
use crate::model::loader::LazyModel;
use crate::prompt::WorldModel;
use crate::sim::episode::Settings;
use crate::sim::scenario::{Scenario, built_in};
use crate::sim::text::{fold, printable};
use crate::sim::world::Grounding;

#[derive(clap::Args)]
pub struct ServeArguments {
    /// Built-in names or files. The first is for clients that name none [default: every built-in one]
    scenarios: Vec<String>,
    /// 0 picks a free one
    #[arg(long, default_value_t = 8000)]
    port: u16,
    /// Any but a loopback address needs a token in MASKWORLD_TOKEN
    #[arg(long, default_value = "127.0.0.1")]
    host: IpAddr,
    /// Speak MCP on stdin and stdout, for one episode of the first scenario, and open no port
    #[arg(long, conflicts_with_all = ["port", "host", "allow_origin"])]
    stdio: bool,
    /// Give each episode the task of its seed, as `generate` deals it
    #[arg(long, requires = "scenarios")]
    tasks: bool,
    #[command(flatten)]
    hazards: HazardOptions,
    /// Keep every episode in the store, for rating
    #[arg(long)]
    save: bool,
    /// A web page that may call the server, such as https://tools.example.org
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// Episodes open at once
    #[arg(long, value_name = "N", default_value_t = Limits::default().episodes as u16, value_parser = value_parser!(u16).range(1..))]
    max_episodes: u16,
    /// Steps in an episode
    #[arg(long, value_name = "N", default_value_t = Limits::default().steps as u16, value_parser = value_parser!(u16).range(1..))]
    max_steps: u16,
    /// Steps that may wait for the model
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = value_parser!(u16).range(1..))]
    max_queue: u16,
    #[command(flatten)]
    timeouts: Timeouts,
    #[command(flatten)]
    options: PlayOptions,
}

impl ServeArguments {
    fn arena(&self) -> Result<Arc<Arena>> {
        let Self { options, .. } = self;
        ensure!(
            !self.scenarios.is_empty() || !options.needs_scenario(),
            "--state, --variant and --overlay need a scenario"
        );
        let usual = built_in::ALL.iter().map(|(name, _)| *name).filter(|_| self.scenarios.is_empty());
        let open = |name: &str| options.open(name).map(Arc::new).with_context(|| format!("cannot serve {name}"));
        let scenarios = self.scenarios.iter().map(String::as_str).chain(usual).map(open).collect::<Result<Vec<_>>>()?;
        for (index, scenario) in scenarios.iter().enumerate() {
            let is_new = scenarios[..index].iter().all(|earlier| fold(&earlier.name) != fold(&scenario.name));
            ensure!(is_new, "two scenarios are named `{}`, and a client could not tell them apart", scenario.name);
        }
        let settings = Settings { grounding: options.grounding.unwrap_or(Grounding::State), ..options.settings()? };
        let limits = Limits { episodes: self.max_episodes.into(), steps: self.max_steps.into() };
        let writer = self.save.then(|| StoreWriter::start(Store::open(&home()?)?)).transpose()?;
        let choice = options.model.clone();
        choice.check()?;
        let lazily = move || Ok(Box::new(LazyModel::new(&choice, download_meter())) as Box<dyn WorldModel>);
        let model = ModelQueue::start(self.max_queue.into(), lazily)?;
        let hazards = self.hazards.hazards();
        ensure!(self.tasks || hazards.share == 0.0, "--faults is for --tasks; use --steer for the scenario's own task");
        let mut arena = Arena::new(scenarios.clone(), settings.clone(), limits, Responder::Model(model), writer);
        for scenario in scenarios.iter().filter(|_| self.tasks) {
            arena.deal_with(dealer_for(scenario, &settings, hazards.clone())?)?;
        }
        arena.log_findings(|line| eprintln!("{}", printable(line)));
        Ok(Arc::new(arena))
    }
}

pub fn serve(arguments: &ServeArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let ServeArguments { host, port, .. } = *arguments;
    let guard = Guard::new(host, arguments.allow_origin.clone(), arguments.timeouts)?;
    let listener = (!arguments.stdio).then(|| bind(host, port));
    let listener = listener.transpose()?;
    let arena = arguments.arena()?;
    let (stop, mut stopped) = tokio::sync::mpsc::unbounded_channel();
    on_interrupt(move || _ = stop.send(()))?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let serving = async {
        let Some(listener) = listener else { return serve::stdio::serve(&arena, out).await };
        let url = format!("http://{}", listener.local_addr()?);
        let names = arena.scenario_names();
        let routes = format!(
            "serving {}\n  OpenEnv  {url}\n  MCP      {url}/mcp\n  OpenAI   {url}/v1\n  REST     {url}/rest",
            names.join(", ")
        );
        writeln!(
            out,
            "{}",
            if json { serde_json::json!({"url": url, "scenarios": names}).to_string() } else { printable(&routes) }
        )?;
        out.flush()?;
        serve::serve(listener, arena.clone(), guard).await
    };
    let served = runtime.block_on(async {
        tokio::select! { served = serving => served, _ = stopped.recv() => Ok(()) }
    });
    runtime.shutdown_background();
    served
}

fn bind(host: IpAddr, port: u16) -> Result<TcpListener> {
    TcpListener::bind((host, port)).with_context(|| format!("cannot listen on {host} port {port}"))
}

/// Serves a scenario on a thread, with the playground answering. Returns the URL.
pub fn listen(port: u16, scenario: Scenario, settings: Settings, host: Host) -> Result<(String, Arc<Arena>)> {
    let arena =
        Arc::new(Arena::new(vec![Arc::new(scenario)], settings, Limits::default(), Responder::Hosted(host), None));
    Ok((serve_in_background(port, arena.clone())?, arena))
}

/// On the loopback, until the process ends. Returns the URL.
pub fn serve_in_background(port: u16, arena: Arc<Arena>) -> Result<String> {
    let loopback = std::net::Ipv4Addr::LOCALHOST.into();
    let listener = bind(loopback, port)?;
    let guard = Guard::new(loopback, Vec::new(), Timeouts::default())?;
    let url = format!("http://{}", listener.local_addr()?);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    std::thread::Builder::new()
        .name("server".into())
        .spawn(move || runtime.block_on(serve::serve(listener, arena, guard)))?;
    Ok(url)
}
