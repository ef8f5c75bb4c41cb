"""One module a lesson, named as its notebook is without the number. Each has a `PLAN`."""
