//! The programs that show owners, sizes and times, in the words of GNU coreutils.

use std::cmp::Reverse;

use chrono::DateTime;

use super::disk::{Disk, Kind, MEGABYTE, Node, READ, absolute};
use super::process::{Exit, Options, Output, Process};

const BLOCK: u64 = 4096;
const HALF_A_YEAR: i64 = 15_778_476;

/// What a node takes up on the disk.
fn allocated(node: &Node) -> u64 {
    if matches!(node.kind, Kind::Link(_)) { 0 } else { node.size().next_multiple_of(BLOCK) }
}

/// Rounded up, as `-h` does.
fn human(bytes: u64) -> String {
    let mut size = bytes as f64;
    for unit in ["", "K", "M", "G", "T"] {
        let tenths = (size * 10.0).ceil() / 10.0;
        if !unit.is_empty() && tenths < 10.0 {
            return format!("{tenths:.1}{unit}");
        }
        if size.ceil() < 1024.0 {
            return format!("{}{unit}", size.ceil());
        }
        size /= 1024.0;
    }
    format!("{}P", size.ceil())
}

fn mode_letters(node: &Node) -> String {
    let mut letters = vec![match node.kind {
        Kind::File(_) => '-',
        Kind::Folder => 'd',
        Kind::Link(_) => 'l',
    }];
    for (shift, special, letter) in [(6, 0o4000, 's'), (3, 0o2000, 's'), (0, 0o1000, 't')] {
        let bits = node.mode >> shift;
        letters.push(if bits & 4 != 0 { 'r' } else { '-' });
        letters.push(if bits & 2 != 0 { 'w' } else { '-' });
        letters.push(match (node.mode & special != 0, bits & 1 != 0) {
            (true, true) => letter,
            (true, false) => letter.to_ascii_uppercase(),
            (false, true) => 'x',
            (false, false) => '-',
        });
    }
    letters.into_iter().collect()
}

fn time(seconds: i64, format: &str) -> String {
    DateTime::from_timestamp(seconds, 0).unwrap_or_default().format(format).to_string()
}

fn link_count(disk: &Disk, path: &str, node: &Node) -> usize {
    let folders = || disk.below(path).filter(|(name, node)| node.is_folder() && !name.contains('/')).count();
    if node.is_folder() { 2 + folders() } else { 1 }
}

/// Pads each column to its widest cell. `is_right` says which are numbers.
fn columns(rows: &[Vec<String>], least: &[usize], is_right: impl Fn(usize) -> bool, output: &mut Output) {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).chain(least.get(column).copied()).max();
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(|column| width(column).unwrap_or(0)).collect();
    for row in rows {
        let mut cells = Vec::new();
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            cells.push(match () {
                () if column + 1 == row.len() => cell.clone(),
                () if is_right(column) => format!("{cell:>width$}"),
                () => format!("{cell:<width$}"),
            });
        }
        output.print(cells.join(" "));
    }
}

struct Entry {
    name: String,
    path: String,
    node: Node,
}

struct Listing<'a> {
    disk: &'a Disk,
    process: &'a Process,
    options: Options,
    output: Output,
}

pub fn ls(process: &Process) -> Exit {
    let options = process.options(
        "l a|all A|almost-all h|human-readable R|recursive t S r|reverse 1 d|directory F|classify p color \
         group-directories-first",
    )?;
    let world = process.world();
    let mut listing = Listing { disk: &world.disk, process, options, output: Output::default() };
    let operands = Some(listing.options.operands.clone()).filter(|given| !given.is_empty()).unwrap_or(vec![".".into()]);
    let has_headings = operands.len() > 1 || listing.options.has("R");
    let mut entries = Vec::new();
    for name in operands {
        let shows_links = ["l", "d", "F"].iter().any(|option| listing.options.has(option)) && !name.ends_with('/');
        match listing.find(&process.path(&name), !shows_links) {
            Ok((path, node)) => entries.push(Entry { name, path, node }),
            Err(cause) => listing.output.complain(2, format!("ls: cannot access '{name}': {cause}")),
        }
    }
    listing.sort(&mut entries);
    let (folders, files): (Vec<_>, _) =
        entries.into_iter().partition(|entry| entry.node.is_folder() && !listing.options.has("d"));
    listing.print(&files);
    for folder in folders {
        listing.folder(&folder, has_headings);
    }
    Ok(listing.output)
}

