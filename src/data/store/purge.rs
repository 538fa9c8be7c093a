//! Makes deleting final.

use anyhow::{Context, Result, ensure};

use super::Store;

impl Store {
    pub fn deleted_count(&self) -> Result<usize> {
        let query = "SELECT count(*) FROM trajectories WHERE deleted";
        Ok(self.connection.query_row(query, [], |row| row.get::<_, u32>(0))? as usize)
    }

    /// Erases the deleted trajectories, with their ratings and the lines typed in their scenarios, from the file too.
    pub fn purge(&mut self) -> Result<usize> {
        let purged = self.write(|transaction| {
            let items = "SELECT key FROM trajectories CROSS JOIN items ON trajectories.id = trajectory WHERE deleted";
            for table in ["ratings", "remarks", "tags"] {
                transaction.execute(&format!("DELETE FROM {table} WHERE item IN ({items})"), [])?;
            }
            let names = "SELECT name FROM trajectories CROSS JOIN scenarios ON digest = scenario WHERE deleted";
            transaction.execute(&format!("DELETE FROM history WHERE scenario IN ({names})"), [])?;
            let purged = transaction.execute("DELETE FROM trajectories WHERE deleted", [])?;
            transaction.execute("DELETE FROM scenarios WHERE digest NOT IN (SELECT scenario FROM trajectories)", [])?;
            Ok(purged)
        })?;
        // Free pages and the write-ahead log still hold the text.
        let wipe = || {
            self.connection.execute_batch("VACUUM")?;
            let is_busy: bool = self.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
            ensure!(!is_busy, "another program is reading it");
            anyhow::Ok(purged)
        };
        wipe().with_context(|| format!("their text may still lie in {}; purge again", self.path.display()))
    }
}
