#!/usr/bin/env bash
# Usage: calibrate_test.sh BUILD_FOLDER CARD_FILE
# The microbenchmarks run on this card, and write the same keys as a card of the course has. No time is judged.
set -euo pipefail

keys() {
    grep -o '^[a-z0-9_]* = ' | sort
}

flock "$1/steps.lock" cmake --build "$1" --target steps_calibrate
written=$("$1/bin/steps_calibrate")
echo "$written"
diff <(keys <<<"$written") <(keys <"$2")
