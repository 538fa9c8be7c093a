//! Patterns such as `cat {path}`, which turn a typed line into a tool's arguments. Nothing is executed.

use anyhow::{Context, Result, bail};
use regex_automata::meta::Regex;
use serde::Deserialize;

use super::data::Data;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Data")]
pub struct Commands(pub Vec<Command>);

#[derive(Clone, Debug)]
pub struct Command {
    pub source: String,
    pub arguments: Vec<String>,
    regex: Regex,
}

impl TryFrom<Data> for Commands {
    type Error = anyhow::Error;

    fn try_from(data: Data) -> Result<Self> {
        match &data {
            Data::Text(source) => Ok(Self(vec![Command::new(source)?])),
            Data::List(sources) => {
                sources.iter().map(|source| Command::new(&source.to_text())).collect::<Result<_>>().map(Self)
            }
            _ => bail!("give a quoted pattern, such as \"cat {{path}}\", or a list of them"),
        }
    }
}

impl Command {
    fn new(source: &str) -> Result<Self> {
        let literal = |text: &str| text.split(' ').map(regex_syntax::escape).collect::<Vec<_>>().join(r"\s+");
        let mut pattern = String::new();
        let mut arguments = Vec::new();
        let mut rest = source.trim();
        while let Some((before, after)) = rest.split_once('{') {
            let (name, after) =
                after.split_once('}').with_context(|| format!("`{source}` has a `{{` that is never closed"))?;
            pattern += &format!(r#"{}("[^"]*"|'[^']*'|.+?)"#, literal(before));
            arguments.push(name.trim().to_owned());
            rest = after;
        }
        Ok(Self {
            source: source.trim().to_owned(),
            arguments,
            regex: Regex::new(&format!("(?is)^{pattern}{}$", literal(rest)))?,
        })
    }

    /// Each argument's name and text, without any quotation marks around it.
    pub fn read<'a>(&'a self, line: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
        let mut captures = self.regex.create_captures();
        self.regex.captures(line, &mut captures);
        let argument = |(index, name): (usize, &'a String)| {
            let text = &line[captures.get_group(index + 1)?.range()];
            let unquoted = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
            Some((name.as_str(), unquoted.unwrap_or(text)))
        };
        captures.is_match().then(|| self.arguments.iter().enumerate().map(argument).collect())?
    }

    /// For a line that starts with the stem: where the argument now being typed starts, and its name.
    pub fn argument_at_end(&self, line: &str) -> (usize, &str) {
        let mut start = self.stem().len();
        let mut index = 0;
        let joints = self.source.split('{').skip(1).filter_map(|part| Some(part.split_once('}')?.1));
        for joint in joints.take(self.arguments.len().saturating_sub(1)) {
            let Some(found) = line[start..].find(joint) else { break };
            start = start + found + joint.len();
            index += 1;
        }
        (start, self.arguments.get(index).map_or("", String::as_str))
    }

    /// The line that gives these arguments. `None` if one is missing.
    pub fn spell(&self, arguments: &Data) -> Option<String> {
        let mut line = self.stem().to_owned();
        for (name, part) in self.arguments.iter().zip(self.source.split('{').skip(1)) {
            line += &arguments.child(&name.as_str().into())?.to_text();
            line += part.split_once('}')?.1;
        }
        Some(line)
    }

    /// The text before the first argument.
    pub fn stem(&self) -> &str {
        self.source.split('{').next().unwrap_or_default()
    }
}
