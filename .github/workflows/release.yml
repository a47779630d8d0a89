# Builds the wheels and the Debian package of a tag, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    # The oldest system that builds it, so that the packages run on the most.
    container: debian:12
    strategy:
      matrix:
        include:
          - { name: wheels, command: scripts/wheel 3.10 3.11 3.12 3.13 3.14, files: build/wheels/*.whl }
          - { name: deb, command: scripts/deb, files: build-package/*.deb }
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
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
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*.whl ./*.deb
        env:
          GH_TOKEN: ${{ github.token }}
