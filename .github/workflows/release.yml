name: Release

# A tag such as v0.2.0 makes a draft release. A run by hand only builds.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      PYTHON: python
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Check that the tag names the version
        if: github.ref_type == 'tag'
        run: |
          id=$(cargo pkgid catchme-server)
          if [[ $GITHUB_REF_NAME != "v${id##*@}" ]]; then
            echo "The tag is $GITHUB_REF_NAME, but Cargo.toml says ${id##*@}." >&2
            exit 1
          fi

      - name: Build for Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y debhelper
          packaging/build
      - name: Build for macOS or Windows
        if: runner.os != 'Linux'
        env:
          # Otherwise the programs need Visual C++'s runtime to be installed.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
        run: |
          cargo build --locked --profile dist --package catchme-server --package catchme-cli
          packaging/tarball target/dist target/packages

      - name: Play a game with what was packed
        run: |
          mkdir target/unpacked
          tar -xzf target/packages/*.tar.gz -C target/unpacked --strip-components=1
          python -m pip install --requirement examples/requirements.txt
          python .ci/smoke.py target/unpacked/bin
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/packages/catchme*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum catchme* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes catchme* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
