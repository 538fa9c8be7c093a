//! What the model was given for a step, window by window, and what it was not.

use anyhow::Result;
use serde_json::json;

use super::{Answer, Row, Side, Subject, requests};
use crate::prompt::WorldModel;
use crate::sim::world::FindingKind;

pub fn answer(subject: &Subject, model: &dyn WorldModel) -> Result<Answer> {
    let Subject { episode_state, step, .. } = subject;
    let asked = requests::of(subject, model)?;
    let mut rows = Vec::new();
    let mut windows = Vec::new();
    let mut read = Vec::new();
    for (index, (request, trace)) in asked.iter().enumerate() {
        let prompt = &request.prompt;
        let views = model.views(request, &trace.answers())?;
        let stage = if index == 0 && step.outcome_trace.is_some() { "outcome" } else { "reply" };
        for (view, number) in views.iter().zip(1..) {
            let mut passages: Vec<_> =
                view.passages.iter().map(|&index| prompt.passages[index].text.as_str()).collect();
            if passages.is_empty() {
                passages.extend(prompt.chat.iter().map(|message| message.content.as_str()));
            }
            let tokens = passages.iter().map(|text| model.cost(text)).sum::<usize>();
            rows.push(Row {
                label: format!("{stage}, window {number}"),
                tag: format!("{} passages, about {tokens} tokens", passages.len()),
                sides: vec![
                    Side::plain("Context", passages.join("\n\n")),
                    Side::plain("Live tokens", view.live.clone()),
                ],
                keep: None,
            });
            windows.push(json!({"stage": stage, "passages": passages, "live": view.live}));
            read.extend(passages);
        }
    }

    let passages = asked.iter().flat_map(|(request, _)| &request.prompt.passages).map(|passage| passage.text.as_str());
    let unread: indexmap::IndexSet<_> = passages.filter(|text| !read.contains(text)).collect();
    let rules = episode_state.scenario.rules.iter().filter(|rule| !read.iter().any(|text| text.contains(rule.trim())));
    let turns = subject.earlier_turns.saturating_sub(asked.last().map_or(0, |(request, _)| request.turns_read));
    let budgets = subject.first.findings.iter().filter(|finding| finding.kind == FindingKind::Budget);
    let left_out: Vec<_> = (budgets.map(|finding| finding.message.clone()))
        .chain((turns > 0).then(|| format!("{turns} earlier turns, which were older, faulted or of no use to a copy")))
        .chain(rules.map(|rule| format!("Rule: {}", rule.trim())))
        .chain(unread.into_iter().map(str::to_owned))
        .collect();
    let text =
        left_out.iter().map(String::as_str).chain(["Every other record and tool."]).collect::<Vec<_>>().join("\n\n");
    let summary = format!("each window as it began, {} in all", rows.len());
    let tag = left_out.len().to_string();
    rows.push(Row { label: "left out".into(), tag, sides: vec![Side::plain("Left out", text)], keep: None });
    Ok(Answer { title: "Context".into(), summary, rows, json: json!({"windows": windows, "left_out": left_out}) })
}
