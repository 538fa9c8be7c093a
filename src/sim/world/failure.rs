//! An error reply, in the form that its environment would give it.

use anyhow::Result;
use indexmap::IndexMap;
use serde_json::json;

use super::Grounding;
use super::blueprint::Blueprint;
use super::declared::{call_names, placeholders, reply_from, set_open};
use super::error_form::ErrorParts;
use super::reply::{Basis, Leaf, Reply, Shape, TextPart};
use crate::sim::canvas::{Source, concatenate};
use crate::sim::engine::Refusal;
use crate::sim::scenario::expression::{Names, Template};
use crate::sim::scenario::fault::Fault;
use crate::sim::scenario::resource::NotFound;
use crate::sim::scenario::schema::Schema;
use crate::sim::scenario::tool::{Requirement, ValueTemplate};
use crate::sim::scenario::{Action, Address, Data, Domain, ErrorStyle, Objection, RefusalForm, Scenario, Tool};

const REFUSED: u16 = 409;
const NOT_FOUND: &str = "not_found";
/// What a model that refuses a call may choose from.
const STATUSES: [u16; 21] =
    [400, 401, 402, 403, 404, 405, 408, 409, 410, 412, 413, 415, 422, 423, 429, 451, 500, 502, 503, 504, 507];

#[derive(Clone, Debug)]
pub struct Failure {
    /// What the model is told went wrong.
    pub reason: String,
    pub reply: Reply,
    /// A forced fault has no cause in the records, so the model need not read them.
    pub injected: bool,
    /// The number of the rule that the call would break.
    pub rule: Option<usize>,
    /// `None` if the model chooses it.
    pub status: Option<u16>,
}

/// The parts that every environment's errors are made from. What is `None`, the model writes.
#[derive(Default)]
struct Parts<'a> {
    code: Option<&'a str>,
    status: Option<u16>,
    message: Option<Leaf>,
    fault: Option<&'a Fault>,

    latitude: Latitude,
}

/// Which statuses the model may choose from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Latitude {
    #[default]
    Any,
    /// No directive asks for an outage or a lost credential, and the server has checked the one that was sent.
    AboutTheCall,
}

impl Failure {
    pub fn injected(kind: &str, fault: &Fault, scenario: &Scenario, action: &Action, state: &Data) -> Result<Self> {
        let code = fault.code.as_deref().unwrap_or(kind);
        let parts = Parts { code: Some(code), status: fault.status, fault: Some(fault), ..Parts::default() };
        let reply = own_reply(fault, scenario, action, state)?;
        // Only a fault of the author's own needs explaining; a built-in one's description could give away a lost reply.
        let reason = if scenario.faults.contains_key(kind) && fault.code.is_none() {
            format!("{code}: {}", fault.description)
        } else {
            code.to_owned()
        };
        Ok(Self {
            reason,
            reply: reply.unwrap_or_else(|| parts.reply(scenario, action, Source::Directive)),
            injected: true,
            status: fault.status.or(Some(500)),
            rule: None,
        })
    }

    pub fn objected(objection: &Objection, scenario: &Scenario, action: &Action) -> Self {
        let message = Some(Leaf::fixed(objection.message.as_str(), Source::Schema));
        let parts = Parts {
            code: Some(objection.code),
            status: Some(scenario.tool(&action.name).map_or(400, Tool::invalid_status)),
            message,
            ..Parts::default()
        };
        Self {
            reason: objection.code.to_owned(),
            status: parts.status,
            reply: parts.reply(scenario, action, Source::Schema),
            injected: false,
            rule: None,
        }
    }

    pub fn refused(refusal: &Refusal, scenario: &Scenario, action: &Action) -> Self {
        // It is only one way to say it, so no other wording could be called wrong.
        let message = Some(Leaf::fixed(refusal.message.as_str(), Source::State));
        let parts = Parts { code: Some(refusal.code), status: Some(refusal.status), message, ..Parts::default() };
        Self {
            reason: format!("{}: {}", refusal.code, refusal.message),
            status: parts.status,
            reply: parts.reply(scenario, action, Source::State),
            injected: false,
            rule: None,
        }
    }

    /// That a record does not exist, if its resource has words of its own for that.
    pub fn missing(scenario: &Scenario, resource: &str, id: &Data) -> Result<Option<Self>> {
        let own = scenario.resources.get(resource).and_then(|resource| resource.not_found.as_ref());
        let Some(NotFound { status, text, result }) = own else { return Ok(None) };
        let mut names = Names::default();
        names.set("id", id, None);
        let reply = worded(result.as_ref(), text.as_ref(), names, &IndexMap::new(), Source::Schema)?;
        let status = status.or(Some(404));
        Ok(reply.map(|reply| Self { reason: NOT_FOUND.into(), reply, injected: false, rule: None, status }))
    }

    pub fn not_found(what: &str, scenario: &Scenario, action: &Action) -> Self {
        let parts = Parts {
            code: Some("not_found"),
            status: Some(404),
            fault: scenario.fault("not_found"),
            ..Parts::default()
        };
        Self {
            reason: format!("not_found: no such {what}"),
            status: parts.status,
            reply: parts.reply(scenario, action, Source::State),
            injected: false,
            rule: None,
        }
    }

