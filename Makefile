PYTHON ?= python3

# Where ROS is sourced, use it; the ROS wheels must never be installed beside it.
ifeq ($(shell $(PYTHON) -c 'import os, rclpy; print(bool(os.environ["AMENT_PREFIX_PATH"]))' 2>/dev/null),True)
VENV := .venv-ros
VENV_FLAGS := --system-site-packages
EXTRAS := train,plot,objects,speech,voice,test,dev
else
VENV := .venv
EXTRAS := all,voice,test,ros-test,dev
endif
BIN := $(VENV)/bin

.PHONY: install demo test lint bench

install: $(VENV)/installed

$(VENV)/installed: setup.py constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV_FLAGS) $(VENV)
	touch $(VENV)/COLCON_IGNORE
	$(BIN)/pip install --constraint constraints.txt --editable '.[$(EXTRAS)]'
	touch $@

demo: install
	@mkdir -p out
	@$(BIN)/spatial-nlu sim --record out/demo.gif --prompt --console 0 \
		--say "put the red block left of the bowl" \
		--say "put the yellow block in the bowl" \
		--say "the small one" \
		--say "stack block 7 on block 12"

test: install
	$(BIN)/python -m pytest --numprocesses 2 --dist loadscope -m "not real_time"
	$(BIN)/python -m pytest -m real_time

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install
	@mkdir -p out
	$(BIN)/python -m benchmarks > out/speed.md
	mv out/speed.md docs/speed.md
