//! Reading text as people save it, and showing it without letting it act on a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use regex_automata::meta::Regex;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// The bytes as UTF-8, without a byte order mark. UTF-16 is known by its mark.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Every line ending becomes `\n`.
pub fn read_file(path: &Path) -> Result<String> {
    let read = || {
        let file = File::open(path)?;
        let too_large = || format!("it is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
        ensure!(file.metadata()?.len() <= MAX_FILE_BYTES, too_large());
        // A pipe or a device has no length to check.
        let mut limited = file.take(MAX_FILE_BYTES + 1);
        let mut bytes = Vec::new();
        decoded(&mut limited).read_to_end(&mut bytes)?;
        ensure!(limited.limit() > 0, too_large());
        let text = String::from_utf8(bytes).map_err(|error| {
            let lines = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n');
            anyhow!("line {} is not valid UTF-8; save the file as UTF-8", lines.count())
        })?;
        Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A file beside the one that `path` leads to, and that one's own path.
fn temporary_beside(path: &Path) -> Result<(NamedTempFile, PathBuf)> {
    ensure!(!path.is_dir(), "it is a folder");
    // Through a link, it is the file at its end that is replaced.
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().context("it has no folder")?;
    let create = |path: &Path| File::create_new(path);
    Ok((tempfile::Builder::new().prefix(".").suffix(".part").make_in(folder, create)?, target))
}

/// Replaces a file in one move, so that a crash leaves either the old one or the new. It keeps its permissions.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let (mut file, target) = temporary_beside(path)?;
        if let Ok(old) = target.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        let _: () = drop(file.persist(target)?);
        anyhow::Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    anyhow::ensure!(!path.exists(), "{} exists already; choose another name", path.display());
    write_file(path, bytes)
}

/// For before a long job, so that it does not end with nowhere to put its result.
pub fn check_writable(path: &Path) -> Result<()> {
    temporary_beside(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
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

/// `replace` gives `None` to leave a match as it is.
pub fn replace_matches(pattern: &Regex, text: &str, replace: impl Fn(&str) -> Option<String>) -> String {
    let mut replaced = String::new();
    let mut done = 0;
    for found in pattern.find_iter(text) {
        if let Some(new) = replace(&text[found.range()]) {
            replaced.extend([&text[done..found.start()], &new]);
            done = found.end();
        }
    }
    replaced + &text[done..]
}

/// The same for texts that differ only in letter case, in any script. Going by way of upper case joins `ß` with `ss`.
pub fn fold(text: &str) -> String {
    const DOT_OF_CAPITAL_I: char = '\u{307}';
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.chars()
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
        .filter(|&letter| letter != DOT_OF_CAPITAL_I)
        .collect()
}

/// In lower case, without `_`, `-` or spaces, so that `toolCall` and `tool-call` are one word.
pub fn squashed(name: &str) -> String {
    name.chars().filter(|letter| !"_- ".contains(*letter)).map(|letter| letter.to_ascii_lowercase()).collect()
}

const IRREGULAR_PLURALS: [(&str, &str); 10] = [
    ("person", "people"),
    ("child", "children"),
    ("status", "statuses"),
    ("alias", "aliases"),
    ("index", "indices"),
    ("analysis", "analyses"),
    ("movie", "movies"),
    ("cookie", "cookies"),
    ("cache", "caches"),
    ("series", "series"),
];

/// Of an English noun, or of the last of some words.
pub fn singular(noun: &str) -> String {
    let irregular = IRREGULAR_PLURALS
        .iter()
        .find_map(|(one, many)| Some((noun.strip_suffix(many).or(noun.strip_suffix(one))?, one)));
    if let Some((before, one)) = irregular {
        return format!("{before}{one}");
    }
    if let Some(stem) = noun.strip_suffix("ies").filter(|stem| stem.len() > 1) {
        return format!("{stem}y");
    }
    let hisses = |stem: &&str| ["ss", "x", "ch", "sh"].iter().any(|ending| stem.ends_with(ending));
    let is_plural = |stem: &&str| stem.len() > 1 && !stem.ends_with(['s', 'u']);
    noun.strip_suffix("es").filter(hisses).or(noun.strip_suffix('s').filter(is_plural)).unwrap_or(noun).to_owned()
}

pub fn plural(noun: &str) -> String {
    if let Some((before, many)) = IRREGULAR_PLURALS.iter().find_map(|(one, many)| Some((noun.strip_suffix(one)?, many)))
    {
        return format!("{before}{many}");
    }
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// In a pattern, `*` stands for any text.
pub fn matches_pattern(pattern: &str, text: &str) -> bool {
    let Some((start, wild)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = wild.rsplit_once('*').unwrap_or(("", wild));
    let inner = text.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

pub fn ends_sentence(text: &str) -> bool {
    text.ends_with(['.', '!', '?', '。', '！', '？', '．', '｡', '।', '؟', '۔', '։', '።'])
}

/// Whether its script puts no spaces between words: Thai, Lao, Burmese, Khmer, Japanese and Chinese.
pub fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3005}' | '\u{3040}'..='\u{30ff}'
        | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

/// Folded words, split at punctuation and camel case, without a plural `s`. Where a script has no spaces, each pair of
/// neighbouring letters stands for a word.
pub fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower_case = false;
    let mut unspaced_run = String::new();
    for letter in text.chars() {
        let is_paired = is_unspaced(letter) && letter.is_alphanumeric();
        if letter.is_uppercase() && after_lower_case || is_paired == unspaced_run.is_empty() {
            spaced.push(' ');
        }
        after_lower_case = letter.is_lowercase();
        if !is_paired {
            unspaced_run.clear();
        } else if let (Some(last), Some(_)) = (unspaced_run.chars().next_back(), unspaced_run.chars().nth(1)) {
            spaced.extend([' ', last]);
        }
        unspaced_run.extend(is_paired.then_some(letter));
        spaced.push(letter);
    }
    let spaced = fold(&spaced);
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
pub fn name_of<T: Copy + Into<&'static str>>(choice: &T) -> String {
    (*choice).into().to_owned()
}

/// The words of a command line. On Windows a backslash parts folders, and escapes nothing.
pub fn command_words(line: &str, is_windows: bool) -> Result<Vec<String>> {
    const STAND_IN: &str = "\u{fdd0}";
    let line = if is_windows { line.replace('\\', STAND_IN) } else { line.to_owned() };
    Ok(shell_words::split(&line)?.iter().map(|word| word.replace(STAND_IN, "\\")).collect())
}

/// A path that no shell has expanded.
pub fn typed_path(text: &str) -> std::path::PathBuf {
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(directories::BaseDirs::new()?.home_dir().join(rest)));
    in_home.unwrap_or_else(|| text.into())
}

/// "1 step", "2 steps", "3 trajectories".
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {}", plural(noun)) }
}

/// `a, b and 3 more`, where there are over `most`.
pub fn first_few(names: &[String], most: usize) -> String {
    if names.len() <= most {
        return names.join(", ");
    }
    format!("{} and {} more", names[..most].join(", "), names.len() - most)
}

/// The first of `usual`, `usual_2`, `usual_3` and so on that is free.
pub fn free_name(usual: &str, is_free: impl Fn(&str) -> bool) -> String {
    let mut name = usual.to_owned();
    let mut number = 1;
    while !is_free(&name) {
        number += 1;
        name = format!("{usual}_{number}");
    }
    name
}

pub fn passes(count: usize) -> String {
    format!("{count} {}", if count == 1 { "pass" } else { "passes" })
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn digest(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

#[cfg(test)]
mod tests {
    use super::{command_words, counted, fold, words};

    #[test]
    fn words_and_letter_case_hold_outside_ascii() {
        assert_eq!(words("東京都の iPhone用 ÉTÉS、猫"), ["東京", "京都", "都の", "i", "phone", "用", "été", "猫"]);
        assert_eq!(["STRASSE", "ΟΔΟΣ", "İzmir"].map(fold), ["Straße", "οδος", "izmir"].map(fold));
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let line = r#"C:\py\python.exe "D:\my agents\" a\b"#;
        assert_eq!(command_words(line, true).unwrap(), [r"C:\py\python.exe", r"D:\my agents\", r"a\b"]);
        assert_eq!(command_words(r"sh my\ agent", false).unwrap(), ["sh", "my agent"]);
    }

    #[test]
    fn only_one_is_singular() {
        let counts = [counted(0, "step"), counted(1, "trajectory"), counted(2, "trajectory")];
        assert_eq!(counts, ["0 steps", "1 trajectory", "2 trajectories"]);
    }
}
