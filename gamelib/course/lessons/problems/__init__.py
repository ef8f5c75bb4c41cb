"""One module a problem set, named as its lesson's module is. Each has a `PLAN` of `Problem`s."""
