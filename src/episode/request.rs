//! Words a call as a prompt and a canvas. The corpus and the step function both ask here, so the
//! model is trained on exactly what it is shown.

use super::Moment;
use crate::canvas::{Canvas, Grammar, Piece, Prompt, Size, Slot, Source, Span};
use crate::json::spaced;
use crate::scenario::Action;
use crate::steer::Fired;
use crate::world::blueprint::Blueprint;
use crate::world::failure::Failure;
use crate::world::forecast::Forecast;
use crate::world::ground::{Budget, Cost, Evidence, ground, shorten};
use crate::world::{Finding, FindingKind, Outcome};

const DIRECTIVE_BUDGET: usize = 120;
const REASON_BUDGET: usize = 60;

pub struct Asker<'a> {
    pub moment: &'a Moment,
    pub action: &'a Action,
    pub fired: &'a Fired,
}

pub struct Request {
    pub prompt: Prompt,
    pub blueprint: Blueprint,
    pub state_shown: Vec<String>,
}

impl Asker<'_> {
    /// Asks whether the call succeeds.
    pub fn outcome(&self, forecast: &Forecast, cost: Cost) -> Request {
        let choices = [Outcome::Ok, Outcome::Error].map(|outcome| outcome.word().to_owned());
        let slot = Slot::new("outcome", Grammar::one_of(&choices), Size::Like(choices.into()));
        let pieces = vec![Piece::Anchor(Span { text: "outcome: ".into(), source: Source::Schema }), Piece::Slot(slot)];
        self.request(Blueprint { canvas: Canvas { pieces }, ..Blueprint::default() }, Some(forecast), None, cost)
    }

    /// Asks for the reply to a call that has succeeded, or has failed as given.
    pub fn reply(
        &self,
        blueprint: Blueprint,
        forecast: Option<&Forecast>,
        failure: Option<&Failure>,
        cost: Cost,
    ) -> Request {
        let outcome = failure
            .map_or(Outcome::Ok.word().to_owned(), |failure| format!("{} {}", Outcome::Error.word(), failure.reason));
        let outcome = Some(shorten(outcome.trim(), REASON_BUDGET, cost));
        if failure.is_some_and(|failure| failure.injected) {
            // The step still records what the state was, for export.
            let state_shown = self.request(Blueprint::default(), forecast, None, cost).state_shown;
            return Request { state_shown, ..self.request(blueprint, None, outcome, cost) };
        }
        self.request(blueprint, forecast, outcome, cost)
    }

    fn request(
        &self,
        mut blueprint: Blueprint,
        forecast: Option<&Forecast>,
        outcome: Option<String>,
        cost: Cost,
    ) -> Request {
        let evidence = Evidence {
            scenario: &self.moment.scenario,
            state: &self.moment.state.data,
            action: self.action,
            turns: &self.moment.turns,
            records: forecast.map_or(&[], |forecast| &forecast.records),
            notes: forecast.map_or(&[], |forecast| &forecast.notes),
            names: forecast.map(Forecast::names),
        };
        let grounded = ground(&evidence, &mut blueprint, cost, Budget::default());
        let tellings = self.fired.tellings().map(|text| format!("Note: {text}\n"));
        let pins = self.fired.pins().into_iter().map(|pin| format!("Pin: {}={}\n", pin.field, spaced(&pin.value)));
        let directives: String = tellings.chain(pins).collect();
        let mut heading = shorten(&directives, DIRECTIVE_BUDGET, cost);
        if blueprint.needs_model() {
            blueprint.findings.extend(grounded.findings);
            if heading != directives {
                blueprint
                    .findings
                    .push(Finding::new(FindingKind::Budget, "the model read only the start of the directives"));
            }
        }
        heading += &grounded.action;
        heading.extend(outcome.map(|outcome| format!("\n=> {outcome}")));
        Request {
            prompt: Prompt { passages: grounded.passages, heading },
            blueprint,
            state_shown: grounded.state_shown,
        }
    }
}
