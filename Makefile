# Each target is one call of Python, so `python bootstrap.py TARGET` does the same without make.
PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)

.PHONY: play web test lint bench lock

play web test lint bench lock:
	@$(PYTHON) bootstrap.py $@ $(ARGS)
