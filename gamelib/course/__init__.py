"""Exercises, hand-ins and grading."""
