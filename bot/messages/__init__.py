"""Wording: values in, messages out."""
