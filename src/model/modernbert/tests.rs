use super::PassageLayout;
use crate::model::denoise::{LocalModel, Reading};
use crate::model::tests::{ADAPTER_2, modernbert_folder};
use crate::model::{Adapter, Backend, Network, Vocab};
use crate::prompt::Layout;
use crate::sim::canvas::Identity;
use crate::sim::episode::tests::Table;
use crate::sim::world::Grounding;

pub fn passage_model() -> LocalModel {
    let folder = modernbert_folder();
    let network = Network::load(folder.path(), Backend::Int8).unwrap();
    let adapter = Adapter::from_bytes(ADAPTER_2, &network.config).unwrap();
    LocalModel::new(network, Some(adapter), Vocab::load(folder.path()).unwrap(), Reading::Passages, Identity::default())
}

pub fn layout() -> Box<dyn Layout> {
    PassageLayout::for_adapter(None)
}

/// The passage that each slot of the last canvas reads, by the slot's path.
fn read_by(table: &Table, path: &str) -> Vec<String> {
    let (prompt, canvas) = table.model.asked.last().unwrap();
    let named = canvas.slots().filter(|(_, slot)| slot.path == path);
    named.map(|(_, slot)| prompt.passages[slot.passage.unwrap()].text.clone()).collect()
}

fn played(name: &str, lines: &[&str]) -> Table {
    let mut table = Table::new(crate::sim::scenario::tests::released(name), Grounding::Schema);
    table.model.layout = layout();
    for line in lines {
        table.enter(line);
    }
    table
}

#[test]
fn an_effect_stands_beside_its_own_record_with_its_operands_and_without_its_result() {
    let rows = read_by(&played("mobile", &["tap a2"]), "enabled");
    assert_eq!(rows.iter().map(|row| row.contains("Effect")).collect::<Vec<_>>(), [false, true, false]);
    assert!(rows[1].ends_with("true}\nEffect: alarms.a2.enabled = not state.alarms[args.id].enabled"), "{}", rows[1]);

    let new = read_by(&played("mobile", &["tap add", "type 06:45", "tap save"]), "time").pop().unwrap();
    assert!(new.starts_with("Effect: alarms.a4 = ") && new.ends_with("\nstate.phone.draft = \"06:45\""), "{new}");
}

#[test]
fn a_printed_line_is_shown_under_its_slots_name() {
    let table = played("swe", &["cat shop/basket.py"]);
    assert!(read_by(&table, "lines[1]")[0].contains("\n{\"lines[1]\": \"    total = sum(prices)\"}"));
    let passages = &table.model.asked[0].0.passages;
    assert!(passages.iter().any(|passage| passage.text == r#"args = {"path": "shop/basket.py"}"#));
}
