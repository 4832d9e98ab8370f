"""Short design formulas: searched for, fitted, checked and exported."""
