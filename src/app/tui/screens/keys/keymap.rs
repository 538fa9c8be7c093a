//! The keys in force: the usual ones, with those that the user has moved.

use anyhow::{Context, Result, bail, ensure};
use crossterm::event::KeyEvent;
use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;

use super::key::Key;
use super::usual::USUAL;
use super::{Binding, Intent, Layer};
use crate::sim::scenario::Data;
use crate::sim::text::suggestion;

/// Layers that can be active together, beside [`Layer::Everywhere`].
const SCREENS: [&[Layer]; 10] = {
    use Layer::*;
    [
        &[Picker],
        &[Episodes, Library, Curation],
        &[Rating, Curation],
        &[Report],
        &[Field],
        &[Panel],
        &[Palette],
        &[Tour, Viewing, Playground],
        &[Running, Lens, Viewing, Playground],
        &[Running, Held, Line, Typing, Pane, Trajectory, Browser, Steering, Viewing, Playground],
    ]
};

#[derive(Clone, Deserialize)]
#[serde(try_from = "Option<IndexMap<String, Data>>")]
pub struct Keymap(Vec<Binding>);

impl Default for Keymap {
    fn default() -> Self {
        Self(USUAL.to_vec())
    }
}

impl Layer {
    /// A key that is needed for typing here cannot be bound.
    fn can_bind(self, key: Key) -> bool {
        use Layer::*;
        key.typed().is_none_or(|letter| match self {
            Picker | Episodes | Library | Rating | Curation | Report | Lens | Panel | Held => true,
            Viewing | Pane | Trajectory | Browser | Steering => !letter.is_alphanumeric(),
            Field | Running | Tour | Palette | Typing | Line | Playground | Everywhere => false,
        })
    }

    fn meets(self, other: Self) -> bool {
        [self, other].contains(&Self::Everywhere)
            || SCREENS.iter().any(|layers| layers.contains(&self) && layers.contains(&other))
    }
}

impl Binding {
    fn rebind(&mut self, intent: Intent, keys: &[Key]) {
        let Some(first) = self.keys.iter().position(|key| key.1 == intent) else { return };
        self.keys.to_mut().retain(|bound| bound.1 != intent);
        self.keys.to_mut().splice(first..first, keys.iter().map(|&key| (key, intent)));
        self.relabel();
    }

    fn relabel(&mut self) {
        let mut labels = IndexMap::new();
        self.keys.iter().for_each(|(key, intent)| _ = labels.entry(intent.name()).or_insert_with(|| key.label()));
        self.label = labels.into_values().collect::<Vec<_>>().join(" ").into();
    }
}

impl TryFrom<Option<IndexMap<String, Data>>> for Keymap {
    type Error = String;

    fn try_from(moved: Option<IndexMap<String, Data>>) -> Result<Self, String> {
        let mut keymap = Self::default();
        let done = moved.iter().flatten().try_for_each(|(name, keys)| keymap.rebind(name, keys).context(name.clone()));
        keymap.make_way();
        done.and_then(|()| keymap.check()).map(|()| keymap).map_err(|error| format!("{error:#}"))
    }
}

impl Keymap {
    fn all(&self) -> impl Iterator<Item = (Layer, Key, Intent)> {
        self.0.iter().flat_map(|binding| binding.keys.iter().map(|&(key, intent)| (binding.layer, key, intent)))
    }

    fn rebind(&mut self, name: &str, given: &Data) -> Result<()> {
        let name = name.to_lowercase().replace(['_', ' '], "-");
        let Some((.., intent)) = self.all().find(|(.., intent)| intent.name() == name) else {
            bail!("no such action; {}", suggestion(&name, self.actions().keys().map(String::as_str)));
        };
        let texts = if let Data::List(items) = given { items.iter().collect() } else { vec![given] };
        ensure!(!texts.is_empty() && !texts.contains(&&Data::Null), "give a key, with quotation marks around a symbol");
        let keys = texts.iter().map(|text| Key::parse(&text.to_text())).collect::<Result<Vec<_>>>()?;
        for binding in &mut self.0 {
            let free: Vec<_> = keys.iter().copied().filter(|&key| binding.layer.can_bind(key)).collect();
            if !free.is_empty() {
                binding.rebind(intent, &free);
            }
        }
        let unused = keys.iter().find(|&&key| !self.all().any(|bound| (bound.1, bound.2) == (key, intent)));
        unused.map_or(Ok(()), |key| bail!("`{key}` is needed for typing there; add ctrl- or alt-"))
    }

    /// Takes from the newer bindings each key that a config file which knew nothing of them has given another use.
    fn make_way(&mut self) {
        let usual: Vec<_> = Self::default().all().collect();
        let is_older =
            |intent| USUAL.iter().any(|binding| !binding.yields && binding.keys.iter().any(|key| key.1 == intent));
        let is_given = |bound: (Layer, Key, Intent)| !usual.contains(&bound);
        for index in (0..self.0.len()).rev().filter(|&index| USUAL[index].yields) {
            let all: Vec<_> = self.all().collect();
            let binding = &mut self.0[index];
            let layer = binding.layer;
            let before = binding.keys.len();
            binding.keys.to_mut().retain(|&(key, intent)| {
                let mut rivals = all.iter().filter(|bound| bound.1 == key && bound.2 != intent && bound.0.meets(layer));
                !rivals.any(|&rival| if is_given((layer, key, intent)) { is_older(intent) } else { is_given(rival) })
            });
            if binding.keys.len() < before {
                binding.relabel();
            }
        }
        self.0.retain(|binding| !binding.keys.is_empty());
    }

