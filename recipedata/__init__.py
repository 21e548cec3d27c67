"""Build, validate, version and publish the datasets behind recipe editing.

The names in `__init__.pyi` are the public Python interface. Everything else is private.
"""

import lazy_loader

# Each name is imported on first use, so that the command starts at once.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
