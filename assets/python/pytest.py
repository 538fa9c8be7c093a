import re


class raises:
    def __init__(self, expected, match=None):
        self.expected = expected
        self.match = match

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        if error is None:
            fail(f"DID NOT RAISE {self.expected}")
        self.value = error
        return isinstance(error, self.expected) and (self.match is None or bool(re.search(self.match, str(error))))


def fail(reason=""):
    raise AssertionError(reason)
