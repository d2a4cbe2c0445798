"""The chat services. Only a service's own folder imports its library."""
