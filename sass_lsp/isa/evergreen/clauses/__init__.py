"""How instructions form groups and clauses, and what flows between them."""
