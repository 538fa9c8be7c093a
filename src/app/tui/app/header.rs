//! The top row: what the next call will be taken with, in words, and whatever goes on beside the screen.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::App;
use crate::app::tui::screens::session::Session;
use crate::app::tui::widgets::{clipped, theme};
use crate::model::loader::shipped::Shipped;
use crate::sim::canvas::{Identity, LaterAnchors, Order, Sampler};
use crate::sim::episode::Settings;
use crate::sim::text::{counted, name_of, printable};
use crate::sim::world::Grounding;

pub fn status(app: &App) -> String {
    let real = app.session.as_ref().and_then(|session| {
        Some(match session.real.as_ref()? {
            real if real.is_waiting => " waiting for the environment ",
            _ if session.next_call_is_real() => " calls are REAL ",
            _ => " calls are simulated ",
        })
    });
    let parts =
        [app.session.as_ref().and_then(armed), app.bridge.status(), app.tuning.status(), real.map(String::from)];
    printable(&parts.into_iter().flatten().collect::<String>())
}

/// A long reply can hide the pane that lists them.
fn armed(session: &Session) -> Option<String> {
    let steering = &session.trajectory.now.steering;
    let count = steering.directives.iter().filter(|armed| armed.enabled && steering.is_live(armed)).count();
    (count > 0).then(|| format!(" {count} armed "))
}

fn short_name(identity: &Identity) -> String {
    Shipped::named(&identity.model).map_or_else(|| identity.label(), |shipped| format!("{} model", shipped.name()))
}

fn full_name(identity: &Identity) -> String {
    let adapter = identity.adapter.as_deref().map_or("no adapter".into(), |digest| format!("adapter {digest:.4}"));
    format!("{} with {adapter}", Identity { adapter: None, ..identity.clone() }.label())
}

fn order(sampler: &Sampler) -> String {
    let each = format!("{} a pass", counted(sampler.quota, "token"));
    match sampler.order {
        Order::Runs if sampler.later_anchors != LaterAnchors::Canvas => "left to right".into(),
        Order::Runs => "fields side by side".into(),
        Order::Threshold => "sure tokens at once".into(),
        Order::Quota => format!("likeliest {each}"),
        Order::Entropy => format!("lowest entropy, {each}"),
        Order::Margin => format!("widest margin, {each}"),
        Order::Random => format!("at random, {each}"),
        Order::LeftToRight => format!("left to right, {each}"),
    }
}

/// Those of the sampler's other settings that are not the usual ones.
fn changes(sampler: &Sampler) -> Vec<String> {
    let usual = Sampler::default();
    let anchors = match sampler.later_anchors {
        LaterAnchors::Canvas => None,
        LaterAnchors::Prompt => Some("later anchors in the prompt"),
        LaterAnchors::Hidden => Some("later anchors hidden"),
    };
    let changes = [
        anchors.map(String::from),
        (!sampler.faulted_turns.are_hidden()).then(|| "reads faulted turns".into()),
        sampler.temperature.map(|temperature| format!("temperature {temperature}")),
        (sampler.threshold != usual.threshold).then(|| format!("threshold {}", sampler.threshold)),
        sampler.min_p.map(|min_p| format!("min-p {min_p}")),
        (sampler.remasks != usual.remasks).then(|| counted(sampler.remasks, "remask")),
    ];
    changes.into_iter().flatten().collect()
}

/// From the fullest to the shortest.
fn wordings(identity: Option<&Identity>, Settings { sampler, grounding, .. }: &Settings) -> [String; 3] {
    let writes = match grounding {
        Grounding::State => "model writes what is open",
        Grounding::Schema => "model writes the values",
        Grounding::None => "model writes everything",
    };
    let level = format!("{} grounding", name_of(grounding));
    let short = identity.map_or("no model yet".into(), short_name);
    let full = identity.map_or(short.clone(), full_name);
    let seed = format!("seed {}", sampler.seed);
    let filling = [vec![order(sampler)], changes(sampler)].concat().join(" · ");
    [
        format!(" {full} · {seed} · {filling} · {level}: the {writes}"),
        format!(" {short} · {seed} · {filling} · {writes}"),
        format!(" {seed} · {level} · {filling} · {short}"),
    ]
}

pub fn line(app: &App) -> Line<'static> {
    let status = status(app);
    let room = usize::from(app.area.width).saturating_sub(status.width());
    let settings = app.session.as_ref().map_or(String::new(), |session| {
        let [full, short, shortest] = wordings(app.identity.as_ref(), &session.settings);
        clipped(&[full, short].into_iter().find(|wording| wording.width() <= room).unwrap_or(shortest), room)
    });
    let gap = " ".repeat(room.saturating_sub(settings.width()));
    vec![Span::styled(settings + &gap, theme::QUIET), Span::styled(status, theme::STRONG)].into()
}
