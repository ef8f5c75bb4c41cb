"""Saves and profiles on disk: plain data in, plain data out."""
