"""`python -m benchmarks.shift`: many commands in one run of the stack, with faults, judged by the truth."""
