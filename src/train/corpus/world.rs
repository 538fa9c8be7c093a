//! Invents a world: records, rules, and tools written in the scenario format.

use std::sync::Arc;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::dice::{Dice, capitalised};
use super::values::{Designer, IdStyle, KeyStyle, Kind, add_field, draw_record, text_of};
use super::words;
use crate::scenario::Scenario;

pub struct World {
    pub scenario: Arc<Scenario>,
    /// The same tools with only names and parameters, as a user's imported tools would be.
    pub bare: Arc<Scenario>,
    pub plays: Vec<Play>,
}

/// How to call one tool, and how to word what comes of it.
pub struct Play {
    pub tool: String,
    pub purpose: Purpose,
    pub noun: String,
    pub collection: String,
    pub id_style: IdStyle,
    /// The argument that takes a record's value, and that value's field.
    pub selector: Option<(String, String)>,
    pub other_arguments: Vec<(String, Kind)>,
    /// The past participle for a confirmation.
    pub done: String,
    /// For each error code, messages with `{field}` placeholders filled from the record.
    pub refusals: Vec<(String, String)>,
    /// Its reply is the record itself, so it can be played undeclared too.
    pub plain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Read,
    Write,
}

struct Collection {
    noun: &'static str,
    name: String,
    id_field: String,
    id_argument: String,
    id_style: IdStyle,
    fields: Vec<(String, Kind)>,
    status_field: String,
}

struct Builder<'a> {
    dice: &'a mut Dice,
    style: KeyStyle,
    domain: &'static str,
    rules: Vec<String>,
    tools: Vec<Value>,
    plays: Vec<Play>,
}

impl World {
    pub fn new(dice: &mut Dice) -> Result<Self> {
        let style = *dice.pick(&[
            KeyStyle::Snake,
            KeyStyle::Snake,
            KeyStyle::Snake,
            KeyStyle::Snake,
            KeyStyle::Camel,
            KeyStyle::Camel,
            KeyStyle::Pascal,
        ]);
        let domain = dice.word("tools,tools,search,terminal,swe,web,mobile,desktop");
        let nouns = dice.words(words::SUBJECTS, 2);
        let mut builder = Builder { dice, style, domain, rules: Vec::new(), tools: Vec::new(), plays: Vec::new() };
        let mut state = Map::new();
        for (index, noun) in nouns.iter().enumerate() {
            let mut collection = builder.collection(noun, index == 0);
            builder.reading_tools(&collection);
            if index == 0 {
                builder.writing_tools(&mut collection);
            }
            let records = (0..builder.dice.between(2, 9)).map(|_| draw_record(&collection.fields, builder.dice));
            state.insert(
                collection.name.clone(),
                records
                    .map(|record| (text_of(&record[&collection.id_field]), Value::Object(record)))
                    .collect::<Map<_, _>>()
                    .into(),
            );
        }
        let Builder { dice, mut rules, tools, plays, .. } = builder;
        rules.extend((0..dice.between(0, 1)).map(|_| dice.phrase(words::GENERAL_RULES, &[])));
        let person = dice.word("a customer,the user,a colleague,a member,the caller,an operator");
        let task = dice.phrase("Help {who} with their {a}.|Manage {a} and {b} records.|Sort out a problem with one {a}.|Answer questions from {who} about each {b}.|", &[("who", person), ("a", nouns[0]), ("b", nouns[1])]);
        let faults: Map<_, _> = super::phrases::CUSTOM_FAULTS
            .iter()
            .map(|[kind, description, _]| {
                (
                    (*kind).to_owned(),
                    json!({"description": description, "status": dice.pick(&[400, 402, 403, 409, 500, 503])}),
                )
            })
            .collect();
        let scenario = |tools: Vec<Value>| {
            let file = json!({"name": "generated", "domain": domain, "task": task, "state": state, "rules": rules, "tools": tools, "faults": faults});
            Scenario::parse(&serde_json::to_string_pretty(&file)?, None, None).map(Arc::new)
        };
        let bare = tools.iter().map(|tool| json!({"name": tool["name"], "description": tool["description"], "parameters": tool["parameters"]})).collect();
        Ok(Self { bare: scenario(bare)?, scenario: scenario(tools)?, plays })
    }
}