impl Listing<'_> {
    fn find(&self, path: &str, follows: bool) -> std::io::Result<(String, Node)> {
        let found = self.disk.find(&self.process.user, path, follows);
        found.or_else(|_| self.disk.find(&self.process.user, path, false)).map(|(path, node)| (path, node.clone()))
    }

    fn sort(&self, entries: &mut [Entry]) {
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        if self.options.has("S") {
            entries.sort_by_key(|entry| Reverse(entry.node.size()));
        } else if self.options.has("t") {
            entries.sort_by_key(|entry| Reverse(entry.node.modified));
        }
        if self.options.has("r") {
            entries.reverse();
        }
        if self.options.has("group-directories-first") {
            entries.sort_by_key(|entry| !entry.node.is_folder());
        }
    }

    fn size(&self, bytes: u64, unit: u64) -> String {
        if self.options.has("h") { human(bytes) } else { (bytes / unit).to_string() }
    }

    fn folder(&mut self, folder: &Entry, has_heading: bool) {
        let mut children = match self.disk.list(&self.process.user, &folder.path) {
            Ok(children) => children,
            Err(cause) => {
                return self.output.complain(2, format!("ls: cannot open directory '{}': {cause}", folder.name));
            }
        };
        if has_heading {
            let gap = if self.output.stdout.is_empty() { "" } else { "\n" };
            self.output.print(format!("{gap}{}:", folder.name));
        }
        if self.options.has("a") {
            children
                .extend([".", ".."].map(|name| (name.into(), self.disk.nodes[&absolute(&folder.path, name)].clone())));
        } else if !self.options.has("A") {
            children.retain(|(name, _)| !name.starts_with('.'));
        }
        let entry = |(name, node): (String, Node)| Entry { path: absolute(&folder.path, &name), name, node };
        let mut entries: Vec<_> = children.into_iter().map(entry).collect();
        self.sort(&mut entries);
        if self.options.has("l") {
            let total = self.size(entries.iter().map(|entry| allocated(&entry.node)).sum(), 1024);
            self.output.print(format!("total {total}"));
        }
        self.print(&entries);
        for entry in entries {
            if self.options.has("R") && entry.node.is_folder() && ![".", ".."].contains(&entry.name.as_str()) {
                let name = format!("{}/{}", folder.name.trim_end_matches('/'), entry.name);
                self.folder(&Entry { name, ..entry }, true);
            }
        }
    }

    fn print(&mut self, entries: &[Entry]) {
        let is_long = self.options.has("l");
        let classifies = self.options.has("F");
        let mut rows = Vec::new();
        for Entry { name, path, node } in entries {
            let name = match &node.kind {
                Kind::Link(target) if is_long => format!("{name} -> {target}"),
                Kind::Link(_) if classifies => format!("{name}@"),
                Kind::Folder if classifies || self.options.has("p") => format!("{name}/"),
                Kind::File(_) if classifies && node.mode & 0o111 != 0 => format!("{name}*"),
                _ => name.clone(),
            };
            if !is_long {
                rows.push(vec![name]);
                continue;
            }
            let is_recent = (0..HALF_A_YEAR).contains(&(self.disk.now - node.modified));
            rows.push(vec![
                mode_letters(node),
                link_count(self.disk, path, node).to_string(),
                node.owner.clone(),
                node.group.clone(),
                self.size(node.size(), 1),
                time(node.modified, if is_recent { "%b %e %H:%M" } else { "%b %e  %Y" }),
                name,
            ]);
        }
        columns(&rows, &[], |column| [1, 4].contains(&column), &mut self.output);
    }
}

pub fn stat(process: &Process) -> Exit {
    const USUAL: &str = "  File: %n\n  Size: %s\tBlocks: %b\tIO Block: 4096\t%F\n\
        Access: (%a/%A)  Uid: (%u/%U)   Gid: (%g/%G)\nModify: %y";
    let options = process.options("c|format= L|dereference")?;
    if options.operands.is_empty() {
        return Err(process.fail(1, "missing operand"));
    }
    let mut output = Output::default();
    for name in &options.operands {
        let found = process
            .world()
            .disk
            .find(&process.user, &process.path(name), options.has("L"))
            .map(|(_, node)| node.clone());
        let node = match found {
            Ok(node) => node,
            Err(cause) => {
                output.complain(1, format!("stat: cannot statx '{name}': {cause}"));
                continue;
            }
        };
        let number = |name: &str| if name == super::disk::ROOT { "0" } else { "1000" }.to_owned();
        let mut line = String::new();
        let mut letters = options.value("c").unwrap_or(USUAL).chars();
        while let Some(letter) = letters.next() {
            line += &match (letter == '%').then(|| letters.next().unwrap_or('%')) {
                None | Some('%') => letter.to_string(),
                Some('n') => name.clone(),
                Some('s') => node.size().to_string(),
                Some('b') => (allocated(&node) / 512).to_string(),
                Some('a') => format!("{:o}", node.mode),
                Some('A') => mode_letters(&node),
                Some('U') => node.owner.clone(),
                Some('G') => node.group.clone(),
                Some('u') => number(&node.owner),
                Some('g') => number(&node.group),
                Some('y') => time(node.modified, "%F %T.000000000 +0000"),
                Some('Y') => node.modified.to_string(),
                Some('F') => match node.kind {
                    Kind::File(_) if node.size() == 0 => "regular empty file",
                    Kind::File(_) => "regular file",
                    Kind::Folder => "directory",
                    Kind::Link(_) => "symbolic link",
                }
                .into(),
                Some(other) => return Err(process.lacks(format!("the format %{other}"))),
            };
        }
        output.print(line);
    }
    Ok(output)
}

