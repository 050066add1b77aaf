#!/bin/bash
# Checks that a wheel, and the committed tree as a git URL, install and run outside the checkout.
# The second install replaces only ReproDesk itself.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
cd "$away"

python3 -m venv environment
environment/bin/pip wheel -q --no-deps "$project"
environment/bin/pip install -q -c "$project/packaging/constraints.txt" reprodesk-*.whl
environment/bin/reprodesk self-test --full
environment/bin/pip install -q --force-reinstall --no-deps "git+file://$project"
environment/bin/reprodesk self-test
