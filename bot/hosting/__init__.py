"""What a club's host needs: backups, monitoring, and a check of all that is stored."""
