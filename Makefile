PYTHON ?= python3
BIN = .venv/bin

.PHONY: lab test lint notebooks bench translations handouts animation site serve test-site

# Only the Chinese edition needs its menus and its font.
CHINESE = $(if $(filter zh --language=zh,$(ARGS)),.venv/has-zh)

lab: .venv/has-course $(CHINESE)
	$(BIN)/linreg-course $(ARGS)

test: .venv/has-dev
	$(BIN)/pytest -n 2 --dist loadscope $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/has-course
	$(BIN)/python scripts/refresh_notebooks.py $(ARGS)

site: .venv/has-site
	$(BIN)/python -m scripts.website $(if $(PYODIDE),--pyodide "$(PYODIDE)") $(ARGS)

serve:
	$(PYTHON) -m http.server --bind 127.0.0.1 --directory site $(ARGS)

test-site: .venv/has-dev .venv/has-site
	PYODIDE="$(PYODIDE)" $(BIN)/pytest tests/website $(ARGS)

bench: .venv/has-dev .venv/has-bench .venv/has-site
	PYODIDE="$(PYODIDE)" $(BIN)/python -m benchmarks $(ARGS)

translations: .venv/has-course
	$(BIN)/python -m scripts.translations $(ARGS)

handouts: .venv/has-course $(CHINESE)
	$(BIN)/linreg-handouts $(ARGS)

animation: .venv/has-course
	$(BIN)/python scripts/animate_descent.py docs/descent.gif

.venv/has-course: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "The course needs Python 3.11 or later. Name one: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -e .
	@touch $@

.venv/has-dev .venv/has-bench .venv/has-site .venv/has-zh: .venv/has-%: .venv/has-course
	$(BIN)/python -m pip install -e ".[$*]"
	@touch $@
