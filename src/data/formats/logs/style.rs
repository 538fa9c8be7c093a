//! How an agent acts in a log. It is judged from the whole log, since one message alone may only look like an action.

use serde_json::Value;

use super::message::{Message, Role};
use super::part::Part;
use crate::data::formats::fields::first_of;
use crate::sim::replies::{between, without_thinking};
use crate::sim::written_calls::calls_in;

const SHELL_FENCES: [&str; 3] = ["```mswea_bash_command\n", "```bash\n", "```sh\n"];
const ACTION_LABELS: [&str; 3] = ["Action:", "ACTION:", "Act:"];
const ACTION_TAGS: [&str; 4] = ["action", "execute_bash", "execute_ipython", "execute"];
const PROSE_TAGS: [&str; 9] =
    ["answer", "response", "output", "solution", "think", "reason", "summary", "html", "result"];
const MAX_COMMAND_LETTERS: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Calls have fields or parts of their own.
    Calls,
    /// Calls are written in the agent's text. Unless replies are marked, the user's next message is one.
    Written { marks_replies: bool },
    /// The action is a fenced command in the agent's text, and the user's next message is its output.
    Shell,
    /// The same, with the action after `Action:` or in a tag.
    Labelled,
    /// The agent's whole message is the action.
    Game,
}

impl Style {
    pub fn of(record: &Value, entries: &[&Value]) -> Self {
        let has_call = |entry: &&Value| match Message::of(entry) {
            Some(message) => {
                message.role == Role::Calls
                    || !message.calls().is_empty()
                    || message.content.is_array() && message.parts().iter().any(|part| matches!(part, Part::Call(_)))
            }
            None => matches!(Part::of(entry), Part::Call(_)),
        };
        if entries.iter().any(has_call) {
            return Self::Calls;
        }
        let texts = |role| {
            let messages = entries.iter().filter_map(|entry| Message::of(entry)).filter(|message| message.role == role);
            messages.map(|message| without_thinking(&message.text()).to_owned()).collect::<Vec<_>>()
        };
        let agent = texts(Role::Agent);
        let user = texts(Role::User);
        let tool = texts(Role::Tool);
        let mostly = |holds: &dyn Fn(&str) -> bool| {
            !agent.is_empty() && 2 * agent.iter().filter(|text| holds(text)).count() >= agent.len()
        };
        let is_command = |text: &String| {
            !text.contains('\n') && text.len() < MAX_COMMAND_LETTERS && !crate::sim::text::ends_sentence(text)
        };
        let is_coding_task = || first_of(record, &["instance_id", "trajectory"]).is_some() || !tool.is_empty();
        let asks_for_actions = || texts(Role::System).iter().any(|text| text.to_lowercase().contains("action"));
        match () {
            // Our `agent` export lists its steps, so with no calls they are commands.
            () if record["maskworld"]["steps"].is_array() => Self::Game,
            () if user.iter().any(|text| text.starts_with("<returncode>")) => Self::Shell,
            () if agent.iter().any(|text| calls_in(text, &|_, _| false).is_some()) => Self::Written {
                marks_replies: !tool.is_empty() || user.iter().skip(1).any(|text| text.contains("<tool_response>")),
            },
            () if mostly(&|text| labelled(text).is_some()) => Self::Labelled,
            () if is_coding_task() && mostly(&|text| text.trim_end().ends_with("```")) => Self::Shell,
            () if first_of(record, &["wm_system_prompt", "game_file"]).is_some() => Self::Game,
            () if agent.len() > 1 && agent.iter().all(is_command) && asks_for_actions() => Self::Game,
            () => Self::Calls,
        }
    }

    /// The agent's thought, and its command.
    pub fn command_in(self, text: &str) -> Option<(&str, &str)> {
        match self {
            Self::Shell => fenced(text),
            Self::Labelled => labelled(text),
            Self::Game => Some(("", text)).filter(|_| !text.is_empty()),
            Self::Calls | Self::Written { .. } => None,
        }
    }
}

fn fenced(text: &str) -> Option<(&str, &str)> {
    let named = SHELL_FENCES.iter().find_map(|fence| Some((text.split_once(fence)?.0, between(text, fence, "\n```")?)));
    let last = || text.trim_end().strip_suffix("```")?.rsplit_once("```\n");
    named.or_else(last)
}

fn labelled(text: &str) -> Option<(&str, &str)> {
    let starts_line =
        |&(at, _): &(usize, &str)| text[..at].is_empty() || text[..at].trim_end_matches(' ').ends_with('\n');
    let after_label = ACTION_LABELS.iter().find_map(|label| text.rmatch_indices(label).find(starts_line));
    // A game may name its own tag, as in `<move>10</move>`.
    let last_tag = text.trim_end().strip_suffix('>').and_then(|text| text.rsplit_once("</")).map(|(_, tag)| tag);
    let last_tag = last_tag.filter(|tag| !PROSE_TAGS.iter().any(|prose| tag.to_lowercase().contains(prose)));
    let in_tag = || {
        ACTION_TAGS.into_iter().chain(last_tag).find_map(|tag| {
            let start = format!("<{tag}>");
            Some((text.split_once(&start)?.0, between(text, &start, &format!("</{tag}>"))?))
        })
    };
    let (thought, action) = after_label.map(|(at, label)| (&text[..at], &text[at + label.len()..])).or_else(in_tag)?;
    let block = between(action, "```", "```").map(|block| block.split_once('\n').map_or(block, |(_, code)| code));
    Some((thought, block.unwrap_or(action).trim())).filter(|(_, action)| !action.is_empty())
}
