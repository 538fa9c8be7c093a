from os import environ, getenv
from pathlib import Path

path = _Module()
path.abspath = lambda name: str(Path(name).resolve())
path.basename = lambda name: name.split("/")[-1]
path.dirname = lambda name: "/".join(name.split("/")[:-1])
path.exists = lambda name: Path(name).exists()
path.getsize = lambda name: Path(name).stat().st_size
path.isdir = lambda name: Path(name).is_dir()
path.isfile = lambda name: Path(name).is_file()
path.join = lambda first, *rest: str(Path(first).joinpath(*rest))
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
