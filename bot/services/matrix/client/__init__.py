"""Speaking Matrix: requests, the log-in, keys and the state of rooms. It knows nothing of clubs."""
