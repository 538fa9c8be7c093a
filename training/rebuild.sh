#!/usr/bin/env bash
# Records the real environments, builds the corpus and trains the default adapter, all in target/training.
# Usage: training/rebuild.sh [record] [corpus] [train]    With no stage named, it runs all three.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$PWD/target/training

maskworld() {
    cargo run --release --quiet -- "$@"
}

thin() {
    awk -v shares="$*" -f training/thin.awk
}

record() {
    python3 -m venv "$work/python"
    "$work/python/bin/pip" install --quiet -r training/requirements.txt
    "$work/python/bin/pip" install --quiet --no-deps bfcl-eval==2026.3.23
    npm install --prefix "$work" --silent --ignore-scripts @octokit/openapi@24.0.0 \
        @modelcontextprotocol/server-filesystem@2026.8.31 @modelcontextprotocol/server-memory@2026.8.31
    PYTHONPATH=training "$work/python/bin/python" -m record "$work/recorded" --node-modules "$work/node_modules" \
        --only shell bfcl aws_mocks aws_examples github games mcp_servers
    PYTHONPATH=training "$work/python/bin/python" -m record "$work/added" --seed 3 --only shell aws_creates rule_pairs steering
    PYTHONPATH=training "$work/python/bin/python" -m record "$work/fourth" --seed 4 --only rule_pairs facts aws_reads steering
    PYTHONPATH=training "$work/python/bin/python" -m record "$work/fourth" --seed 4 --scale 3 --only shell games bfcl
}

corpus() {
    local episodes=(--episodes training/written "$work/recorded")
    maskworld corpus "${episodes[@]}" --seed 1 >"$work/first.jsonl"
    # The first round leaves writes weakest, so the second has more generated replies, and a third of their rule checks.
    maskworld corpus "${episodes[@]}" --seed 2 --generated 50 | thin generated/rule=0.34 .=1 >"$work/second.jsonl"
    # The third adds lessons for what stays weakest: directives that ask for success, prose rules and the shell.
    maskworld corpus "${episodes[@]}" "$work/added" --seed 3 --generated 25 |
        thin rule_pairs/rule=0.35 rule_pairs/reply=0.04 generated/rule=0.05 steering/reply=0.35 shell/reply=0.7 /pinned=0.7 \
            '^(steering|directives)=0.5' /outcome=0.25 .=0.5 >"$work/third.jsonl"
    # The fourth adds facts. It has no generated rule checks, since those give a verdict without the steps to it.
    maskworld corpus --episodes training/written "$work/fourth" "$work"/recorded/{aws_*,github,mcp_servers}.jsonl \
        "$work/added/aws_creates.jsonl" --seed 4 --generated 20 |
        thin generated/rule=0 generated=0.9 shell=1 rule_pairs/rule=0.75 rule_pairs=0.05 /rule=1 steering=0.25 \
            directives=0.45 /outcome=0.15 facts=0.9 '^(aws_reads|games|bfcl)=1' /pinned=0.7 .=0.45 >"$work/fourth.jsonl"
}

train() {
    # Otherwise the allocator gives memory back between examples, and a tenth of the time goes on clearing pages.
    export MIMALLOC_PURGE_DELAY=-1
    maskworld train "$work/first.jsonl" --model smollm2 --adapter none --steps 531 --batch 8 --rate 8e-4 \
        --out "$work/first.safetensors"
    maskworld train "$work/second.jsonl" --adapter "$work/first.safetensors" --steps 551 --batch 8 --rate 7e-4 --seed 2 \
        --out "$work/second.safetensors"
    maskworld train "$work/third.jsonl" --adapter "$work/second.safetensors" --steps 738 --batch 8 --rate 6e-4 --seed 3 \
        --out "$work/third.safetensors"
    maskworld train "$work/fourth.jsonl" --adapter "$work/third.safetensors" --steps 1750 --batch 8 --rate 6e-4 --seed 4 \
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
