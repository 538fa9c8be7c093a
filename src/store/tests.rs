use rusqlite::Connection;

use super::{Journal, Store};
use crate::episode::Decision;
use crate::episode::tests::Table;
use crate::world::Grounding;

const GET_ORDER: &str = r##"get_order(order_id="#R1042")"##;
const CANCEL: &str = r##"cancel_order(order_id="#R1042", reason="ordered by mistake")"##;

#[test]
fn a_trajectory_reopens_whole() {
    let home = tempfile::tempdir().unwrap();
    let (mut store, mut journal) = (Store::open(home.path()).unwrap(), Journal::default());
    let mut table = Table::retail(Grounding::Schema);
    for line in ["user: '); DROP TABLE nodes; --", CANCEL, "/fail timeout every 2", GET_ORDER] {
        store.save(&mut journal, &table.enter(line).trajectory, None).unwrap();
    }
    let corrected = table.trajectory.nodes()[1].entry.as_call().unwrap().1.observation.corrected().unwrap();
    table.trajectory.decide(1, Some(Decision::Rejected));
    table.trajectory.revise(1, corrected).unwrap();
    table.trajectory.decide(1, Some(Decision::Accepted));
    store.save(&mut journal, &table.trajectory, Some(1)).unwrap();
    drop(store);

    let store = Store::open(home.path()).unwrap();
    let (reopened, _) = store.reopen(journal.id.unwrap()).unwrap();
    assert_eq!(reopened.nodes(), table.trajectory.nodes());
    assert_eq!(reopened.now.steering, table.trajectory.now.steering);
    assert_eq!(reopened.now.state.data.to_json(), table.state());
    let listed = &store.recent(5).unwrap()[0];
    assert_eq!((listed.calls, listed.accepted), (2, 1));
}

#[test]
fn two_playgrounds_on_one_trajectory_both_keep_their_steps() {
    let home = tempfile::tempdir().unwrap();
    let (mut store, mut journal) = (Store::open(home.path()).unwrap(), Journal::default());
    let mut first = Table::retail(Grounding::State);
    store.save(&mut journal, &first.enter(GET_ORDER).trajectory, None).unwrap();
    let mut other_store = Store::open(home.path()).unwrap();
    let (trajectory, mut other_journal) = other_store.reopen(1).unwrap();
    let mut second = Table { trajectory, ..Table::retail(Grounding::State) };

    store.save(&mut journal, &first.enter("user: first").trajectory, None).unwrap();
    other_store.save(&mut other_journal, &second.enter("user: second").trajectory, None).unwrap();
    assert_eq!(store.reopen(1).unwrap().0.nodes(), first.trajectory.nodes());
    assert_eq!(store.reopen(2).unwrap().0.nodes(), second.trajectory.nodes());
}

#[test]
fn a_failed_save_is_made_up_for_by_the_next() {
    let home = tempfile::tempdir().unwrap();
    let (mut store, mut journal) = (Store::open(home.path()).unwrap(), Journal::default());
    let mut table = Table::retail(Grounding::State);
    store.save(&mut journal, &table.enter(GET_ORDER).trajectory, None).unwrap();
    table.enter(GET_ORDER).trajectory.decide(0, Some(Decision::Accepted));
    store.connection.pragma_update(None, "query_only", true).unwrap();
    assert!(store.save(&mut journal, &table.trajectory, Some(0)).is_err());
    store.connection.pragma_update(None, "query_only", false).unwrap();
    store.save(&mut journal, &table.trajectory, None).unwrap();
    assert_eq!(store.reopen(1).unwrap().0.nodes(), table.trajectory.nodes());
}

#[test]
fn a_newer_or_foreign_database_is_refused_untouched() {
    for (pragma, cause) in [("user_version", "upgrade maskworld"), ("application_id", "other program's database")] {
        let home = tempfile::tempdir().unwrap();
        let path = Store::open(home.path()).unwrap().path;
        Connection::open(&path).unwrap().pragma_update(None, pragma, 99).unwrap();
        let before = std::fs::read(&path).unwrap();
        assert!(Store::open(home.path()).is_err_and(|error| format!("{error:#}").contains(cause)));
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}
