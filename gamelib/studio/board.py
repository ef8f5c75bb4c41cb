"""The board that a short game gets with no drawing code."""

from gamelib.ui.view import TextView


class StudioView(TextView):
    pass
