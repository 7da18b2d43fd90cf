"""The process of one job: a pickled call comes in, and lines of JSON go out."""

import json
import os
import pickle
import signal
import sys
import warnings

from ontoloupe import progress
from ontoloupe.errors import OntoloupeError, OntoloupeWarning


def main() -> None:
    # Ctrl-C reaches the whole process group, and the server ends its jobs itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from ontoloupe.api.library import without_paths
    from ontoloupe.formats.output import cause_of

    # The page shows these from the entry.
    warnings.simplefilter("ignore", OntoloupeWarning)
    channel, sys.stdout = sys.stdout, sys.stderr

    def send(**fields: object) -> None:
        try:
            print(json.dumps(fields), file=channel, flush=True)
        except OSError:
            # The server is gone, and nobody waits for the result.
            os._exit(1)

    work = pickle.load(sys.stdin.buffer)
    try:
        with progress.listening(lambda step, done: send(step=step, done=done)):
            send(result=work())
    except OntoloupeError as error:
        send(error=without_paths(str(error)))
    except OSError as error:
        send(error=f"Cannot use a file: {cause_of(error)}")
    except Exception as error:
        send(
            error=f"The job failed ({type(error).__name__}). The server's terminal has the details."
        )
        raise


if __name__ == "__main__":
    main()
