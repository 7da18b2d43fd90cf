"""Files in and out."""

import os
from collections.abc import Callable
from pathlib import Path

File = str | os.PathLike[str]
# Gives the local copy of a web address.
Fetch = Callable[[str], Path]