    pub(super) fn unmet(
        requirement: &Requirement,
        names: &Names,
        scenario: &Scenario,
        action: &Action,
    ) -> Result<Self> {
        let message = requirement.message.as_ref().map(|message| message.text(names)).transpose()?;
        let rule = requirement.rule.and_then(|rule| scenario.rules.get(rule - 1));
        let reason = match message.as_ref().or(rule) {
            Some(why) => format!("{}: {why}", requirement.error),
            None => requirement.error.clone(),
        };
        let message = message.map(|message| Leaf::known(Data::Text(message.into()), None));
        let parts = Parts {
            code: Some(&requirement.error),
            status: requirement.status.or(Some(REFUSED)),
            message,
            ..Parts::default()
        };
        let Requirement { result, text, .. } = requirement;
        let reply = worded(result.as_ref(), text.as_ref(), names.clone(), &IndexMap::new(), Source::Schema)?;
        Ok(Self {
            reason,
            status: parts.status,
            reply: reply.unwrap_or_else(|| parts.reply(scenario, action, Source::State)),
            injected: false,
            rule: requirement.rule,
        })
    }

    pub fn is_not_found(&self) -> bool {
        self.status == Some(404) || self.reason == NOT_FOUND
    }

    /// One that an engine has worded. The model is told no reason, since that would be the answer.
    pub fn worded(reply: Reply) -> Self {
        Self { reason: String::new(), reply, injected: false, rule: None, status: Some(REFUSED) }
    }

    /// The model has refused the call, so it says why.
    pub fn judged(latitude: Latitude, scenario: &Scenario, action: &Action) -> Self {
        let usual = || Parts { latitude, ..Parts::default() }.reply(scenario, action, Source::Schema);
        let reply = own_refusal(scenario, action).unwrap_or_else(usual);
        Self { reason: String::new(), status: None, reply, injected: false, rule: None }
    }
}

/// A whole error in the tool's own form, which code alone has worded.
pub fn error_text(scenario: &Scenario, tool: &Tool, status: u16, code: &'static str, message: &str) -> String {
    let action = Action { name: tool.name.clone(), arguments: Default::default(), command: None };
    let refusal = Refusal { status, code, message: message.to_owned(), missing: None };
    let failure = Failure::refused(&refusal, scenario, &action);
    concatenate(&Blueprint::new(failure.reply, &[], Grounding::State, &Data::Null).canvas.spans(&[]))
}

/// A refusal in the form of the environment's own.
fn own_refusal(scenario: &Scenario, action: &Action) -> Option<Reply> {
    Some(match scenario.refusal_form.as_ref().filter(|_| action.command.is_none())? {
        RefusalForm::Label(label) => {
            let label = (!label.is_empty()).then(|| TextPart::Literal(label.clone(), Source::Schema));
            Reply::Text(
                label.into_iter().chain([TextPart::Value(Leaf::open(Some("message"), message_schema()))]).collect(),
            )
        }
        RefusalForm::Specimen(error) => Reply::like(&Data::from(&json!(error))),
    })
}

/// The reply that a fault's author wrote for this kind of tool.
pub fn own_reply(fault: &Fault, scenario: &Scenario, action: &Action, state: &Data) -> Result<Option<Reply>> {
    let mut names = call_names(scenario.tool(&action.name), action, state);
    names.set("tool", &Data::Text(action.name.as_str().into()), None);
    let (result, text) =
        if replies_in_text(scenario, action) { (None, fault.text.as_ref()) } else { (fault.result.as_ref(), None) };
    worded(result, text, names, &fault.open, Source::Directive)
}

/// What a false success says when the call has no reply of its own to give.
pub fn claimed_success(scenario: &Scenario, action: &Action) -> Reply {
    if replies_in_text(scenario, action) {
        let word = match scenario.domain {
            _ if scenario.shell.is_some() => "",
            Domain::Terminal | Domain::Swe => "[exit status 0]",
            _ => "Done.",
        };
        return Reply::Text(vec![TextPart::Literal(word.into(), Source::Directive)]);
    }
    let fields =
        [("success", Leaf::fixed(true, Source::Directive)), ("message", Leaf::open(Some("message"), message_schema()))];
    Reply::Json(Shape::Map(fields.map(|(name, leaf)| (name.to_owned(), Shape::Leaf(leaf))).into()))
}

pub fn replies_in_text(scenario: &Scenario, action: &Action) -> bool {
    match scenario.tool(&action.name) {
        Some(Tool { engine: Some(engine), .. }) => engine.replies_in_text(),
        // One plain reply in the logs says nothing of how the service words its errors.
        Some(tool) if tool.learned.is_some() => false,
        Some(tool) => {
            tool.text.is_some() || tool.result.is_none() && tool.returns.is_none() && !tool.command.0.is_empty()
        }
        None => action.command.is_some(),
    }
}

