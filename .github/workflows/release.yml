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
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --locked
      - run: cargo install --locked --path . --root runescribe --no-track
      - name: Add the manual, completions and licences
        run: |
          cd runescribe
          bin/runescribe man > runescribe.1
          mkdir completions licences
          for shell in bash zsh fish powershell; do bin/runescribe completions "$shell" > "completions/$shell"; done
          cp -r ../README.md ../LICENSE ../docs ../examples .
          cp ../templates/fonts/*-OFL.txt licences
          cargo vendor --locked ../vendor > /dev/null
          for crate in ../vendor/*; do
            find "$crate" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) \
              -exec cat {} + > "licences/$(basename "$crate").txt"
          done
      - if: runner.os == 'Windows'
        run: 7z a runescribe-${{ matrix.name }}.zip runescribe
      - if: runner.os != 'Windows'
        run: tar czf runescribe-${{ matrix.name }}.tar.gz runescribe
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: runescribe-${{ matrix.name }}.*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" runescribe-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
