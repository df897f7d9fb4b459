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
  # Ubuntu's package of Chromium is a snap, and the runner has Chrome.
  CHROMIUM: /usr/bin/google-chrome

jobs:
  xtask:
    name: cargo xtask ${{ matrix.command }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        command: [ci, api, package, oldest-rust, no-std, determinism, bevy, c, csharp, inspector]
        include:
          - { command: oldest-rust, oldest-rust: true }
          - { command: no-std, oldest-rust: true }
          - { command: determinism, oldest-rust: true, packages: qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross }
          - { command: c, packages: cmake valgrind }
          - { command: csharp, packages: dotnet-sdk-8.0 mono-devel }
    steps:
      - uses: actions/checkout@v7
        with:
          # The API is compared with the last release's commit.
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rustfmt,clippy
      - if: matrix.oldest-rust
        run: rustup toolchain install 1.94 --profile minimal --target wasm32-unknown-unknown,aarch64-unknown-linux-gnu
      - if: matrix.packages
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends ${{ matrix.packages }}
      - run: cargo xtask ${{ matrix.command }}