fn in_units(bytes: u64, options: &Options) -> String {
    match () {
        () if options.has("h") => human(bytes),
        () if options.has("m") => bytes.div_ceil(MEGABYTE).to_string(),
        () => bytes.div_ceil(1024).to_string(),
    }
}

pub fn df(process: &Process) -> Exit {
    let options = process.options("h|H|human-readable m k P l T|print-type")?;
    let world = process.world();
    let (size, free) = world.disk.space(&world.state.data);
    let headings = match () {
        () if options.has("h") => ["Size", "Avail"],
        () if options.has("m") => ["1M-blocks", "Available"],
        () => ["1K-blocks", "Available"],
    };
    let heading = ["Filesystem", "Type", headings[0], "Used", headings[1], "Use%", "Mounted on"].map(str::to_owned);
    let [total, used, available] = [size, size - free, free].map(|bytes| in_units(bytes, &options));
    let share = format!("{}%", ((size - free) * 100).div_ceil(size.max(1)));
    let mut rows = vec![heading.to_vec()];
    let mut output = Output::default();
    for name in Some(&options.operands).filter(|given| !given.is_empty()).unwrap_or(&vec!["/".into()]) {
        match world.disk.find(&process.user, &process.path(name), true) {
            Ok(_) => rows.push(["/dev/sda1", "ext4", &total, &used, &available, &share, "/"].map(str::to_owned).into()),
            Err(cause) => output.complain(1, format!("df: {name}: {cause}")),
        }
    }
    let mut least = vec![14, 4, 5, 5, 5];
    if !options.has("T") {
        least.remove(1);
        for row in &mut rows {
            row.remove(1);
        }
    }
    if rows.len() > 1 {
        columns(&rows, &least, |column| column > usize::from(options.has("T")), &mut output);
    }
    Ok(output)
}

pub fn du(process: &Process) -> Exit {
    let options = process.options("h|human-readable m k s|summarize a|all c|total x|one-file-system d|max-depth=")?;
    let deepest = options.value("d").and_then(|depth| depth.parse().ok()).unwrap_or(usize::MAX);
    let mut usage = Usage { process, options: &options, output: Output::default() };
    let world = process.world();
    let mut total = 0;
    for name in Some(&options.operands).filter(|given| !given.is_empty()).unwrap_or(&vec![".".into()]) {
        match world.disk.find(&process.user, &process.path(name), false) {
            Ok((path, node)) => {
                let bytes = usage.inside(&world.disk, name, &path, node, if options.has("s") { 0 } else { deepest });
                usage.output.print(format!("{}\t{name}", in_units(bytes, &options)));
                total += bytes;
            }
            Err(cause) => usage.output.complain(1, format!("du: cannot access '{name}': {cause}")),
        }
    }
    if options.has("c") {
        usage.output.print(format!("{}\ttotal", in_units(total, &options)));
    }
    Ok(usage.output)
}

struct Usage<'a> {
    process: &'a Process,
    options: &'a Options,
    output: Output,
}

impl Usage<'_> {
    /// Prints what is up to `levels` below a node, and returns the bytes of it all.
    fn inside(&mut self, disk: &Disk, name: &str, path: &str, node: &Node, levels: usize) -> u64 {
        let mut total = allocated(node);
        if node.is_folder() && !node.allows(&self.process.user, READ) {
            self.output.complain(1, format!("du: cannot read directory '{name}': Permission denied"));
        }
        for (child, node) in disk.list(&self.process.user, path).unwrap_or_default() {
            let name = format!("{}/{child}", name.trim_end_matches('/'));
            let bytes = self.inside(disk, &name, &absolute(path, &child), &node, levels.saturating_sub(1));
            if levels > 0 && (node.is_folder() || self.options.has("a")) {
                self.output.print(format!("{}\t{name}", in_units(bytes, self.options)));
            }
            total += bytes;
        }
        total
    }
}
