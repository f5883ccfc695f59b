name: Publish to GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  test:
    runs-on: ubuntu-latest
    # The tests are kept passing on Debian 12, whose browsers they install as root.
    container:
      image: python:3.11-bookworm
      options: --init --ipc=host
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - run: python bootstrap.py test

  publish:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/cache@v6
        with:
          path: ~/.cache/nullroute
          key: site-${{ hashFiles('game/site/**', 'game/audio/**', 'game/assets/scores/**') }}
          restore-keys: site-
      - id: pages
        uses: actions/configure-pages@v6
      # For a campaign of your own, add: --levels FOLDER
      - run: python bootstrap.py web --out build/web --base-url "$ADDRESS"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/web
      - id: deploy
        uses: actions/deploy-pages@v5
