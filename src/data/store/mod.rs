//! Trajectories in SQLite. Each write is one transaction that has reached the disk when it returns.

mod cards;
mod edits;
mod episodes;
mod filter;
mod history;
mod items;
mod judgements;
mod privacy;
mod purge;
mod queue;
mod read;
mod read_only;
mod rows;
#[cfg(test)]
mod tests;
mod write;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
pub use edits::{Edit, EditKind, Scope};
pub use episodes::{EpisodeOrder, EpisodeSummary, Transcript};
pub use filter::Filter;
pub use items::Item;
pub use queue::{Count, Pool, Tally, Unfinished};
pub use read::TrajectorySummary;
use rusqlite::functions::FunctionFlags;
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

use crate::sim::scenario::Scenario;
use crate::sim::scenario::load::ScenarioCopy;

const FILE: &str = "store.sqlite";
const FORMAT_VERSION: u32 = 4;
/// Each makes a format from the one before.
const MIGRATIONS: [&str; FORMAT_VERSION as usize] = [
    include_str!("schema.sql"),
    include_str!("migration_2.sql"),
    include_str!("migration_3.sql"),
    include_str!("migration_4.sql"),
];
/// "mskw"
const APPLICATION_ID: u32 = 0x6d73_6b77;
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

type StoredScenario = (Arc<ScenarioCopy>, Arc<Scenario>);

pub struct Store {
    connection: Connection,
    path: PathBuf,
    /// By digest. A rating queue moves between a few scenarios, and a large one is slow to read.
    scenarios: RefCell<HashMap<String, StoredScenario>>,
    reopened: RefCell<cards::Reopened>,
    /// Holds the copy that is read in place of a store which could not be opened where it lies.
    _copy: Option<tempfile::TempDir>,
}

/// What the store holds of one open trajectory. After a failed write it still lists what is owed,
/// so the next write makes up for it.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    pub id: Option<i64>,
    pub uid: String,
    writes: i64,
    nodes: usize,
    revised: BTreeSet<usize>,
}

pub fn chosen_home() -> Option<PathBuf> {
    std::env::var_os("MASKWORLD_HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
}

/// The folder for the store and the user's own scenarios.
pub fn home() -> Result<PathBuf> {
    let usual = || directories::ProjectDirs::from("", "", "maskworld").map(|dirs| dirs.data_dir().to_owned());
    chosen_home().or_else(usual).context("there is no home folder to keep trajectories in; set MASKWORLD_HOME")
}

impl Store {
    pub fn open(home: &Path) -> Result<Self> {
        let path = home.join(FILE);
        let open = || {
            std::fs::create_dir_all(home)?;
            privacy::create(&path);
            let mut connection = Connection::open(&path)?;
            connection.busy_timeout(BUSY_TIMEOUT)?;
            prepare(&mut connection)?;
            privacy::restrict(&path);
            anyhow::Ok(connection)
        };
        Self::new(open().with_context(|| format!("cannot open the store {}", path.display()))?, path)
    }

    fn new(connection: Connection, path: PathBuf) -> Result<Self> {
        // SQLite's own letter case stops at ASCII.
        connection.create_scalar_function("fold", 1, FunctionFlags::SQLITE_DETERMINISTIC, |call| {
            Ok(call.get_raw(0).as_str().ok().map(crate::sim::text::fold))
        })?;
        Ok(Self { connection, path, scenarios: RefCell::default(), reopened: RefCell::default(), _copy: None })
    }

    /// All of `work` reaches the disk, or none of it.
    fn write<T>(&mut self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        let write = || {
            let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let done = work(&transaction)?;
            transaction.commit()?;
            anyhow::Ok(done)
        };
        write().with_context(|| format!("cannot save to {}", self.path.display()))
    }
}

/// The format of the store in the file, or 0 if it is empty. Anything else that it might hold is refused untouched.
fn format_of(connection: &Connection) -> Result<u32> {
    let (application, version, tables): (u32, u32, u32) = connection.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    if (version, tables) == (0, 0) {
        return Ok(0);
    }
    ensure!(application == APPLICATION_ID, "it is some other program's database");
    crate::sim::text::check_version("store", Some(version.into()), FORMAT_VERSION)?;
    Ok(version)
}

fn prepare(connection: &mut Connection) -> Result<()> {
    let ready = format_of(connection)? == FORMAT_VERSION;
    // Switching to WAL does not wait for a lock, so two first runs at once would fail without this.
    let started = Instant::now();
    while let Err(error) = connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -32000",
    ) {
        ensure!(error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && started.elapsed() < BUSY_TIMEOUT, error);
        std::thread::sleep(Duration::from_millis(10));
    }
    if ready {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for migration in &MIGRATIONS[format_of(&transaction)? as usize..] {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", FORMAT_VERSION)?;
    }
    Ok(transaction.commit()?)
}
