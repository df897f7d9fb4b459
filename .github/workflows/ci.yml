name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  xtask:
    name: cargo xtask ${{ matrix.command }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        command: [ci, api, package, oldest-rust, bevy]
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rustfmt,clippy
      - if: matrix.command == 'oldest-rust'
        run: rustup toolchain install 1.94 --profile minimal
      - run: cargo xtask ${{ matrix.command }}
