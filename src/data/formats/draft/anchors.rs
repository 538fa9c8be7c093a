//! Writes a scenario as YAML in which a schema that several tools share is spelled once, under an anchor.

use anyhow::Result;
use indexmap::IndexMap;
use serde_json::Value;

use crate::sim::scenario::yaml;

/// The YAML library writes no anchors, so each shared schema goes through it as this word and a number.
const STAND_IN: &str = "shared-schema-3f9a1c-";

fn definitions(file: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    let tools = file["tools"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut);
    tools.flat_map(|tool| tool.values_mut()).filter_map(|schema| schema.get_mut("$defs")?.as_object_mut()).flatten()
}

pub fn write(mut file: Value) -> Result<String> {
    // By content: its name, itself, and how often it comes up.
    let mut schemas = IndexMap::<String, (String, Value, usize)>::new();
    for (name, schema) in definitions(&mut file) {
        schemas.entry(schema.to_string()).or_insert_with(|| (name.clone(), schema.clone(), 0)).2 += 1;
    }
    schemas.retain(|_, (_, schema, uses)| *uses > 1 && schema.as_object().is_some_and(|own| !own.is_empty()));
    for (_, schema) in definitions(&mut file) {
        schemas
            .get_index_of(&schema.to_string())
            .into_iter()
            .for_each(|index| *schema = format!("{STAND_IN}{index}").into());
    }
    let (mut text, mut is_written) = (String::new(), vec![false; schemas.len()]);
    for line in yaml::write(&file)?.lines() {
        let shared = line
            .rsplit_once(STAND_IN)
            .and_then(|(key, index)| Some((key, index.parse().ok().filter(|&own: &usize| own < schemas.len())?)));
        let Some((key, index)) = shared else {
            text.extend([line, "\n"]);
            continue;
        };
        let (name, schema, _) = &schemas[index];
        let is_first = !std::mem::replace(&mut is_written[index], true);
        text += &format!("{key}{}{name}_{index}\n", if is_first { '&' } else { '*' });
        if is_first {
            let indent = " ".repeat(key.len() - key.trim_start().len() + 2);
            text.extend(yaml::write(schema)?.lines().map(|line| format!("{indent}{line}\n")));
        }
    }
    Ok(text)
}
