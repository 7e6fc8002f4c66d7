"""Times the product beside the vendors' tools, in one run. docs/dev/measurements.md has the results."""
