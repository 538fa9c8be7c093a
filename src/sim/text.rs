//! Reading text as people save it, and showing it without letting it act on a terminal.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use sha2::{Digest, Sha256};

pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// The bytes as UTF-8, without a byte order mark. UTF-16 is known by its mark, or else by its first zero byte.
pub fn decoded(bytes: impl Read) -> std::io::Result<impl Read> {
    let mut bytes = BufReader::new(bytes);
    let unmarked = match bytes.fill_buf()? {
        [1..=255, 0, ..] => Some(encoding_rs::UTF_16LE),
        [0, 1..=255, ..] => Some(encoding_rs::UTF_16BE),
        _ => None,
    };
    Ok(DecodeReaderBytesBuilder::new().encoding(unmarked).utf8_passthru(true).strip_bom(true).build(bytes))
}

/// Every line ending becomes `\n`.
pub fn read_file(path: &Path) -> Result<String> {
    let read = || {
        let file = File::open(path)?;
        let too_large = || format!("it is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
        ensure!(file.metadata()?.len() <= MAX_FILE_BYTES, too_large());
        // A pipe or a device has no length to check.
        let (mut limited, mut bytes) = (file.take(MAX_FILE_BYTES + 1), Vec::new());
        decoded(&mut limited)?.read_to_end(&mut bytes)?;
        ensure!(limited.limit() > 0, too_large());
        let text = String::from_utf8(bytes).map_err(|error| {
            let lines = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n');
            anyhow!("line {} is not valid UTF-8; save the file as UTF-8", lines.count())
        })?;
        Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn draft_of(path: &Path) -> OsString {
    let mut draft = path.as_os_str().to_owned();
    draft.push(".part");
    draft
}

/// Replaces a file in one move, so that a crash leaves either the old one or the new.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = draft_of(path);
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        std::fs::rename(&draft, path)
    };
    let written = write();
    if written.is_err() {
        let _ = std::fs::remove_file(&draft);
    }
    written.with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    anyhow::ensure!(!path.exists(), "{} exists already; choose another name", path.display());
    write_file(path, bytes)
}

/// For before a long job, so that it does not end with nowhere to put its result.
pub fn check_writable(path: &Path) -> Result<()> {
    let draft = draft_of(path);
    let check = || {
        ensure!(!path.is_dir(), "it is a folder");
        Ok(File::create(&draft).and_then(|_| std::fs::remove_file(&draft))?)
    };
    check().with_context(|| format!("cannot write {}", path.display()))
}

/// The likely cause when a parser stops at `line`, in a text that was pasted or saved carelessly.
pub fn pasting_hint(text: &str, line: usize) -> Option<&'static str> {
    let near = || text.lines().take(line).skip(line.saturating_sub(2));
    let first = text.trim_start();
    Some(match () {
        () if first.is_empty() => "the file is empty",
        () if first.starts_with("```") => "remove the ``` lines around the text",
        () if first.starts_with("//") || near().any(|line| line.trim_start().starts_with("//")) => {
            "JSON and YAML have no // comments"
        }
        () if near().any(|line| line.contains('\u{a0}')) => "replace the no-break space there with a plain one",
        () if near().any(|line| line.contains("NaN") || line.contains("Infinity")) => {
            "JSON has no NaN or Infinity; write null"
        }
        () => return None,
    })
}

pub fn check_version(format: &str, found: Option<u64>, supported: u32) -> Result<()> {
    match found {
        Some(version) if (1..=u64::from(supported)).contains(&version) => Ok(()),
        Some(version) if version > 0 => {
            bail!("this is {format} format {version}, and this release reads up to {supported}; upgrade maskworld")
        }
        _ => bail!("the {format} format's `version` must be a whole number from 1 to {supported}"),
    }
}

/// Shows control and direction characters as symbols. Line breaks stay.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\n' => shown.push('\n'),
            '\t' => shown.push_str("    "),
            '\0'..='\u{1f}' => shown.extend(char::from_u32(0x2400 + u32::from(letter))),
            '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => shown.push('\u{fffd}'),
            _ => shown.push(letter),
        }
    }
    shown
}

pub fn abbreviate(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The end of an error message about an unknown name: the closest choice, or the first few.
pub fn suggestion<'a>(wrong: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 24;
    let choices: Vec<_> = choices.into_iter().collect();
    let wrong = abbreviate(wrong, 100).to_lowercase();
    let likeness = |choice: &str| strsim::normalized_damerau_levenshtein(&wrong, &choice.to_lowercase());
    match choices.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(best) if likeness(best) >= 0.55 => format!("did you mean `{best}`?"),
        Some(_) if choices.len() > LISTED => format!("choose from {}, …", choices[..LISTED].join(", ")),
        Some(_) => format!("choose from {}", choices.join(", ")),
        None => "there are none".into(),
    }
}

/// Lower-case words, split at punctuation and camel case, without a plural `s`.
pub fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower_case = false;
    for letter in text.chars() {
        if letter.is_uppercase() && after_lower_case {
            spaced.push(' ');
        }
        after_lower_case = letter.is_lowercase();
        spaced.extend(letter.to_lowercase());
    }
    let singular = |word: &str| match word.strip_suffix("ies") {
        Some(stem) if word.len() > 4 => format!("{stem}y"),
        _ => word
            .strip_suffix('s')
            .filter(|stem| stem.len() > 2 && !stem.ends_with(['s', 'u']))
            .unwrap_or(word)
            .to_owned(),
    };
    spaced.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(singular).collect()
}

/// As the command line spells it.
pub fn name_of(choice: &impl clap::ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// A path that no shell has expanded.
pub fn typed_path(text: &str) -> std::path::PathBuf {
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(directories::BaseDirs::new()?.home_dir().join(rest)));
    in_home.unwrap_or_else(|| text.into())
}

/// "1 step", "2 steps", "3 trajectories".
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn digest(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

#[cfg(test)]
mod tests {
    use super::counted;

    #[test]
    fn only_one_is_singular() {
        let counts = [counted(0, "step"), counted(1, "trajectory"), counted(2, "trajectory")];
        assert_eq!(counts, ["0 steps", "1 trajectory", "2 trajectories"]);
    }
}
