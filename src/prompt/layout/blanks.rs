//! Free infilling is put to every model alike. The text is on the canvas alone, so that it has to be read there.

use super::Request;
use crate::prompt::{ChatRole, Passage, Prompt};
use crate::sim::canvas::{Canvas, LaterAnchors, Sampler};

/// `training/record/blanks.py` words its lessons in the same way.
const SYSTEM: &str = "You write true and natural sentences.";
const HEADING: &str = "Write a short text.";

pub fn request(canvas: Canvas, sampler: Sampler) -> Request {
    let passages = vec![Passage::said(ChatRole::System, SYSTEM)];
    let mut prompt = Prompt { passages, heading: HEADING.into(), chat: Vec::new() };
    if sampler.later_anchors == LaterAnchors::Prompt {
        prompt.show_later_anchors(&canvas);
    }
    prompt.chat = prompt.conversation();
    Request::new(prompt, canvas, sampler)
}
