#!/usr/bin/env bash
# What made files/, with the programs of commit 9a18286 on the path.
set -euo pipefail
cd "$(dirname "$0")/files"

inarow book --game 5x4,k=4,gravity --plies 3 --store gravity.store
inarow solve --game 7x4,k=4,gravity --threads 1 --store resumable.store
inarow book --game 4x4,k=3 --plies 2 --store placement.store
inarow book --game 3x3,k=3,misere --plies 3 --store misere.store
# This one holds a loss for the empty board, which is a draw.
inarow solve --game 1x64,k=64 --json --store wrong.store

inarow prove --game 4x4,k=4,gravity 2233 --output gravity.proof
inarow prove --game 3x3,k=3,misere --output misere.proof
inarow prove --game 4x4,k=4 --output draw.proof
inarow prove --game 4x4,k=3 --output win.proof

for ending in csv jsonl npz; do
  inarow export --game connect4 --positions 12 --from-ply 26 --test-fraction 0.3 --output "export.$ending"
done
inarow-bench --benchmark_filter=ladder/3x3/alphabeta --benchmark_out=results.json
sed -i -E '/"(host_name|executable)"/d' results.json
python3 -c 'import inarow, pickle, sys; sys.stdout.buffer.write(pickle.dumps(inarow.Board("14", "connect4")))' >board.pickle
