//! What a run looks like on screen, and the tour.

use ratatui::style::{Color, Modifier, Style};

use super::*;
use crate::app::tui::widgets::colours::{Colours, Theme};

impl Playground {
    /// That of the first letter of `text`, where it last stands on screen in a row of the reply.
    fn style_of(&self, text: &str) -> Style {
        let mut terminal = Terminal::new(TestBackend::new(self.app.area.width, self.app.area.height)).unwrap();
        let drawn = terminal.draw(|frame| view::draw(frame, &self.app)).unwrap();
        let spells =
            |cells: &&[ratatui::buffer::Cell]| cells.iter().map(|cell| cell.symbol()).collect::<String>() == text;
        drawn.buffer.content.windows(text.len()).find(spells).unwrap()[0].style()
    }

    fn ticks(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            self.send(Event::Tick);
        }
        self
    }

    fn on_tour() -> Self {
        let mut playground = Self::picker(80, 24);
        playground.send(Event::Listed(Vec::new(), Vec::new())).keys("\n").work();
        playground
    }
}

#[test]
fn anchors_are_blocks_and_the_models_text_is_not_in_every_theme() {
    let mut playground = Playground::new(scenario(LIBRARY));
    playground.keys("\n").work().key(KeyCode::End);
    for theme in [Theme::Terminal, Theme::Light, Theme::ColourBlind, Theme::Mono] {
        playground.app.preferences.colours = Colours::new(theme, &Default::default());
        let is_block = |text| playground.style_of(text).add_modifier.contains(Modifier::REVERSED);
        assert_eq!([is_block("\"status\":"), is_block("on_loan\",")], [true, false]);
    }
}

#[test]
fn the_last_passes_tokens_light_up_and_fade_and_then_the_screen_rests() {
    let mut playground = Playground::new(scenario(LIBRARY));
    playground.keys("/fail timeout\n\n").work();
    while !playground.session().shows_result() {
        playground.ticks(1);
    }
    let looks = [0, 1, 1].map(|ticks| {
        let style = playground.ticks(ticks).style_of("Slow down\"");
        (style.fg == Some(Color::Yellow), style.add_modifier.contains(Modifier::BOLD))
    });
    assert_eq!(looks, [(true, true), (true, false), (false, false)]);
    assert_eq!(playground.app.tick_delay(), None);
}

#[test]
fn the_map_scrubs_with_the_reply() {
    let mut playground = Playground::new(scenario(LIBRARY));
    playground.send(Event::Resize(Size::new(160, 48))).keys("\n").work().key(KeyCode::End);
    assert_eq!(playground.screen().matches("on_loan").count(), 2);
    insta::assert_snapshot!("map", playground.key(KeyCode::Left).key(KeyCode::Left).screen());
}

#[test]
fn on_a_small_screen_a_long_reply_is_shown_whole_in_place_of_the_tools() {
    let mut playground = Playground::new(Scenario::built_in("retail").unwrap());
    let screen = playground.keys(":grounding state\n\n").work().key(KeyCode::End).screen();
    assert!(
        screen.contains("\"order_id\"") && screen.contains("\"final_sale\"") && !screen.contains("Tools"),
        "{screen}"
    );
}

#[test]
fn a_first_run_opens_on_the_tour_whose_pair_fills_in_step() {
    insta::assert_snapshot!("tour", Playground::on_tour().ticks(2).screen());
}

#[test]
fn the_tour_steers_forces_a_fault_accepts_it_and_ends_in_a_shop() {
    let mut playground = Playground::on_tour();
    for _ in 0..5 {
        playground.keys("\n").work();
    }
    let (step, revision) = playground.session().step().unwrap();
    assert_eq!((step.fault.as_deref(), revision.decision), (Some("rate_limit"), Some(Decision::Accepted)));
    assert_eq!(playground.session().trajectory.branch().len(), 3);
    assert_eq!(playground.keys("\n").session().trajectory.scenario().name, "retail");
}

#[test]
fn the_tour_can_be_skipped_and_opened_again() {
    let mut playground = Playground::on_tour();
    assert!(!playground.key(KeyCode::Esc).screen().contains("Tour ·"));
    assert!(playground.keys(":tour\n").work().screen().contains("Tour · 1 of 6"));
}

#[test]
fn fill_puts_any_text_under_the_lens() {
    let mut playground = Playground::new(scenario(LIBRARY));
    playground.keys(":fill Pick ___ card.\n").work().key(KeyCode::End);
    playground.send(Event::Key(KeyEvent::new(KeyCode::Char('l'), KeyModifiers::CONTROL))).key(KeyCode::Right);
    let screen = playground.screen();
    assert!(screen.contains("Pick 1 card.") && screen.contains("\"1\" · model · pass 1"), "{screen}");
}

#[test]
fn any_line_after_fill_is_a_text_to_fill_at_the_first_enter() {
    let mut playground = Playground::new(scenario(LIBRARY));
    playground.keys(":fill\nA great ___ war.\n").work();
    assert_eq!(playground.session().step().unwrap().1.observation.text(), "A great 1 war.");
}
