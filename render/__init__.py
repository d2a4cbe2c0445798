"""Values in, pictures or text out."""