    /// The usual keys shadow each other on purpose; a moved one never does.
    fn check(&self) -> Result<()> {
        let usual: Vec<_> = Self::default().all().collect();
        let was_bound = |key, intent| usual.iter().any(|bound| (bound.1, bound.2) == (key, intent));
        for (layer, key, intent) in self.all().filter(|bound| !usual.contains(bound)) {
            let is_rival = |&(other, other_key, rival): &(Layer, Key, Intent)| {
                let is_as_usual = other != layer && was_bound(key, intent) && was_bound(key, rival);
                other_key == key && rival != intent && other.meets(layer) && !is_as_usual
            };
            if let Some((.., rival)) = self.all().find(is_rival) {
                bail!("`{key}` is both {} and {}; give one of them another key", intent.name(), rival.name());
            }
        }
        Ok(())
    }

    /// Each action's name in a config file, and its keys on all screens.
    pub fn actions(&self) -> IndexMap<String, IndexSet<String>> {
        let mut actions = IndexMap::<_, IndexSet<_>>::new();
        self.all().for_each(|(_, key, intent)| _ = actions.entry(intent.name()).or_default().insert(key.to_string()));
        actions.sort_keys();
        actions
    }

    pub(in crate::app::tui) fn active(&self, layers: &[Layer]) -> impl Iterator<Item = &Binding> {
        layers.iter().flat_map(|&layer| self.0.iter().filter(move |binding| binding.layer == layer))
    }

    pub(in crate::app::tui) fn intent_of(&self, event: KeyEvent, layers: &[Layer]) -> Option<Intent> {
        let mut keys = self.active(layers).flat_map(|binding| binding.keys.iter());
        keys.find(|(key, _)| *key == event.into()).map(|&(_, intent)| intent)
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyCode, KeyModifiers};

    use super::*;

    fn keymap(text: &str) -> Result<Keymap> {
        crate::sim::scenario::yaml::parse(text)
    }

    #[test]
    fn a_moved_key_replaces_the_usual_one_wherever_it_is_not_needed_for_typing() {
        let keys = keymap("{Accept: a, export: Ctrl+S, down: [j, down], score_1: 0}").unwrap();
        let pressed =
            |letter, modifiers, layer| keys.intent_of(KeyEvent::new(KeyCode::Char(letter), modifiers), &[layer]);
        let plain = |letter, layer| pressed(letter, KeyModifiers::NONE, layer);
        assert_eq!([plain('a', Layer::Library), plain('+', Layer::Library)], [Some(Intent::Accept), None]);
        assert_eq!([plain('a', Layer::Viewing), plain('+', Layer::Viewing)], [None, Some(Intent::Accept)]);
        assert_eq!(
            ['s', 'x'].map(|letter| pressed(letter, KeyModifiers::CONTROL, Layer::Playground)),
            [Some(Intent::Export), None]
        );
        assert_eq!(
            [plain('j', Layer::Picker), plain('0', Layer::Rating)],
            [Some(Intent::Move(1)), Some(Intent::Score(1))]
        );
        assert!(keys.active(&[Layer::Picker]).any(|binding| binding.label == "up j"));
    }

    #[test]
    fn a_newer_key_gives_way_to_a_config_file_that_knew_nothing_of_it() {
        let keys = keymap("{accept: a, up: k, select: d, rate: e}").unwrap();
        let pressed = |letter, layer| keys.intent_of(KeyCode::Char(letter).into(), &[layer]);
        assert_eq!(
            ['a', 'd'].map(|letter| pressed(letter, Layer::Library)),
            [Some(Intent::Accept), Some(Intent::Remove)]
        );
        assert_eq!(
            [pressed('k', Layer::Panel), pressed('e', Layer::Picker)],
            [Some(Intent::Move(-1)), Some(Intent::OpenRating)]
        );
        assert!(keymap("select-all: d").err().unwrap().to_string().contains("both select-all and remove"));
    }

    #[test]
    fn a_key_that_could_not_work_is_refused_with_the_cause() {
        for (text, cause) in [
            ("acept: a", "did you mean `accept`?"),
            ("accept: hyper-a", "`hyper-a` is no key"),
            ("export: x", "needed for typing"),
            ("export: ctrl-r", "both export and retry"),
            ("left: h", "both left and heat"),
            ("export: ^M", "cannot tell"),
            ("export:", "give a key"),
        ] {
            let message = keymap(text).err().unwrap().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
        assert!(keymap("{left: h, heat: H}").is_ok());
    }

    #[test]
    fn every_usual_key_reads_back_and_no_two_actions_share_a_name() {
        let usual = Keymap::default();
        for (_, key, intent) in usual.all() {
            assert_eq!(Key::parse(&key.to_string()).unwrap(), key);
            assert!(usual.all().all(|(.., other)| other == intent || other.name() != intent.name()), "{intent:?}");
        }
    }
}
