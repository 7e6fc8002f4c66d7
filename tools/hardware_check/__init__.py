"""Confirms hazard verdicts on an NVIDIA GPU. Nothing else in the project needs one."""
