PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo test lint bench

demo: .venv/demo.stamp
	$(BIN)/ontoloupe query "$$($(BIN)/python -c 'import ontoloupe; print(ontoloupe.demo_file())')" \
		'"Slurred speech" and Dysphagia and not "Abnormality of the immune system"'

test: lint
	$(BIN)/pytest -q -n auto

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks.reading
	$(BIN)/python -m benchmarks.queries

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/demo.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[demo]'
	touch $@

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[demo,dev]'
	touch $@
