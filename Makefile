NPM := npm --prefix webui
MODULES := webui/node_modules/.package-lock.json
RUMQTTD := target/bench/tools/bin/rumqttd

.PHONY: build dist test lint test-server test-client test-browser test-postgres soak programs format types

build:
	cargo build --release --locked

dist: build
	scripts/dist

# Three nodes with their services, to try. ARGS may name a port.
.PHONY: cluster
cluster: build
	@scripts/need-tools nats-server:nats-server pg_createcluster:postgresql nginx:nginx-light curl:curl
	scripts/cluster $(ARGS)

# The tests leave some of a machine idle, and the linters take what they leave. `cargo test` cannot
# start while clippy has the target folder, so one run is before it and the other long after.
test: programs tools
	nice -n 19 $(MAKE) lint > target/lint.log 2>&1 & linting=$$!; \
	$(MAKE) -o programs on-sqlite test-client test-browser on-postgres; tested=$$?; \
	wait $$linting; linted=$$?; cat target/lint.log; [ $$tested = 0 ] && [ $$linted = 0 ]

lint: $(MODULES)
	$(NPM) run lint
	$(NPM) run typecheck
	cargo fmt --all --check
	LECTERN_BUILD_CLIENT=0 cargo clippy --workspace --all-targets --locked -- -D warnings

# Tests of video spend most of their time waiting for it, so two can share a core.
on-sqlite on-postgres test-postgres test-cluster: export RUST_TEST_THREADS ?= $(shell echo $$((2 * $$(getconf _NPROCESSORS_ONLN))))
ON_POSTGRES := TEST_DATABASE=postgres cargo test --workspace --locked --test server --test store
# They are about sockets, video and waiting, or choose a database themselves.
ONCE := video:: load_tester:: network:: mqtt_ lab_ slow_reader:: faults:: crash::stopping:: limits:: postgres:: cluster:: \
	integrations::delivery operating::schedule logs:: browsers::

.PHONY: on-sqlite on-postgres
test-server: on-sqlite on-postgres

on-sqlite: programs tools
	cargo test --workspace --locked --tests

on-postgres: programs tools
	$(ON_POSTGRES) -- $(addprefix --skip ,$(ONCE))

test-client: $(MODULES)
	$(NPM) test

test-browser: programs tools
	$(NPM) run e2e

test-postgres: programs tools
	$(ON_POSTGRES)
	TEST_DATABASE=postgres $(NPM) run e2e

# They stop, break or look into one server, or start a cluster themselves.
ALONE := accounts:: backup bad_input browsers:: cluster:: codes:: crash:: database_monitor:: faults:: files::bucket \
	files::shelf files::stored limits:: load_tester:: logs:: metrics:: network:: operating:: postgres:: settings:: \
	the_dashboard_and joins_are_announced the_mix_shows a_replay_follows rewind_window_outlast nothing_to_rewind

.PHONY: test-cluster
test-cluster: programs tools
	TEST_DATABASE=cluster cargo test --workspace --locked --test server -- $(addprefix --skip ,$(ALONE))

# About three hours, on Linux. docs/testing.md says what each step proves.
soak: tools test-postgres test-cluster
	cargo build --release --locked --workspace --bins --test server
	target/release/lectern-bench --soak
	cargo test --release --locked --workspace --test server -- --ignored --test-threads 1
	TEST_DATABASE=postgres cargo test --release --locked --workspace --test server -- --ignored kills backups
	scripts/schemathesis
	scripts/fuzz
	scripts/try-packages

# With the tests, whose dependencies change a feature. Built apart, most crates would compile twice.
programs: $(MODULES)
	cargo build --workspace --bins --tests --locked

# Flags go in ARGS; docs/performance.md lists them.
.PHONY: bench bench-video bench-lists bench-browser bench-cluster video-peers
bench: $(RUMQTTD) video-peers
	@scripts/need-tools mosquitto:mosquitto nats-server:nats-server
	cargo build --release --locked --workspace
	PATH="$$PATH:/usr/sbin" target/release/lectern-bench $(ARGS)

bench-video: video-peers
	cargo build --release --locked --workspace
	PATH="$$PATH:/usr/sbin" target/release/lectern-bench --video $(ARGS)

bench-lists:
	@scripts/need-tools setpriv:util-linux
	cargo build --release --locked --workspace
	target/release/lectern-bench --lists $(ARGS)

bench-browser: $(MODULES)
	@scripts/need-tools setpriv:util-linux chromium:chromium
	cargo build --release --locked --workspace
	target/release/lectern-bench --browser $(ARGS)

bench-cluster:
	@scripts/need-tools setpriv:util-linux nats-server:nats-server pg_createcluster:postgresql
	cargo build --release --locked --workspace
	PATH="$$PATH:/usr/sbin" target/release/lectern-bench --cluster $(ARGS)

video-peers: $(MODULES)
	@scripts/need-tools setpriv:util-linux chromium:chromium ffmpeg:ffmpeg
	@scripts/video-peers target/bench/tools

# Not --locked: its lock file holds a version of `metrics` that current Rust rejects.
$(RUMQTTD):
	cargo install rumqttd --version 0.20.0 --root target/bench/tools

format:
	cargo fmt --all

# The OpenAPI document from the routes, and the client's types from the document.
types: $(MODULES)
	LECTERN_BUILD_CLIENT=0 cargo run --quiet -- openapi > api/openapi.json.new
	mv api/openapi.json.new api/openapi.json
	$(NPM) run types

.PHONY: tools
tools:
	@scripts/need-tools chromium:chromium ffmpeg:ffmpeg openssl:openssl \
		mosquitto_sub:mosquitto-clients mosquitto:mosquitto nats-server:nats-server \
		pg_createcluster:postgresql nginx:nginx-light pebble:pebble faketime:faketime \
		ip:iproute2 prlimit:util-linux curl:curl
	@scripts/seaweedfs

$(MODULES): webui/package-lock.json
	$(NPM) ci --no-audit --no-fund
