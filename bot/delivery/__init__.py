"""Getting what has been stored to the chat, with its pictures drawn on the way."""
