"""What may still be in flight at each instruction. The rules only judge and word what is found here."""
