//! What people say of steps: scores on a rubric, remarks and tags. Each names its step by an item key.

use serde::{Deserialize, Serialize};

/// Begins the name of a rater that is a model. Its scores are never mixed with people's.
pub const MODEL_RATER: &str = "model:";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    pub item: String,
    pub rater: String,
    pub dimension: String,
    pub score: f64,
    /// Milliseconds since 1970. When two copies meet, the later one stands.
    pub at: i64,
}

impl Rating {
    pub fn is_model_labelled(&self) -> bool {
        self.rater.starts_with(MODEL_RATER)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub item: String,
    pub rater: String,
    pub note: String,
    /// With spaces between them.
    pub tags: String,
    /// The observation as the rater would have it; empty if they left it alone.
    pub correction: String,
    pub at: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Judgements {
    pub ratings: Vec<Rating>,
    pub remarks: Vec<Remark>,
    /// Item and tag, as given in the library.
    pub tags: Vec<(String, String)>,
}

pub fn now() -> i64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_millis() as i64)
}

pub fn tags_in(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| letter.is_whitespace() || letter == ',')
        .filter(|tag| !tag.is_empty())
        .map(str::to_lowercase)
}

/// Both texts, without saying anything twice.
pub fn joined(held: &str, more: &str, separator: &str) -> String {
    let holds = |whole: &str, part: &str| {
        part.is_empty() || format!("{separator}{whole}{separator}").contains(&format!("{separator}{part}{separator}"))
    };
    match () {
        () if holds(held, more) => held.into(),
        () if holds(more, held) => more.into(),
        () => format!("{held}{separator}{more}"),
    }
}

/// Of every rubric.
pub fn dimension_names() -> impl Iterator<Item = &'static str> {
    let all = [Rubric::Standard, Rubric::AgentWorld].into_iter().flat_map(Rubric::dimensions);
    all.map(|dimension| dimension.name).collect::<indexmap::IndexSet<_>>().into_iter()
}

pub const FAILURE_TAGS: [&str; 8] = [
    "wrong_value",
    "wrong_outcome",
    "broken_format",
    "invented",
    "incomplete",
    "rule_broken",
    "repetition",
    "unnatural",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Rubric {
    /// Realism, outcome correctness and training utility
    #[default]
    Standard,
    /// Format, factuality, consistency, realism and quality
    AgentWorld,
}

pub struct Dimension {
    pub name: &'static str,
    pub question: &'static str,
    /// What 1, 3 and 5 stand for.
    pub scale: [&'static str; 3],
}

impl Rubric {
    pub fn dimensions(self) -> &'static [Dimension] {
        const fn dimension(name: &'static str, question: &'static str, scale: [&'static str; 3]) -> Dimension {
            Dimension { name, question, scale }
        }
        const REALISM: Dimension = dimension(
            "realism",
            "Could a real environment have said this?",
            ["plainly not", "with oddities", "cannot tell it apart"],
        );
        const STANDARD: [Dimension; 3] = [
            REALISM,
            dimension(
                "correctness",
                "Is the outcome right for the rules and state?",
                ["wrong", "right, with wrong values", "all right"],
            ),
            dimension("utility", "Would an agent learn the right thing from it?", ["harmful", "neutral", "valuable"]),
        ];
        const AGENT_WORLD: [Dimension; 5] = [
            dimension("format", "Has it the structure that this tool gives?", ["broken", "partly", "exactly"]),
            dimension(
                "factuality",
                "Are the values that can be checked right?",
                ["mostly wrong", "mixed", "all right"],
            ),
            dimension("consistency", "Does it agree with the earlier turns?", ["contradicts them", "drifts", "fully"]),
            REALISM,
            dimension("quality", "Is it complete, with nothing extra?", ["useless", "gaps or padding", "just so"]),
        ];
        if self == Self::Standard { &STANDARD } else { &AGENT_WORLD }
    }
}
