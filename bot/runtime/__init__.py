"""What any long-running program needs: the time, retries, background tasks, worker processes and a log."""
