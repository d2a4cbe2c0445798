"""Makes the manual's board picture again: python -m tests.bench.board_picture"""

from pathlib import Path

from render import board
from tests.render.scenes import CHOUETTE

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "board.png"

if __name__ == "__main__":
    PICTURE.parent.mkdir(parents=True, exist_ok=True)
    PICTURE.write_bytes(board.draw(CHOUETTE))
    print(PICTURE)
