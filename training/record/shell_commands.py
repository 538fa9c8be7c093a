"""Everyday commands that suit a given file tree. They touch nothing outside it."""

import random
import re
from pathlib import PurePosixPath

from . import words

MISSPELT = words.pool("sl gti pyhton claer grpe mkdri cta dokcer frobnicate lss ehco npn tial whoiam deployctl xyzzy")


class Commands:
    def __init__(self, rng: random.Random, files: dict[str, str]) -> None:
        self.rng = rng
        self.files = files
        self.folders = sorted({path.split("/")[0] for path in files if "/" in path})

    def file(self) -> str:
        return self.rng.choice(list(self.files))

    def word_in(self, path: str) -> str:
        found: list[str] = re.findall(r"[A-Za-z]{3,}", self.files[path]) or re.findall(r"\w+", self.files[path])
        return self.rng.choice(found)

    def absent_file(self) -> str:
        names = {PurePosixPath(path).name for path in self.files}
        while (name := words.text_file(self.rng)[0]) in names or name.startswith("."):
            pass
        return name

    def absent_folder(self) -> str:
        return self.rng.choice([folder for folder in words.FOLDERS if folder not in self.folders])

    def phrase(self) -> str:
        rng = self.rng
        greeting = f"{rng.choice(['hello', 'Hi', 'Good morning'])} {rng.choice(['world', *words.USERS[:8]])}"
        pair = f"{rng.choice(words.TOPICS + words.THINGS)} {rng.choice(['done', 'ready', 'failed', 'missing', 'ok'])}"
        return rng.choice(
            [rng.choice(words.CHORES), rng.choice(words.THINGS), rng.choice(words.CITIES), greeting, pair]
        )

    def read(self) -> str:
        """A command that changes nothing."""
        kinds = [self.listing, self.printing, self.searching, self.filtering, self.asking, self.failing]
        return self.rng.choice(self.rng.choices(kinds, weights=[20, 17, 17, 14, 18, 14])[0]())

    def listing(self) -> list[str]:
        folder = self.rng.choice(self.folders)
        suffix = PurePosixPath(self.file()).suffix or ".txt"
        return [
            *["ls"] * 7,
            *["ls -a", "ls -la", "ls -la", "ls -l", "ls -1", "ls -A", "ls -R", "ls -F", "ls -lh"],
            *[f"ls {folder}", f"ls {folder}/", f"ls -la {folder}", f"ls -l {folder}", f"ls -l {self.file()}"],
            *[f"ls *{suffix}", "ls | wc -l", "ls -d */", f"ls {folder} | wc -l"],
        ]

    def printing(self) -> list[str]:
        path, count = self.file(), self.rng.randint(1, 3)
        return [
            *[f"cat {path}"] * 5,
            *[f"cat ./{path}", f"cat {path} {self.file()}", f"cat -n {path}", f"head {path}", f"tail {path}"],
            *[f"head -n {count} {path}", f"head -{count} {path}", f"head -n 1 {path}", f"tail -n {count} {path}"],
            *[
                f"tail -n 1 {path}",
                f"tail -1 {path}",
                f"sed -n '{count}p' {path}",
                f"wc -l {path}",
                f"wc -l {path}",
                f"wc -w {path}",
            ],
            *[f"wc -l < {path}", f"cat {path} | wc -l"],
        ]

    def searching(self) -> list[str]:
        path = self.file()
        word, name = self.word_in(path), PurePosixPath(path)
        return [
            *[f"grep {word} {path}", f'grep "{word}" {path}', f"grep -n {word} {path}", f"grep -c {word} {path}"],
            *[f"grep -i {word.swapcase()} {path}", f"grep -v {word} {path}", f"cat {path} | grep {word}"],
            *[f"grep -r {word} .", f"grep -rn '{word}' .", f"grep -rl {word} .", f"ls | grep {name.stem[:4]}"],
            *[f"grep {self.rng.choice(words.THINGS)} {path}", f"grep {self.word_in(self.file())} {path}"],
            *[f'find . -name "*{name.suffix or ".txt"}"', f"find . -name '{name.name}'", "find . -type f | sort"],
            *[f"find {self.rng.choice(self.folders)} -type f", "find . -type d", "find . -type f | wc -l"],
            f"find . -name '*{name.suffix or '.log'}' -type f",
        ]

    def filtering(self) -> list[str]:
        lists = [path for path in self.files if path.endswith((".txt", ".csv", ".log", ".dat"))]
        path = self.rng.choice(lists or list(self.files))
        commands = [
            *[f"sort {path}", f"sort {path}", f"sort -r {path}", f"sort -u {path}", f"sort {path} | uniq -c"],
            *[f"sort {path} | head -n 1", f"tac {path}", f"cat {path} | tr a-z A-Z", f"awk '{{print $1}}' {path}"],
            f"sed 's/{self.word_in(path)}/{self.rng.choice(words.THINGS)}/' {path}",
            f"head -n 2 {path} | tail -n 1",
        ]
        if path.endswith(".csv"):
            commands += [f"cut -d, -f1 {path}", f"cut -d',' -f2 {path}", f"awk -F, '{{print $2}}' {path}"] * 3
        elif all(" " in line for line in self.files[path].splitlines()):
            commands += [f"cut -d' ' -f{self.rng.randint(1, 2)} {path}", f"awk '{{print $2}}' {path}"] * 2
        if self.files[path].split()[0].isdigit():
            commands += [f"sort -n {path}", f"sort -rn {path} | head -1"] * 4
        return commands

    def asking(self) -> list[str]:
        rng = self.rng
        path = rng.choice([self.file(), self.absent_file()])
        return [
            *["pwd", "pwd", "pwd", "whoami", "whoami", "whoami", "hostname", "id", "uname", "uname -s", "uname -m"],
            *[f"echo {self.phrase()}", f'echo "{self.phrase()}"', f"echo '{self.phrase()}'", f"echo {self.phrase()}"],
            *["echo $HOME", "echo $USER", "echo $SHELL", f"echo $(({rng.randint(2, 12)} + {rng.randint(2, 30)}))"],
            *[f"which {rng.choice(['ls', 'grep', 'bash', 'sed', 'cat', 'find'])}", f"seq {rng.randint(2, 5)}"],
            *[f"basename {self.file()}", f"dirname {self.file()}", f"realpath {self.file()}"],
            *[f"test -f {path} && echo yes || echo no", f"[ -e {path} ] && echo found || echo missing"],
            f"echo {self.phrase()} | tr a-z A-Z",
        ]

    def failing(self) -> list[str]:
        absent, folder, misspelt = self.absent_file(), self.rng.choice(self.folders), self.rng.choice(MISSPELT)
        return [
            *[f"cat {absent}", f"cat {absent}", f"cat {folder}/{absent}", f"ls {self.absent_folder()}", f"ls {absent}"],
            *[f"cd {self.absent_folder()}", f"rm {absent}", f"head {absent}", f"wc -l {absent}", f"tail {absent}"],
            *[f"grep {self.word_in(self.file())} {absent}", f"cp {absent} {folder}/", f"mv {absent} {folder}"],
            *[f"cat {folder}", f"rm {folder}", f"mkdir {folder}", f"rmdir {folder}", f"cd {self.file()}"],
            *[misspelt, f"{misspelt} {self.file()}", f"{misspelt} --help", f"which {misspelt}", "git status"],
            *[f"touch {self.absent_folder()}/{absent}", f"cp {folder} {self.absent_folder()}"],
        ]

    def chain(self) -> list[str]:
        """Writes, and then reads in which they show."""
        pick = self.rng.choice
        old, new, text = self.file(), self.absent_file(), self.phrase()
        folder, fresh = pick(self.folders), self.absent_folder()
        note = f"{pick(words.THINGS + words.TOPICS)}.txt"
        inside = pick([path for path in self.files if path.startswith(f"{folder}/")])
        home = f"ls {PurePosixPath(old).parent}".removesuffix(" .")
        word, other = self.word_in(old), pick(words.THINGS)
        chains = [
            [f'echo "{text}" > {note}', f"cat {note}"],
            [f"echo {text} > {note}", pick(["ls", f"wc -l {note}"]), f"cat {note}"],
            [f"echo '{text}' > {note}", f"echo '{self.phrase()}' >> {note}", pick([f"cat {note}", f"wc -l {note}"])],
            [f'echo "{text}" >> {old}', pick([f"cat {old}", f"tail -n 1 {old}", f"wc -l {old}"])],
            [f"echo {text} > {old}", f"cat {old}"],
            [f"touch {new}", "ls", pick([f"cat {new}", f"wc -l {new}", f"ls -l {new}"])],
            [f"mkdir {fresh}", pick(["ls", f"ls {fresh}", f"mkdir {fresh}", "ls -d */"])],
            [f"mkdir {fresh}", f"{pick(['mv', 'cp'])} {old} {fresh}/", f"ls {fresh}", pick([home, f"cat {old}"])],
            [f"mkdir -p {fresh}/{other}", f"cd {fresh}/{other}", "pwd"],
            [f"rm {old}", pick([home, f"cat {old}", f"rm {old}"])],
            [f"cat {old}", f"rm {pick(['-f ', '-v ', ''])}{old}", f"cat {old}"],
            [f"rm -{pick(['r', 'rf'])} {folder}", pick(["ls", f"ls {folder}", f"cat {inside}"])],
            [f"mv {old} {note}", pick([f"cat {old}", "ls"]), f"cat {note}"],
            [f"cp {old} {old}.bak", pick([home, f"cat {old}.bak", f"diff {old} {old}.bak"])],
            [f"cp -r {folder} {fresh}", f"ls {fresh}"],
            [f"cd {folder}", "pwd", pick(["ls", f"cat {PurePosixPath(inside).name}"])],
            [f"cd {folder}", "ls", "cd ..", pick(["pwd", "ls"])],
            [f"sed -i 's/{word}/{other}/' {old}", pick([f"cat {old}", f"grep {other} {old}"])],
            [f"{pick(['sort', f'grep {word}', 'head -n 1'])} {old} > {note}", f"cat {note}"],
            [f"export {other.upper()}={pick(words.STAGES)}", f"echo ${other.upper()}"],
            [f"chmod {pick(['+x', '600', '755'])} {old}", f"ls -l {old}"],
            [f"cat {note}", f"echo {text} | tee {note}", f"cat {note}"],
        ]
        return pick(chains)

    def git_reads(self) -> list[str]:
        reads = ["git branch", "git log --oneline", "git log -1", "git branch --show-current", "git ls-files"]
        return [self.rng.choice(["git status", "git status", "git status --short"]), *self.rng.sample(reads, 2)]

    def git_chain(self) -> list[str]:
        pick = self.rng.choice
        branch, status = f"{pick(['feature', 'fix'])}/{pick(words.TOPICS)}", pick(["git status", "git status -s"])
        chains = [
            [f"git checkout -b {branch}", pick(["git branch", "git status"])],
            [f"git switch {branch}", f"git switch -c {branch}", "git branch"],
            [f"touch {self.absent_file()}", status],
            [f"echo '{self.phrase()}' >> {self.file()}", status],
            [f"touch {self.absent_file()}", "git add .", f'git commit -m "{pick(words.CHORES)}"', "git log --oneline"],
        ]
        return pick(chains)
