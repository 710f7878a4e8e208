#!/usr/bin/env bash
# Usage: evidence.sh                   prints estimate against measurement, and renews the figures and the plot
#                                      of docs/estimate.md, from recorded work
#        evidence.sh report [CARD]     only prints
#        evidence.sh record [NAME...]  counts the work again: ladders, held_out, kernels, 25 or held_out/NAME
set -euo pipefail
root=$(realpath "$(dirname "$0")/../../..")
build=$(realpath -m "${STEPS_BUILD_DIR:-$root/build}")/default

[[ -f $build/manifest.json ]] || "$root/steps" list >/dev/null
flock "$build/steps.lock" cmake --build "$build" --target estimate_evidence >&2
exec "$build/bin/estimate_evidence" "$build" "${@:-publish}"
