//! From a name, a file or a stored copy to a checked scenario.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{Data, FORMAT_VERSION, Scenario, built_in, validate, yaml};
use crate::sim::spec::{Spec, SpecText};
use crate::sim::text::{digest, read_file, suggestion};

#[derive(Clone, Debug, Default)]
pub struct Source {
    pub text: String,
    pub path: Option<PathBuf>,
    /// The state came from another file, so a stored copy must hold it too.
    pub separate_state: bool,
    /// The file that the text names as its state.
    pub state_file: Option<String>,
    /// A state that the user gave in place of the scenario's own.
    pub named_state: Option<StateFile>,
    pub spec: Option<SpecText>,
    pub overlays: Vec<String>,
    /// Identifies the scenario's text, state, spec and overlays together.
    pub digest: String,
}

/// What stands in for the files that a scenario's text names.
#[derive(Default)]
pub struct Attachments {
    pub state: Option<StateFile>,
    pub spec: Option<(Spec, SpecText)>,
}

/// A state that replaces the one in a scenario's text.
#[derive(Clone, Debug)]
pub struct StateFile {
    pub data: Data,
    digest: String,
}

impl StateFile {
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_file(path)?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Self::parse(&text, &extension).with_context(|| path.display().to_string())
    }

    pub fn parse(text: &str, extension: &str) -> Result<Self> {
        let data: Data = match extension {
            "json" => serde_json::from_str(text).map_err(|error| crate::sim::json::explain(&error, text))?,
            "toml" => toml::from_str(text).map_err(|error| {
                // Its own message quotes the whole line, however long.
                let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
                anyhow::anyhow!("line {}: not valid TOML: {}", before.split('\n').count(), error.message())
            })?,
            "yaml" | "yml" => yaml::parse(text)?,
            _ => bail!("a state file must end in .json, .yaml or .toml"),
        };
        ensure!(!data.is_scalar(), "a state must be a map or a list");
        Ok(Self { data, digest: digest(text.as_bytes()) })
    }
}

/// A scenario with all that it needs from other files, as a store or an export keeps it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScenarioCopy {
    #[serde(skip)]
    pub digest: String,
    pub name: String,
    pub text: String,
    /// A path means nothing on another machine, and must not be taken from one.
    #[serde(skip)]
    pub path: Option<String>,
    /// JSON, when the state came from another file.
    pub state: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spec: Option<String>,
    pub overlays: Vec<String>,
}

impl ScenarioCopy {
    pub fn of_text(name: &str, text: String) -> Self {
        Self {
            digest: digest(text.as_bytes()),
            name: name.to_owned(),
            text,
            path: None,
            state: None,
            spec: None,
            overlays: Vec::new(),
        }
    }

    /// Derives the digest from the content, for a copy whose own cannot be trusted to match it.
    pub fn seal(&mut self) {
        let parts = serde_json::json!([self.text, self.state, self.overlays]);
        self.digest = digest(format!("{parts}{}", self.spec.as_deref().unwrap_or_default()).as_bytes());
    }

    pub fn of(scenario: &Scenario) -> Result<Self> {
        let Source { digest, text, path, overlays, separate_state, spec, .. } = &scenario.source;
        // A task is stored with its trajectory, and many share one copy.
        let state = scenario.dealt.as_ref().map_or(&scenario.state, |dealt| &dealt.base.state);
        Ok(Self {
            digest: digest.clone(),
            name: scenario.name.clone(),
            text: text.clone(),
            path: path.as_ref().and_then(|path| path.to_str()).map(str::to_owned),
            state: separate_state.then(|| serde_json::to_string(state)).transpose()?,
            spec: spec.as_ref().map(|spec| spec.0.to_string()),
            overlays: overlays.clone(),
        })
    }

    pub fn open(&self) -> Result<Scenario> {
        let state = self.state.as_ref().map(|state| StateFile::parse(state, "json")).transpose()?;
        let spec = self.spec.as_deref().map(|text| SpecText(text.into()));
        let spec = spec.map(|text| Spec::parse(&text).map(|spec| (spec, text))).transpose()?;
        let mut scenario =
            Scenario::parse_with(&self.text, self.path.as_deref().map(Path::new), Attachments { state, spec })?;
        for overlay in &self.overlays {
            scenario.lay_over(overlay).map(drop)?;
        }
        if scenario.source.state_file.is_some() {
            // The stored state is only a copy: after an edit, the file counts again.
            scenario.source.named_state = None;
        }
        scenario.source.digest.clone_from(&self.digest);
        Ok(scenario)
    }
}

