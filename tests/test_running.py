from threading import Event

from recipedata.tables.running import ahead


def test_closing_a_prefetch_does_not_wait_for_its_thread():
    released, finished = Event(), Event()

    def items():
        yield 1
        released.wait(10)
        finished.set()
        yield 2

    prefetched = ahead(items())
    assert next(prefetched) == 1
    prefetched.close()
    assert not finished.is_set()
    released.set()
