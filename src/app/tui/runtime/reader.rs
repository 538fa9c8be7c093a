//! A thread that answers queries, on a connection of its own.

use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::mpsc;

use tokio::sync::mpsc::UnboundedSender;

use crate::app::tui::curation::Query;
use crate::app::tui::event::Event;
use crate::data::store::Store;

pub fn start(home: PathBuf, events: UnboundedSender<Event>) -> std::io::Result<mpsc::Sender<Query>> {
    let (queries, inbox) = mpsc::channel::<Query>();
    std::thread::Builder::new().name("reader".into()).spawn(move || {
        let mut store = None;
        while let Ok(first) = inbox.recv() {
            let waiting: Vec<_> = std::iter::once(first).chain(inbox.try_iter()).collect();
            for (index, query) in waiting.iter().enumerate() {
                // A held key asks faster than the store answers, and only the last answer would be shown.
                if waiting[index + 1..].iter().any(|later| discriminant(later) == discriminant(query)) {
                    continue;
                }
                let opened = store.take().map_or_else(|| Store::open_to_read(&home), Ok);
                let answer = opened.and_then(|opened| query.clone().answer(store.insert(opened)));
                drop(events.send(answer.map_or_else(|error| Event::Notice(error.into()), Event::Store)));
            }
        }
    })?;
    Ok(queries)
}
