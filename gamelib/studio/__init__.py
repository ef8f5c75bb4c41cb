"""A student's own game: the short form, its board, the playtest report, and examples."""

import lazy_loader

__getattr__, *_ = lazy_loader.attach(__name__, ["examples"])
