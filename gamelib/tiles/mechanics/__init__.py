"""The parts of the rules that `engine.py` puts together."""
