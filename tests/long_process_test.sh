#!/usr/bin/env bash
# Long runs as real processes. Arguments: the program, and one of the functions below.
set -u
export DESTRIER=$1
examples=$(realpath "$(dirname "$0")/../examples")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit 1
failures=0
RANDOM=7

expect() {
  local what=$1
  shift
  "$@" || { echo "failed: $what"; failures=$((failures + 1)); }
}

# Two runs that both fail print the same nothing, which must not pass.
expect_same() {
  local answer
  answer=$(<"$2")
  expect "$1" test "${answer:-nothing}" = "$(<"$3")"
}

wait_for() {
  for _ in $(seq 1200); do
    compgen -G "$1" >/dev/null && return
    sleep 0.05
  done
  return 1
}

# Their output has no witness, which may differ from run to run.
jobs=(
  "count knight:6x6 --open --engine search"
  "count knight:5x20 --engine sweep"
  "count knight:6x8 --engine join"
  "lace petersen:20..30,2 --all-failures"
  "trivial knight:8..9x9 --count --format csv"
)
endless=(count knight:8x12 --engine sweep --memory-limit 1G)

killed() {
  for job in "${jobs[@]}"; do
    read -ra words <<<"$job --quiet"
    "$DESTRIER" "${words[@]}" >expected
    words+=(--checkpoint "saved-$RANDOM" --checkpoint-interval 0)
    for _ in $(seq 20); do
      timeout -s KILL "0.0$((RANDOM % 4))$((1 + RANDOM % 9))" \
        "$DESTRIER" "${words[@]}" --threads $((1 + RANDOM % 3)) >/dev/null
    done 2>/dev/null
    expect_same "$job is the same after kills" expected <("$DESTRIER" "${words[@]}")
  done
}

signals() {
  "$DESTRIER" lace knight:150x150 --checkpoint saved --checkpoint-interval 1000 >first &
  local run=$!
  wait_for saved/whole.journal
  "$DESTRIER" lace knight:150x150 --checkpoint saved 2>errors
  expect "a checkpoint in use is bad input" test $? = 2
  expect "and is named" grep -q 'whole.journal is in use' errors
  for _ in $(seq 600); do
    compgen -G 'saved/*.snapshot' >/dev/null && break
    kill -USR1 $run
    sleep 0.1
  done
  expect "SIGUSR1 saves" wait_for 'saved/*.snapshot'
  expect "and the run goes on" kill -TERM $run
  wait $run
  expect "SIGTERM stops it" test $? = 3
}

full_disk() {
  local job=(count knight:3x4..30 --checkpoint saved)
  "$DESTRIER" count knight:3x4..6 --checkpoint saved >/dev/null
  cp -r saved good
  # Files may not grow, and the pipe keeps the limit from the output.
  without_room() {
    (ulimit -f 0; "$DESTRIER" "$@"; echo "exit $?") 2>&1 | cat >said
  }
  without_room "${job[@]}"
  expect "a run that finishes warns" grep -q 'warning: cannot write the checkpoint' said
  expect "and answers" grep -q 'exit 0' said
  expect "the last good checkpoint stays" diff -r good saved
  without_room "${endless[@]}" --checkpoint other
  expect "a run that cannot save does not start" grep -q 'exit 1' said
  without_room count knight:7x8 --memory-limit 8M --scratch .
  expect "a job that fits needs no room in its scratch folder" grep -q 'exit 0' said
  without_room count knight:6x14 --engine sweep --memory-limit 2M --scratch .
  expect "one that does not is stopped" grep -q 'exit 3' said
  expect_same "the checkpoint still serves" \
    <("$DESTRIER" "${job[@]}") <("$DESTRIER" count knight:3x4..30)

  mkdir scratch
  without_room count knight:6x14 --engine sweep --memory-limit 2500K --scratch scratch --json
  expect "a full scratch folder stops the run" grep -q 'exit 3' said
  expect "and is named" grep -q 'the scratch folder scratch could not take' said
  expect "but only after warier passes" grep -q '"passes":[2-9]' said
  (ulimit -f 1100; "$DESTRIER" count knight:7x8 --memory-limit 4500K --threads 1 --scratch scratch) >said
  expect "a job that fits in smaller slices outlives a full one" grep -q ' 34524432316 ' said
  expect "and nothing is left in it" rmdir scratch
}

on_ranks() {
  # Open MPI does not free all that it allocates.
  ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0 mpirun --allow-run-as-root --oversubscribe "$@"
}

ranks() {
  local launch=(on_ranks -np 3 "$DESTRIER")
  for job in "${jobs[@]}" "count cycle:3..70"; do
    read -ra words <<<"$job"
    expect_same "$job is the same on ranks" \
      <("$DESTRIER" "${words[@]}") <("${launch[@]}" "${words[@]}" </dev/null)
  done
  "${launch[@]}" count knight:7x8 --checkpoint saved --time-limit 0.03 >/dev/null 2>&1
  expect "fewer processes go on from the ranks' checkpoint" \
    grep -q ' 34524432316 ' <("$DESTRIER" count knight:7x8 --checkpoint saved)
  "${launch[@]}" trivial knight:13x13 --checkpoint beams --checkpoint-interval 0.002 --time-limit 0.5 \
    >/dev/null 2>warnings
  expect "ranks stop at the time limit" test $? = 3
  expect "ranks that run the same beams save them apart" test "$(grep -c 'cannot write' warnings)" = 0
  "${launch[@]}" "${endless[@]}" --time-limit 0.2 >stopped 2>/dev/null
  expect "stopped ranks exit with 3" test $? = 3
  expect "and print one result" test "$(grep -c 'stopped with no answer' stopped)" = 1
}

