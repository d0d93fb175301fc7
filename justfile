# Short names for the everyday commands. Each is one call to cargo.
# On Windows they need Git's sh on the path, as in Git Bash.

# Arguments reach cargo as they were typed, never as shell code.
set positional-arguments

[private]
recipes:
    @just --list --unsorted

# Play a contest: receive problems, judge each save, and submit with one key
[no-cd]
round *args:
    @cargo contest round "$@"

# Make a problem: just new boj-7576
[no-cd]
new *args:
    @cargo contest new "$@"

# Receive problems from the browser extension
listen *args:
    @cargo contest listen "$@"

# Add a sample by pasting it
[no-cd]
sample *args:
    @cargo contest sample "$@"

# Answer what is piped in: just run boj-4179 < maze.txt
run problem:
    @cargo run --quiet --release --package "$1"

# Run it with overflow checks on: just try boj-4179 --case official
[no-cd]
try *args:
    @cargo contest run "$@"

# Give each sample a verdict, a time and a peak memory
[no-cd]
judge *args:
    @cargo contest judge "$@"

# Judge again on every save
[no-cd]
watch *args:
    @cargo contest judge --watch "$@"

# Find the smallest input that breaks a solution
[no-cd]
stress *args:
    @cargo contest stress "$@"

# Search for the input that takes the most time or memory
[no-cd]
worst *args:
    @cargo contest worst "$@"

# Watch a solution's search
[no-cd]
show *args:
    @cargo contest show "$@"

# Make the file to submit
[no-cd]
bundle *args:
    @cargo contest bundle "$@"

# Bundle a solution and hand it to the judge: just submit cf-118-a
[no-cd]
submit *args:
    @cargo contest submit "$@"

# List the problems and their states: just list boj --state failing
[no-cd]
list *args:
    @cargo contest list "$@"

# Note that the real judge accepted a problem
[no-cd]
done *args:
    @cargo contest done "$@"

# Give a problem another name: just rename old new
[no-cd]
rename *args:
    @cargo contest rename "$@"

# Move a problem to removed/
[no-cd]
remove *args:
    @cargo contest remove "$@"

# Run one problem's samples and tests, or with no name every problem's
test problem="":
    @cargo test ${1:+--package "$1"}

# Time the solutions against their peers; `just bench all` times the tool too
bench *parts:
    @cargo run --quiet --release --manifest-path tool/Cargo.toml --package bench -- "$@"

# Bundle one use of every method and macro of itertools
sweep:
    @cargo test --release --manifest-path tool/Cargo.toml --package contest-tests --test bundle_itertools -- --include-ignored
