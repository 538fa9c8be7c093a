//! Seeded choices, and the small values that worlds are made of.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::words;

pub struct CorpusRng(ChaCha8Rng);

impl CorpusRng {
    pub fn new(seed: u64, world: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(world);
        Self(rng)
    }

    /// For evaluation. No corpus has enough worlds to reach these.
    pub fn held_out(seed: u64, world: u64) -> Self {
        Self::new(seed, 1 << 63 | world)
    }

    /// For the choices that belong to no world: which of an episode's lessons to keep, and their order.
    pub fn for_blending(seed: u64) -> Self {
        Self::new(seed, 1 << 62)
    }

    /// Both ends included.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        self.0.random_range(low..=high)
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.between(1, 100) <= chance
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.between(0, choices.len() - 1)]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    /// One of a comma-separated list.
    pub fn word(&mut self, list: &'static str) -> &'static str {
        self.pick::<&str>(&list.split(',').collect::<Vec<_>>())
    }

    /// Different words of a comma-separated list.
    pub fn words(&mut self, list: &'static str, count: usize) -> Vec<&'static str> {
        let mut all: Vec<_> = list.split(',').collect();
        self.shuffle(&mut all);
        all.truncate(count);
        all
    }

    /// One of a `|`-separated list, with each `{name}` replaced.
    pub fn phrase(&mut self, list: &str, values: &[(&str, &str)]) -> String {
        let phrase = (*self.pick(&list.split('|').collect::<Vec<_>>())).to_owned();
        values.iter().fold(phrase, |mut phrase, (name, value)| {
            let hole = format!("{{{name}}}");
            if value.starts_with(['a', 'e', 'i', 'o']) {
                phrase = phrase.replace(&format!(" a {hole}"), &format!(" an {hole}"));
                phrase = phrase.replace(&format!("A {hole}"), &format!("An {hole}"));
            }
            phrase.replace(&hole, value)
        })
    }

    pub fn letters(&mut self, alphabet: &str, count: usize) -> String {
        (0..count).map(|_| char::from(*self.pick(alphabet.as_bytes()))).collect()
    }

    pub fn digits(&mut self, count: usize) -> String {
        self.letters("123456789", 1) + &self.letters("0123456789", count - 1)
    }

    /// A made-up word, which can only be copied and not guessed.
    pub fn coinage(&mut self) -> String {
        (0..self.between(2, 3)).map(|_| self.word(words::SYLLABLES)).collect()
    }

    pub fn thing(&mut self) -> String {
        if self.percent(12) { self.coinage() } else { self.word(words::THINGS).into() }
    }

    pub fn name(&mut self, list: &'static str) -> String {
        if self.percent(25) { capitalised(&self.coinage()) } else { self.word(list).into() }
    }

    pub fn sentence(&mut self) -> String {
        let start =
            format!("{} the {} {}", capitalised(self.word(words::VERBS)), self.word(words::ADJECTIVES), self.thing());
        if self.percent(55) { format!("{start} {} {}", self.word(words::LINKS), self.thing()) } else { start }
    }

    pub fn date(&mut self) -> String {
        format!(
            "{}-{:02}-{:02}",
            self.between(1968, 2031).max(self.between(1968, 2031)),
            self.between(1, 12),
            self.between(1, 28)
        )
    }

    pub fn time(&mut self) -> String {
        format!("{:02}:{:02}", self.between(0, 23), self.between(0, 59))
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