expect_refusal() {
  local message=$1
  shift
  "$@" </dev/null >said 2>&1
  expect "'$message' is a failure" test $? != 0
  expect "'$message' is said" grep -q "$message" said
}

# shellcheck disable=SC2016 # Each rank's own shell expands them.
launchers() {
  # Or mpirun takes seconds to end the ranks that outlive a failed one.
  export OMPI_MCA_odls_base_sigkill_timeout=0
  local one=(-np 1 "$DESTRIER" count knight:6x6) other=(-np 1 "$DESTRIER" count knight:5x6)
  expect_refusal "commands differ" on_ranks "${one[@]}" : "${one[@]}" knight:5x6
  expect "ranks may differ in their resources" grep -q ' 9862 ' \
    <(on_ranks "${one[@]}" --threads 2 : "${one[@]}" --memory-limit=1G </dev/null)
  on_ranks "${one[@]}" --no-mpi : "${other[@]}" --no-mpi </dev/null >said 2>&1
  expect "with --no-mpi each has its answer, and no warning" test "$(cut -d ' ' -f 2 said | sort | xargs)" = "8 9862"

  mkdir 0 1
  echo 'C~' >0/graphs.g6
  printf 'C~\nD~{\n' >1/graphs.g6
  expect_refusal "files differ" on_ranks -np 2 bash -c 'cd "$PMIX_RANK" && "$DESTRIER" count graphs.g6'
  expect_refusal "or a pipe" on_ranks -np 2 bash -c '"$DESTRIER" count <(cat 0/graphs.g6)'
  expect_refusal "only one command" on_ranks -np 2 bash -c '"$DESTRIER" count cycle:5; "$DESTRIER" count cycle:6'
  DESTRIER_MPI_TIMEOUT=0.2 expect_refusal "not all ranks have joined" on_ranks "${one[@]}" : -np 1 sleep 100

  export ASAN_OPTIONS=detect_leaks=0
  PMI_SIZE=2 PMI_RANK=0 expect_refusal "of another MPI" "$DESTRIER" count cycle:5
  expect "srun without MPI is warned of" grep -q 'each does all of it' \
    <(SLURM_STEP_NUM_TASKS=2 "$DESTRIER" count cycle:5 2>&1)
}

caps() {
  capped() {
    (ulimit "$1" "$2" && "$DESTRIER" "${@:3}" 2>&1)
  }
  expect "a sweep keeps within a cap, whatever it is offered" grep -q ' 13267364410532 ' \
    <(capped -v 250000 count knight:8x8 --memory-limit 8G --threads 64)
  local too_large=(count knight:9x12 --engine sweep)
  for cap in -v -d; do
    capped $cap 200000 "${too_large[@]}" >said
    expect "one that cannot names what it had" grep -qE 'the limit is 1?[0-9]{2}M' said
    expect "and the cap" grep -q "ulimit $cap holds the whole process to 195M" said
  done
  SLURM_MEM_PER_NODE=200 SLURM_CPUS_ON_NODE=2 OMPI_COMM_WORLD_LOCAL_SIZE=2 \
    "$DESTRIER" "${too_large[@]}" --json >said
  expect "ranks divide Slurm's memory and cores" grep -qE 'the limit is [67][0-9]M.*"threads":1\b' said
}

# The twin starts and fails while the first task, which has printed its result, has yet to end.
twins() {
  printf '#!/bin/sh\n"%s" "$@" || exit\ntouch printed\nuntil [ -e go ]; do sleep 0.05; done\n' "$DESTRIER" >slow
  chmod +x slow
  rm -rf twins printed go
  DESTRIER=$work/slow "$1" twins 1 count knight:6x6 >/dev/null &
  wait_for printed
  DESTRIER=false "$1" twins 1 count knight:6x6 2>/dev/null
  touch go
  expect "$1 ends well beside a twin" wait $!
  DESTRIER=false "$1" twins 1 count knight:6x6 2>/dev/null
  expect "and its part outlasts a later one" grep -q ' 9862 ' <("$DESTRIER" merge twins/part-*)
}

cluster_scripts() {
  twins "$examples/gnu-parallel.sh"
  SLURM_ARRAY_TASK_ID=0 twins "$examples/slurm-array.sh"
  expect "GNU parallel" grep -q ' 55488142 ' <("$examples/gnu-parallel.sh" 'a b' 3 count knight:6x8)

  mkdir bin
  printf '#!/bin/sh\necho "$@" >requeued\n' >bin/scontrol
  chmod +x bin/scontrol
  export PATH=$work/bin:$PATH SLURM_ARRAY_JOB_ID=77
  SLURM_ARRAY_TASK_ID=0 "$examples/slurm-array.sh" long 2 "${endless[@]}" &
  wait_for long/shard-0-of-2.journal
  kill -USR1 $!
  wait $!
  expect "a task that is out of time is requeued" grep -qx 'requeue 77_0' requeued
  for task in 0 1; do
    expect "a task ends well" env SLURM_ARRAY_TASK_ID=$task "$examples/slurm-array.sh" short 2 count knight:6x8
  done
  expect "the tasks merge" grep -q ' 55488142 ' <("$DESTRIER" merge short/part-*.json)
}

case $2 in
  killed) killed ;;
  signals) signals ;;
  full_disk) full_disk ;;
  ranks) ranks ;;
  launchers) launchers ;;
  caps) caps ;;
  cluster_scripts) cluster_scripts ;;
  *) exit 2 ;;
esac
exit $((failures > 0))
