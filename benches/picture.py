"""Records the README's picture: the tour, on the release binary in a pseudo-terminal, at the speed that it ran.

Usage: picture.py [BINARY]. Needs the DejaVu fonts. Linux only.
"""

import contextlib
import os
import select
import tempfile
import time

import pyte
from PIL import Image, ImageDraw, ImageFont
from responsiveness import Playground

ROWS, COLUMNS, WIDTH, HEIGHT = 30, 96, 9, 18
FRAME_SECONDS, KEY_SECONDS = 0.1, 0.06
INK, PAPER, FAINT = "#d8dee9", "#14171c", "#7b8494"
NAMED = {"red": "#f07178", "green": "#9ece6a", "brown": "#e0af68", "blue": "#7aa2f7", "magenta": "#c792ea"}
FONTS = [ImageFont.truetype(name, 15) for name in ["DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf"]]
# Keys, the text that they lead to, and how long to stay on it.
SCRIPT = [
    ("", "Take the tour", 1.5),
    ("\r", "What each pass wrote", 8.0),
    ("\r", "later anchors unseen", 7.0),
    ("\r", "judged by", 3.5),
    ("\r", "forced by", 3.5),
    ("\r", "fault ✓", 2.0),
    ("\r", "exported", 3.0),
]


class Screen(pyte.Screen):
    def select_graphic_rendition(self, *codes: int, **_: object) -> None:
        """pyte knows no faint text, so blinking stands for it."""
        if codes[:1] != (38,):
            codes = tuple(new for code in codes for new in {2: [5], 22: [22, 25]}.get(code, [code]))
        super().select_graphic_rendition(*codes)


def colour(name: str) -> str:
    """pyte gives the terminal's first sixteen colours by name or as xterm draws them."""
    xterm = {"cd0000": "red", "00cd00": "green", "cdcd00": "brown", "5c5cff": "blue", "cd00cd": "magenta"}
    return NAMED.get(xterm.get(name, name.removeprefix("bright")), "#7dcfff")


def picture(screen: Screen) -> Image.Image:
    image = Image.new("RGB", (COLUMNS * WIDTH, ROWS * HEIGHT), PAPER)
    pen = ImageDraw.Draw(image)
    for row in range(ROWS):
        for column, cell in screen.buffer[row].items():
            ink = colour(cell.fg) if cell.fg != "default" else FAINT if cell.blink else INK
            ink, paper = (PAPER, ink) if cell.reverse else (ink, PAPER)
            left, top = column * WIDTH, row * HEIGHT
            pen.rectangle((left, top, left + WIDTH - 1, top + HEIGHT - 1), paper)
            pen.text((left, top), cell.data, ink, FONTS[cell.bold])
            if cell.underscore:
                pen.line((left, top + HEIGHT - 2, left + WIDTH, top + HEIGHT - 2), ink)
    return image


def play() -> list[bytes]:
    """What the program wrote during each frame."""
    playground, frames, screen = Playground(size=(ROWS, COLUMNS)), list[bytes](), Screen(COLUMNS, ROWS)
    stream, started = pyte.ByteStream(screen), time.monotonic()

    def watch(seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            written = (
                os.read(playground.master, 1 << 16) if select.select([playground.master], [], [], left)[0] else b""
            )
            frames.extend([b""] * (int((time.monotonic() - started) / FRAME_SECONDS) + 1 - len(frames)))
            frames[-1] += written
            stream.feed(written)

    for keys, text, pause in SCRIPT:
        for key in [keys] if "\x1b" in keys else keys:
            playground.press(key)
            watch(KEY_SECONDS)
        while text not in "".join(screen.display):
            if time.monotonic() - started > 120:
                raise TimeoutError(text)
            watch(FRAME_SECONDS)
        watch(pause)
    playground.close()
    return frames


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MASKWORLD_HOME"] = folder
        # The tour exports to the current folder.
        with contextlib.chdir(folder):
            frames = play()
    screen, pictures = Screen(COLUMNS, ROWS), list[Image.Image]()
    stream = pyte.ByteStream(screen)
    for written in frames:
        stream.feed(written)
        pictures.append(picture(screen) if written or not pictures else pictures[-1])
    pictures[0].save("docs/playground.gif", append_images=pictures[1:], duration=1000 * FRAME_SECONDS, loop=0)


if __name__ == "__main__":
    main()
