"""Files in and out."""

import os

File = str | os.PathLike[str]
