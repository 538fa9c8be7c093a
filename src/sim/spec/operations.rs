//! Each operation becomes a tool, whose arguments are its parameters and its body's fields.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::arguments::{Argument, Arguments};
use super::composition::has_flag;
use super::dialect::{Converter, Direction, target};
use super::replies::{Replies, faults};
use super::{Service, Spec, servers};
use crate::sim::json::is_true;
use crate::sim::scenario::Tool;
use crate::sim::scenario::http::{Http, Location, OtherFields};
use crate::sim::scenario::route::{Route, parameter};
use crate::sim::scenario::schema::{Definitions, Schema, requires};
use crate::sim::scenario::tool::{Example, callable};
use crate::sim::text::free_name;

const METHODS: [&str; 9] = ["get", "put", "post", "delete", "patch", "head", "options", "trace", "query"];
const READING_METHODS: [&str; 5] = ["get", "head", "options", "trace", "query"];
const MAX_REFERENCE_HOPS: usize = 16;

pub(super) struct Reader<'a> {
    pub document: &'a Value,
    requests: Converter<'a>,
    pub replies: Converter<'a>,
    pub notes: IndexSet<String>,
    names: IndexSet<String>,
}

/// A tool whose schemas wait for the definitions that they refer to.
struct Unlinked<'a> {
    tool: Tool,
    http: Http,
    parameters: Value,
    replies: Replies<'a>,
}

pub fn read(document: &Value) -> Spec {
    let mut reader = Reader {
        document,
        requests: Converter::new(vec![document], Direction::Request),
        replies: Converter::new(vec![document], Direction::Reply),
        notes: IndexSet::new(),
        names: IndexSet::new(),
    };
    if let Some(count) = document["webhooks"].as_object().map(|hooks| hooks.len()).filter(|&count| count > 0) {
        reader.notes.insert(format!("webhooks are calls that the API makes, so they were left out ({count})"));
    }
    let mut unlinked = Vec::new();
    for (path, item) in reader.follow(&document["paths"]).as_object().into_iter().flatten() {
        let item = reader.follow(item);
        for (method, operation) in item.as_object().into_iter().flatten() {
            let method = method.to_lowercase();
            if METHODS.contains(&method.as_str()) {
                let operation = reader.follow(operation);
                unlinked.push(reader.tool(&method, path, item, operation));
            }
        }
    }

    let Reader { requests, replies, mut notes, .. } = reader;
    let requests = Arc::new(Definitions::from_iter(requests.definitions(&mut notes)));
    let replies = Arc::new(Definitions::from_iter(replies.definitions(&mut notes)));
    let usual_error = commonest_error(&unlinked).map(|schema| Schema::sharing(schema.clone(), &replies));
    Spec {
        format: if document.get("swagger").is_some() { "OpenAPI 2" } else { "OpenAPI 3" },
        faults: faults(unlinked.iter().map(|tool| &tool.replies)),
        service: Service { base_paths: servers::base_paths(document), usual_error },
        tools: unlinked.into_iter().map(|tool| tool.link(&requests, &replies)).collect(),
        notes,
    }
}

fn commonest_error<'a>(tools: &'a [Unlinked]) -> Option<&'a Value> {
    let mut counts = IndexMap::<String, (&Value, usize)>::new();
    for schema in tools.iter().flat_map(|tool| tool.replies.errors.values()).filter_map(|error| error.schema.as_ref()) {
        counts.entry(schema.to_string()).or_insert((schema, 0)).1 += 1;
    }
    counts.into_values().rev().max_by_key(|&(_, count)| count).map(|(schema, _)| schema)
}

impl Unlinked<'_> {
    fn link(self, requests: &Arc<Definitions>, replies: &Arc<Definitions>) -> Tool {
        let of_reply = |schema| Schema::sharing(schema, replies);
        let example =
            self.replies.samples.first().map(|sample| Example { arguments: Default::default(), result: sample.into() });
        let http = Http {
            reply_type: self.replies.media_type,
            reply_headers: self.replies.headers,
            errors: self
                .replies
                .errors
                .into_iter()
                .map(|(status, error)| (status, error.schema.map(of_reply)))
                .collect(),
            may_create: self.replies.may_create,
            sample_replies: self.replies.samples,
            ..self.http
        };
        Tool {
            parameters: Some(Schema::sharing(self.parameters, requests)),
            returns: self.replies.schema.map(of_reply),
            examples: Vec::from_iter(example),
            status: self.replies.status.filter(|&status| status != 200),
            http: Some(http.into()),
            ..self.tool
        }
    }
}

impl<'a> Reader<'a> {
    pub fn follow(&mut self, mut value: &'a Value) -> &'a Value {
        for _ in 0..MAX_REFERENCE_HOPS {
            let Some(reference) = value["$ref"].as_str() else { break };
            value = target(reference, &[self.document], &mut self.notes).unwrap_or(&Value::Null);
        }
        value
    }

    fn tool(&mut self, method: &str, path: &str, item: &'a Value, operation: &'a Value) -> Unlinked<'a> {
        let name = self.name(method, path, operation);
        let route = Route::try_from(format!("{method} {path}")).ok();
        let mut arguments = Arguments::default();
        let mut body = Some(self.follow(&operation["requestBody"])).filter(|body| body.is_object());
        for owner in [item, operation] {
            for declared in owner["parameters"].as_array().into_iter().flatten() {
                let declared = self.follow(declared);
                if declared["in"] == "body" {
                    body = Some(declared);
                } else {
                    self.add_parameter(&mut arguments, declared, path);
                }
            }
        }
        for [_, undeclared, _] in
            route.iter().flat_map(|route| &route.segments).filter_map(|segment| parameter(segment))
        {
            if !arguments.has(undeclared) {
                arguments.add(undeclared, Location::Path, Argument::new(json!({"type": "string"}), true));
            }
        }
        let other_body_fields = body.map_or(OtherFields::Ignored, |body| self.add_body(&mut arguments, body));
        let arguments = arguments.name(&name, &mut self.notes);

        let mut wording: Vec<_> = ["summary", "description"].iter().filter_map(|key| operation[key].as_str()).collect();
        wording.dedup();
        let tags = operation["tags"].as_array().into_iter().flatten().filter_map(Value::as_str);
        Unlinked {
            tool: Tool {
                name,
                route,
                description: wording.join(" ").trim().to_owned(),
                read_only: Some(READING_METHODS.contains(&method)),
                ..Tool::default()
            },
            http: Http {
                parameters: arguments.parameters,
                other_body_fields,
                security: servers::security(self.document, operation),
                tags: tags.map(str::to_owned).collect(),
                ..Http::default()
            },
            parameters: self.requests.convert(&arguments.schema),
            replies: self.replies_of(operation),
        }
    }