impl Scenario {
    /// `name` is a file or a built-in scenario. `state` is a file that the user named, wherever it lies.
    pub fn open(name: &str, state: Option<&Path>) -> Result<Self> {
        let state = state.map(StateFile::read).transpose()?;
        let path = Path::new(name);
        if let Some(text) = built_in::named(name).filter(|_| !path.is_file()) {
            return Self::parse(text, None, state);
        }
        if !path.exists() && path.extension().is_none() {
            bail!(
                "`{name}` is neither a file nor a built-in scenario; {}",
                suggestion(name, built_in::ALL.iter().map(|(name, _)| *name))
            );
        }
        let scenario = Self::parse(&read_file(path)?, Some(path), state);
        scenario.and_then(Self::without_slips).with_context(|| path.display().to_string())
    }

    pub fn built_in(name: &str) -> Result<Self> {
        Self::parse(built_in::named(name).with_context(|| format!("`{name}` is not a built-in scenario"))?, None, None)
    }

    /// The scenario as `path` now has it, under the same named state and overlays.
    pub fn reload(&self, path: &Path) -> Result<Self> {
        let reload = || {
            let mut scenario =
                Self::parse(&read_file(path)?, Some(path), self.source.named_state.clone())?.without_slips()?;
            for overlay in &self.source.overlays {
                scenario.lay_over(overlay).map(drop).context("its overlay")?;
            }
            anyhow::Ok(scenario)
        };
        reload().with_context(|| path.display().to_string())
    }

    pub fn parse(text: &str, path: Option<&Path>, state: Option<StateFile>) -> Result<Self> {
        Self::parse_with(text, path, Attachments { state, spec: None })
    }

    pub fn parse_with(text: &str, path: Option<&Path>, Attachments { state, spec }: Attachments) -> Result<Self> {
        ensure!(!text.trim().is_empty(), "the file is empty; a scenario needs at least `name` and `tools`");
        let mut scenario: Self = yaml::parse_versioned(text, "scenario", FORMAT_VERSION)?;
        let named_state = state.clone();
        let state_file = if let Data::Text(file) = &scenario.state { Some(file.to_string()) } else { None };
        let state = match (state, &scenario.state) {
            (None, Data::Text(file)) => Some(StateFile::read(&beside(path, file, "state")?)?),
            (state, _) => state,
        };
        let spec = match (spec, &scenario.spec) {
            (None, Some(file)) => Some(Spec::read(&beside(path, file, "spec")?)?),
            (spec, named) => spec.filter(|_| named.is_some()),
        };
        let (spec, spec_text) = spec.unzip();
        let attached =
            [state.as_ref().map_or("", |state| &state.digest), spec_text.as_ref().map_or("", |spec| &spec.0)];
        scenario.source = Source {
            text: text.to_owned(),
            path: path.map(|path| std::path::absolute(path).unwrap_or_else(|_| path.into())),
            separate_state: state.is_some(),
            state_file,
            named_state,
            overlays: Vec::new(),
            digest: digest(format!("{text}{}", attached.concat()).as_bytes()),
            spec: spec_text,
        };
        if let Some(state) = state {
            scenario.state = state.data;
        } else if scenario.state == Data::Null {
            scenario.state = Data::empty_map();
        }
        ensure!(spec.is_some() || scenario.only.is_empty(), "`only` picks operations of a `spec`, and there is none");
        if let Some(spec) = spec {
            scenario.take_in(spec)?;
        }
        scenario.link()?;
        validate::validate(&scenario)?;
        Ok(scenario)
    }
}

/// Scenario files get shared, so one may only name files in its own folder.
fn beside(scenario: Option<&Path>, file: &str, what: &str) -> Result<PathBuf> {
    let folder =
        std::path::absolute(scenario.with_context(|| format!("only a scenario file can name a {what} file"))?)?;
    let folder = folder.parent().context("the scenario has no folder")?.canonicalize()?;
    let named = folder.join(file);
    let path = named.canonicalize().with_context(|| format!("cannot read the {what} file {}", named.display()))?;
    let way_out =
        if what == "state" { format!("to read it, pass --state {}", path.display()) } else { "copy it there".into() };
    ensure!(path.starts_with(&folder), "the {what} file is outside the scenario's folder; {way_out}");
    ensure!(path.is_file(), "the {what} {} is not a file", path.display());
    Ok(path)
}
