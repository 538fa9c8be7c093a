from os import environ, getenv
from pathlib import Path


def _dirname(name):
    head = name[: name.rfind("/") + 1]
    return head.rstrip("/") or head


def _join(joined, *parts):
    for part in parts:
        if part.startswith("/"):
            joined = part
        elif not joined or joined.endswith("/"):
            joined += part
        else:
            joined += "/" + part
    return joined


path = _Module()
path.abspath = lambda name: str(Path(name).resolve())
path.basename = lambda name: str(name).split("/")[-1]
path.dirname = lambda name: _dirname(str(name))
path.exists = lambda name: name != "" and Path(name).exists()
path.getsize = lambda name: Path(name).stat().st_size
path.isdir = lambda name: name != "" and Path(name).is_dir()
path.isfile = lambda name: Path(name).is_file()
path.join = lambda *parts: _join(*[str(part) for part in parts])
sep = "/"


def getcwd():
    return path.abspath(".")


def listdir(folder="."):
    return [child.name for child in Path(folder).iterdir()]


def makedirs(folder, exist_ok=False):
    Path(folder).mkdir(parents=True, exist_ok=exist_ok)


def mkdir(folder):
    Path(folder).mkdir()


def remove(name):
    Path(name).unlink()


def rename(old, new):
    Path(old).rename(new)
