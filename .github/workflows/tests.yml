name: tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: ${{ matrix.python }}
      - run: uv sync
      - run: uv run pytest -m "not linux"

  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      # Ubuntu otherwise forbids the user namespaces that the sealed test LAN is made of.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: sudo git config --global --add safe.directory '*'
      - run: sudo bash .ci/run
