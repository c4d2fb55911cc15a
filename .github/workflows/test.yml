# Runs the Rust tests and lints on the three platforms. `.ci/run` checks more, on Linux.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      # Some tests compare rustc's messages, which change between its releases.
      - run: rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt --no-self-update
      - run: rustup default 1.95.0
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: cargo test --locked --no-fail-fast

  dependencies:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: cargo install --locked cargo-deny@0.19.0
      - run: cargo deny --locked --workspace check bans licenses sources