impl Collection {
    /// Tools name the record that they find after its noun.
    fn field(&self, field: &str) -> String {
        format!("{}.{field}", self.noun)
    }
}

fn print(expression: &str) -> String {
    format!("{{{{ {expression} }}}}")
}

impl Builder<'_> {
    /// The collection that gets written to stays small, so that writes are cheap to train on.
    fn collection(&mut self, noun: &'static str, small: bool) -> Collection {
        let style = self.style;
        let id_style = IdStyle::new(self.dice, noun);
        let id_field = style.apply(&self.dice.phrase("id|{n}_id|{n}_id|{n}_number", &[("n", noun)]));
        let mut designer = Designer { dice: self.dice, style };
        let mut fields = designer.scalars(1, if small { 3 } else { 5 });
        for _ in 0..if small { designer.dice.between(0, 2) / 2 } else { designer.dice.between(1, 3) } {
            let nested = designer.nested();
            add_field(&mut fields, nested);
        }
        if !small && self.dice.percent(18) {
            add_field(&mut fields, (self.dice.word("lines,lines,rows,log,paragraphs").to_owned(), Kind::LineList));
        }
        let status_field = style.apply(self.dice.word("status,status,status,state,stage"));
        fields.retain(|(name, _)| *name != id_field && *name != status_field);
        if small || self.dice.percent(50) {
            fields.push((
                status_field.clone(),
                Kind::Choice(self.dice.words(words::OTHER_STATUSES, 2).into_iter().map(Into::into).collect()),
            ));
        }
        self.dice.shuffle(&mut fields);
        fields.insert(
            if self.dice.percent(85) { 0 } else { fields.len().min(1) },
            (id_field.clone(), Kind::Id(id_style.clone())),
        );
        let name = noun
            .strip_suffix('y')
            .filter(|stem| !stem.ends_with('e'))
            .map_or(format!("{noun}s"), |stem| format!("{stem}ies"));
        let id_argument = if self.dice.percent(75) { id_field.clone() } else { style.apply(&format!("{noun}_id")) };
        Collection { noun, name, id_field, id_argument, id_style, fields, status_field }
    }

    /// Adds a tool that finds one record by id, given its other keys.
    fn tool(&mut self, collection: &Collection, name: &str, description: String, mut tool: Value) -> &mut Play {
        let name = if matches!(self.style, KeyStyle::Snake) { name.to_owned() } else { KeyStyle::Camel.apply(name) };
        tool["name"] = json!(name);
        tool["description"] = json!(description);
        tool["find"] = json!({collection.noun: format!("state.{}[args.{}]", collection.name, collection.id_argument)});
        tool["parameters"] = json!({"type": "object", "properties": {&collection.id_argument: {}}});
        self.plays.push(Play {
            tool: name,
            purpose: if tool.get("effects").is_some() { Purpose::Write } else { Purpose::Read },
            noun: collection.noun.to_owned(),
            collection: collection.name.clone(),
            id_style: collection.id_style.clone(),
            selector: Some((collection.id_argument.clone(), collection.id_field.clone())),
            other_arguments: Vec::new(),
            done: "updated".into(),
            refusals: Vec::new(),
            plain: tool["result"] == print(collection.noun),
        });
        self.tools.push(tool);
        self.last().1
    }

    fn last(&mut self) -> (&mut Value, &mut Play) {
        let index = self.plays.len() - 1;
        (&mut self.tools[index], &mut self.plays[index])
    }

    fn add_argument(&mut self, name: &str, kind: Kind) {
        let (tool, play) = self.last();
        tool["parameters"]["properties"][name] = json!({});
        play.other_arguments.push((name.to_owned(), kind));
    }

    fn scalars(&mut self, collection: &Collection, most: usize) -> Vec<(String, Kind)> {
        let is_plain = |(name, kind): &&(String, Kind)| {
            kind.is_scalar() && *name != collection.id_field && *name != collection.status_field
        };
        let mut fields: Vec<_> = collection.fields.iter().filter(is_plain).cloned().collect();
        self.dice.shuffle(&mut fields);
        fields.truncate(most);
        fields
    }

    fn reading_tools(&mut self, collection: &Collection) {
        let noun = collection.noun;
        let name = self.dice.phrase(
            "get_{n}|get_{n}|get_{n}_details|lookup_{n}|fetch_{n}|get_{n}_info|describe_{n}|retrieve_{n}",
            &[("n", noun)],
        );
        let description = self.dice.phrase("Get the details of one {n}.|Look up a {n} by its id.|Returns the {n} record.|Fetch a {n}, with its status and details.|", &[("n", noun)]);
        let result = if self.dice.percent(85) {
            json!(print(collection.noun))
        } else {
            json!({"ok": true, self.dice.word("data,result,item"): print(collection.noun)})
        };
        self.tool(collection, &name, description, json!({"result": result}));
        let shown = self.scalars(collection, 4);
        if let Some((field, _)) = shown.first().filter(|_| self.dice.percent(40)) {
            self.listing(collection, field, &shown);
        }
        if !shown.is_empty() && self.dice.percent(45) {
            let fields = std::iter::once(&collection.id_field).chain(shown.iter().map(|(name, _)| name));
            let text = self.page(noun, fields.map(|field| (field.clone(), print(&collection.field(field)))).collect());
            self.command(collection, "show,view,display,print", "show|open|click|stat|{n} show|inspect|tap", text);
        }
        if let Some((field, _)) = collection.fields.iter().find(|(_, kind)| matches!(kind, Kind::LineList)) {
            let line = self.dice.phrase("{l}|{l}|{l}|> {l}|+{l}|    {l}", &[("l", &print("line"))]);
            let text = format!("{{% for line in {} %}}\n{line}\n{{% endfor %}}", collection.field(field));
            self.command(collection, "read,dump", "cat|tail|head|less|read", text);
        }
    }

    /// A read that is typed as a command and answers in text.
    fn command(&mut self, collection: &Collection, verbs: &'static str, stems: &str, text: String) {
        let (noun, verb) = (collection.noun, self.dice.word(verbs));
        self.tool(
            collection,
            &format!("{verb}_{noun}"),
            format!("{} a {noun}.", capitalised(verb)),
            json!({"text": text}),
        );
        let pattern = format!("{} {{{}}}", self.dice.phrase(stems, &[("n", noun)]), collection.id_argument);
        self.last().0["command"] = json!(pattern);
    }

    fn page(&mut self, noun: &str, values: Vec<(String, String)>) -> String {
        let (heading, line) = match self.domain {
            "web" | "mobile" | "desktop" => (
                "window \"{Noun}\"\n|page \"{Noun} details\"\n|screen {Noun}\n",
                "  text \"{Field}: {value}\"\n|  textbox \"{Field}\" value=\"{value}\"\n|  [{n}] link \"{value}\"\n",
            ),
            "terminal" | "swe" => {
                ("|{noun}:\n|# {Noun}\n", "{field}={value}\n|  {Field}: {value}\n|{value}  |{n}: {value}\n")
            }
            _ => (
                "|{Noun} found.\n|You look at the {noun}. ",
                "{Field}: {value}\n|The {field} is {value}. |- {field}: {value}\n",
            ),
        };
        let line = self.dice.phrase(line, &[]);
        let mut text = self.dice.phrase(heading, &[("Noun", &capitalised(noun)), ("noun", noun)]);
        for (index, (field, value)) in values.iter().enumerate() {
            text += &self.dice.phrase(
                &line,
                &[("Field", &capitalised(field)), ("field", field), ("n", &(index + 1).to_string()), ("value", value)],
            );
        }
        text.trim_end().to_owned()
    }

    fn listing(&mut self, collection: &Collection, field: &str, shown: &[(String, Kind)]) {
        let columns: Vec<_> =
            std::iter::once(&collection.id_field).chain(shown.iter().take(2).map(|(name, _)| name)).collect();
        let name = format!("{}_{}", self.dice.word("list,search,find"), collection.name);
        self.tool(collection, &name, String::new(), json!({}));
        let form = self.dice.between(0, 5);
        let joint = *self.dice.pick(&[
            ["", "  ", ""],
            ["- ", " ", ""],
            ["  [", "] item \"", "\""],
            ["| ", " | ", " |"],
            ["", ":", ""],
        ]);
        let filtered = self.dice.percent(65);
        let filter = if filtered { format!("|selectattr('{field}', 'eq', args.{field})") } else { String::new() };
        let description = if filtered {
            format!("Find {} by {field}.", collection.name)
        } else {
            format!("List the first {}.", collection.name)
        };
        let (tool, play) = self.last();
        *tool = json!({
            "name": tool["name"], "description": description,
            "parameters": {"type": "object", "properties": if filtered { json!({field: {}}) } else { json!({}) }},
            "let": {"hits": format!("(state.{}|values{filter}|list)[:3]", collection.name)},
        });
        let row: Vec<_> = columns.iter().map(|column| print(&format!("hit.{column}"))).collect();
        match form {
            0 | 1 => {
                let row = format!("{}{}{}", joint[0], row.join(joint[1]), joint[2]);
                tool["text"] =
                    json!(format!("{{% for hit in hits %}}\n{row}\n{{% else %}}\nNothing found.\n{{% endfor %}}"))
            }
            4 => {
                tool["let"]["total"] = json!(format!("state.{}|length", collection.name));
                tool["result"] = json!({"total": print("total"), "items": print("hits")});
            }
            2 => tool["result"] = json!({"count": print("hits|length"), "results": print("hits")}),
            3 => {
                tool["let"]["ids"] = json!(format!("hits|map(attribute='{}')|list", collection.id_field));
                tool["result"] = json!({&collection.name: print("ids")});
            }
            _ => tool["result"] = json!(print("hits")),
        }
        play.selector = filtered.then(|| (field.to_owned(), field.to_owned()));
    }

    fn writing_tools(&mut self, collection: &mut Collection) {
        self.transition(collection);
        match self.dice.between(1, 5) {
            1 | 2 => self.update(collection),
            3 => self.counter(collection),
            4 => self.payment(collection),
            _ => self.create(collection),
        }
    }

    fn write_result(&mut self, collection: &Collection, changed: &str) -> Value {
        let mut result = Map::new();
        if self.dice.percent(50) {
            return json!({"result": print(collection.noun)});
        }
        if self.dice.percent(15) {
            let (id, value) = (print(&format!("args.{}", collection.id_argument)), print(&collection.field(changed)));
            let layouts = "updated '{id}': {value}|{id} -> {value}|Done. It is now {value} for {id}.|[{value}] {id}";
            return json!({"text": self.dice.phrase(layouts, &[("id", &id), ("value", &value)])});
        }
        if self.dice.percent(35) {
            let values =
                [&collection.id_field, changed].map(|field| (field.to_owned(), print(&collection.field(field))));
            return json!({"text": self.page(collection.noun, values.into())});
        }
        if self.dice.percent(30) {
            result.insert("success".into(), true.into());
        }
        for field in [&collection.id_field, changed] {
            result.insert(field.to_owned(), print(&collection.field(field)).into());
        }
        if self.dice.percent(40) {
            return json!({"result": result});
        }
        result.insert("message".into(), print("open.message").into());
        json!({"result": result, "open": {"message": {"type": "string"}}})
    }

    /// Adds a rule and the precondition that enforces it to the newest tool.
    fn require(&mut self, check: String, code: String, rule: String, refusal: String) {
        self.rules.push(rule);
        let (number, status) = (self.rules.len(), *self.dice.pick(&[409, 409, 422, 400, 403]));
        let (tool, play) = self.last();
        let mut all = tool["require"].as_array().cloned().unwrap_or_default();
        all.push(json!({"check": check, "error": code, "rule": number, "status": status}));
        tool["require"] = all.into();
        play.refusals.push((code, refusal));
    }

    fn transition(&mut self, collection: &mut Collection) {
        let [verb, done, from] = *self.dice.pick(words::TRANSITIONS);
        let (noun, status) = (collection.noun, collection.status_field.clone());
        for (name, kind) in &mut collection.fields {
            if let (true, Kind::Choice(choices)) = (*name == status, kind) {
                choices.extend([from, from, from, from, done].map(String::from));
            }
        }
        let mut rest = self.write_result(collection, &status);
        let mut effects = vec![json!({"set": collection.field(&status), "value": done})];
        let reason = self.dice.percent(30).then(|| self.style.apply(&format!("{verb}_reason")));
        effects.extend(
            reason.iter().map(|reason| json!({"set": collection.field(reason), "value": print("args.reason")})),
        );
        rest["effects"] = effects.into();
        let values = [
            ("Verb", capitalised(verb)),
            ("verb", verb.into()),
            ("done", done.into()),
            ("from", from.into()),
            ("n", noun.into()),
            ("ns", collection.name.clone()),
            ("status", status.clone()),
        ];
        let values = values.each_ref().map(|(name, value)| (*name, value.as_str()));
        let description = self.dice.phrase("{Verb} a {n}.|{Verb} a {n}. Its {status} becomes {done}.|Mark a {n} as {done}.|{Verb} the given {n} and return it.", &values);
        self.tool(collection, &format!("{verb}_{noun}"), description, rest).done = done.into();
        if reason.is_some() {
            let reasons = "no longer needed,duplicate,requested by the owner,wrong details,made in error,too expensive,changed my mind";
            let kind = if self.dice.percent(50) { Kind::Word(reasons) } else { Kind::Sentence };
            self.add_argument("reason", kind);
        }
        let rule = self.dice.phrase("Only {from} {ns} can be {done}.|A {n} can only be {done} while it is {from}.|To {verb} a {n}, its {status} must be {from}.|Never {verb} a {n} unless it is {from}.|A {n} that is not {from} cannot be {done}.", &values);
        let refusal = format!(
            "Only {from} {} can be {done}.|{{Noun}} {{id}} is {{{status}}} and cannot be {done}.|Cannot {verb} {noun} {{id}} because it is {{{status}}}.|The {noun} is not {from}.|This {noun} is {{{status}}}, not {from}.",
            collection.name
        );
        let code = self.dice.phrase("not_{from}|invalid_status|{n}_not_{from}|cannot_{verb}", &values);
        self.require(format!("{} == '{from}'", collection.field(&status)), code, rule, refusal);
        if self.dice.percent(35) {
            self.flag_rule(collection, verb, done);
        }
    }

    fn flag_rule(&mut self, collection: &mut Collection, verb: &str, done: &str) {
        let (flag, needed) = (self.dice.word(words::FLAGS), self.dice.percent(40));
        let field = self.style.apply(&self.dice.phrase("{f}|is_{f}", &[("f", flag)]));
        collection.fields.retain(|(name, _)| *name != field);
        collection.fields.insert(self.dice.between(1, collection.fields.len()), (field.clone(), Kind::Flag));
        let (rules, refusals) = if needed {
            (
                "A {n} must be {f} before it can be {done}.|Only {f} {ns} may be {done}.",
                "The {n} is not {f}, so it cannot be {done}.|{Noun} {id} must be {f} first.",
            )
        } else {
            (
                "A {n} that is {f} cannot be {done}.|Do not {verb} {f} {ns}.|No {f} {n} may be {done}.",
                "The {n} is {f} and cannot be {done}.|{Noun} {id} is {f}.",
            )
        };
        let values = [("n", collection.noun), ("ns", &collection.name), ("f", flag), ("verb", verb), ("done", done)];
        let (rule, refusal) = (self.dice.phrase(rules, &values), self.dice.phrase(refusals, &values));
        let code = if needed { format!("not_{flag}") } else { format!("{}_{flag}", collection.noun) };
        self.require(format!("{}{}", if needed { "" } else { "not " }, collection.field(&field)), code, rule, refusal);
    }

    fn update(&mut self, collection: &mut Collection) {
        let changed = self.scalars(collection, 2);
        let Some((first, _)) = changed.first() else { return self.counter(collection) };
        let mut rest = self.write_result(collection, first);
        let prefix = self.dice.word(",,new_");
        let argument = |field: &str| format!("{prefix}{field}");
        rest["effects"] = changed.iter().map(|(field, _)| json!({"set": collection.field(field), "value": print(&format!("args.{}", argument(field)))})).collect();
        let name =
            self.dice.phrase("update_{n}|modify_{n}|change_{n}_details|set_{n}_fields", &[("n", collection.noun)]);
        self.tool(collection, &name, format!("Change the {first} of a {}.", collection.noun), rest);
        changed.iter().for_each(|(field, kind)| self.add_argument(&argument(field), kind.clone()));
        if self.dice.percent(50) {
            self.flag_rule(collection, "change", "changed");
        }
    }

    fn counter(&mut self, collection: &mut Collection) {
        let [verb, count] = *self.dice.pick(words::COUNTERS);
        let (field, limit) = (self.style.apply(count), self.dice.between(1, 4));
        collection.fields.push((field.clone(), Kind::Count(0, limit + 1)));
        let mut rest = self.write_result(collection, &field);
        rest["effects"] =
            json!([{"set": collection.field(&field), "value": print(&format!("{} + 1", collection.field(&field)))}]);
        let noun = collection.noun;
        self.tool(collection, &format!("{verb}_{noun}"), format!("{} a {noun}.", capitalised(verb)), rest);
        let (number, times) = (limit.to_string(), ["once", "twice", "three times", "four times"][limit - 1]);
        let values = [("n", noun), ("count", count), ("verb", verb), ("limit", &number), ("times", times)];
        let rule = self.dice.phrase("A {n} allows {limit} {count} at most.|You can {verb} a {n} {times} at most.|The limit is {limit} {count} for each {n}.|Do not {verb} a {n} more than {times}.", &values);
        let refusal = self.dice.phrase(
            "{Noun} {id} has reached its limit of {limit} {count}.|No more {count} are allowed for this {n}.",
            &values,
        );
        self.require(format!("{} < {limit}", collection.field(&field)), "limit_reached".into(), rule, refusal);
    }

    fn payment(&mut self, collection: &mut Collection) {
        let [verb, held, asked] = *self.dice.pick(&[
            ["charge", "balance", "amount"],
            ["withdraw_from", "funds", "amount"],
            ["reserve", "capacity", "quantity"],
            ["redeem", "credits", "count"],
        ]);
        let (noun, field, most) = (collection.noun, self.style.apply(held), *self.dice.pick(&[9, 60, 900]));
        collection.fields.retain(|(name, _)| *name != field);
        collection.fields.push((field.clone(), Kind::Count(0, most)));
        let mut rest = self.write_result(collection, &field);
        rest["let"] = json!({"remaining": format!("{} - args.{asked}", collection.field(&field))});
        rest["effects"] = json!([{"set": collection.field(&field), "value": print("remaining")}]);
        self.tool(collection, &format!("{verb}_{noun}"), format!("Take from the {held} of a {noun}."), rest).plain =
            false;
        self.add_argument(asked, Kind::Count(1, most));
        let values = [("n", noun), ("held", held), ("asked", asked)];
        let rule = self
            .dice
            .phrase("The {asked} cannot be more than the {held}.|A {n} never has its {held} go below zero.", &values);
        let refusal = format!(
            "The {noun} does not have enough {held}.|Insufficient {held}: only {{{field}}} left.|The {asked} is more than the {held} of {noun} {{id}}."
        );
        self.require("remaining >= 0".into(), format!("insufficient_{held}"), rule, refusal);
    }

    fn create(&mut self, collection: &Collection) {
        // Other tools print any of these, so a new record must have them all.
        let given = self.scalars(collection, usize::MAX);
        let (noun, name) =
            (collection.noun, format!("{}_{}", self.dice.word("create,add,open,register"), collection.noun));
        self.tool(collection, &name, format!("Create a {noun}."), json!({}));
        let (id, status) = (collection.id_style.draw(self.dice), self.dice.word("new,open,pending,draft,active"));
        let mut record = Map::from_iter([(collection.id_field.clone(), print("new_id").into())]);
        record.extend(given.iter().map(|(field, _)| (field.clone(), print(&format!("args.{field}")).into())));
        record.insert(collection.status_field.clone(), status.into());
        let place = format!("state.{}[new_id]", collection.name);
        let (tool, play) = self.last();
        *tool = json!({
            "name": tool["name"], "description": tool["description"], "parameters": {"type": "object", "properties": {}},
            "let": {"new_id": id.to_string()}, "require": [], "effects": [{"set": place, "value": record}], "result": print(&place),
        });
        (play.selector, play.purpose, play.done) = (None, Purpose::Write, "created".into());
        given.into_iter().for_each(|(field, kind)| self.add_argument(&field, kind));
    }
}
