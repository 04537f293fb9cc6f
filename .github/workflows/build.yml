name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  ONNXRUNTIME_NODE_INSTALL: skip
  ORT_DISABLE_TELEMETRY: "1"

jobs:
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version-file: .node-version
          cache: npm
      - run: bash .ci/run

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            display: xvfb-run --auto-servernum --server-args="-screen 0 1920x1080x24"
          - os: macos-latest
          - os: windows-latest
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version-file: .node-version
          cache: npm
      - run: npm ci
      - run: node node_modules/electron/install.js
      - run: npx playwright install --with-deps chromium
      - run: node out/main/cli.js models pull
      - run: node out/main/cli.js models pull paraphrase-multilingual-MiniLM-L12-v2
      - name: Run the journeys under Electron
        run: ${{ matrix.display }} npx playwright test
        env:
          TERCET_E2E: electron
      - name: Install the package outside the checkout, and run the slow commands of the docs
        if: ${{ !cancelled() }}
        run: npm run test:release
      - name: Build the installer
        if: ${{ !cancelled() }}
        run: npm run package
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: installer-${{ runner.os }}
          path: dist/Tercet-*
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: test-results-${{ runner.os }}
          path: test-results
