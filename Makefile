PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: serve build lab test lint notebooks docs bench fuzz browsers lock

serve: $(READY)
	@$(BIN)/sfbkit serve $(if $(PORT),--port $(PORT))

build: $(READY)
	@$(BIN)/sfbkit build

lab: $(READY)
	@$(BIN)/sfbkit lab

test: lint
	@$(BIN)/python scripts/install_chromium.py
	$(BIN)/pytest -n 2

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

# Run the notebooks and store their outputs, after a change to a chapter or to what it shows.
notebooks: $(READY)
	$(BIN)/python scripts/refresh_notebooks.py

docs: $(READY)
	$(BIN)/python scripts/write_api.py

bench: build
	@$(BIN)/python scripts/install_chromium.py
	$(BIN)/python -m benchmarks $(ONLY)

fuzz: $(READY)
	$(BIN)/pytest -q tests/fuzz tests/site/test_rebuilding.py --hypothesis-profile fuzz

browsers: build
	$(BIN)/pytest -q tests/other_browsers/check_*.py

lock: $(READY)
	$(BIN)/uv pip compile -q pyproject.toml --extra test --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" -o requirements.lock

$(READY): pyproject.toml requirements.lock
	@$(PYTHON) scripts/set_up.py
	@touch $@
