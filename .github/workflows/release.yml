# Builds the wheel and the binary for each platform, tries both, and keeps them as artifacts.
name: Wheels and binaries

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-22.04 }
          - { name: linux-aarch64, runner: ubuntu-22.04-arm }
          - { name: macos-aarch64, runner: macos-15 }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: windows-x86_64, runner: windows-2025 }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Build the binary
        run: cargo build --locked --profile dist
      - name: Try it
        run: target/dist/pathscope check cornell --size 32x24 --spp 4

      # On Linux this builds in a manylinux container, so it shares no folder with the binary.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --profile dist --target-dir target/wheel --out dist
          manylinux: auto
      - name: Test it
        run: |
          python -m pip install dist/*.whl pytest
          python -m pytest tests/python_suite/test_commands.py tests/python_suite/test_detectors.py

      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.name }}
          path: dist/*.whl
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: pathscope-${{ matrix.name }}
          path: |
            target/dist/pathscope
            target/dist/pathscope.exe
          if-no-files-found: error
