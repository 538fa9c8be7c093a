//! The difference between two trees, in git's own forms.

use similar::{ChangeTag, TextDiff};

use super::super::Contents;
use super::super::process::{Options, Output};
use super::repository::{Tree, blob_hash, edits_between};
use crate::sim::text::counted;

const CONTEXT_LINES: usize = 3;
const WIDEST_BAR: usize = 50;

pub struct FileChange {
    pub path: String,
    pub old: Option<Contents>,
    pub new: Option<Contents>,
}

pub fn changes(old: &Tree, new: &Tree) -> Vec<FileChange> {
    let change = |(path, new): (String, _)| FileChange { old: old.get(&path).cloned(), new, path };
    edits_between(old, new).into_iter().map(change).collect()
}

impl FileChange {
    /// As `status --short` has it.
    pub fn letter(&self) -> char {
        match (&self.old, &self.new) {
            (None, _) => 'A',
            (_, None) => 'D',
            _ => 'M',
        }
    }

    fn texts(&self) -> [String; 2] {
        [&self.old, &self.new]
            .map(|side| side.as_ref().map(|contents| contents.text().into_owned()).unwrap_or_default())
    }

    /// The lines that it adds, and those that it removes.
    fn counts(&self) -> [usize; 2] {
        let [old, new] = self.texts();
        let diff = TextDiff::from_lines(&old, &new);
        [ChangeTag::Insert, ChangeTag::Delete]
            .map(|tag| diff.iter_all_changes().filter(|line| line.tag() == tag).count())
    }

    fn print(&self, output: &mut Output) {
        let Self { path, old, new } = self;
        output.print(format!("diff --git a/{path} b/{path}"));
        let hashes = format!("index {}..{}", blob_hash(old.as_ref()), blob_hash(new.as_ref()));
        output.print(match self.letter() {
            'A' => format!("new file mode 100644\n{hashes}"),
            'D' => format!("deleted file mode 100644\n{hashes}"),
            _ => format!("{hashes} 100644"),
        });
        let name =
            |side: &Option<_>, letter| if side.is_some() { format!("{letter}/{path}") } else { "/dev/null".into() };
        let [from, to] = [name(old, 'a'), name(new, 'b')];
        let [old, new] = self.texts();
        if old.contains('\0') || new.contains('\0') {
            return output.print(format!("Binary files {from} and {to} differ"));
        }
        if old != new {
            output.print(format!("--- {from}\n+++ {to}"));
        }
        let diff = TextDiff::from_lines(&old, &new);
        for hunk in diff.unified_diff().context_radius(CONTEXT_LINES).iter_hunks() {
            let before = &diff.old_slices()[..hunk.ops()[0].old_range().start];
            let heading = before
                .iter()
                .rfind(|line| line.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first)));
            let text = hunk.to_string();
            let (range, lines) = text.split_once('\n').unwrap_or_default();
            output.print(format!("{range} {}", heading.unwrap_or(&"")).trim_end());
            output.stdout.extend(lines.bytes());
        }
    }
}

/// Such as ` 1 file changed, 2 insertions(+)`.
pub fn summary(changes: &[FileChange]) -> String {
    let counts: Vec<_> = changes.iter().map(FileChange::counts).collect();
    let [added, removed] = [0, 1].map(|side| counts.iter().map(|count| count[side]).sum::<usize>());
    let mut parts = vec![format!(" {} changed", counted(changes.len(), "file"))];
    if added > 0 || removed == 0 {
        parts.push(format!("{}(+)", counted(added, "insertion")));
    }
    if removed > 0 || added == 0 {
        parts.push(format!("{}(-)", counted(removed, "deletion")));
    }
    parts.join(", ")
}

pub fn print_stat(changes: &[FileChange], output: &mut Output) {
    let counts: Vec<_> = changes.iter().map(FileChange::counts).collect();
    let Some(most) = counts.iter().map(|[added, removed]| added + removed).max() else { return };
    let name_width = changes.iter().map(|change| change.path.len()).max().unwrap_or(0);
    let count_width = most.to_string().len();
    let bar = |lines: usize, sign: &str| sign.repeat((lines * WIDEST_BAR).div_ceil(most.max(WIDEST_BAR)));
    for (change, [added, removed]) in changes.iter().zip(counts) {
        let total = added + removed;
        let line =
            format!(" {:name_width$} | {total:count_width$} {}{}", change.path, bar(added, "+"), bar(removed, "-"));
        output.print(line.trim_end());
    }
    output.print(summary(changes));
}

/// In the form that the options ask for, and else as a patch.
pub fn print(changes: &[FileChange], options: &Options, output: &mut Output) {
    if options.has("stat") {
        return print_stat(changes, output);
    }
    for change in changes {
        if options.has("name-only") {
            output.print(&change.path);
        } else if options.has("name-status") {
            output.print(format!("{}\t{}", change.letter(), change.path));
        } else {
            change.print(output);
        }
    }
}
