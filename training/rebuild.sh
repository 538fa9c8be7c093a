#!/usr/bin/env bash
# Records the real environments, builds the corpus and trains the default adapter, all in target/training.
# Usage: training/rebuild.sh [record] [corpus] [train]    With no stage named, it runs all three.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$PWD/target/training

maskworld() {
    cargo run --release --quiet -- "$@"
}

record() {
    python3 -m venv "$work/python"
    "$work/python/bin/pip" install --quiet -r training/requirements.txt
    "$work/python/bin/pip" install --quiet --no-deps bfcl-eval==2026.3.23
    npm install --prefix "$work" --silent --ignore-scripts @octokit/openapi@24.0.0 \
        @modelcontextprotocol/server-filesystem@2026.8.31 @modelcontextprotocol/server-memory@2026.8.31
    PYTHONPATH=training "$work/python/bin/python" -m record "$work/recorded" --node-modules "$work/node_modules"
}

corpus() {
    maskworld corpus --episodes training/written "$work/recorded" --seed 1 >"$work/corpus.jsonl"
}

train() {
    maskworld train "$work/corpus.jsonl" --model HuggingFaceTB/SmolLM2-360M-Instruct --adapter none \
        --out "$work/adapter.safetensors"
}

[ $# -gt 0 ] || set -- record corpus train
for stage in "$@"; do
    [[ $stage =~ ^(record|corpus|train)$ ]] || { echo "unknown stage '$stage'; choose record, corpus or train" >&2; exit 2; }
done
mkdir -p "$work"
for stage in "$@"; do
    "$stage"
done
