"""One table: applying a change, committing and publishing it; its clocks and its practice bots."""
