#!/usr/bin/env bash
# Holds the real model's logits and text to those of transformers. tests/common/llm/real_model.sh starts this.
# handout: cut from here
exec "${REAL_MODEL_PYTHON:-python3}" -B "$(dirname "$0")/../common/language_model/real_model.py" "$1"
# handout: cut to here
