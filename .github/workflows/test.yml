name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile default --no-self-update
      - run: cargo +stable test --workspace --locked
      - run: cargo +stable test --workspace --locked --manifest-path tool/Cargo.toml
