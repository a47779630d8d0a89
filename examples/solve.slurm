#!/usr/bin/env bash
# sbatch examples/solve.slurm 9x6
# A rank to a node, each with all its cores. After a time-out or a failure, submit it again.
#SBATCH --job-name=inarow
#SBATCH --nodes=16
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --time=24:00:00
#SBATCH --requeue
set -euo pipefail

size=${1:?name a board, such as 9x6}
# Rank 0 does no searching, so it shares the first node with a worker.
mpirun -n $((SLURM_JOB_NUM_NODES + 1)) --map-by node --oversubscribe --bind-to none \
  inarow solve --game "$size,k=4,gravity" --weak --cluster --store "$size.store" --memory 64G --progress
