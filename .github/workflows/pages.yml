# Builds the course and publishes it. Under Settings → Pages, set the source to "GitHub Actions".
name: Publish the course

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

env:
  GENERATOR: .

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install the generator, with the CPU build of torch
        run: |
          pip install torch==2.13.0 --index-url https://download.pytorch.org/whl/cpu
          pip install "$GENERATOR"
      # Entries are named by their content, so the newest cache is always safe to start from.
      - name: Keep trained networks between runs
        uses: actions/cache@v4
        with:
          path: ~/.cache/nineweights
          key: nineweights-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nineweights-
      - run: nineweights build . --out "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
