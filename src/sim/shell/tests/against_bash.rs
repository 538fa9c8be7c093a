//! Real bash, with GNU's tools and git, is the oracle. Each line starts from the files that the last one left.
#![cfg(target_os = "linux")]

use std::process::Command;

use regex_automata::meta::Regex;

use super::{machine, said};
use crate::sim::text::replace_matches;
use crate::sim::world::Grounding;

fn assert_as_in_bash(lines: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("docs")).unwrap();
    std::fs::write(folder.path().join("notes.txt"), "one\ntwo\n").unwrap();
    std::fs::write(folder.path().join("docs/a.md"), "# A\n").unwrap();
    // The owner and the time in `ls -l`, and a commit's hash.
    let varying =
        Regex::new_many(&[r"(?m) \w+ \w+ +\d+ \w{3} [ \d]\d \d\d:\d\d", r"(?m)(?:^| )[0-9a-f]{7}[\] ]"]).unwrap();
    let steady = |text: &str| replace_matches(&varying, text, |_| Some("…".into()));
    let mut table = machine(Grounding::State);
    for line in lines {
        let mut bash = Command::new("bash");
        bash.args(["-c", &format!("exec 2>&1; umask 022; {line}")]).current_dir(folder.path());
        let ran = bash.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("LC_ALL", "C").output().unwrap();
        let real =
            super::super::Output { stdout: ran.stdout, stderr: String::new(), status: ran.status.code().unwrap() };
        assert_eq!(steady(&said(&mut table, line)), steady(&real.observation()), "{line}");
    }
}

#[test]
fn files_are_listed_moved_and_edited_as_in_bash() {
    assert_as_in_bash(&[
        "touch .hidden; ls; ls -aF; ls -R; ls -d docs; ls -r notes.txt docs",
        "ls absent",
        "chmod 750 notes.txt; ln -s notes.txt link; ls -l notes.txt; ls -l link; ls -F; stat -c '%n %s %a %A %F' notes.txt link",
        "cp -rv docs copy/; cp -v notes.txt docs; mv -v copy/a.md b.md; ls copy",
        "cp absent b; mv absent b; cp docs b; cp notes.txt notes.txt; cp notes.txt absent/b; mv notes.txt absent/b",
        "mkdir docs; rmdir docs; rm docs; rm absent; rm -f absent; cat docs absent",
        r"sed -i '2i\    if a:\n\treturn 0' notes.txt; sed -i '/one/a x\\ny' notes.txt; cat notes.txt",
        "chmod -R u+x,go=r docs; chmod -x b.md; chmod +x b.md; stat -c %a docs/a.md b.md; chmod 7x b.md 2>/dev/null; chmod 600 absent",
        "echo x | tee t -a b.md; echo y | tee absent/t > /dev/null; cat t b.md; rm -v t; rm -rf copy; ls",
        "yes | head -2; yes no | head -1",
    ]);
}

#[test]
fn git_follows_the_files_as_git_does() {
    assert_as_in_bash(&[
        "git init -qb main; git config user.name A; git config user.email a@example.com; git status; git log",
        "git add notes.txt; git status; git commit -m First",
        "printf 'def f():\\n 1\\n 2\\n 3\\n 4\\n 5\\n 6' > f.py; git add -A; git status -s; git commit -m Second",
        "git commit -m Nothing",
        "sed -i 's/ 6/ 7/' f.py; rm notes.txt; echo x > new; git status; git diff; git diff --stat",
        "git add .; git diff; git diff --cached; git status",
        "git restore --staged new; git status -s; git commit -qm Third; git log --oneline; git log -1 --format='%s by %an'",
        "git show HEAD~2:notes.txt; git diff HEAD~1 --name-status; git ls-files; git grep -n A",
        "git checkout -b side; echo y >> f.py; git commit -qam Side; git checkout main; tail -1 f.py; git branch",
        "echo z >> f.py; git stash -q > /dev/null; git status -s; git checkout -- f.py; git reset --hard HEAD~1; ls",
        "echo '*.log' > .gitignore; touch a.log; git status -s; git add absent",
    ]);
}