/// An author's own wording, in which `open.message` is always there for the model to fill.
fn worded(
    result: Option<&ValueTemplate>,
    text: Option<&Template>,
    mut names: Names,
    open: &IndexMap<String, Schema>,
    source: Source,
) -> Result<Option<Reply>> {
    if result.is_none() && text.is_none() {
        return Ok(None);
    }
    let mut open = open.clone();
    open.entry("message".into()).or_insert(Data::from(&message_schema()).try_into()?);
    set_open(&mut names, &placeholders(open.keys()));
    reply_from(result, text, &names, &open, source)
}

fn message_schema() -> serde_json::Value {
    json!({"type": "string", "minLength": 4})
}

impl Parts<'_> {
    fn reply(self, scenario: &Scenario, action: &Action, source: Source) -> Reply {
        let message = self.message.unwrap_or_else(|| Leaf::open(Some("message"), message_schema()));
        let is_about_the_call = |status: &u16| *status < 500 && ![401, 403, 408, 429].contains(status);
        let statuses: Vec<_> =
            STATUSES.iter().filter(|status| self.latitude == Latitude::Any || is_about_the_call(status)).collect();
        let code = match self.code {
            Some(code) => Leaf::fixed(code, source),
            None => Leaf::open(Some("code"), json!({"type": "string", "pattern": "^[A-Za-z][A-Za-z0-9_.-]+$"})),
        };
        let status = match (self.status, self.code) {
            (Some(status), _) => Some(Leaf::fixed(status, source)),
            (None, Some(_)) => None,
            (None, None) => Some(Leaf::open(Some("status"), json!({"enum": statuses}))),
        };
        if scenario.errors == ErrorStyle::Text && !replies_in_text(scenario, action) {
            return Reply::Text(vec![TextPart::Literal("Error: ".into(), Source::Schema), TextPart::Value(message)]);
        }
        if let Some(shape) = scenario.error_shape.as_ref().filter(|_| !replies_in_text(scenario, action)) {
            let mut shape = Shape::of(shape, None).with_basis(&Basis::Fixed(Source::Schema));
            shape.each_leaf(&Address::default(), &mut |_, leaf| match leaf.value.to_text().replace(' ', "").as_str() {
                "{{code}}" => leaf.clone_from(&code),
                "{{message}}" => leaf.clone_from(&message),
                "{{status}}" => *leaf = status.clone().unwrap_or(Leaf::fixed(500, source)),
                _ => {}
            });
            return Reply::Json(shape);
        }
        let http = scenario.tool(&action.name).and_then(|tool| tool.http.as_ref());
        let schema = http
            .and_then(|http| http.error_schema(self.status.unwrap_or(400)))
            .or(scenario.service.usual_error.as_ref());
        let parts = || ErrorParts {
            code: code.clone(),
            message: message.clone(),
            status: status.clone().unwrap_or(Leaf::fixed(500, source)),
        };
        if let Some(shape) =
            schema.filter(|_| !replies_in_text(scenario, action)).and_then(|schema| parts().in_schema(&schema.root()))
        {
            return Reply::Json(shape);
        }
        if !replies_in_text(scenario, action) {
            let extras = self
                .fault
                .iter()
                .flat_map(|fault| &fault.open)
                .map(|(name, schema)| (name.as_str(), Leaf::open(Some(name), schema.standalone())));
            let entries = [("code", code), ("message", message)]
                .into_iter()
                .chain(extras)
                .chain(status.map(|status| ("status", status)));
            let error = Shape::Map(entries.map(|(name, leaf)| (name.to_owned(), Shape::Leaf(leaf))).collect());
            return Reply::Json(Shape::Map(vec![("error".into(), error)]));
        }
        let layout = |text: &str| TextPart::Literal(text.to_owned(), Source::Schema);
        let told = |text: String| TextPart::Literal(text, source);
        let message = TextPart::Value(message);
        Reply::Text(match scenario.domain {
            // A dialog that is no page could not be closed.
            _ if scenario.screens.is_some() && self.fault.is_none() => vec![layout("Error: "), message],
            Domain::Terminal | Domain::Swe => {
                let line = action.command.as_deref().or(action.arguments.get("command").and_then(|line| line.as_str()));
                let program = line.and_then(|line| line.split_whitespace().next()).unwrap_or(&action.name);
                let errno = self.fault.and_then(|fault| fault.errno.as_ref()).map(|errno| told(format!(": {errno}")));
                let exit = told(self.fault.and_then(|fault| fault.exit).unwrap_or(1).to_string());
                [layout(&format!("{program}: ")), message]
                    .into_iter()
                    .chain(errno)
                    .chain([layout("\n[exit status "), exit, layout("]")])
                    .collect()
            }
            Domain::Mobile | Domain::Web | Domain::Desktop => {
                let title = self
                    .fault
                    .and_then(|fault| fault.title.clone())
                    .map_or_else(|| layout("Something went wrong"), told);
                vec![layout("alertdialog \""), title, layout("\"\n  text \""), message, layout("\"\n  button \"OK\"")]
            }
            Domain::Tools | Domain::Search => vec![layout("Error ("), TextPart::Value(code), layout("): "), message],
        })
    }
}
