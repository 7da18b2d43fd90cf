"""Coverage-guided fuzzing: `python -m fuzz.obo -max_total_time=60`, with atheris installed."""
