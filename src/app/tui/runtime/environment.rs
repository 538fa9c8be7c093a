//! The thread that speaks to a real environment, so that keys never wait for it.

use std::sync::mpsc::{Sender, channel};

use tokio::sync::mpsc::UnboundedSender;

use crate::app::tui::event::{Effect, Event, RealJob};
use crate::lab::record::by_hand::{HandRecording, Standing};
use crate::sim::episode::Trajectory;

pub fn announce((trajectory, standing): (Trajectory, Standing), events: &UnboundedSender<Event>) {
    drop(events.send(Event::Signal(Effect::Start(Box::new(trajectory)))));
    drop(events.send(Event::RealEpisode(standing)));
}

pub fn start(mut recording: HandRecording, events: UnboundedSender<Event>) -> std::io::Result<Sender<RealJob>> {
    let (jobs, queue) = channel();
    let mut serve = move |job| match job {
        RealJob::Reset => match recording.reset() {
            Ok(episode) => announce(episode, &events),
            Err(error) => drop(events.send(Event::Notice(error.into()))),
        },
        RealJob::Call(action) => {
            let reply = recording.step(&action).map_err(|error| format!("{error:#}"));
            drop(events.send(Event::RealReply(Box::new(reply))));
        }
    };
    std::thread::Builder::new().name("environment".into()).spawn(move || queue.into_iter().for_each(&mut serve))?;
    Ok(jobs)
}
