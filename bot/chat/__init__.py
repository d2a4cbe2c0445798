"""The contract between the clubs and a chat service. Clubs, members and channels go by the service's ids."""
