"""Private. NVIDIA SASS."""
