"""Measures the product against the vendors' tools: python -m tools.audit"""
