PYTHON ?= python3

# .venv has a ROS of its own, which must never meet a sourced one. The launch test needs that one
# back, so each variable is kept under another name.
ROS_VARIABLES := PYTHONPATH LD_LIBRARY_PATH AMENT_PREFIX_PATH CMAKE_PREFIX_PATH COLCON_PREFIX_PATH \
	RMW_IMPLEMENTATION ROS_DISTRO ROS_LOCALHOST_ONLY _ROS_WHEELS_BOOTSTRAP_COMPLETE
CLEAN := env $(ROS_VARIABLES:%=-u %)
KEPT := $(foreach name,$(ROS_VARIABLES),WORDREF_ROS_$(name)="$$$(name)")
RUN := $(CLEAN) ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST
BIN := $(RUN) .venv/bin
TEST := $(KEPT) OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(RUN)

.PHONY: demo test test-oldest test-jazzy lint bench peers setup audio ros pins

demo: setup
	@$(BIN)/wordref demo $(ARGS)

test: lint
	@$(TEST) .venv/bin/pytest -n 2 $(ARGS)

# The same tests on the lower bounds of setup.py, and on the versions that come with ROS 2 Jazzy.
# Each has an environment of its own, and needs the system packages of `make audio`.
test-oldest test-jazzy: test-%: .venv-%/installed
	@$(TEST) .venv-$*/bin/pytest -n 2 $(ARGS)

lint: setup
	@$(BIN)/ruff check .
	@$(BIN)/ruff format --check .
	@$(BIN)/mypy

bench: setup
	@$(BIN)/python benchmarks/run.py $(ARGS)

# What `make bench` runs beside wordref. It takes several GB, and leaves .venv as it is.
peers: setup
	@$(BIN)/python -m pip install --quiet --upgrade --no-compile --target .venv-peers \
		--requirement benchmarks/peers.txt --constraint requirements.txt

setup: .venv/installed

# The newest Python for which ONNX Runtime and the ROS wheels are built.
NEWEST := python$(file < .python-version)

.venv/installed: PYTHON = $(if $(shell $(NEWEST) -V 2>/dev/null),$(NEWEST),python3)
.venv/installed: requirements.txt setup.py
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 10) <= sys.version_info < (3, 15))' || \
		{ echo 'Install $(NEWEST), or name a Python from 3.10 to 3.14 with PYTHON=.' >&2; exit 2; }
	@echo 'Building .venv; this takes a few minutes, once.' >&2
	@$(CLEAN) $(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --no-deps --requirement requirements.txt >&2
	@$(BIN)/python -m pip install --quiet --no-deps --editable . >&2
	@touch $@

.venv-oldest/installed: PYTHON = python3.10
.venv-oldest/installed: VERSIONS = grep -oE "'[][a-z0-9-]+>=[0-9.]+" setup.py | sed -E "s/'|\[.*\]//g; s/>/=/"
.venv-jazzy/installed: PYTHON = python3.12
.venv-jazzy/installed: VERSIONS = cat .ci/jazzy.txt
.venv-jazzy/installed: .ci/jazzy.txt

.venv-%/installed: setup.py
	@$(CLEAN) $(PYTHON) -m venv --clear $(@D)
	@$(VERSIONS) > $(@D)/versions.txt
	@$(CLEAN) $(@D)/bin/python -m pip install --quiet --no-compile --constraint $(@D)/versions.txt \
		--editable '.[standalone,audio,google,piper,cluster,dev]'
	@touch $@

# The microphone and loudspeaker. First: sudo apt install gcc python3-dev portaudio19-dev
audio: setup
	@$(BIN)/python -m pip install --quiet pyaudio==0.2.14

# For a sourced ROS. Its compiled packages need NumPy's major version to stay what it is, and the
# .pth file finds them where they live in an environment of their own.
ros:
	@$(PYTHON) -c 'import rclpy' || \
		{ echo 'Source your ROS 2 installation first, or name its Python with PYTHON=.' >&2; exit 2; }
	$(PYTHON) -m venv --system-site-packages .venv-ros
	$(PYTHON) -c 'import site; print("import site; site.addsitedir(%r)" % site.getsitepackages()[0])' \
		> "$$(.venv-ros/bin/python -c 'import site; print(site.getsitepackages()[0])')/ros.pth"
	.venv-ros/bin/python -m pip install --quiet '.[google]' colcon-bash colcon-metadata colcon-ros \
		"$$($(PYTHON) -c 'import numpy; print("numpy==%s.*" % numpy.__version__[0])')"
	.venv-ros/bin/python -m pip uninstall --quiet --yes wordref
	.venv-ros/bin/python -m colcon build --paths .
	@echo 'Now run: source install/setup.bash'

# After a change to the dependencies in setup.py; needs uv.
pins:
	uv pip compile setup.py --quiet --universal --python-version 3.10 --no-header --no-annotate \
		$(ARGS) $(addprefix --extra=,standalone google piper cluster dev) --output-file requirements.txt
