name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # Debian has packages for the three browsers, and the runner has geckodriver.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size=2g
      volumes: ["/usr/local/share/gecko_driver:/opt/gecko:ro"]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          PATH="$PATH:/opt/gecko" bash .ci/run

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: docker build --tag fildefer .
      - name: Start it, and lay a table
        run: |
          docker run --detach --name fildefer --read-only --tmpfs /tmp --publish 127.0.0.1:1889:1889 fildefer
          curl --fail-with-body --silent --show-error --retry 30 --retry-delay 2 --retry-all-errors \
            --json '{"game": "tour", "seats": [{"name": "Ada"}, {"bot": "master"}]}' \
            http://127.0.0.1:1889/api/tables
          docker exec fildefer python -m fildefer.cli.container check
      - if: failure()
        run: docker logs fildefer
