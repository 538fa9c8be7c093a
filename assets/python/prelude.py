class _Module:
    pass


_modules = {}
_print = print


def _take(module, module_name, name, is_partial):
    if hasattr(module, name):
        return getattr(module, name)
    if is_partial:
        _lacks(module_name + "." + name)
    raise ImportError(f"cannot import name '{name}' from '{module_name}' ({module.__file__})")


def _each(source):
    is_file = type(source).__name__.split(".")[-1] in ["TextIOWrapper", "BufferedReader", "_Stream"]
    return source.readlines() if is_file else source


def _print_to(*values, sep=" ", end="\n", file=None, flush=False):
    if file is None:
        _print(*values, sep=sep, end=end)
    else:
        file.write(sep.join([str(value) for value in values]) + end)


def input(prompt=""):
    _print(prompt, end="")
    return _read_input(True).rstrip("\n")


def exit(code=None):
    raise SystemExit("" if code is None else str(code))
