"""`python -m benchmarks` measures the speeds in docs/speed.md. Each other module is one section, or serves them."""
