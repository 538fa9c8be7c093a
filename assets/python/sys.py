from sys import version_info


class _Stream:
    def __init__(self, is_error):
        self.is_error = is_error

    def write(self, text):
        if self.is_error:
            _write_error(text)
        else:
            print(text, end="")
        return len(text)

    def flush(self):
        pass

    def read(self):
        return _read_input(False)

    def readline(self):
        return _read_input(True)

    def readlines(self):
        return self.read().splitlines(True)


def exit(code=None):
    raise SystemExit("" if code is None else str(code))


argv = _arguments()
executable = "/usr/bin/python3"
maxsize = 2**63 - 1
path = []
platform = "linux"
stderr = _Stream(True)
stdin = _Stream(False)
stdout = _Stream(False)
version = "3.14.0"