    fn name(&mut self, method: &str, path: &str, operation: &Value) -> String {
        let words = path.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let unnamed = || [method].into_iter().chain(words).collect::<Vec<_>>().join("_");
        let given = operation["operationId"].as_str().filter(|id| !id.trim().is_empty());
        let written = given.map_or_else(unnamed, str::to_owned);
        let usual = callable(&written);
        if usual != written {
            self.notes.insert(format!("`{written}` is named `{usual}`, so that it can be called"));
        }
        let name = free_name(&usual, |name| !self.names.contains(name));
        self.names.insert(name.clone());
        if name != usual {
            self.notes.insert(format!("more than one operation is named `{usual}`; one is now `{name}`"));
        }
        name
    }

    fn add_parameter(&mut self, arguments: &mut Arguments, declared: &Value, path: &str) {
        let Some(name) = declared["name"].as_str() else {
            self.notes.insert(format!("a parameter of {path} has no name, and was left out"));
            return;
        };
        let written_place = declared["in"].as_str().unwrap_or("query");
        let place = match written_place {
            "path" => Location::Path,
            "header" => Location::Header,
            "cookie" => Location::Cookie,
            "formData" => Location::BodyField,
            _ => Location::Query,
        };
        let required = is_true(&declared["required"]) || place == Location::Path;
        // These are the transport's business, not the agent's.
        if matches!(place, Location::Header | Location::Cookie) && !required {
            self.notes.insert(format!("the optional {written_place} `{name}` was left out"));
            return;
        }
        let delimiter = self.delimiter(declared, place);
        arguments.add(name, place, Argument { schema: parameter_schema(declared), required, delimiter });
    }

    /// For a parameter, or for the encoding of a form's field.
    fn delimiter(&self, declared: &Value, place: Location) -> Option<char> {
        let repeats_its_name = matches!(place, Location::Query | Location::Cookie | Location::BodyField);
        match declared["style"].as_str().or(declared["collectionFormat"].as_str()) {
            _ if declared["explode"] == true && repeats_its_name => None,
            Some("pipeDelimited" | "pipes") => Some('|'),
            Some("spaceDelimited" | "ssv") => Some(' '),
            Some("tsv") => Some('\t'),
            Some("multi" | "deepObject") => None,
            _ if declared["explode"] == false || !repeats_its_name || self.document.get("swagger").is_some() => {
                Some(',')
            }
            _ => None,
        }
    }

    /// A plain object's fields become arguments; any other body is the one argument `body`.
    fn add_body(&mut self, arguments: &mut Arguments, body: &'a Value) -> OtherFields {
        let content = preferred_content(body).map_or(body, |(_, content)| content);
        let any_value = json!({});
        let schema = content.get("schema");
        let followed = schema.map_or(&any_value, |schema| self.follow(schema));
        let is_plain = ["allOf", "oneOf", "anyOf"].iter().all(|keyword| followed.get(keyword).is_none());
        let fields = followed["properties"].as_object().filter(|_| is_plain);
        let sent = fields.into_iter().flatten().filter(|(_, field)| !has_flag(field, "readOnly", &[self.document]));
        let sent: Vec<_> = sent.collect();
        if fields.is_none() || sent.iter().any(|(name, _)| arguments.has(name)) {
            arguments.add_whole_body(schema.unwrap_or(&any_value).clone(), is_true(&body["required"]));
            return OtherFields::Refused;
        }
        for (name, field) in sent {
            let delimiter = self.delimiter(&content["encoding"][name], Location::BodyField);
            let required = requires(followed, name);
            arguments.add(name, Location::BodyField, Argument { schema: field.clone(), required, delimiter });
        }
        if followed["additionalProperties"] == false { OtherFields::Refused } else { OtherFields::Ignored }
    }
}

/// OpenAPI 3 gives a schema for each media type.
pub fn preferred_content(owner: &Value) -> Option<(&String, &Value)> {
    let contents = owner["content"].as_object()?;
    contents.iter().find(|(media_type, _)| media_type.contains("json")).or_else(|| contents.iter().next())
}

/// In OpenAPI 2 the parameter is its own schema.
pub fn parameter_schema(parameter: &Value) -> Value {
    let holder = preferred_content(parameter).map_or(parameter, |(_, content)| content);
    let mut schema = holder.get("schema").unwrap_or(parameter).as_object().cloned().unwrap_or_default();
    schema.retain(|key, value| !["name", "in"].contains(&key.as_str()) && (key != "required" || value.is_array()));
    for key in ["description", "example"] {
        if let Some(value) = parameter.get(key) {
            schema.insert(key.to_owned(), value.clone());
        }
    }
    schema.into()
}
