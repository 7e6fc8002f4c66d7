"""Table generators, audits and benchmarks. The product never imports them."""
