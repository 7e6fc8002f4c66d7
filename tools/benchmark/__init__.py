"""Times the product beside the vendors' tools, in one run. docs/measurements.md has the results."""
