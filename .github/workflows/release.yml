# Builds the archives, the wheels and the playground for a tag such as v0.3.0, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  packages:
    strategy:
      matrix:
        # A Linux program needs a C library as new as its builder's, so these are the oldest runners.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install maturin==1.16.0
      - run: python packaging/build.py archive wheel
      - name: Install the wheel, compare its version with the tag, and play a match
        run: |
          python -m pip install --no-index target/dist/*.whl
          test "$(antsc --version)" = "antsc ${GITHUB_REF_NAME#v}"
          antsc run builtin:champion builtin:forager
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist/*
          if-no-files-found: error

  playground:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup target add wasm32-unknown-unknown
      - run: node playground/build.js
      - run: zip --recurse-paths "playground-${GITHUB_REF_NAME#v}.zip" playground
        working-directory: target
      - uses: actions/upload-artifact@v4
        with:
          name: playground
          path: target/playground-*.zip
          if-no-files-found: error

  release:
    needs: [packages, playground]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --title "$GITHUB_REF_NAME" --notes "See CHANGELOG.md."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
