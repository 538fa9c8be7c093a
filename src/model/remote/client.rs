//! Streams chat completions, with retries. A caller can always cancel, even while the server is silent.

use std::io::{BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use ureq::http::{Request, Uri};

use crate::model::denoise::Cancelled;
use crate::sim::text::abbreviate;

pub const USUAL_TIMEOUT: Duration = Duration::from_secs(120);
const KEY_VARIABLE: &str = "MASKWORLD_API_KEY";
const ATTEMPTS: u32 = 4;
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(120);
const LONGEST_REQUEST: Duration = Duration::from_secs(3600);
const HEARTBEAT: Duration = Duration::from_millis(50);
const MAX_BODY_BYTES: u64 = 64 << 20;
const MAX_CALLS: usize = 64;
const MAX_REPLY_BYTES: usize = 1 << 20;

/// Hears the text so far: when it has grown, and `None` now and then while it has not.
pub type Listener<'a> = dyn FnMut(Option<&str>) -> ControlFlow<()> + 'a;

pub struct Client {
    base: String,
    pub model: String,
    key: Option<String>,
    /// The longest silence.
    timeout: Duration,
}

#[derive(Debug, Default, PartialEq)]
pub struct Completion {
    pub text: String,
    /// It ran into `max_tokens`.
    pub is_cut: bool,
    /// Each one's name, and its arguments as they were spelled.
    pub calls: Vec<[String; 2]>,
}

impl Completion {
    /// A stream sends a call in pieces, under its index.
    fn take_calls(&mut self, pieces: &Value) -> Result<()> {
        for (position, piece) in pieces.as_array().into_iter().flatten().enumerate() {
            let index = piece["index"].as_u64().map_or(position, |index| index as usize);
            ensure!(index < MAX_CALLS, "a reply is limited to {MAX_CALLS} calls");
            self.calls.resize(self.calls.len().max(index + 1), Default::default());
            for (text, part) in self.calls[index].iter_mut().zip(["name", "arguments"]) {
                text.push_str(piece["function"][part].as_str().unwrap_or_default());
            }
        }
        Ok(())
    }
}

enum News {
    /// One event of a stream, or a whole body.
    Json(Value),
    Ended,
    Failed(Trouble),
}

struct Trouble {
    why: String,
    may_pass: bool,
    retry_after: Option<Duration>,
}

impl Trouble {
    fn lasting(why: impl ToString) -> Self {
        Self { why: why.to_string(), may_pass: false, retry_after: None }
    }

    fn passing(why: impl ToString) -> Self {
        Self { may_pass: true, ..Self::lasting(why) }
    }
}

pub fn is_address(text: &str) -> bool {
    text.split_once("://").is_some_and(|(scheme, _)| ["http", "https"].contains(&scheme.to_lowercase().as_str()))
}

impl Client {
    /// `address` may end in `#NAME`, for one of several models. Nothing is sent yet.
    pub fn parse(address: &str, timeout: Duration) -> Result<Self> {
        let (base, model) = address.split_once('#').unwrap_or((address, ""));
        // The address is stored with each step, and so must not be echoed either.
        ensure!(
            !base.contains(['@', '?']),
            "an endpoint's address takes no password or query; put a key in {KEY_VARIABLE}"
        );
        let uri =
            base.parse::<Uri>().ok().filter(|uri| is_address(base) && uri.host().is_some_and(|host| !host.is_empty()));
        let uri =
            uri.with_context(|| format!("`{base}` is not an endpoint's address, such as http://localhost:8000/v1"))?;
        let base = base.trim_end_matches('/').trim_end_matches("/chat/completions");
        let key = std::env::var(KEY_VARIABLE).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        Ok(Self {
            base: format!("{base}{}", if uri.path() == "/" { "/v1" } else { "" }),
            model: model.into(),
            key,
            timeout,
        })
    }

    /// Asks the server for its model, if the address names none.
    pub fn connect(address: &str, timeout: Duration) -> Result<Self> {
        let mut client = Self::parse(address, timeout)?;
        if client.model.is_empty() {
            let mut names = Vec::new();
            client.exchange("models", None, &mut |news| {
                let models = news.into_iter().flat_map(|json| json["data"].as_array()).flatten();
                names.extend(models.filter_map(|model| Some(model["id"].as_str()?.to_owned())));
                Ok(())
            })?;
            let listed = abbreviate(&names.join(", "), 200);
            ensure!(
                names.len() == 1,
                "{} lists {} models ({listed}); name one, as in {0}#NAME",
                client.base,
                names.len()
            );
            client.model = names.remove(0);
        }
        Ok(client)
    }

    pub fn address(&self) -> String {
        format!("{}#{}", self.base, self.model)
    }

    /// `body` has the messages and the sampler's settings.
    pub fn complete(&self, mut body: Value, listen: &mut Listener) -> Result<Completion> {
        (body["model"], body["stream"]) = (json!(self.model), json!(true));
        let (mut completion, mut has_choices) = (Completion::default(), false);
        self.exchange("chat/completions", Some(body), &mut |news| {
            let choice = news.map_or(&Value::Null, |json| &json["choices"][0]);
            let more =
                choice["delta"]["content"].as_str().or(choice["message"]["content"].as_str()).unwrap_or_default();
            completion.text.push_str(more);
            ["delta", "message"].iter().try_for_each(|part| completion.take_calls(&choice[part]["tool_calls"]))?;
            completion.is_cut |= choice["finish_reason"] == "length";
            has_choices |= choice.is_object();
            ensure!(completion.text.len() <= MAX_REPLY_BYTES, "a reply is limited to {} MB", MAX_REPLY_BYTES >> 20);
            ensure!(listen((!more.is_empty()).then_some(&completion.text)).is_continue(), Cancelled);
            Ok(())
        })?;
        ensure!(has_choices, "{} did not answer with a chat completion", self.base);
        Ok(completion)
    }

    /// Tries again only while nothing has arrived, so that `hear` never gets the same text twice.
    fn exchange(
        &self,
        route: &str,
        body: Option<Value>,
        hear: &mut dyn FnMut(Option<&Value>) -> Result<()>,
    ) -> Result<()> {
        let url = format!("{}/{route}", self.base);
        let request = Request::builder().method(if body.is_some() { "POST" } else { "GET" }).uri(&url);
        let request = self.key.iter().fold(request, |own, key| own.header("Authorization", format!("Bearer {key}")));
        let request = request
            .header("Content-Type", "application/json")
            .body(body.map(|body| body.to_string()).unwrap_or_default());
        let request = request.map_err(|_| anyhow!("{KEY_VARIABLE} holds something that no key does"))?;
        for attempt in 1.. {
            let ((sender, news), request, timeout) = (mpsc::channel(), request.clone(), self.timeout);
            std::thread::Builder::new().name("endpoint".into()).spawn(move || {
                let _ = sender.send(receive(request, timeout, &sender).map_or_else(News::Failed, |()| News::Ended));
            })?;
            let (mut last, mut has_begun) = (Instant::now(), false);
            let trouble = loop {
                match news.recv_timeout(HEARTBEAT) {
                    Ok(News::Json(json)) => {
                        hear(Some(&json))?;
                        (last, has_begun) = (Instant::now(), true);
                    }
                    Ok(News::Ended) => return Ok(()),
                    Ok(News::Failed(trouble)) => break trouble,
                    Err(RecvTimeoutError::Timeout) if last.elapsed() < self.timeout => hear(None)?,
                    Err(_) => break silence(self.timeout),
                }
            };
            // A server may quote the key that it refused.
            let why = abbreviate(&self.key.iter().fold(trouble.why, |why, key| why.replace(key, "…")), 300);
            let pause = trouble.retry_after.unwrap_or(FIRST_PAUSE * 2u32.pow(attempt - 1));
            ensure!(trouble.may_pass && !has_begun, "{url}: {why}");
            ensure!(pause <= LONGEST_PAUSE, "{url}: {why}; it asks for a wait of {} s", pause.as_secs());
            ensure!(attempt < ATTEMPTS, "{url}: {why}, after {ATTEMPTS} tries");
            let paused = Instant::now();
            while paused.elapsed() < pause {
                hear(None)?;
                std::thread::sleep(HEARTBEAT);
            }
        }
        bail!("{url} was never tried")
    }
}

fn silence(timeout: Duration) -> Trouble {
    Trouble::lasting(format!("it said nothing for {} s; --timeout allows longer", timeout.as_secs_f64()))
}

fn complaint(json: &Value) -> Option<String> {
    let said = [&json["error"]["message"], &json["error"], &json["message"], &json["detail"]]
        .into_iter()
        .find(|own| !own.is_null())?;
    Some(said.as_str().map_or_else(|| said.to_string(), str::to_owned))
}

fn receive(request: Request<String>, timeout: Duration, sender: &Sender<News>) -> Result<(), Trouble> {
    // A redirect could carry the key, or the scenario's data, to a host that the user never named.
    let config = crate::model::hub::connector().max_redirects(0).http_status_as_error(false);
    let agent = config.timeout_global(Some(LONGEST_REQUEST)).timeout_recv_response(Some(timeout)).build().new_agent();
    let response = if request.body().is_empty() { agent.run(request.map(drop)) } else { agent.run(request) };
    let response = response.map_err(|error| match error {
        ureq::Error::Timeout(ureq::Timeout::RecvResponse) => silence(timeout),
        error => Trouble::passing(error),
    })?;
    let header =
        |name| response.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default().trim().to_owned();
    let (status, wait, is_stream) =
        (response.status(), header("retry-after"), header("content-type").contains("event-stream"));
    let mut body = BufReader::new(response.into_body().into_reader().take(MAX_BODY_BYTES));
    let pass_on = |text: &str| {
        let json: Value =
            serde_json::from_str(text).map_err(|_| Trouble::lasting(format!("this is not JSON: {text}")))?;
        match complaint(&json).filter(|_| !json["error"].is_null()) {
            Some(why) => Err(Trouble::lasting(why)),
            None => sender.send(News::Json(json)).map_err(Trouble::lasting),
        }
    };
    if !(status.is_success() && is_stream) {
        let mut bytes = Vec::new();
        body.read_to_end(&mut bytes).map_err(Trouble::passing)?;
        let text = String::from_utf8_lossy(&bytes);
        if status.is_success() {
            return pass_on(&text);
        }
        let said = serde_json::from_str(&text).ok().as_ref().and_then(complaint).unwrap_or_else(|| text.trim().into());
        let hint = if status == 401 { format!(" (a key goes in {KEY_VARIABLE})") } else { String::new() };
        let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
        let seconds = wait.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        return Err(Trouble {
            why: format!("{status}{hint}: {said}"),
            may_pass: status.is_server_error() || [408, 429].contains(&status.as_u16()),
            retry_after: seconds.or_else(|| httpdate::parse_http_date(&wait).ok().map(until)),
        });
    }
    let mut is_finished = false;
    for line in body.lines() {
        match line.map_err(Trouble::passing)?.strip_prefix("data:").map(str::trim) {
            Some("[DONE]") => return Ok(()),
            Some(event) if !event.is_empty() => {
                is_finished |= serde_json::from_str::<Value>(event)
                    .is_ok_and(|json| json["choices"][0]["finish_reason"].is_string());
                pass_on(event)?;
            }
            _ => {}
        }
    }
    if is_finished { Ok(()) } else { Err(Trouble::passing("the stream broke off")) }
}
