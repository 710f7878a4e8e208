#!/usr/bin/env bash
# The tests that need a model from the hub, which ./steps test never fetches. .ci/run starts this.
# A lesson adds its own as tests/NN_name/real_model.sh, which gets the model's folder.
set -euo pipefail
shopt -s nullglob
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=common/packages/packages.sh
source "$here/../../../common/packages/packages.sh"
cd "$STEPS_ROOT"

REAL_MODEL=$(./steps model)
(lock_build_folder && need hub_tests llm)
./steps list >/dev/null # configures the course
use_conda_environment
flock "$build/default/steps.lock" cmake --build "$build/default" --target llm_tokens

export REAL_MODEL REAL_MODEL_PYTHON=$deps/hub/bin/python3 LLM_TOKENS=$build/default/bin/llm_tokens
status=0
"$REAL_MODEL_PYTHON" -B -m unittest discover "$here/real_model" || status=1
for script in tests/*/real_model.sh; do
    echo "== $script"
    bash "$script" "$REAL_MODEL" || status=1
done
exit "$status"
