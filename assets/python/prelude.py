import re as _re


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


def format(value, spec=""):
    return f"{value:{spec}}"


def _substitute(pattern, text, fill):
    parts = []
    done = 0
    for found in _re.finditer(pattern, text):
        parts += [text[done : found.start()], fill(found)]
        done = found.end()
    return "".join(parts) + text[done:]


class _Template:
    def __init__(self, text):
        self.text = text

    def format(self, *values, **named):
        unused = list(values)

        def fill(found):
            name, conversion, spec = found.groups()
            if name is None:
                return found.group(0)[0]
            if "." in name or "[" in name:
                _lacks("a field such as {" + name + "}")
            value = unused.pop(0) if name == "" else values[int(name)] if name.isdigit() else named[name]
            return format(repr(value) if conversion == "!r" else value, (spec or ":")[1:])

        return _substitute(r"\{\{|\}\}|\{([^{}!:]*)(![rs])?(:[^{}]*)?\}", self.text, fill)


def _percent(text, values):
    unused = list(values) if isinstance(values, tuple) else [values]

    def fill(found):
        name, flags, size, kind = found.groups()
        if kind == "%":
            return "%"
        if name is None and not unused:
            raise TypeError("not enough arguments for format string")
        value = unused.pop(0) if name is None else values[name]
        if kind in "sr":
            return format(str(value) if kind == "s" else repr(value), ("<" if "-" in flags else ">") + size)
        spec = flags.replace("-", "<") + size
        return format(int(value), spec + "d") if kind in "di" else format(value, spec + kind)

    filled = _substitute(r"%(?:\((\w+)\))?([-+ 0]*)([\d.]*)([sridfegxo%])", text, fill)
    if unused and not isinstance(values, dict):
        raise TypeError("not all arguments converted during string formatting")
    return filled
