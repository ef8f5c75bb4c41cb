"""Running tasks in order: in this process, on this machine's cores, or on any executor."""

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from typing import Generic, Literal, TypeAlias, TypeVar

from gamelib.base.checks import whole_number
from gamelib.base.progress import progress_bar

T = TypeVar("T")
R = TypeVar("R")
Workers: TypeAlias = int | Literal["all"]

MAX_WORKERS = 256


class _Portable(Generic[T, R]):
    """Plain pickle sends a function by name, and a worker has never seen the notebook's cells."""

    def __init__(self, work: Callable[[T], R]) -> None:
        self._work = work

    def __call__(self, task: T) -> R:
        return self._work(task)

    def __reduce__(self) -> tuple[object, ...]:
        import cloudpickle

        return pickle.loads, (cloudpickle.dumps(self._work),)


def results_in_order(
    work: Callable[[T], R], tasks: Iterable[T], executor: Executor | None, workers: Workers
) -> Generator[R, None, None]:
    """`work(task)` for each task. Closing the generator cancels what is left.

    `work` may be a closure, and may hold functions from a notebook; the tasks are plain data.
    """
    if executor is not None and not hasattr(executor, "submit"):
        raise ValueError("executor must be a concurrent.futures executor or a Dask client.")
    count = _worker_count(workers)
    if executor is not None:
        yield from _submitted(work, tasks, executor, ahead=max(64, 4 * count))
    elif count == 1:
        yield from map(work, tasks)
    else:
        # loky starts clean processes on every system, and needs no `__main__` guard in a script.
        from loky import ProcessPoolExecutor

        pool = ProcessPoolExecutor(count)
        try:
            yield from _submitted(work, tasks, pool, ahead=4 * count, cancel=False)
        finally:
            pool.shutdown(kill_workers=True)


def collected(
    work: Callable[[T], R],
    tasks: Sequence[T],
    executor: Executor | None,
    workers: Workers,
    unit: str,
    progress: bool = True,
) -> list[R]:
    """All the results, with a progress bar while they come."""
    done: list[R] = []
    results = results_in_order(work, tasks, executor, workers)
    with closing(results), progress_bar(len(tasks), unit, progress) as bar:
        for result in results:
            done.append(result)
            bar.update()
    return done


def _worker_count(workers: Workers) -> int:
    if workers != "all":
        return whole_number('workers (or "all")', workers, 1, MAX_WORKERS)
    from loky import cpu_count

    return int(cpu_count())


def _submitted(
    work: Callable[[T], R], tasks: Iterable[T], executor: Executor, ahead: int, cancel: bool = True
) -> Generator[R, None, None]:
    # Only so many tasks wait at a time, so memory does not grow with their number.
    waiting: deque[Future[R]] = deque()
    try:
        for task in tasks:
            waiting.append(executor.submit(_Portable(work), task))
            if len(waiting) >= ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting if cancel else ():
            future.cancel()
