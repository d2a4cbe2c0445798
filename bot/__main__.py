"""`python -m bot` is `chouette`."""

from bot.cli import main

if __name__ == "__main__":
    main()
