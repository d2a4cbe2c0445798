"""Makes the manual's board picture again: python -m tests.bench.board_picture"""

from dataclasses import replace
from pathlib import Path

from render import board
from render.scene import News
from tests.render.scenes import CHOUETTE

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "board.png"
SCENE = replace(
    CHOUETTE,
    news=(News("Ann played 13/10 9/5*", (4, 3), 0),),
    table=3,
    allowed="90 s to play",
    prompt="Type a play, such as /move bar/22 13/7",
)

if __name__ == "__main__":
    PICTURE.parent.mkdir(parents=True, exist_ok=True)
    PICTURE.write_bytes(board.draw(SCENE))
    print(PICTURE)
