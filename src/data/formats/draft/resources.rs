//! The kinds of record that an API's routes show, and what each method plainly does to one.

use serde_json::{Map, Value, json};

use crate::data::formats::tools::{Definition, ToolList};
use crate::sim::scenario::route::{Route, parameter};
use crate::sim::scenario::schema::{Property, Schema, types};
use crate::sim::scenario::{Data, next_id};

const MAX_DEPTH: usize = 4;

/// What `GET /things/{id}` returns.
pub struct Resource {
    /// Of its collection in the state.
    pub name: String,
    /// The index of that tool.
    pub reader: usize,
    pub parameter: String,
    pub id_field: String,
    schema: Schema,
    /// The segments before the id.
    path: Vec<String>,
    /// The tools under that path.
    operations: Vec<Operation>,
}

#[derive(Clone)]
struct Operation {
    index: usize,
    route: Route,
    definition: Definition,
}

fn compiled(schema: &Option<Value>) -> Option<Schema> {
    Schema::try_from(Data::from(schema.as_ref()?)).ok()
}

fn is_plain(name: &str) -> bool {
    name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// A spec's names go into expressions only as plain words or as quoted strings.
fn member(holder: &str, name: &str) -> String {
    if is_plain(name) {
        format!("{holder}.{name}")
    } else {
        format!("{holder}[{}]", json!(name.replace(['{', '}'], "")))
    }
}

impl Resource {
    pub fn all(list: &ToolList) -> Vec<Self> {
        let operation = |(index, own): (usize, &Definition)| {
            Some(Operation { index, route: own.route.clone()?.try_into().ok()?, definition: own.clone() })
        };
        let operations: Vec<_> = list.tools.values().enumerate().filter_map(operation).collect();
        let mut resources = Vec::<Self>::new();
        for own in operations.iter().filter_map(|reader| Self::read_by(reader, &operations)) {
            resources.extend(resources.iter().all(|other| other.name != own.name).then_some(own));
        }
        resources
    }

    fn read_by(reader: &Operation, operations: &[Operation]) -> Option<Self> {
        let (last, path) = reader.route.segments.split_last().filter(|_| reader.route.method == "GET")?;
        let ["", parameter, ""] = parameter(last)? else { return None };
        // Records under another record would need its id too.
        let name = path.last().filter(|_| path.iter().all(|own| !own.contains('{')))?.replace(['-', '.'], "_");
        let schema = compiled(&reader.definition.returns).filter(|_| is_plain(&name))?;
        let fields = schema.properties();
        let id_field =
            [parameter, "id"].into_iter().find(|&id| fields.iter().any(|field| field.name == id))?.to_owned();
        let operations = operations
            .iter()
            .filter(|own| own.route.segments.starts_with(path) && own.route.segments.len() <= path.len() + 1);
        let (path, operations) = (path.to_vec(), operations.cloned().collect());
        Some(Self { name, reader: reader.index, parameter: parameter.into(), id_field, schema, path, operations })
    }

    fn has_text_ids(&self) -> bool {
        self.schema
            .properties()
            .iter()
            .any(|field| field.name == self.id_field && types(&field.schema).contains(&"string"))
    }

    pub fn next_id(&self, records: &Value) -> Value {
        let id = next_id(records.as_object().into_iter().flat_map(Map::keys).map(String::as_str), "");
        if self.has_text_ids() { id.into() } else { id.parse().unwrap_or_else(|_| id.into()) }
    }

    /// By id: those that the spec shows whole, or else one made of its fields' examples.
    pub fn examples(&self) -> Vec<(String, Value)> {
        let shown = self.operations.iter().flat_map(|own| &own.definition.sample_replies);
        let each = shown.flat_map(|reply| reply.as_array().map_or(std::slice::from_ref(reply), Vec::as_slice)).cloned();
        let keyed = |record: Value| {
            let id = record.get(&self.id_field).filter(|id| id.is_string() || id.is_number())?;
            self.schema.violations(&record).is_empty().then(|| (Data::from(id).to_text(), record.clone()))
        };
        let whole: Vec<_> = each.filter_map(keyed).collect();
        if whole.is_empty() {
            self.example_of(&self.schema.json, 0).and_then(keyed).into_iter().collect()
        } else {
            whole
        }
    }

    fn example_of(&self, part: &Value, depth: usize) -> Option<Value> {
        let part = self.schema.flatten(part, &|_| false);
        let stated = [&part["examples"][0], &part["const"], &part["default"], &part["enum"][0]]
            .into_iter()
            .find(|own| !own.is_null());
        let inner = |part: &Value| (depth < MAX_DEPTH).then(|| self.example_of(part, depth + 1)).flatten();
        stated.cloned().or_else(|| match types(&part)[..] {
            ["array"] => Some(inner(&part["items"]).into_iter().collect()),
            _ => {
                let fields =
                    part["properties"].as_object()?.iter().filter_map(|(name, own)| Some((name.clone(), inner(own)?)));
                Some(fields.collect::<Map<_, _>>()).filter(|fields| !fields.is_empty()).map(Into::into)
            }
        })
    }

    /// For each tool that is plain enough, its index and the keys to add to it.
    pub fn declarations(&self) -> Vec<(usize, Value)> {
        let declared = |operation: &Operation| {
            let mut keys = json!({"draft": true});
            keys.as_object_mut()?.extend(self.declare(operation)?.as_object()?.clone());
            Some((operation.index, keys))
        };
        self.operations.iter().filter_map(declared).collect()
    }

    fn declare(&self, Operation { route, definition, .. }: &Operation) -> Option<Value> {
        let (fields, all) = (self.schema.properties(), format!("state.{}", self.name));
        let (parameters, returns) = (compiled(&definition.parameters)?, compiled(&definition.returns));
        let arguments = parameters.properties();
        let given = self.given_fields(&arguments, &fields);
        let returns_record =
            returns.as_ref().is_some_and(|own| own.properties().iter().any(|field| field.name == self.id_field));
        let writes = |record: &str| {
            let changed = given.iter().filter(|(name, _)| *name != self.id_field);
            let write = |(name, value): &(String, String)| json!({"set": member(record, name), "value": format!("{{{{ {value} }}}}"), "when": format!("{value}|default(none) is not none")});
            changed.map(write).collect::<Vec<_>>()
        };
        let replying = |mut keys: Value, record: &str| {
            if returns_record || returns.is_none() {
                keys["result"] = if returns_record { format!("{{{{ {record} }}}}").into() } else { json!({}) };
            }
            keys
        };
        let in_path =
            route.segments.get(self.path.len()).map(|last| parameter(last).map(|[_, name, _]| member("args", name)));
        let in_body = given.iter().find(|(name, _)| *name == self.id_field).map(|(_, value)| value.clone());
        let find = |id: &str| json!({"record": format!("{all}[{id}]")});
        Some(match (route.method.as_str(), in_path) {
            ("GET", Some(Some(id))) if returns_record => replying(json!({"find": find(&id)}), "record"),
            ("DELETE", Some(Some(id))) => {
                replying(json!({"find": find(&id), "effects": [{"remove": "record"}]}), "record")
            }
            ("PUT" | "PATCH" | "POST", Some(Some(id))) if !writes("record").is_empty() => {
                replying(json!({"find": find(&id), "effects": writes("record")}), "record")
            }
            ("PUT" | "PATCH", None) => {
                replying(json!({"find": find(&in_body?), "effects": writes("record")}), "record")
            }
            ("POST", None) => {
                let (record, cast) = (format!("{all}[new_id]"), if self.has_text_ids() { "|string" } else { "" });
                let next = format!("{all}|next_id{cast}");
                let is_unsent = |field: &&Property| {
                    field.required && field.name != self.id_field && given.iter().all(|(name, _)| *name != field.name)
                };
                let is_scalar = |field: &&Property| {
                    is_plain(&field.name) && !types(&field.schema).iter().any(|kind| ["object", "array"].contains(kind))
                };
                let open: Map<_, _> = fields
                    .iter()
                    .filter(is_unsent)
                    .filter(is_scalar)
                    .map(|field| (field.name.clone(), without_definitions(&field.schema)))
                    .collect();
                let unsent = open.keys().map(|name| (name.clone(), format!("{{{{ open.{name} }}}}").into()));
                let value: Map<_, _> =
                    [(self.id_field.clone(), "{{ new_id }}".into())].into_iter().chain(unsent).collect();
                let effects = [vec![json!({"set": record, "value": value})], writes(&record)].concat();
                let mut keys =
                    json!({"let": {"new_id": in_body.map_or(next.clone(), |id| format!("{id}|default({next})"))}});
                if !open.is_empty() {
                    keys["open"] = open.into();
                }
                keys["effects"] = effects.into();
                replying(keys, &record)
            }
            ("GET", None | Some(None)) => {
                let is_filter = |own: &Property| {
                    given.iter().any(|(name, _)| *name == own.name) && !types(&own.schema).contains(&"array")
                };
                // A required argument that is no field, or a word in the path with no argument, asks for something else.
                let is_listing = arguments.iter().all(|own| !own.required || is_filter(own))
                    && (route.segments.len() == self.path.len() || arguments.iter().any(is_filter));
                let filters: Vec<_> = arguments
                    .iter()
                    .filter(|own| is_filter(own) && is_plain(&own.name))
                    .map(|own| format!("{0}=args.{0}", own.name))
                    .collect();
                let list = json!(format!("{{{{ {all}|having({}) }}}}", filters.join(", ")));
                let returns = returns.filter(|_| is_listing)?;
                let is_list = |schema: &Value| {
                    returns.flatten(&schema["items"], &|_| false)["properties"].get(&self.id_field).is_some()
                };
                match is_list(&returns.flatten(&returns.json, &|_| false)) {
                    true => json!({"result": list}),
                    false => {
                        json!({"result": {returns.properties().into_iter().find(|own| is_list(&own.schema))?.name: list}})
                    }
                }
            }
            _ => return None,
        })
    }

    /// The record's fields that a call gives, each with the expression that reads it.
    fn given_fields(&self, arguments: &[Property], fields: &[Property]) -> Vec<(String, String)> {
        let body =
            arguments.iter().find(|own| own.name == "body").map_or(&Value::Null, |own| &own.schema["properties"]);
        let source = |field: &Property| match arguments.iter().any(|own| own.name == field.name) {
            true => Some(member("args", &field.name)),
            false => body.get(&field.name).map(|_| member("args.body", &field.name)),
        };
        fields.iter().filter_map(|field| Some((field.name.clone(), source(field)?))).collect()
    }
}

fn without_definitions(schema: &Value) -> Value {
    schema
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| *key != "$defs")
        .map(|(key, own)| (key, own.clone()))
        .collect()
}
