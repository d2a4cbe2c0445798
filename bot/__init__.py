"""Running clubs: commands, tables, delivery, the chat services and the command line. Private."""
