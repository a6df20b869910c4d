# A tag such as v0.2.0 makes a draft release, with the zip for Windows, its source and the Debian package.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { name: windows, command: scripts/windows test, files: target/windows/botscope-* }
          - { name: debian, command: scripts/deb, files: target/botscope_*.deb }
    name: ${{ matrix.name }}
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - name: Let git read the commit for --version
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: Check the tag against Cargo.toml
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid --package botscope | sed 's/.*[@#]//')"
      - run: ${{ matrix.command }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.files }}
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd files
          sha256sum botscope* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
