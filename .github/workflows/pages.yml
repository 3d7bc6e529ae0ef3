# Publishes the static site. First choose Settings → Pages → Source: GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 4 * * 1" # a build has today's hand ready for two weeks
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          path: ~/.cache/kitchen-table/site
          key: site-${{ hashFiles('widgets/hosts/site/python.py') }}
      - id: pages
        uses: actions/configure-pages@v5
      - run: make site ARGS="--address $ADDRESS"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
