//! Keeps one checkpoint's 8-bit matrices on disk, since packing them is most of loading.
//!
//! A file is a matrix's bytes and then their CRC-32. One that is missing, damaged or cannot be written costs only time.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use super::Precision;
use super::matmul::Packed;

const FORMAT_VERSION: u32 = 1;
/// Outputs and inputs that leave every kind of remainder.
const SAMPLE: [usize; 2] = [50, 2700];

pub struct PackedCache {
    folder: PathBuf,
}

fn checksum(parts: &[&mut [u8]]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for part in parts {
        hasher.update(part);
    }
    hasher.finalize()
}

impl PackedCache {
    /// `None` where this processor's matrices cannot be kept.
    pub fn within(parent: &Path) -> Option<Self> {
        // The folder is named for how a sample comes out, so no other processor or release reads what this one packed.
        let [outputs, inputs] = SAMPLE;
        let sample: Vec<_> = (0..outputs * inputs).map(|index| (index * 7919 % 1009) as f32 - 500.0).collect();
        let layout = checksum(&Packed::new(&sample, inputs, Precision::Int8).bytes_mut()?);
        Some(Self { folder: parent.join(format!("packed-{FORMAT_VERSION}-{layout:08x}")) })
    }

    pub fn read(&self, name: &str, outputs: usize, inputs: usize) -> Option<Packed> {
        let mut file = File::open(self.folder.join(name)).ok()?;
        let mut packed = Packed::zeros(outputs, inputs)?;
        let mut parts = packed.bytes_mut()?;
        for part in &mut parts {
            file.read_exact(part).ok()?;
        }
        let mut stored = [0; 4];
        file.read_exact(&mut stored).ok()?;
        (u32::from_le_bytes(stored) == checksum(&parts)).then_some(packed)
    }

    pub fn keep(&self, name: &str, packed: &mut Packed) -> std::io::Result<()> {
        let Some(parts) = packed.bytes_mut() else { return Ok(()) };
        std::fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        for part in &parts {
            file.write_all(part)?;
        }
        file.write_all(&checksum(&parts).to_le_bytes())?;
        file.persist(self.folder.join(name))?;
        Ok(())
    }
}
